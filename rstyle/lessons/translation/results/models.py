"""Predictions, and the other results of models and of their evaluation."""

from dataclasses import replace

from rstyle import Rpart
from rstyle.language import tree
from rstyle.lessons.translation.kinds import UNKNOWN, Kind, Mode, Shape, vector
from rstyle.lessons.translation.results.rules import Arguments, rule


@rule("fitted", "predict")
def _prediction(call: Arguments) -> Kind:
    model, newdata = call.x, call.by_name.get("newdata", UNKNOWN)
    is_tree = model.python_type is Rpart
    rows = newdata.rows if newdata.only(Shape.FRAME) else None
    # The classes of a response in numbers are numbers to pandas.
    classes = Mode.FACTOR | Mode.NUMERIC.when(not (model.item or UNKNOWN).only(Mode.LABELS))
    match call.nodes.get("type"):
        case tree.Text(value="class"):
            shape, mode = Shape.SERIES, classes
        case tree.Text(value="prob" | "raw"):
            shape, mode = Shape.GRID, Mode.NUMBER
        case None if is_tree:
            shape, mode = Shape.SERIES | Shape.GRID, Mode.NUMBER
        case None if model.python_type is not None:
            shape, mode = Shape.SERIES, classes
        case _:
            shape, mode = Shape.SERIES | Shape.GRID, Mode.FACTOR | Mode.NUMERIC
    return Kind(shape, mode, is_tree or newdata.cells().complete, rows=rows)


@rule("residuals")
def _residuals(call: Arguments) -> Kind:
    return Kind(Shape.SERIES, Mode.NUMBER)


@rule("coef")
def _coefficients(call: Arguments) -> Kind:
    return Kind(Shape.VECTOR | Shape.ARRAY, Mode.NUMBER, complete=True)


@rule("attr")
def _attribute(call: Arguments) -> Kind:
    match call.nodes.get("which"):
        case tree.Text(value="probabilities" | "decision.values"):
            return Kind(Shape.GRID | Shape.ARRAY, Mode.NUMBER, rows=call.x.rows)
    return call.annotated


@rule("prune", "prune_rpart", "rt_prune", "snip_rpart")
def _same_response(call: Arguments) -> Kind:
    return replace(call.annotated, item=call.x.item)


@rule("createDataPartition", "createFolds")
def _partition(call: Arguments) -> Kind:
    match call.nodes.get("list"):
        case tree.Name(name="FALSE" | "F"):
            return Kind(Shape.ARRAY | Shape.VECTOR, Mode.NUMBER, complete=True)
        case None | tree.Name(name="TRUE" | "T"):
            return Kind(Shape.LIST, item=vector(Mode.NUMBER))  # It takes R's names as well.
    return UNKNOWN
