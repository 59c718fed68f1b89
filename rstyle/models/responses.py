"""Advice on a numeric response that was probably meant as classes."""

import numpy as np

from rstyle.runtime.warnings import warn
from rstyle.values.cells import Cells

_MOST_CODES = 10  # The digits.


def warn_of_class_codes(response: Cells, name: str, how_to_classify: str) -> None:
    """Warn if a regression's response holds only -1 and 1, or a few numbers counted from 0 or 1."""
    values = response.values
    if float(values[0]) not in range(-1, _MOST_CODES + 1):  # This spares most regressions the sort.
        return
    codes = np.unique(values).tolist()
    is_counted = codes[0] in (0, 1) and codes == [codes[0] + step for step in range(len(codes))]
    repeats = len(codes) == 2 or 2 * len(codes) <= len(values)
    if (is_counted or codes == [-1, 1]) and 1 < len(codes) <= _MOST_CODES and repeats:
        *others, last = ["True", "False"] if response.kind == "logical" else map(int, codes)
        warn(
            f"the response {name!r} holds only {', '.join(map(str, others))} and {last}, which "
            f"gives a regression, as in R. To classify, {how_to_classify}"
        )
