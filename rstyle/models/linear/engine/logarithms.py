"""exp and log for `glm`, with R's last bits wherever a fit is small enough to round as R's does.

On some processors numpy's versions differ from the C library's in the last place, which shows in
a coefficient that is only rounding error. scipy's Box-Cox transformation with a power of 0 calls
the C library, and is several times faster than `values.numerics.libm` on short arrays.
"""

from typing import Any

import numpy as np

from rstyle.values.numerics.householder import Floats

_MOST_ROWS = 50_000  # No larger design of two columns is decomposed as R does it.


def exp(x: Floats | float) -> Any:
    from scipy.special import inv_boxcox

    return inv_boxcox(x, 0.0) if np.size(x) <= _MOST_ROWS else np.exp(x)


def log(x: Floats | float) -> Any:
    from scipy.special import boxcox

    return boxcox(x, 0.0) if np.size(x) <= _MOST_ROWS else np.log(x)
