"""The functions that a formula may call. No other name is ever looked up."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rstyle import base
from rstyle.base.columns import Column, as_column
from rstyle.base.containers.arrays import Vector
from rstyle.base.containers.cells import cells_of_column
from rstyle.base.containers.factor import Factor
from rstyle.runtime.arguments import did_you_mean, one_number

Arguments = Iterable[tuple[str | None, Column]]

_BASE_FUNCTIONS = """
    as.character as.factor as.integer as.logical as.numeric c ceiling cos cut exp factor floor
    ifelse is.na log log10 log1p log2 mean median ordered pmax pmin relevel scale sd sign signif
    sin sqrt tan trunc
""".split()  # noqa: SIM905
_RENAMED = {"as.double": "as_numeric", "as.ordered": "ordered", "max": "rmax", "min": "rmin"}
_PYTHON_FUNCTIONS: dict[str, Callable[..., Any]] = {"abs": abs, "round": round}
FUNCTION_NAMES = sorted(["I", *_BASE_FUNCTIONS, *_RENAMED, *_PYTHON_FUNCTIONS], key=str.lower)


def call_function(name: str, arguments: Arguments) -> Column:
    """R's ``name(arguments)``. The name is checked before the arguments are computed."""
    if name not in FUNCTION_NAMES:
        hint = did_you_mean(name, FUNCTION_NAMES) or f"; it has {', '.join(FUNCTION_NAMES)}"
        raise ValueError(f"a formula has no function {name!r}{hint}")
    given = list(arguments)
    match name, given:
        case "I", [(None, column)]:
            return column
        case "I", _:
            raise TypeError("I() takes one argument")
        case "as.factor" | "factor", [(None, column)] if column.kind != "factor":
            # This factor remembers the user's own values, which predictions must compare equal to.
            return column.as_factor()
    return as_column(_call(name, given))


def learnt_arguments(arguments: Sequence[tuple[str | None, Column]]) -> dict[str, float | bool]:
    """The `center` and `scale` with which ``scale(arguments)`` does the same to new data."""
    scaled = _call("scale", arguments)
    used = {name: base.attr(scaled, f"scaled:{name}") for name in ("center", "scale")}
    return {
        name: False if value is None else one_number(value, name) for name, value in used.items()
    }


def _call(name: str, arguments: Sequence[tuple[str | None, Column]]) -> Any:
    python_name = _RENAMED.get(name, name.replace(".", "_"))
    function = _PYTHON_FUNCTIONS.get(name) or getattr(base, python_name)
    positional = [vector_of(value) for keyword, value in arguments if keyword is None]
    named = {key.replace(".", "_"): vector_of(value) for key, value in arguments if key}
    return function(*positional, **named)


def vector_of(column: Column) -> Vector | Factor:
    """A column in the form that rstyle's base functions take."""
    return Factor.of(column) if column.kind == "factor" else Vector.of(cells_of_column(column))
