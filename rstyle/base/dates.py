"""Dates and times from text, and text from them."""

import datetime
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.calendars import fitting_format, read_in_format
from rstyle.base.coercion import as_numeric
from rstyle.base.text import paste0
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import match_arg, shown
from rstyle.values.cells import TEXT_KINDS, Array, character_cells
from rstyle.values.columns import as_column
from rstyle.values.convert import is_scalar, names_of, text_cells
from rstyle.values.labelled import RSeries
from rstyle.values.marks import mark_names
from rstyle.values.results import like_without_names, series_like
from rstyle.values.times import (
    LOCAL_ZONE,
    SECONDS_IN,
    is_date,
    is_moment,
    is_span,
    on_the_clock,
    spans_of,
    time_numbers,
    unit_of,
    zone_of,
)

_DAY_FORMATS = ("%Y-%m-%d", "%Y/%m/%d")
_TIME_FORMATS = tuple(day + clock for clock in (" %T", " %R", "") for day in _DAY_FORMATS)


@declare("base", "as.Date")
def as_Date(
    x: object,
    format: str | None = None,
    tryFormats: object = _DAY_FORMATS,
    origin: object = None,
    *,
    tz: str | None = None,
) -> Any:
    """Dates from text, from numbers of days, or from times. Text that is no date gives NA.

    A number added to a date counts days, and two dates differ by a number of days.

    Args:
        x: The text, the numbers or the times.
        format: How the text is written, such as "%d/%m/%Y" or "%B %d, %y", with English months.
        tryFormats: Without `format`, the first of these that fits the first text is used.
        origin: The date that numbers count from; by default, 1970-01-01.
        tz: The zone in which to read the date of a time; by default, its own.

    Examples:
        >>> rprint(as_Date("31/01/2020", "%d/%m/%Y") + c(0, 30))
        [1] "2020-01-31" "2020-03-01"
    """
    if is_date(x):
        times = on_the_clock(as_POSIXct(x, tz) if tz and zone_of(x) else x).to_numpy()
    elif (column := as_column(x)).kind in TEXT_KINDS:
        texts = column.as_factor()
        first = list(filter(None, texts.texts()))[:1]
        times = read_in_format(
            texts, format or fitting_format(first, as_column(tryFormats).texts())
        )
    else:
        origin = format if origin is None else origin  # R's method for numbers has it second.
        times = np.floor(column.values + (0 if origin is None else time_numbers(as_Date(origin))))
    return _in_form_of(x, pd.DatetimeIndex(times.astype("datetime64[D]").astype("datetime64[us]")))


@declare("base", "as.POSIXct", "as.POSIXlt")
def as_POSIXct(x: object, tz: str = "", format: str | None = None, *, origin: object = None) -> Any:
    """Times from text, from dates, or from numbers of seconds.

    A number added to a time counts seconds.

    Args:
        x: The text, the dates or the numbers.
        tz: The time zone, such as "UTC" or "Europe/Paris"; by default, the computer's.
        format: How the text is written; by default, as "2020-01-31 14:30:00" or a start of that.
        origin: The date that numbers count from; by default, 1970-01-01.

    Examples:
        >>> rprint(as_POSIXct("2020-01-31 14:30", tz="UTC") + 90)
        [1] "2020-01-31 14:31:30 UTC"
    """
    if (column := as_column(x)).kind in TEXT_KINDS:
        texts = list(filter(None, column.as_factor().levels))
        return strptime(x, format or fitting_format(texts, np.array(_TIME_FORMATS)), tz)
    if is_moment(x) and not zone_of(x):
        return _in_form_of(x, _in_zone(on_the_clock(x).to_numpy(), tz))
    start = 0 if origin is None else time_numbers(as_Date(origin), "secs")
    seconds = time_numbers(x, "secs") if is_date(x) else column.values + start
    times = pd.DatetimeIndex(np.rint(seconds * 1e6).astype("datetime64[us]"), tz="UTC")
    return _in_form_of(
        x, times.tz_convert(tz or zone_of(x) or ("UTC" if is_date(x) else LOCAL_ZONE))
    )


