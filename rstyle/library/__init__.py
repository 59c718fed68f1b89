"""R's packages as namespaces: ``from rstyle.library.rpart_plot import *``.

Each holds the functions that are declared with its package. One whose name in R is that of a
Python builtin is there under both names, so ``rstyle.library.base.sum`` is `rsum`.
"""

import builtins
import inspect
import pkgutil
import sys
from collections import defaultdict
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec

from rstyle.declarations import DECLARATIONS, OUR_OWN
from rstyle.language.names import python_name
from rstyle.values.protocols import Value

_PACKAGES = "base streams display datasets formulas wrangling graphics texts models evaluation"


def _public_names(package: str) -> dict[str, object]:
    """What the `__init__` of one of rstyle's packages imports."""
    members = vars(import_module(f"rstyle.{package}")).items()
    return {name: x for name, x in members if not (name.startswith("_") or inspect.ismodule(x))}


def _model_folders() -> list[str]:
    found = pkgutil.iter_modules(import_module("rstyle.models").__path__, "models.")
    return [module.name for module in found if module.ispkg]


def _names_by_r_package() -> dict[str, dict[str, object]]:
    packages: dict[str, dict[str, object]] = defaultdict(dict)
    constants = {name: x for name, x in _public_names("base").items() if isinstance(x, Value)}
    packages["base"].update(constants, T=True, F=False)
    for declared in DECLARATIONS:
        hiding = [name for name in declared.r_names if hasattr(builtins, name)]
        names = dict.fromkeys((declared.function.__name__, *hiding), declared.function)
        for package in (declared.package, *declared.also_in):
            packages[package] |= names
    # A translation imports every name that hides a builtin from one place.
    packages["base"]["str"] = packages["utils"].pop("str")
    del packages[OUR_OWN]
    return packages


def _add_namespace(package: str, names: dict[str, object]) -> None:
    spelling = python_name(package)
    module = module_from_spec(ModuleSpec(f"{__name__}.{spelling}", loader=None))
    vars(module).update(names, __all__=sorted(names), __doc__=f"R's package {package}.")
    sys.modules[module.__name__] = globals()[spelling] = module


# The names of `from rstyle import *`. A function whose name is taken is left out of its
# package's `__init__`, and is found only in its namespace here.
FLAT_NAMES = {
    name: value
    for package in _PACKAGES.split() + _model_folders()
    for name, value in _public_names(package).items()
}

for _package, _names in _names_by_r_package().items():
    _add_namespace(_package, _names)
