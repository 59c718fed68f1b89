"""Checks of arguments, with errors that name the argument, what was given and what would do."""

import difflib
import functools
import inspect
import math
import numbers
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NoReturn, ParamSpec, TypeVar

import numpy as np

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

# What people who come from scikit-learn or pandas write, where no spelling is near R's.
_OTHER_NAMES = {
    "c": "cost",
    "data": "newdata",
    "alpha": "laplace",
    "criterion": "parms",
    "ccpalpha": "cp",
    "cv": "cross",
    "minsamplessplit": "minsplit",
    "minsamplesleaf": "minbucket",
    "sampleweight": "weights",
    "skipna": "na_rm",
    "delimiter": "sep",
    "nestimators": "ntree",
    "maxfeatures": "mtry",
    "nneighbors": "k",
    "rbf": "radial",
    "radial": "rbfdot",
    "linear": "vanilladot",
}
_SEED_ADVICE = "; call set_seed(1) first, as all functions draw from one stream"
# Arguments of other libraries that are no arguments here.
_OTHER_WAYS = {
    "random_state": _SEED_ADVICE,
    "seed": _SEED_ADVICE,
    "n_jobs": "; large fits use every core, unless the environment's RSTYLE_THREADS limits them",
}


def nearest(name: str, choices: Iterable[str]) -> str | None:
    """The choice that `name` most likely meant, if any is near."""
    by_letters = {_letters(choice): choice for choice in choices}
    letters = _letters(name)
    for known in (letters, _OTHER_NAMES.get(letters)):
        if known in by_letters:
            return by_letters[known]
    abbreviated = [key for key in by_letters if letters and key.startswith(letters)]
    close = abbreviated or difflib.get_close_matches(letters, by_letters, n=1, cutoff=0.7)
    return by_letters[close[0]] if close else None


def did_you_mean(name: str, choices: Iterable[str]) -> str:
    """A clause to end an error with, such as "; did you mean 'cost'?", or else nothing."""
    guess = nearest(name, choices)
    return "" if guess is None else f"; did you mean {guess!r}?"


def refuse_argument(function: str, name: str, allowed: Sequence[str]) -> NoReturn:
    """Raise the error for an argument that `function` does not have."""
    hint = _OTHER_WAYS.get(name) or did_you_mean(name, allowed)
    hint = hint or f"; it takes {', '.join(allowed)}"
    raise TypeError(f"{function}() has no argument {name!r}{hint}")


def refuse_misspelt(function: str, named: Mapping[str, object], options: Sequence[str]) -> None:
    """Refuse a keyword that would become a column, though it is an option but for its spelling."""
    spellings = {_letters(option) for option in options}
    for name in named:
        if _letters(name) in spellings:
            refuse_argument(function, name, options)


def check_keywords(function: Callable[..., Any], names: Iterable[str]) -> None:
    """Answer a keyword that `function` does not take with the one that was probably meant."""
    allowed = _only_keywords(function)
    for name in names:
        if allowed is not None and name not in allowed:
            refuse_argument(function.__name__, name, allowed)


@functools.cache
def keywords_of(function: Callable[..., Any]) -> tuple[str, ...]:
    """The parameters of `function` that may be given by name."""
    parameters = inspect.signature(function).parameters.values()
    return tuple(p.name for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY))


@functools.cache
def _only_keywords(function: Callable[..., Any]) -> tuple[str, ...] | None:
    """None if it takes any, as a generic does, whose methods have arguments of their own."""
    parameters = inspect.signature(function).parameters.values()
    if hasattr(function, "registry") or any(p.kind is p.VAR_KEYWORD for p in parameters):
        return None
    return keywords_of(function)


