"""lubridate's common functions: dates from text in any punctuation, and their parts."""

import datetime
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.dates import as_Date, as_POSIXct
from rstyle.base.factors import factor
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import match_arg, one_flag, one_integer
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells, Kind, character_cells
from rstyle.values.convert import is_scalar, text_cells
from rstyle.values.times import is_date, is_moment

_MONTHS = tuple(pd.date_range("2001-01", periods=12, freq="MS").month_name())
_DAYS = tuple(pd.date_range("2001-01-01", periods=7).day_name())  # From Monday.
_PATTERNS = {
    "y": r"(?P<year>\d{4}|\d\d)",
    "m": r"(?P<month>\d\d?|[a-z]{3,})",
    "d": r"(?P<day>\d\d?)(?:st|nd|rd|th)?",
}
_CLOCK = (r"t?(?P<hour>\d\d?)", r"(?P<minute>\d\d?)", r"(?P<second>\d\d?)")
_CLOCK_END = r"\s*(?P<half>am|pm)?\s*(?:z|utc)?"
_FIRST_SHORT_YEAR = 1969
_PERIODS = {"day": "D", "week": "W-SAT", "month": "M", "quarter": "Q", "year": "Y"}


def _standard(text: str | None, pattern: re.Pattern[str]) -> str | None:
    """A date and a time as R writes them, if the text is one."""
    if not (found := pattern.fullmatch((text or "").strip().lower())):
        return None
    parts = found.groupdict()
    year, month, hour = int(parts["year"]), parts["month"], int(parts.get("hour", 0))
    if len(parts["year"]) == 2:
        year = _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100
    if parts.get("half"):
        hour = hour % 12 + 12 * (parts["half"] == "pm")
    named = (at for at, name in enumerate(_MONTHS, 1) if month in (name.lower(), name[:3].lower()))
    try:
        number = int(month) if month.isdigit() else next(named, 0)
        time = datetime.datetime(year, number, int(parts["day"]), hour, int(parts.get("minute", 0)))
    except ValueError:
        return None
    return str(time + datetime.timedelta(seconds=int(parts.get("second", 0))))


def _declare_reader(order: str, clock: str) -> None:
    fields = [*map(_PATTERNS.get, order), *_CLOCK[: len(clock)]]
    pattern = re.compile(r"[\W_]*".join(map(str, fields)) + _CLOCK_END * bool(clock))

    def read(x: object, *, tz: str = "UTC" if clock else "") -> Any:
        texts = text_cells(x).as_factor()
        standard = [_standard(text, pattern) for text in texts.levels]
        if failed := sum(texts.level_counts()[[text is None for text in standard]]):
            warn(f"{failed} failed to parse", RWarning)
        written = Vector.of(character_cells(np.array([*standard, None])[texts.values].tolist()))
        if tz:
            return as_POSIXct(written, tz, "%Y-%m-%d %H:%M:%S")
        return as_Date(written, "%Y-%m-%d")

    read.__name__ = f"{order}_{clock}".rstrip("_")
    read.__doc__ = (
        f"Text `x` with its parts in the order {read.__name__}, as times in the zone `tz`, or "
        "without one as dates. Other text gives NA."
    )
    declare("lubridate")(read)


for _order in ("ymd", "mdy", "dmy"):
    for _clock in ("", "hm", "hms"):
        _declare_reader(_order, _clock)


def _times(x: object) -> pd.DatetimeIndex:
    times = x if is_date(x) else as_POSIXct(x, "UTC")
    return pd.DatetimeIndex([times] if is_scalar(times) else times)


def _declare_part(name: str, kind: Kind, words: str, part: Callable[[Any], Any]) -> None:
    def part_of(x: object) -> Atomic:
        return Vector.of(Cells(np.asarray(part(_times(x)), np.float64), kind).compact())

    part_of.__name__, part_of.__doc__ = name, f"The {words} of each date or time in `x`."
    declare("lubridate", pure=True)(part_of)


_declare_part("year", "double", "year", lambda times: times.year)
_declare_part("quarter", "integer", "quarter of the year", lambda times: times.quarter)
_declare_part("week", "double", "week, from 1 January,", lambda times: (times.dayofyear + 6) // 7)
_declare_part("yday", "double", "day of the year", lambda times: times.dayofyear)
_declare_part("day", "integer", "day of the month", lambda times: times.day)
_declare_part("mday", "integer", "day of the month", lambda times: times.day)
_declare_part("hour", "integer", "hour", lambda times: times.hour)
_declare_part("minute", "integer", "minute", lambda times: times.minute)
_declare_part("second", "double", "second", lambda times: times.second + times.microsecond / 1e6)


def _labelled(numbers: Any, names: tuple[str, ...], label: bool, abbr: bool) -> Any:
    values = Vector(np.asarray(numbers, np.float64))
    if not one_flag(label, "label"):
        return values
    labels = [name[:3] if one_flag(abbr, "abbr") else name for name in names]
    return factor(values, range(1, len(names) + 1), Vector(labels), ordered=True)


@declare("lubridate", pure=True)
def month(x: object, label: bool = False, abbr: bool = True) -> Atomic:
    """The month of each date in `x`: a number, or with `label` a name, short if `abbr`."""
    return _labelled(_times(x).month, _MONTHS, label, abbr)


@declare("lubridate", pure=True)
def wday(x: object, label: bool = False, abbr: bool = True, week_start: int = 7) -> Atomic:
    """The weekday of each date in `x`, with `label` and `abbr` as in `month`.

    The count starts at `week_start`, which is 1 for Monday and 7 for Sunday.
    """
    start = one_integer(week_start, "week_start", at_least=1, at_most=7) - 1
    numbers = (_times(x).dayofweek - start) % 7 + 1
    return _labelled(numbers, _DAYS[start:] + _DAYS[:start], label, abbr)


@declare("lubridate")
def floor_date(x: object, unit: str) -> Any:
    """Each date in `x` as the start of its `unit`: "day", "week", "month", "quarter" or "year"."""
    period = _PERIODS[match_arg(str(unit).removesuffix("s"), list(_PERIODS), "unit")]
    times = _times(x)
    starts = times.tz_localize(None).to_period(period).start_time
    return starts.tz_localize(times.tz).as_unit("us") if is_moment(x) else as_Date(starts)


@declare("lubridate")
def as_date(x: object) -> Any:
    """The dates of the times, text or numbers of days in `x`."""
    return as_Date(x)
