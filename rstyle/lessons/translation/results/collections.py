"""Functions that make, combine and select from vectors, matrices, tables and frames."""

from dataclasses import replace

from rstyle import Table
from rstyle.lessons.translation.kinds import UNKNOWN, Kind, Mode, Shape, joined, vector
from rstyle.lessons.translation.results.rules import Arguments, rule


@rule("dim", "integer", "numeric", "order", "seq", "seq_along", "seq_len")
@rule("rbinom", "rnorm", "runif", "sample_int")
def _numbers(call: Arguments) -> Kind:
    return vector(Mode.NUMBER)


@rule("character", "colnames", "levels", "make_names", "names", "rownames")
def _labels(call: Arguments) -> Kind:
    return vector(Mode.TEXT)


@rule("complete_cases", "duplicated", "logical", "sample_split")
def _mask(call: Arguments) -> Kind:
    return vector(Mode.LOGICAL)


@rule("colMeans", "colSums", "quantile", "rank", "rowMeans", "rowSums")
def _statistics(call: Arguments) -> Kind:
    return vector(Mode.NUMBER, complete=call.x.cells().complete, named=True)


@rule("which")
def _positions(call: Arguments) -> Kind:
    # It may find just one, which `.rloc` takes for a scalar.
    shape = Shape.VECTOR | Shape.SCALAR | Shape.ARRAY.when("arr_ind" in call.by_name)
    return Kind(shape, Mode.NUMBER, True, call.x.named)


@rule("c", "unlist")
def _combination(call: Arguments) -> Kind:
    named = joined(call.kinds).named or (call.function == "c" and bool(call.by_name))
    return vector(_widest(call.cells.mode), complete=call.cells.complete, named=named)


def _widest(mode: Mode) -> Mode:
    """Together with other values, a factor gives its codes."""
    return mode | Mode.NUMBER.when(Mode.FACTOR in mode and mode is not Mode.FACTOR)


@rule("append")
def _appended(call: Arguments) -> Kind:
    if call.x.only(Shape.FLAT) and call.by_name.get("values", UNKNOWN).only(Shape.FLAT):
        return _combination(call)
    return Kind(Shape.LIST, named=False) if call.x.only(Shape.LIST) else UNKNOWN


@rule("cbind", "rbind")
def _bound(call: Arguments) -> Kind:
    parts = joined(kind for kind in call.kinds if kind.shape is not Shape.NULL)
    if parts.shape is Shape.FRAME and call.function == "rbind":
        return parts.detached()
    if any(kind.shape is Shape.FRAME for kind in call.kinds):
        return Kind(Shape.FRAME, item=replace(call.cells, mode=Mode.ANY))
    shape = Shape.ARRAY | parts.shape & Shape.FRAME
    return Kind(shape, _widest(call.cells.mode) | Mode.NUMBER, call.cells.complete)


@rule("head", "rev", "sample", "sort", "subset", "tail", "unique")
def _selection(call: Arguments) -> Kind:
    x = call.x
    if "select" in call.by_name or "drop" in call.by_name:
        is_frame = x.only(Shape.FRAME) and "drop" not in call.by_name
        return Kind(Shape.FRAME, item=x.member()) if is_frame else UNKNOWN
    if x.only(Shape.FRAME) and call.function not in ("rev", "sample"):
        return x.detached()
    if x.only(Shape.FRAME | Shape.LISTS):
        return Kind(x.shape, named=x.named, item=x.member())
    shape = x.shape & ~Shape.SCALAR | Shape.VECTOR.when(x.may_be(Shape.FLAT | Shape.ARRAY))
    return Kind(shape, x.mode, x.complete, x.named)


@rule("intersect", "rep", "setdiff")
def _values(call: Arguments) -> Kind:
    return vector(call.x.cells().mode, complete=call.x.cells().complete, named=call.x.named)


@rule("na_omit")
def _without_missing(call: Arguments) -> Kind:
    kept = replace(_selection(call), complete=True)
    return kept.with_members(lambda column: replace(column, complete=True))


@rule("split")
def _groups(call: Arguments) -> Kind:
    return Kind(Shape.DICT, item=_selection(call))


@rule("droplevels", "set_dimnames", "set_rownames")
def _relabelled(call: Arguments) -> Kind:
    return replace(
        call.x.detached(), named=True, closed=call.function != "set_dimnames" and call.x.closed
    )


@rule("set_colnames", "set_names")
def _renamed(call: Arguments) -> Kind:
    x = call.x
    if x.only(Shape.FRAME):
        return Kind(Shape.FRAME, rows=x.rows, item=x.member())
    if x.only(Shape.LISTS):
        named = not call.by_name.get("value", UNKNOWN).only(Shape.NULL)
        return Kind(Shape.DICT if named else Shape.LIST, named=named, item=x.member())
    shape = x.shape & ~Shape.SCALAR | Shape.VECTOR.when(x.may_be(Shape.SCALAR))
    return Kind(shape, x.mode, x.complete, python_type=x.python_type)


@rule("unname")
def _unnamed(call: Arguments) -> Kind:
    x = call.x.detached()
    return replace(x, shape=x.shape | Shape.VECTOR, named=False) if x.only(Shape.FLAT) else UNKNOWN


@rule("table")
def _counts(call: Arguments) -> Kind:
    return Kind(Shape.ARRAY, Mode.NUMBER, complete=True, python_type=Table)


@rule("diag")
def _diagonal(call: Arguments) -> Kind:
    x = call.x
    shape = Shape.VECTOR | Shape.ARRAY.when(x.python_type is not Table)
    return Kind(shape, x.mode, x.complete, python_type=x.python_type)


@rule("as_matrix", "crossprod", "matrix", "scale", "t")
def _matrix(call: Arguments) -> Kind:
    cells = call.x.cells()
    mode = cells.mode | Mode.NUMBER if cells.only(Mode.NUMERIC) else ~Mode.FACTOR
    named = call.function != "matrix" or "dimnames" in call.by_name
    return Kind(Shape.ARRAY, mode, cells.complete, named)


@rule("drop")
def _dropped(call: Arguments) -> Kind:
    x = call.x
    return Kind(x.shape | Shape.SCALAR | Shape.VECTOR, x.mode, x.complete, x.named)


@rule("read_csv", "read_csv2", "read_delim", "read_table")
def _file(call: Arguments) -> Kind:
    has_factors = not call.by_name.keys().isdisjoint(["stringsAsFactors", "colClasses", "as_is"])
    return Kind(Shape.FRAME, item=Kind(mode=Mode.ANY if has_factors else ~Mode.FACTOR))


@rule("as_data_frame", "expand_grid")
def _frame(call: Arguments) -> Kind:
    is_unchanged = call.function == "as_data_frame" and len(call.kinds) == 1
    return call.x if is_unchanged and call.x.only(Shape.FRAME) else Kind(Shape.FRAME)
