"""Checks the arguments of `randomForest`, and turns them into arrays for the engine."""

import math

import numpy as np

from rstyle.formatting.text import counted
from rstyle.formulas.frames import ModelFrame
from rstyle.kernels.records import Floats, Integers
from rstyle.models.forests.engine.problem import Sample
from rstyle.models.forests.kernels.records import Rules
from rstyle.runtime.arguments import one_flag, one_integer, one_number, shown
from rstyle.runtime.limits import TREE_CLASSES
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import names_of, numbers_of
from rstyle.values.numerics import sums

_SHARE_WITHOUT_REPLACEMENT = 0.632  # That of the distinct rows in a bootstrap sample.
_FEW_VALUES = 5
_MOST_SHUFFLES = 10_000


def checked_response(frame: ModelFrame) -> Cells:
    """The response: a factor whose every class has a row, or numbers."""
    response = frame.response
    assert response is not None
    if response.kind != "factor":
        few = len(np.unique(response.values[:100])) <= _FEW_VALUES  # This spares most the sort.
        if few and len(np.unique(response.values)) <= _FEW_VALUES:
            warn(
                "The response has five or fewer unique values.  Are you sure you want to do "
                "regression? To classify, make it a factor",
                RWarning,
            )
        return Cells(response.floats("y"), "double")
    TREE_CLASSES.check(len(response.levels), "the response")
    if empty := [response.levels[k] for k in np.flatnonzero(response.level_counts() == 0)]:
        raise ValueError(f"no row has the class {shown(empty)}: remove it with droplevels()")
    if len(response.levels) < 2:
        raise ValueError(f"every row has the class {response.levels[0]!r}: a forest needs two")
    return response


def default_mtry(variables: int, *, classifies: bool) -> int:
    """How many variables a node tries, unless the user says."""
    return math.isqrt(variables) if classifies else max(variables // 3, 1)


def rules_of(
    variables: int,
    classifies: bool,
    sample: Sample,
    mtry: object,
    nodesize: object,
    maxnodes: object,
    shuffles: object,
) -> Rules:
    """How the trees grow."""
    tried = default_mtry(variables, classifies=classifies) if mtry is None else mtry
    if not 1 <= (tried := one_number(tried, "mtry")) <= variables:
        warn("invalid mtry: reset to within valid range", RWarning)
    if nodesize is None:
        nodesize = 1 if classifies else 5
    leaves = int(sample.sizes.sum()) + 1
    if maxnodes is not None:
        wanted = one_integer(maxnodes, "maxnodes", at_least=1 + classifies)
        if wanted > leaves:
            warn("maxnodes exceeds its max value.", RWarning)
        leaves = min(leaves, wanted)
    return Rules(
        mtry=min(max(round(tried), 1), variables),
        nodesize=min(max(one_integer(nodesize, "nodesize", at_least=0), 1), len(sample.strata)),
        most_nodes=2 * leaves - 1,
        shuffles=one_integer(shuffles, "nPerm", at_least=0, at_most=_MOST_SHUFFLES),
    )


def sample_of(
    response: Cells, sampsize: object, strata: object, weights: object, replace: object
) -> Sample:
    """How each tree's rows are drawn."""
    rows, replaces = len(response), one_flag(replace, "replace")
    if sampsize is None:
        sampsize = rows if replaces else math.ceil(_SHARE_WITHOUT_REPLACEMENT * rows)
    sizes = np.asarray(numbers_of(sampsize, "sampsize"), float)
    groups: Integers = np.zeros(rows, np.int64)
    if len(sizes) != 1:
        if response.kind != "factor":
            raise ValueError(f"in regression sampsize must be one number, not {shown(sampsize)}")
        factor = response if strata is None else _per_row(strata, "strata", rows).as_factor()
        sizes = _by_label(
            sampsize, factor.levels, "sampsize", "class" if strata is None else "stratum"
        )
        groups = factor.values.astype(np.int64)
    available = np.bincount(groups, minlength=len(sizes))
    if not ((sizes >= 1) & (sizes <= available)).all():
        raise ValueError(
            f"sampsize must be from 1 to the number of rows, {', '.join(map(str, available))}, "
            f"and not {', '.join(f'{size:g}' for size in sizes)}"
        )
    chances = None if weights is None else _per_row(weights, "weights", rows).floats("weights")
    if chances is not None and not (np.isfinite(chances) & (chances > 0)).all():
        raise ValueError("weights must all be finite and above 0")
    return Sample(sizes.astype(np.int64), groups, chances, replaces)


def class_units(response: Cells, classwt: object) -> Floats:
    """What one draw of a row of each class weighs. R's rounding may leave it just off 1."""
    counts = response.level_counts()
    if classwt is None:
        return counts / len(response) * len(response) / counts
    priors = _by_label(classwt, response.levels, "classwt", "class")
    if not (np.isfinite(priors) & (priors > 0)).all():
        raise ValueError(f"classwt must be finite and above 0, not {shown(classwt)}")
    return np.asarray(priors / priors.cumsum()[-1] * len(response) / counts)


def cutoff_of(cutoff: object, levels: tuple[str, ...]) -> Floats:
    """What each class's share of the votes is divided by."""
    if cutoff is None:
        return np.full(len(levels), 1 / len(levels))
    shares = _by_label(cutoff, levels, "cutoff", "class")
    if not ((shares > 0).all() and sums.total(shares) <= 1):
        raise ValueError(f"cutoff must be above 0 and sum to at most 1, not {shares.tolist()}")
    return shares


def _by_label(given: object, labels: tuple[str, ...], name: str, unit: str) -> Floats:
    """A number for each label: by name if they have names, and otherwise in order."""
    if isinstance(given, dict):
        names, given = tuple(map(str, given)), list(given.values())
    else:
        names = names_of(given) or labels
    values = np.array(numbers_of(given, name), float)
    if len(values) != len(labels) or set(names) != set(labels):
        raise ValueError(f"{name} must have one number for each {unit}: {shown(list(labels))}")
    return values[[names.index(label) for label in labels]]


def _per_row(values: object, name: str, rows: int) -> Cells:
    column = as_column(values, name)
    if len(column) != rows:
        raise ValueError(f"{name} has {counted(len(column), 'value')}, for {counted(rows, 'row')}")
    if column.missing().any():
        raise ValueError(f"{name} has missing values")
    return column
