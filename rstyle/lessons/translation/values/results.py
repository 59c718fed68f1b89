"""What rstyle's functions return for given arguments, beyond what their annotations say."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from rstyle import Rpart, Table
from rstyle.lessons.syntax import tree
from rstyle.lessons.translation import vocabulary
from rstyle.lessons.translation.context import Use
from rstyle.lessons.translation.kinds import (
    NOTHING,
    UNKNOWN,
    Kind,
    Mode,
    Shape,
    joined,
    scalar,
    vector,
)


@dataclass(frozen=True)
class Arguments:
    """The kinds of a call's arguments, and the kinds and source of those that have a parameter."""

    kinds: Sequence[Kind]
    by_name: Mapping[str, Kind]
    nodes: Mapping[str, tree.Node]

    @property
    def first(self) -> Kind:
        return next((self.by_name[n] for n in ("x", "object") if n in self.by_name), UNKNOWN)


Rule = Callable[[Kind, Arguments], Kind]

_RULES: dict[str, Rule] = {}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Those that work cell by cell, by the type that they give.
_CELLWISE = {
    name: mode
    for mode, names in {
        Mode.NUMBER: "abs as_integer as_numeric ceiling cos cummax cummin cumprod cumsum dnorm exp "
        "floor log log10 log1p log2 nchar rround sign signif sin sqrt tanh trunc",
        Mode.LOGICAL: "as_logical is_finite is_na",
        Mode.TEXT: "as_character formatC rformat substr tolower toupper trimws",
        Mode.FACTOR: "as_factor as_ordered cut factor ordered relevel set_levels",
    }.items()
    for name in names.split()
}
_FLATTENING = _words("as_character as_integer as_logical as_numeric")
_NEVER_MISSING = _words("is_finite is_na")
# Those in whose result the arguments' names play no part; and their levels neither.
_BLIND_TO_NAMES = _words("as_integer as_numeric cat matrix sprintf")
_BLIND_TO_LABELS = _words(
    "as_character cor length mean median message numeric paste paste0 prod rall rany rmax rmin "
    "rnorm rrange rsum runif sd seq seq_len set_seed var"
)
_INVISIBLE = frozenset(["options", "path_rpart", "printcp"])
_ROW_SETS = Kind(Shape.LIST, item=vector(Mode.NUMBER))  # A list that takes R's names as well.
_VISIBLE_GRAPHICS = frozenset(["dev_off", "rpart_rules"])


def result_of(name: str, given: Arguments) -> Kind:
    """What a public function returns."""
    annotated = UNKNOWN if name == "abs" else vocabulary.result_of(name)
    if name in _CELLWISE:
        return _cellwise(name, given)
    return _RULES[name](annotated, given) if name in _RULES else annotated


def is_visible(name: str) -> bool:
    """Whether R prints the function's result at the top level."""
    is_silent = name in _INVISIBLE or vocabulary.result_of(name).shape is Shape.NULL
    return not (is_silent or draws(name))


def draws(name: str) -> bool:
    """Whether that is the name of a public function that makes or changes a picture."""
    is_graphics = vocabulary.is_public(name) and vocabulary.package_of(name) == "graphics"
    return is_graphics and name not in _VISIBLE_GRAPHICS


def use_of_arguments(name: str, use: Use) -> Use:
    """How much of its arguments the function looks at, when `use` is seen of its result."""
    if name == "which":
        return Use.FILTER
    if name in _BLIND_TO_LABELS:
        return Use.CELLS
    if name in _BLIND_TO_NAMES or draws(name):
        return Use.CODES
    return max(use, Use.CELLS) if _CELLWISE.get(name) is Mode.NUMBER else Use.WHOLE


def is_tree(kind: Kind) -> bool:
    """Whether the value is sure to be a fitted tree."""
    return kind.python_type is Rpart


def is_complete(kind: Kind) -> bool:
    """Whether nothing is missing, in a vector or in any column."""
    return cells_of(kind).complete


def cells_of(kind: Kind) -> Kind:
    """What is known of all the cells, of a frame or a list as well."""
    return kind.member() if kind.shape and kind.only(Shape.FRAME | Shape.LISTS) else kind


