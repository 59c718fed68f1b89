"""The stem-and-leaf display, a histogram in digits."""

import math

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics.parameters import Floats
from rstyle.runtime import limits
from rstyle.runtime.arguments import one_integer, one_number
from rstyle.runtime.writing import write_text
from rstyle.values.convert import numbers_of

# What a line spans, in hundredths of the power of ten below the range. A wider range or a smaller
# sample moves one step up.
_LINE_SPANS = (10, 20, 50, 100, 200)
_RANGE_STEPS, _SAMPLE_STEPS = (2.5, 5), (25, 100)
_STEM_WIDTH = 12  # What R sets aside for the stem, however long it is.


@declare("graphics", visible=False)
def stem(x: object, scale: float = 1, width: int = 80, atom: float = 1e-8) -> None:
    """Print each number's last digit on a line that is headed by its first digits.

    Args:
        x: The numbers. Those that are not finite are left out.
        scale: 2 gives about twice as many lines.
        width: The length at which a line is cut short.
        atom: A tolerance, which is added to the range.

    Examples:
        >>> stem(c(12, 15, 23, 41))
          The decimal point is 1 digit(s) to the right of the |
          1 | 25
          2 | 3
          3 |
          4 | 1
    """
    values = np.sort(numbers_of(x))
    if not len(values := values[np.isfinite(values)]):
        raise ValueError("stem() needs at least one finite number in x")
    power, span = _leaf_and_line(values, one_number(scale, "scale", above=0), atom)
    scaled = values * 10.0**-power
    leaves = np.trunc(scaled + np.where(values < 0, -0.5, 0.5)).astype(np.int64)
    # The lines below 0 are numbered from -1, and like the others they run away from 0.
    lines = np.where(values < 0, -1 - -leaves // span, leaves // span)
    first = min(lines[0], math.floor(scaled[0] / span))
    limits.PICTURE_BARS.check(lines[-1] - first, "the display", "lower the scale")
    stems = {
        line: f"-{(-1 - line) * span // 10}" if line < 0 else str(line * span // 10)
        for line in range(first, lines[-1] + 1)
    }
    longest, room = max(map(len, stems.values())), one_integer(width, "width", at_least=0)
    side = "right" if power >= 0 else "left"
    place = "at" if power == -1 else f"{abs(power + 1)} digit(s) to the {side} of"
    text = f"\n  The decimal point is {place} the |\n\n"
    for line, heading in stems.items():
        digits = "".join(map(str, np.abs(leaves[lines == line]) % 10))
        more = f"+{len(digits) - room}" if len(digits) > room else ""
        text += f"  {heading:>{longest}} | {digits[: max(room - _STEM_WIDTH, 0)]}{more}\n"
    write_text("", text + "\n")


def _leaf_and_line(values: Floats, scale: float, atom: float) -> tuple[int, int]:
    """The power of ten of a leaf's digit, and how many of its units a line spans: 5, 10 or 20."""
    extent = values[-1] - values[0]
    reach = one_number(atom, "atom", above=0) + (extent or abs(values[0])) / scale
    power = math.floor(math.log10(reach))
    if not extent:
        return power - 1, 10
    step = sum(reach / 10.0**power >= least for least in _RANGE_STEPS)
    span = _LINE_SPANS[step + sum(len(values) <= most for most in _SAMPLE_STEPS)]
    return (power - 2, span) if span <= 20 else (power - 1, span // 10)
