"""`tune_knn`: the number of neighbours, chosen by cross-validation."""

from dataclasses import replace
from typing import Any

from rstyle.declarations import declare
from rstyle.evaluation.tuning.result import Tuning
from rstyle.evaluation.tuning.tune import tune_ranges
from rstyle.models.neighbours.classify import knn
from rstyle.values.labelled import RSeries
from rstyle.values.lists import List


@declare("e1071", random=True)
def tune_knn(x: Any, y: Any, k: Any = None, l: Any = None, **options: Any) -> Tuning:  # noqa: E741
    """`tune` for `knn`. Its best model is a list of the arguments `train`, `cl`, `k` and `l`.

    Args:
        x: The predictors, as for `knn`.
        y: The class of each row.
        k: The numbers of neighbours to try.
        l: The values to try of `knn`'s `l`.
        **options: Other arguments of `tune`, such as `tunecontrol`.

    Examples:
        >>> iris = data("iris")
        >>> set_seed(1)
        >>> rprint(tune_knn(iris.rloc[:, c(1, 2)], iris.r.Species, k=seq(1, 3)).best_parameters)
          k
        3 3
    """
    options = {"predict_func": _predict} | options
    result = tune_ranges(_arguments, x, y, None, {"k": k, "l": l}, options)
    return replace(result, method="knn.wrapper")


def _arguments(train: Any, cl: Any, k: int = 1, l: int = 0) -> List:  # noqa: E741
    return List((train, cl, k, l), ("train", "cl", "k", "l"))


def _predict(model: List, newdata: Any) -> RSeries:
    return knn(test=newdata, **dict(model))