def _rule(names: str) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        _RULES.update(dict.fromkeys(names.split(), rule))
        return rule

    return register


def _cellwise(name: str, given: Arguments) -> Kind:
    x, mode = given.first, _CELLWISE[name]
    if name == "cut" and given.by_name.get("labels", NOTHING).may_be(Mode.LOGICAL):
        mode = Mode.NUMBER if given.by_name["labels"].only(Mode.LOGICAL) else Mode.ANY
    is_flat = name in _FLATTENING or mode is Mode.FACTOR
    shape = x.shape & (Shape.FLAT if is_flat else Shape.FLAT | Shape.ARRAY | Shape.TABULAR)
    if x.shape & ~shape or (mode is Mode.FACTOR and Shape.SCALAR in shape):
        shape |= Shape.VECTOR
    if mode is Mode.LOGICAL and Shape.FRAME in shape:
        shape = shape & ~Shape.FRAME | Shape.GRID | Shape.ARRAY
    # Text that is no number, and values outside the levels or the breaks, become NA.
    may_lose = (
        name == "cut" or "levels" in given.by_name or (mode is Mode.NUMBER and x.may_be(Mode.TEXT))
    )
    complete = name in _NEVER_MISSING or (is_complete(x) and not may_lose)
    named = x.named and name not in _FLATTENING
    return Kind(shape, mode, complete, named, x.rows, single=x.single)


@_rule("c unlist append union")
def _combination(annotated: Kind, given: Arguments) -> Kind:
    cells = joined(map(cells_of, given.kinds))
    named = bool(given.by_name) or any(kind.named for kind in given.kinds)
    return vector(_widest(cells.mode), complete=cells.complete, named=named)


def _widest(mode: Mode) -> Mode:
    """Together with other values, a factor gives its codes."""
    return mode | Mode.NUMBER if Mode.FACTOR in mode and mode is not Mode.FACTOR else mode


@_rule("seq seq_len seq_along order numeric integer dim rnorm runif rbinom sample_int")
def _numbers(annotated: Kind, given: Arguments) -> Kind:
    return vector(Mode.NUMBER)


@_rule("colMeans colSums rowMeans rowSums quantile rank diff")
def _statistics(annotated: Kind, given: Arguments) -> Kind:
    return vector(Mode.NUMBER, complete=is_complete(given.first), named=True)


@_rule("names colnames rownames levels character make_names")
def _labels(annotated: Kind, given: Arguments) -> Kind:
    return vector(Mode.TEXT)


@_rule("complete_cases duplicated logical sample_split")
def _mask(annotated: Kind, given: Arguments) -> Kind:
    return vector(Mode.LOGICAL)


@_rule("which")
def _positions(annotated: Kind, given: Arguments) -> Kind:
    # It may find just one, which `.rloc` takes for a scalar.
    shape = Shape.VECTOR | Shape.SCALAR | (Shape.ARRAY if "arr_ind" in given.by_name else Shape(0))
    return Kind(shape, Mode.NUMBER, True, given.first.named)


@_rule("which_max which_min")
def _position(annotated: Kind, given: Arguments) -> Kind:
    named = given.first.named
    return replace(
        scalar(Mode.NUMBER), shape=annotated.shape if named else Shape.SCALAR, named=named
    )


@_rule("rmax rmin rsum prod mean median sd")
def _total(annotated: Kind, given: Arguments) -> Kind:
    cells = joined(map(cells_of, given.kinds))
    return scalar(
        Mode.NUMBER | (cells.mode & Mode.TEXT if annotated is UNKNOWN else Mode(0)),
        complete=cells.complete,
    )


@_rule("rall rany")
def _truth(annotated: Kind, given: Arguments) -> Kind:
    return scalar(Mode.LOGICAL, complete=False)


@_rule("cor cov var")
def _association(annotated: Kind, given: Arguments) -> Kind:
    is_number = all(kind.only(Shape.FLAT) for kind in given.kinds)
    return (
        scalar(Mode.NUMBER, complete=False) if is_number else replace(annotated, mode=Mode.NUMBER)
    )


