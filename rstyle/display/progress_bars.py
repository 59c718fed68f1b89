"""R's bar of text that shows how far a loop has come."""

import sys
from dataclasses import dataclass

from rstyle.declarations import declare
from rstyle.formatting.settings import settings
from rstyle.runtime.arguments import one_integer, one_number, shown
from rstyle.runtime.writing import write_lines, write_text

_ROOM_FOR_PERCENT = 10


@dataclass
class TextBar:
    """A bar from `low` to `high`. `drawn` is what the screen shows of it."""

    low: float
    high: float
    char: str
    width: int
    style: int
    drawn: str = ""

    def show(self, value: float) -> None:
        if not self.low <= value <= self.high:
            return
        share = (value - self.low) / (self.high - self.low)
        line = self.char * round(self.width * share)
        if self.style == 3:
            line = f"  |{line:<{self.width * len(self.char)}}| {round(100 * share):3d}%"
            update = f"\r  |{'':{len(line) - 3}}\r{line}"
        elif line.startswith(self.drawn):
            update = line.removeprefix(self.drawn) if self.style == 1 else f"\r{line}"
        else:
            update = f"\r{' ' * len(self.drawn)}\r{line}"
        if line != self.drawn or self.style == 2:
            write_text("", update)
            sys.stdout.flush()
        self.drawn = line


@declare("utils")
def txtProgressBar(
    min: float = 0,
    max: float = 1,
    initial: float = 0,
    char: str = "=",
    width: int | None = None,
    *,
    style: int = 1,
) -> TextBar:
    """Start a bar that runs from `min` to `max`, for `setTxtProgressBar` and `close`.

    Args:
        initial: Its first value.
        char: What it is drawn with.
        width: How many of those fill it; by default it fills the line.
        style: 1 or 2 for the bar alone, or 3 for its ends and a percentage too.

    Examples:
        >>> bar = txtProgressBar(0, 4, width=8)
        >>> setTxtProgressBar(bar, 3); close(bar)
        ======
    """
    low, style = one_number(min, "min"), one_integer(style, "style", at_least=1, at_most=3)
    room = (settings.width - _ROOM_FOR_PERCENT * (style == 3)) // len(char)
    count = room if width is None else one_integer(width, "width", at_least=1)
    bar = TextBar(low, one_number(max, "max", above=low), str(char), count, style)
    bar.show(one_number(initial, "initial"))
    return bar


@declare("utils", visible=False)
def setTxtProgressBar(pb: TextBar, value: float) -> None:
    """Move the bar `pb` to a `value`.

    Examples:
        >>> setTxtProgressBar(txtProgressBar(width=4), 0.5)
        ==
    """
    pb.show(one_number(value, "value"))


@declare("base", visible=False)
def close(con: TextBar) -> None:
    """End the line of the progress bar `con`.

    Examples:
        >>> close(txtProgressBar(initial=1, width=4))
        ====
    """
    if not isinstance(con, TextBar):
        raise TypeError(f"con must come from txtProgressBar(), not {shown(con)}")
    write_lines("")
