"""`help()` describes every parameter of every public function, and no other.

A docstring describes a parameter under ``Args:``, or names it in backticks in its sentences.
"""

import inspect
import re

import pytest

import rstyle
from rstyle.declarations import DECLARATIONS
from rstyle.models.model import MODELS


def _section(title, text):
    found = re.search(rf"^{title}:\n((?:    .*\n?|\n)+)", text, re.MULTILINE)
    return found[1] if found else ""


def faults_of(public):
    """The parameters that the docstring of `public` leaves out, and those that it makes up."""
    text = inspect.getdoc(public) or ""
    listed = re.findall(r"^    \**(\w+): +\S", _section("Args", text), re.MULTILINE)
    prose = text.replace(_section("Examples", text), "")
    named = re.findall(r"(?<!`)`\**(\w+)`", prose)
    parameters = [*inspect.signature(public).parameters]
    return [
        *(
            f"{name} is not described"
            for name in parameters
            if name not in [*listed, *named, "self"]
        ),
        *(f"{name} is not a parameter" for name in listed if name not in parameters),
    ]


def methods_of(kind):
    """The public methods that rstyle gives a class."""
    members = inspect.getmembers(kind, lambda x: inspect.isfunction(x) or inspect.ismethod(x))
    return [x for name, x in members if name[0] != "_" and x.__module__.startswith("rstyle.")]


def faults_in(functions):
    return {f"{f.__module__}.{f.__qualname__}": found for f in functions if (found := faults_of(f))}


def test_functions():
    flat = filter(inspect.isfunction, map(vars(rstyle).get, rstyle.__all__))
    assert faults_in({*flat, *(each.function for each in DECLARATIONS)}) == {}


def test_methods_of_models():
    assert faults_in(method for model in MODELS.values() for method in methods_of(model)) == {}


def test_estimators():
    module = pytest.importorskip("rstyle.sklearn")
    estimators = [getattr(module, name) for name in module.__all__]
    assert faults_in([*estimators, *(x for each in estimators for x in methods_of(each))]) == {}


def test_both_faults_are_found():
    def halve(x, digits, *more, exact):
        """Half of `x`, whatever the digits.

        Args:
            *more: Further numbers, of which
                each: is halved.
            exact:
            base: Of the digits.

        Examples:
            >>> halve(1, 2)  # Two `digits`.
        """

    assert faults_of(halve) == [
        "digits is not described",
        "exact is not described",
        "base is not a parameter",
    ]


def test_a_shared_description_shows_in_place_unless_the_function_has_its_own():
    text = inspect.getdoc(rstyle.read_csv2)
    assert "    dec: The decimal mark.\n" in text
    assert "    header: Whether the first line holds the names.\n" in text
    assert text.index("    header:") < text.index("    dec:") < text.index("Examples:")