@_rule("paste paste0 sprintf")
def _text(annotated: Kind, given: Arguments) -> Kind:
    if "collapse" in given.by_name or all(kind.single for kind in given.kinds):
        shape = Shape.SCALAR if all(k.only(Shape.SCALAR) for k in given.kinds) else Shape.FLAT
        return replace(
            scalar(Mode.TEXT), shape=Shape.SCALAR if "collapse" in given.by_name else shape
        )
    return Kind(Shape.FLAT, Mode.TEXT, True, named=False)


@_rule("ifelse")
def _choice(annotated: Kind, given: Arguments) -> Kind:
    test = given.by_name.get("test", UNKNOWN)
    values = joined(given.by_name.get(name, UNKNOWN) for name in ("yes", "no"))
    shape = test.shape if test.only(Shape.FLAT) else test.shape & ~Shape.TABULAR | Shape.ARRAY
    mode = values.mode & ~Mode.FACTOR | (Mode.NUMBER if values.may_be(Mode.FACTOR) else Mode(0))
    complete = test.complete and values.complete
    return Kind(shape, mode, complete, test.named, test.rows, single=test.single)


@_rule("head tail unique rev sort rep setdiff intersect sample subset na_omit")
def _selection(annotated: Kind, given: Arguments) -> Kind:
    x = given.first
    if "select" in given.by_name:
        return Kind(x.shape, item=x.member()) if x.only(Shape.FRAME) else UNKNOWN
    if x.only(Shape.FRAME | Shape.LISTS) and not annotated.only(Shape.VECTOR):
        return replace(x.detached(), closed=x.closed and x.only(Shape.FRAME))
    if annotated.only(Shape.VECTOR):
        return vector(cells_of(x).mode, complete=is_complete(x), named=x.named)
    shape = x.shape & ~Shape.SCALAR | (
        Shape.VECTOR if x.may_be(Shape.FLAT | Shape.ARRAY) else Shape(0)
    )
    return Kind(shape, x.mode, x.complete, x.named)


@_rule("na_omit")
def _without_missing(annotated: Kind, given: Arguments) -> Kind:
    kept = replace(_selection(annotated, given), complete=True)
    return kept.with_members(lambda column: replace(column, complete=True))


@_rule("droplevels set_rownames set_dimnames")
def _same(annotated: Kind, given: Arguments) -> Kind:
    x = given.first.detached()
    return x if x.only(Shape.FRAME) else replace(x, named=True)


@_rule("set_names set_colnames")
def _renamed(annotated: Kind, given: Arguments) -> Kind:
    x = given.first
    if x.only(Shape.FRAME):
        return Kind(Shape.FRAME, rows=x.rows, item=x.member())
    if x.only(Shape.LISTS):
        is_removal = given.by_name.get("value", UNKNOWN).only(Shape.NULL)
        return Kind(Shape.LIST if is_removal else Shape.DICT, named=not is_removal, item=x.member())
    shape = x.shape & ~Shape.SCALAR | (Shape.VECTOR if Shape.SCALAR in x.shape else Shape(0))
    return Kind(shape, x.mode, x.complete, python_type=x.python_type)


@_rule("unname")
def _unnamed(annotated: Kind, given: Arguments) -> Kind:
    x = given.first
    return (
        replace(x.detached(), shape=x.shape | Shape.VECTOR, named=False)
        if x.only(Shape.FLAT)
        else UNKNOWN
    )


@_rule("table")
def _counts(annotated: Kind, given: Arguments) -> Kind:
    return Kind(Shape.ARRAY, Mode.NUMBER, complete=True, python_type=Table)


@_rule("prop_table addmargins margin_table")
def _table(annotated: Kind, given: Arguments) -> Kind:
    return Kind(Shape.ARRAY, Mode.NUMBER, complete=given.first.complete)


@_rule("diag")
def _diagonal(annotated: Kind, given: Arguments) -> Kind:
    x = given.first
    shape = Shape.VECTOR if x.python_type is Table else Shape.VECTOR | Shape.ARRAY
    return Kind(shape, x.mode, x.complete, python_type=x.python_type)