def suggests_arguments(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Give a generic's method the `check_keywords` that every declared function has."""

    @functools.wraps(function)
    def checked(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        check_keywords(function, kwargs)
        return function(*args, **kwargs)

    return checked


@functools.cache
def positional_names(function: Callable[..., Any]) -> tuple[str, ...]:
    """The parameters of `function` that may be given by position, in their order."""
    parameters = inspect.signature(function).parameters.values()
    return tuple(each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD)


def picked(arguments: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Those of the `arguments`, such as a function's `locals()`, that have these names."""
    return {name: arguments[name] for name in names if name in arguments}


def match_arg(
    value: object, choices: Sequence[str], name: str, synonyms: Mapping[str, str] | None = None
) -> str:
    """The choice that `value` is, abbreviates as R allows, or is a synonym of."""
    given = lone_item(value)
    if getattr(given, "shape", None) == (len(choices),) and list(given) == list(choices):  # type: ignore[call-overload]
        return choices[0]  # As in R, for type=c("class", "raw") copied from a help page.
    if isinstance(given, str) and given:
        if given in choices:
            return given
        if synonyms and given in synonyms:
            return synonyms[given]
        matches = [choice for choice in choices if choice.startswith(given)]
        if len(matches) == 1:
            return matches[0]
    hint = did_you_mean(given, choices) if isinstance(given, str) and given in _OTHER_NAMES else ""
    listed = ", ".join(map(repr, choices))
    raise ValueError(f"{name} must be one of {listed}, not {shown(value)}{hint}")


def one_number(
    value: object,
    name: str,
    *,
    at_least: float | None = None,
    above: float | None = None,
    at_most: float | None = None,
    finite: bool = True,
) -> float:
    """`value` as a float within the bounds. A vector or Series of length 1 will do, as in R."""
    given = lone_item(value)
    if not isinstance(given, float | int | numbers.Real | np.bool_):
        raise TypeError(f"{name} must be one number, not {shown(value)}")
    number = float(given)
    if math.isnan(number) or (finite and math.isinf(number)):
        raise ValueError(f"{name} must be a finite number, not {number}")
    if (
        (at_least is not None and number < at_least)
        or (above is not None and number <= above)
        or (at_most is not None and number > at_most)
    ):
        bounds = {"at least": at_least, "above": above, "at most": at_most}
        wanted = " and ".join(f"{word} {at:.15g}" for word, at in bounds.items() if at is not None)
        raise ValueError(f"{name} must be {wanted}, not {number:.15g}")
    return number


def one_integer(
    value: object, name: str, *, at_least: int | None = None, at_most: int | None = None
) -> int:
    """`one_number` for a count. A fraction is cut off, as R's `as.integer` does."""
    return int(one_number(value, name, at_least=at_least, at_most=at_most))


def one_flag(value: object, name: str) -> bool:
    """`value` as True or False, for which 1 and 0 may stand."""
    given = lone_item(value)
    if isinstance(given, bool | np.bool_ | numbers.Real) and given in (0, 1):
        return bool(given)
    raise TypeError(f"{name} must be True or False, not {shown(value)}")


def checked_function(function: object, name: str, *given: str) -> Callable[..., Any]:
    """`function`, if it can be called with as many values as `given` describes."""
    if not callable(function):
        raise TypeError(f"{name} must be a function, not {shown(function)}")
    try:
        if given:
            inspect.signature(function).bind(*given)
    except ValueError:
        pass  # Some builtins, such as max, do not tell their signature.
    except TypeError:
        raise TypeError(f"{name} must be a function of {' and '.join(given)}") from None
    return function


def shape_of(value: Any, name: str) -> tuple[int, ...]:
    """numpy's shape of `value`, which nested lists have only if they are equally long."""
    try:
        return tuple(np.shape(value))
    except ValueError:
        raise ValueError(f"{name} must not hold lists of unequal lengths: {shown(value)}") from None


def shown(value: object) -> str:
    """A short description of what the user gave, for an error message."""
    shape = getattr(value, "shape", ())
    if shape:
        return f"a {type(value).__name__} of {' x '.join(map(str, shape))} values"
    text = reprlib.repr(value.item() if isinstance(value, np.generic) else value)
    return f"an object of type {type(value).__name__}" if "\n" in text else text


def lone_item(value: Any) -> object:
    """The item of a vector of length 1; anything else as it is."""
    if isinstance(value, list | tuple):
        return value[0] if len(value) == 1 else value
    if getattr(value, "size", None) == 1:
        return np.asarray(value).item()
    return value


def _letters(name: str) -> str:
    return name.casefold().replace("_", "").replace(".", "")
