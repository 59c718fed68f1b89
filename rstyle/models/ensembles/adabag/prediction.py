"""What adabag's models say of new rows: `predict` and `errorevol`."""

from rstyle.declarations import declare
from rstyle.formulas.evaluation import evaluate
from rstyle.formulas.schema import Schema
from rstyle.language.tree import variables_in
from rstyle.models.ensembles.adabag import voting
from rstyle.models.ensembles.adabag.model import Committee, require_committee
from rstyle.models.ensembles.growing import floats_of
from rstyle.models.generics import predict_method
from rstyle.models.outcomes import class_chances, outcomes
from rstyle.models.trees.model import Rpart
from rstyle.runtime.arguments import match_arg, one_integer
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.lists import ClassedList, List, list_of


class ErrorEvolution(ClassedList):
    """A result of `errorevol`."""

    r_classes = ("errorevol",)


@predict_method.register(Committee)
@declare("adabag", visible=False, ignores_others=True)
def predict_boosting(
    object: Committee, newdata: object = None, newmfinal: int | None = None, type: str = "class"
) -> List:
    """`predict` of a model from `boosting` or adabag's `bagging`.

    Args:
        object: The model.
        newdata: A DataFrame with its predictors.
        newmfinal: How many of the trees vote, from the first: by default all.
        type: As in R it changes nothing, since the result has both classes and probabilities.

    Returns:
        A list of the `formula`, the `votes` and their shares `prob`, with a column for each class
        in the order of the levels, and each row's `class` as text. If `newdata` has the response,
        `confusion` and `error` judge those classes.

    Examples:
        >>> iris = data("iris")
        >>> fit = boosting("Species ~ .", iris, mfinal=5)
        >>> rprint(predict_boosting(fit, iris.rloc[c(1, 150), ]).r["class"])
        [1] "setosa"    "virginica"
    """
    model = require_committee(object, "predict")
    match_arg(type, ("class", "prob", "raw", "response", "vector"), "type")
    if newdata is None:
        raise TypeError("newdata is missing; the model's own votes, prob and class need none")
    trees = _first_trees(model, newmfinal)
    columns, index = model.schema.encode(newdata)
    votes = voting.total_votes(trees, model.tree_weights, floats_of(model.schema, columns))
    codes, observed = voting.winners(votes, model.sizes), _observed(model.schema, newdata)
    return list_of(
        {
            "formula": model.formula,
            "votes": voting.votes_matrix(votes, index),
            "prob": voting.votes_matrix(votes, index, as_shares=True),
            **voting.judgement(codes, model.classes, index, observed),
        }
    )


@declare("adabag", visible=False, ignores_others=True)
def predict_bagging(
    object: Committee, newdata: object = None, newmfinal: int | None = None, type: str = "class"
) -> List:
    """The same as `predict_boosting`, with its `object`, `newdata`, `newmfinal` and `type`.

    Examples:
        >>> from rstyle.library.adabag import bagging
        >>> iris = data("iris")
        >>> dim(predict_bagging(bagging("Species ~ .", iris, mfinal=3), iris).r.prob)
        [1] 150   3
    """
    return predict_boosting(object, newdata, newmfinal, type)


@outcomes.register
def _outcomes(model: Committee, newdata: object) -> object:
    return predict_boosting(model, newdata)["class"]


@class_chances.register
def _probabilities(model: Committee, newdata: object) -> object:
    return predict_boosting(model, newdata)["prob"]


@declare("adabag")
def errorevol(object: Committee, newdata: object, newmfinal: int | None = None) -> ErrorEvolution:
    """A model's error after each of its trees, as the `error` of a list that `plot` can draw.

    Args:
        object: A model from `boosting` or adabag's `bagging`.
        newdata: A DataFrame with its predictors and its response. As in R, a tie goes to the
            class that is the most frequent here.
        newmfinal: The number of trees at which to stop: by default all.

    Examples:
        >>> iris = data("iris")
        >>> set_seed(1)
        >>> rprint(errorevol(boosting("Species ~ .", iris, mfinal=4), iris).r.error)
        [1] 0.03333333 0.03333333 0.02000000 0.01333333
    """
    model = require_committee(object, "errorevol")
    trees = _first_trees(model, newmfinal)
    columns = floats_of(model.schema, model.schema.encode(newdata)[0])
    if (observed := _observed(model.schema, newdata)) is None:
        raise ValueError("newdata must have the response, to judge the classes by")
    truths = voting.codes_of(observed, model.classes)
    sizes = voting.class_sizes(truths, model.classes)
    errors = [
        voting.error_rate(voting.winners(votes, sizes), truths)
        for votes in voting.running_votes(trees, model.tree_weights, columns)
    ]
    return ErrorEvolution.of([Vector(errors)], ("error",))


def _observed(schema: Schema, newdata: object) -> Cells | None:
    """The response of new rows, as a factor, if they have it."""
    assert schema.response is not None
    source, expression = schema.source_of(newdata), schema.response.expression
    if all(node.name in source for node in variables_in(expression)):
        return evaluate(expression, source).as_factor()
    return None


def _first_trees(model: Committee, newmfinal: object) -> list[Rpart]:
    if newmfinal is None:
        return model.members
    count = one_integer(newmfinal, "newmfinal", at_least=1, at_most=len(model.members))
    return model.members[:count]