@_rule("matrix t as_matrix scale crossprod")
def _matrix(annotated: Kind, given: Arguments) -> Kind:
    cells = cells_of(given.by_name.get("data", given.first))
    mode = cells.mode if cells.only(Mode.NUMERIC) else ~Mode.FACTOR
    named = "data" not in given.by_name or "dimnames" in given.by_name
    return Kind(Shape.ARRAY, mode | Mode.NUMBER, cells.complete, named)


@_rule("drop")
def _dropped(annotated: Kind, given: Arguments) -> Kind:
    x = given.first
    return Kind(x.shape | Shape.SCALAR | Shape.VECTOR, x.mode, x.complete, x.named)


@_rule("cbind rbind")
def _bound(annotated: Kind, given: Arguments) -> Kind:
    cells = joined(map(cells_of, given.kinds))
    if any(kind.shape is Shape.FRAME for kind in given.kinds):
        return Kind(Shape.FRAME, item=cells)
    shape = Shape.ARRAY | (Shape.FRAME if joined(given.kinds).may_be(Shape.FRAME) else Shape(0))
    return Kind(shape, _widest(cells.mode) | Mode.NUMBER, cells.complete)


@_rule("read_csv read_csv2 read_table read_delim")
def _file(annotated: Kind, given: Arguments) -> Kind:
    has_factors = not given.by_name.keys().isdisjoint(["stringsAsFactors", "colClasses", "as_is"])
    return Kind(Shape.FRAME, item=Kind(mode=Mode.ANY if has_factors else ~Mode.FACTOR))


@_rule("as_data_frame expand_grid")
def _frame(annotated: Kind, given: Arguments) -> Kind:
    return given.first if given.first.only(Shape.FRAME) else Kind(Shape.FRAME)


@_rule("split")
def _groups(annotated: Kind, given: Arguments) -> Kind:
    return Kind(Shape.DICT, item=_selection(UNKNOWN, given))


@_rule("createDataPartition createFolds")
def _partition(annotated: Kind, given: Arguments) -> Kind:
    if "list" not in given.nodes:
        return _ROW_SETS
    match given.nodes["list"]:
        case tree.Name(name="FALSE" | "F"):
            return Kind(Shape.ARRAY | Shape.VECTOR, Mode.NUMBER, complete=True)
        case tree.Name(name="TRUE" | "T"):
            return _ROW_SETS
    return annotated


@_rule("attr")
def _attribute(annotated: Kind, given: Arguments) -> Kind:
    match given.nodes.get("which"):
        case tree.Text(value="probabilities" | "decision.values"):
            return Kind(Shape.GRID | Shape.ARRAY, Mode.NUMBER, rows=given.first.rows)
    return annotated


@_rule("prune prune_rpart rt_prune snip_rpart")
def _same_model(annotated: Kind, given: Arguments) -> Kind:
    return replace(annotated, item=given.kinds[0].item) if given.kinds else annotated


@_rule("residuals")
def _residuals(annotated: Kind, given: Arguments) -> Kind:
    return Kind(Shape.SERIES, Mode.NUMBER)


@_rule("predict fitted")
def _prediction(annotated: Kind, given: Arguments) -> Kind:
    model, newdata = given.first, given.by_name.get("newdata", UNKNOWN)
    rows = newdata.rows if newdata.only(Shape.FRAME) else None
    response = model.item or UNKNOWN
    complete = is_tree(model) or is_complete(newdata)
    # The classes of a response in numbers are numbers to pandas.
    classes = Mode.FACTOR if response.only(Mode.LABELS) else Mode.FACTOR | Mode.NUMERIC
    match given.nodes.get("type"):
        case tree.Text(value="class"):
            return Kind(Shape.SERIES, classes, complete, rows=rows)
        case tree.Text(value="prob" | "raw"):
            return Kind(Shape.GRID, Mode.NUMBER, complete, rows=rows)
        case None if is_tree(model):
            return Kind(Shape.SERIES | Shape.GRID, Mode.NUMBER, complete, rows=rows)
        case None if model.python_type is not None:
            return Kind(Shape.SERIES, classes, complete, rows=rows)
    return Kind(Shape.SERIES | Shape.GRID, Mode.FACTOR | Mode.NUMERIC, complete, rows=rows)
