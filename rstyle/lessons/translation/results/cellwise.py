"""Functions that give one value for each cell, or one for them all."""

from dataclasses import replace

from rstyle.lessons.translation.kinds import NOTHING, UNKNOWN, Kind, Mode, Shape, joined, scalar
from rstyle.lessons.translation.results.rules import Arguments, rule

_MAY_GIVE_NAN = {"log", "log10", "log1p", "log2", "sqrt"}


def _like(x: Kind, mode: Mode, *, shapes: Shape, complete: bool = True) -> Kind:
    """`x` with other cells. It keeps its shape if that is among `shapes`, or else is a vector."""
    shape = x.shape & shapes | Shape.VECTOR.when(not x.only(shapes))
    return Kind(shape, mode, complete and x.cells().complete, x.named, x.rows, x.single)


@rule(
    *("abs", "ceiling", "cos", "cummax", "cummin", "cumprod", "cumsum", "dnorm", "exp", "floor"),
    *("nchar", "rround", "sign", "signif", "sin", "tanh", "trunc", *_MAY_GIVE_NAN),
)
def mathematics(call: Arguments) -> Kind:
    """Numbers, with the shape and the names of the argument."""
    complete = call.function not in _MAY_GIVE_NAN
    return _like(call.x, Mode.NUMBER, shapes=Shape.DATA, complete=complete)


@rule("formatC", "rformat", "substr", "tolower", "toupper", "trimws")
def _text(call: Arguments) -> Kind:
    return _like(call.x, Mode.TEXT, shapes=Shape.DATA)


@rule("is_finite", "is_na")
def _test(call: Arguments) -> Kind:
    kind = _like(call.x, Mode.LOGICAL, shapes=Shape.DATA)
    shape = kind.shape & ~Shape.FRAME | (Shape.GRID | Shape.ARRAY).when(kind.may_be(Shape.FRAME))
    return replace(kind, shape=shape, complete=True)


@rule("as_character", "as_integer", "as_logical", "as_numeric")
def _conversion(call: Arguments) -> Kind:
    mode = {"as_character": Mode.TEXT, "as_logical": Mode.LOGICAL}.get(call.function, Mode.NUMBER)
    is_readable = mode is Mode.TEXT or not call.x.may_be(Mode.TEXT)
    return replace(_like(call.x, mode, shapes=Shape.FLAT, complete=is_readable), named=False)


@rule("as_factor", "as_ordered", "cut", "factor", "ordered", "relevel", "set_levels")
def _factor(call: Arguments) -> Kind:
    mode = Mode.FACTOR
    if call.function == "cut" and (labels := call.by_name.get("labels", NOTHING)).may_be(
        Mode.LOGICAL
    ):
        mode = Mode.NUMBER | Mode.FACTOR.when(not labels.only(Mode.LOGICAL))
    # Values outside the levels or the breaks become NA.
    complete = call.function != "cut" and call.by_name.keys().isdisjoint(["levels", "exclude"])
    return _like(call.x, mode, shapes=Shape.VECTOR | Shape.SERIES, complete=complete)


@rule("ifelse")
def _choice(call: Arguments) -> Kind:
    values = joined(call.by_name.get(name, UNKNOWN) for name in ("yes", "no"))
    mode = values.mode & ~Mode.FACTOR | Mode.NUMBER.when(values.may_be(Mode.FACTOR))
    kind = _like(call.x, mode, shapes=Shape.FLAT, complete=values.complete)
    return replace(kind, shape=kind.shape | Shape.ARRAY.when(not call.x.only(Shape.FLAT)))


@rule("paste", "paste0", "sprintf")
def _pasted(call: Arguments) -> Kind:
    if "collapse" in call.by_name or joined(call.kinds).only(Shape.SCALAR):
        return scalar(Mode.TEXT)
    return Kind(Shape.FLAT, Mode.TEXT, True, False, single=joined(call.kinds).single)


@rule("mean", "median", "prod", "rsum", "sd")
def _total(call: Arguments) -> Kind:
    return scalar(Mode.NUMBER, complete=call.cells.complete)


@rule("rmax", "rmin")
def _extreme(call: Arguments) -> Kind:
    mode = Mode.NUMBER | Mode.TEXT.when(call.cells.may_be(Mode.LABELS))
    return scalar(mode, complete=call.cells.complete)


@rule("rall", "rany")
def _truth(call: Arguments) -> Kind:
    return scalar(Mode.LOGICAL, complete=call.cells.complete)


@rule("cor", "cov", "var")
def _association(call: Arguments) -> Kind:
    if joined(call.kinds).only(Shape.FLAT):
        return scalar(Mode.NUMBER, complete=False)
    return replace(call.annotated, mode=Mode.NUMBER)


@rule("which_max", "which_min")
def _position(call: Arguments) -> Kind:
    named = call.x.named
    return replace(scalar(Mode.NUMBER), shape=Shape.SCALAR | Shape.VECTOR.when(named), named=named)
