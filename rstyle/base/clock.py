"""The time of day, by which lessons time their fits."""

import pandas as pd

from rstyle.declarations import declare


@declare("base", "Sys.time")
def Sys_time() -> pd.Timestamp:
    """The time now. The difference of two prints as R's does.

    Examples:
        >>> start = Sys_time()
        >>> Sys_time() >= start
        True
    """
    return pd.Timestamp.now()
