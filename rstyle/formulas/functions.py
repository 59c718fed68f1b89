"""The functions that a formula may call. No other name is ever looked up."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from rstyle import base
from rstyle.runtime.arguments import did_you_mean, one_number
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.factor import Factor

Arguments = Iterable[tuple[str | None, Cells]]

_BASE_FUNCTIONS = """
    as.character as.factor as.integer as.logical as.numeric c ceiling cos cut exp factor floor
    ifelse is.na log log10 log1p log2 mean median ordered pmax pmin relevel scale sd sign signif
    sin sqrt tan trunc
""".split()  # noqa: SIM905
_RENAMED = {"as.double": "as_numeric", "as.ordered": "ordered", "max": "rmax", "min": "rmin"}
_PYTHON_FUNCTIONS: dict[str, Callable[..., Any]] = {"abs": abs, "round": round}
FUNCTION_NAMES = sorted(["I", *_BASE_FUNCTIONS, *_RENAMED, *_PYTHON_FUNCTIONS], key=str.lower)


def call_function(name: str, arguments: Arguments) -> Cells:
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


def learnt_arguments(arguments: Sequence[tuple[str | None, Cells]]) -> dict[str, float | bool]:
    """The `center` and `scale` with which ``scale(arguments)`` does the same to new data."""
    scaled = _call("scale", arguments)
    used = {name: base.attr(scaled, f"scaled:{name}") for name in ("center", "scale")}
    return {
        name: False if value is None else one_number(value, name) for name, value in used.items()
    }


def _call(name: str, arguments: Sequence[tuple[str | None, Cells]]) -> Any:
    python_name = _RENAMED.get(name, name.replace(".", "_"))
    function = _PYTHON_FUNCTIONS.get(name) or getattr(base, python_name)
    positional = [vector_of(value) for keyword, value in arguments if keyword is None]
    named = {key.replace(".", "_"): vector_of(value) for key, value in arguments if key}
    return function(*positional, **named)


def vector_of(column: Cells) -> Vector | Factor:
    """A column in the form that rstyle's base functions take."""
    return Factor.of(column) if column.kind == "factor" else Vector.of(column.plain())
