"""`sigest`: the widths of a Gaussian kernel that suit the distances between rows."""

import numpy as np
from numpy.typing import NDArray

from rstyle.base.statistics import quantiles
from rstyle.declarations import declare
from rstyle.models.arguments import frame_of_arguments
from rstyle.models.support_vectors.preparing import TrainingSet
from rstyle.models.support_vectors.settings import ONE_CLASSIFICATION
from rstyle.runtime.arguments import one_number
from rstyle.streams.sampling import with_replacement
from rstyle.values.arrays import Vector
from rstyle.values.numerics.sums import total

_SHARES = {"90%": 0.9, "50%": 0.5, "10%": 0.1}


@declare("kernlab", random=True)
def sigest(
    x: object,
    data: object = None,
    frac: float = 0.5,
    na_action: object = "na_omit",
    scaled: object = True,
) -> Vector:
    """A low, a middle and a high `sigma` for `rbfdot`, from random pairs of rows.

    Args:
        x: A formula, or the predictors as a matrix or a DataFrame.
        data: The formula's data.
        frac: The number of pairs, as a share of the number of rows.
        na_action: What to do with incomplete rows: `na_omit` or `na_fail`.
        scaled: Whether to standardise the columns first, as `ksvm` does; or a flag for each.

    Examples:
        >>> set_seed(1)
        >>> rprint(sigest("Species ~ .", data("iris")))
               90%        50%        10%
        0.05272249 0.19830369 1.16550558
    """
    frame = frame_of_arguments("sigest", x, None, None, data, na_action=na_action)
    training = TrainingSet.of(frame, ONE_CLASSIFICATION, False if scaled is None else scaled)
    rows, _, scaling = training.scaled()
    training.warn_of_constants(scaling, "scaled")
    return Vector(sigma_range(rows, one_number(frac, "frac", above=0, at_most=1)), list(_SHARES))


def sigma_range(x: NDArray[np.float64], share: float = 0.5) -> NDArray[np.float64]:
    """The reciprocals of three quantiles of the squared distances between drawn rows of `x`."""
    first, second = (with_replacement(len(x), int(share * len(x))) for _ in range(2))
    distances = total(np.square(x[first] - x[second]).T)
    if not distances.any():
        raise ValueError(
            "sigma cannot be estimated, because no two rows that were drawn differ: give it, "
            "as in kpar=dict(sigma=1)"
        )
    return 1 / quantiles(distances[distances > 0], np.array(list(_SHARES.values())))
