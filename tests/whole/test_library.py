"""The two ways to a public name: `from rstyle import *`, and the namespace of its R package."""

import builtins
import importlib
import re
from collections import Counter
from pathlib import Path

import rstyle
from rstyle.declarations import DECLARATIONS, OUR_OWN, TIDYVERSE
from rstyle.language.names import python_name

# kernlab's accessors, which would take the names that lessons give to columns and variables.
EVERYDAY_WORDS = {"alpha", "b", "cross", "error", "lev", "obj", "param", "prior", "scaling"}
EVERYDAY_WORDS |= {"margin", "smooth", "best", "tolerance", "weights", "words"}
EVERYDAY_WORDS |= {"approx", "beta", "gamma", "quarters", "sequence", "sigmoid"}
# These would hide such a name too, or one of Python's own modules.
EVERYDAY_WORDS |= {"q", "url", "gc", "readline", "tempfile"}
EVERYDAY_WORDS |= {"inspect", "content", "set_content", "meta", "set_meta", "row_sums", "col_sums"}


def star_import(module):
    names = {}
    exec(f"from {module} import *", names)
    del names["__builtins__"]
    return names


def test_each_function_is_in_the_namespace_of_its_package():
    for declared in DECLARATIONS:
        if declared.package != OUR_OWN:
            names = star_import(f"rstyle.library.{python_name(declared.package)}")
            assert names[declared.function.__name__] is declared.function


def test_a_namespace_holds_no_other_packages_names():
    assert set(star_import("rstyle.library.rpart_plot")) == {"prp", "rpart_plot", "rpart_rules"}


def test_base_has_the_names_that_hide_a_builtin():
    base = importlib.import_module("rstyle.library.base")
    for name in ("print", "sum", "max", "min", "round", "range", "any", "all", "format", "str"):
        assert getattr(base, name) is getattr(rstyle, f"r{name}")
    assert base.list is rstyle.rlist
    stub = Path(rstyle.library.__file__).with_name("base.pyi").read_text(encoding="utf-8")
    stubbed = set(re.findall(r"^(\w+) = r\1$", stub, re.MULTILINE))
    assert stubbed == set(base.__all__) & set(vars(builtins))
    assert list(base.abs(rstyle.c(-1, 2))) == [1, 2]
    assert base.pi is rstyle.pi
    assert base.letters is rstyle.letters


def test_the_flat_import_has_every_unambiguous_function_and_hides_no_builtin():
    flat = star_import("rstyle")
    assert not flat.keys() & vars(builtins).keys()
    uses = Counter(declared.function.__name__ for declared in DECLARATIONS)
    offered = (d for d in DECLARATIONS if d.package not in {*TIDYVERSE, "plyr", "reshape2"})
    unambiguous = {d.function for d in offered if uses[d.function.__name__] == 1}
    assert {f.__name__ for f in unambiguous if flat.get(f.__name__) is not f} == EVERYDAY_WORDS
