"""`knn` and its kin, which classify rows at once and keep no model."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.base import scale
from rstyle.declarations import declare
from rstyle.formulas.sources import Source, source_of_table
from rstyle.formulas.terms import terms_of
from rstyle.kernels.records import Floats
from rstyle.language.tree import Name
from rstyle.models.neighbours.central import checked_frame
from rstyle.models.neighbours.engine import Search, hold_election
from rstyle.models.neighbours.prediction import voted
from rstyle.models.neighbours.preparing import Points
from rstyle.models.predictions import Classes
from rstyle.runtime.arguments import one_flag, one_integer
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Cells
from rstyle.values.convert import members_of, numbers_of
from rstyle.values.labelled import RSeries
from rstyle.values.marks import set_attributes


@declare("class", random=True)
def knn(
    train: Any,
    test: Any,
    cl: Any,
    k: int = 1,
    l: int = 0,  # noqa: E741
    prob: bool = False,
    use_all: bool = True,
) -> RSeries:
    """Give each test row the commonest class among its `k` nearest training rows.

    The distance is Euclidean, so put the columns on one scale first. Tied votes are settled at
    random.

    Args:
        train: The training rows: a DataFrame or a matrix of numbers, with none missing.
        test: The rows to classify, with the same columns. A vector is one row.
        cl: The class of each training row.
        k: The number of neighbours.
        l: The fewest votes, out of `k`, that may win. A row without a winner gets NA.
        prob: Whether to attach the winner's share of the votes, as ``attr(result, "prob")``.
        use_all: Whether all the rows that tie with the k-th nearest vote, or only `k` in all.

    Examples:
        >>> iris = data("iris")
        >>> held_out = c(1, 71, 101)
        >>> x, y = iris.rloc[:, -5], iris.r.Species
        >>> rprint(knn(x.rloc[-held_out, ], x.rloc[held_out, ], y.rloc[-held_out], k=3))
        [1] setosa    virginica virginica
        Levels: setosa versicolor virginica
    """
    known = Points.of(train, "train")
    unknown = known.paired(test)
    return _classify(known, unknown, cl, k, l, prob, use_all)


@declare("class", random=True)
def knn_cv(
    train: Any,
    cl: Any,
    k: int = 1,
    l: int = 0,  # noqa: E741
    prob: bool = False,
    use_all: bool = True,
) -> RSeries:
    """Classify each training row by its nearest other rows: leave-one-out cross-validation.

    Args:
        train: The rows: a DataFrame or a matrix of numbers, with none missing.
        cl: The class of each.
        k: The number of neighbours. `l`, `prob` and `use_all` are as in `knn`.

    Examples:
        >>> iris = data("iris")
        >>> mean(knn_cv(iris.rloc[:, -5], iris.r.Species, k=3) != iris.r.Species)
        0.04
    """
    return _classify(Points.of(train, "train"), None, cl, k, l, prob, use_all)


@declare("caret", random=True, lacks=("l", "use.all"))
def knn3Train(train: Any, test: Any, cl: Any, k: int = 1, *, prob: bool = True) -> Vector:
    """Like `knn`, but the classes are text, and it can give every class's share of the votes.

    Args:
        train: The training rows: a DataFrame or a matrix of numbers, with none missing.
        test: The rows to classify, with the same columns.
        cl: The class of each training row.
        k: The number of neighbours.
        prob: Whether to attach the shares, as ``attr(result, "prob")``.

    Examples:
        >>> knn3Train(matrix(c(1, 2, 9)), matrix(8), c("a", "a", "b"), prob=False)
        [1] "b"
    """
    known = Points.of(train, "train")
    classes, queries = _classes_of(known, cl), known.paired(test).x
    search = Search(known.x, queries, one_integer(k, "k", at_least=1))
    winners, shares = voted(search, classes.values)
    result = Vector([classes.levels[at] for at in winners])
    if one_flag(prob, "prob"):
        result.attributes = {"prob": Matrix(shares, None, classes.levels[: shares.shape[1]])}
    return result


@declare("DMwR2", also_in=("DMwR",), random=True, forwards=lambda: [knn])
def kNN(
    form: str,
    train: Any,
    test: Any,
    stand: bool | None = None,
    stand_stats: Any = None,
    *,
    norm: bool = True,
    norm_stats: Any = None,
    **options: Any,
) -> RSeries:
    """`knn` for data frames that hold the class, after standardising all their other columns.

    Args:
        form: A formula that names the class, such as ``"y ~ ."``. As in R, all the other columns
            are used, whatever stands right of the ``~``.
        train: The training rows.
        test: The rows to classify.
        stand: Whether to standardise, by the means and standard deviations of `train`. True
            unless it or `norm` says otherwise.
        stand_stats: A list of two vectors to use instead: the centres and the spreads.
        norm: DMwR's name for `stand`.
        norm_stats: DMwR's name for `stand_stats`.
        **options: `k` and the other arguments of `knn`.

    Examples:
        >>> iris = data("iris")
        >>> rprint(kNN("Species ~ .", iris.rloc[-51, ], iris.rloc[51, ], k=3))
        [1] versicolor
        Levels: setosa versicolor virginica
    """
    known, unknown = source_of_table(train, "train"), source_of_table(test, "test")
    response = terms_of(form, known.names).response
    if not isinstance(response, Name):
        raise ValueError('form must name the column of classes left of the ~, as in "y ~ ."')
    classes = _columns(known, [response.name])
    names = [name for name in known.names if name != response.name]
    x, queries = (Points.of(_columns(each, names), each.role).x for each in (known, unknown))
    if one_flag(norm if stand is None else stand, "stand"):
        x, queries = _standardised(x, queries, norm_stats if stand_stats is None else stand_stats)
    return knn(x, pd.DataFrame(queries, unknown.index), classes, **options)


def _columns(source: Source, names: list[str]) -> pd.DataFrame:
    if absent := [name for name in names if name not in source]:
        raise source.lacks(absent[0])
    return checked_frame(source.table, source.role).iloc[
        :, [source.names.index(name) for name in names]
    ]


def _standardised(x: Floats, queries: Floats, statistics: object) -> tuple[Floats, Floats]:
    given = scale(x).attributes.values() if statistics is None else members_of(statistics)
    parts = [numbers_of(part, "stand_stats") for part in given]
    if [len(part) for part in parts] != [x.shape[1]] * 2:
        raise ValueError(
            f"stand_stats must be a list of two vectors, the centres and the spreads, with a value "
            f"for each of the {x.shape[1]} predictors"
        )
    # A constant column says nothing of which row is nearest.
    centres, spreads = parts[0], np.where(parts[1] == 0, np.inf, parts[1])
    return (x - centres) / spreads, (queries - centres) / spreads


def _classify(
    train: Points, test: Points | None, cl: Any, k: int, least: int, prob: bool, use_all: bool
) -> RSeries:
    k, least = one_integer(k, "k", at_least=1), one_integer(least, "l", at_least=0)
    prob, use_all = one_flag(prob, "prob"), one_flag(use_all, "use_all")
    classes = _classes_of(train, cl)
    search = Search(train.x, test and test.x, k)
    election = hold_election(search, classes.values, least=least, use_all=use_all)
    index = (test or train).source.index
    result = Classes.of(classes).predictions(election.winners, index, named=False)
    if prob:
        set_attributes(result, {"prob": Vector.of(Cells(election.winning_shares, "double"))})
    return result


def _classes_of(train: Points, cl: Any) -> Cells:
    classes = train.source.per_row(cl, "cl", text_as_factor=True).as_factor()
    if (missing := classes.missing()).any():
        raise ValueError(f"cl is missing for row {train.source.index[missing.argmax()]} of train")
    return classes