@declare("base")
def strptime(x: object, format: str, tz: str = "") -> Any:
    """Times from the text `x`, which is written in `format`, in the zone `tz`; see `as_POSIXct`.

    Examples:
        >>> rprint(strptime("31/01/20 2:30 PM", "%d/%m/%y %I:%M %p", tz="UTC"))
        [1] "2020-01-31 14:30:00 UTC"
    """
    texts = text_cells(x).as_factor()
    return _in_form_of(x, _in_zone(read_in_format(texts, format), tz))


@declare("base", "Sys.Date")
def Sys_Date() -> Any:
    """Today's date.

    Examples:
        >>> bool(Sys_Date() > as_Date("2020-01-01"))
        True
    """
    return as_Date(datetime.date.today())


@declare("base")
def difftime(time1: Any, time2: Any, tz: str = "", units: str = "auto") -> Any:
    """The time from `time2` to `time1`.

    Args:
        time1: Dates or times, or their text.
        time2: The same.
        tz: The time zone of text.
        units: "secs", "mins", "hours", "days" or "weeks". "auto" takes the largest, up to days, of
            which every span has at least one.

    Examples:
        >>> rprint(difftime(as_Date("2020-03-01"), as_Date("2020-02-02"), units="weeks"))
        Time difference of 4 weeks
    """
    unit = match_arg(units, ["auto", *SECONDS_IN], "units")
    seconds = as_numeric(as_POSIXct(time1, tz) - as_POSIXct(time2, tz), units="secs")
    return spans_of(seconds / SECONDS_IN.get(unit, 1), unit)


@declare("base")
def units(x: object) -> str:
    """The unit of the spans of time `x`, such as "days".

    Examples:
        >>> units(as_Date("2020-03-01") - as_Date("2020-02-01"))
        'days'
    """
    if not is_span(x):
        raise TypeError(f"x must be spans of time, not {shown(x)}")
    return unit_of(x)


@declare("base")
def weekdays(x: object, abbreviate: bool = False) -> Atomic:
    """The day of the week of each date in `x`, in three letters if `abbreviate`.

    Examples:
        >>> rprint(weekdays(as_Date("2020-01-31")))
        [1] "Friday"
    """
    return strftime(x, "%a" if abbreviate else "%A")


@declare("base")
def months(x: object, abbreviate: bool = False) -> Atomic:
    """The month of each date in `x`, in three letters if `abbreviate`.

    Examples:
        >>> rprint(months(as_Date("2020-01-31")))
        [1] "January"
    """
    return strftime(x, "%b" if abbreviate else "%B")


@declare("base")
def quarters(x: object) -> Atomic:
    """The quarter of the year of each date in `x`.

    Examples:
        >>> rprint(quarters(as_Date("2020-04-30")))
        [1] "Q2"
    """
    return paste0("Q", (as_numeric(strftime(x, "%m")) + 2) // 3)


@declare("base", "strftime", "format.Date")
def strftime(x: object, format: str) -> Atomic:
    """Each date or time in `x` as text, in a `format` such as "%d %B %Y".

    Examples:
        >>> strftime(as_Date("2020-01-31"), "%d %B")
        '31 January'
    """
    if as_column(x).kind != "date":
        advice = "see as_Date(), and in a formula make a column of the text first"
        raise TypeError(f"the format {format!r} is for dates, not {shown(x)}; {advice}")
    codes, distinct = pd.DatetimeIndex([x] if is_scalar(x) else x).factorize()
    texts = np.array([*distinct.strftime(format), None], dtype=object)[codes]
    return like_without_names(x, character_cells(texts.tolist()))


def _in_zone(clock: Array, tz: str) -> pd.DatetimeIndex:
    """A time that occurs twice when clocks go back is the earlier one, and one skipped is NA."""
    is_summer = np.ones(len(clock), dtype=bool)
    return pd.DatetimeIndex(clock).tz_localize(tz or LOCAL_ZONE, is_summer, nonexistent="NaT")


def _in_form_of(x: object, times: pd.DatetimeIndex) -> Any:
    if isinstance(x, pd.Series):
        return series_like(x, times.array)
    if names := names_of(x):
        return mark_names(RSeries(times.array, pd.Index(names)))
    return times[0] if is_scalar(x) and not times.hasnans else times
