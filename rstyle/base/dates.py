"""Dates from text, and text from dates."""

import datetime
import re
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.kinds import is_character
from rstyle.base.text import month_abb, month_name
from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import match_arg, shown
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.cells import TEXT_KINDS, Array, Cells, character_cells
from rstyle.values.columns import as_column
from rstyle.values.convert import is_dated, is_scalar
from rstyle.values.protocols import r_value
from rstyle.values.results import like_without_names, series_like

_USUAL_FORMATS = ("%Y-%m-%d", "%Y/%m/%d")
_EPOCH = datetime.date(1970, 1, 1)
_FIRST_SHORT_YEAR, _FIRST_FULL_YEAR = 1969, 1000
_MONTHS = [name.lower() for name in month_abb.values]
_SHORTHANDS = {"%F": "%Y-%m-%d", "%T": "%H:%M:%S", "%R": "%H:%M", "%D": "%m/%d/%y", "%h": "%b"}
# Python's own reader refuses text after the date and years of few digits, which R's accepts.
_PATTERNS = {
    "%Y": r" *(?P<year>\d{1,4}+)",
    "%y": r" *(?P<short_year>\d{1,2}+)",
    "%m": r" *(?P<month>\d{1,2}+)",
    **dict.fromkeys(["%d", "%e"], r" *(?P<day>\d{1,2}+)"),
    **dict.fromkeys(["%b", "%B"], f"(?P<name>{'|'.join([*month_name.values, *_MONTHS])})"),
    **dict.fromkeys(["%a", "%A"], r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|[a-z]{3})"),
    **dict.fromkeys(["%H", "%I", "%M", "%S"], r" *\d{1,2}+"),
    "%p": "[ap]m",
    " ": r"\s*",
}


@declare("base", "as.Date")
def as_Date(
    x: object, format: str | None = None, tryFormats: object = _USUAL_FORMATS, origin: object = None
) -> Any:
    """Dates from text, from numbers of days, or from times. Text that is no date gives NA.

    A number added to a date counts days, and two dates differ by a number of days.

    Args:
        x: The text, the numbers or the times.
        format: How the text is written, such as "%d/%m/%Y" or "%B %d, %y", with English months.
        tryFormats: Without `format`, the first of these that fits the first text is used.
        origin: The date that numbers count from; by default, 1970-01-01.

    Examples:
        >>> rprint(as_Date("31/01/2020", "%d/%m/%Y") + c(0, 30))
        [1] "2020-01-31" "2020-03-01"
    """
    if is_dated(x) or isinstance(x, datetime.date):
        days = np.floor(as_column(_times(x).tz_localize(None)).values)
    elif (column := as_column(x)).kind in TEXT_KINDS:
        days = _read(column.as_factor(), as_column(format or tryFormats).texts(), bool(format))
    else:
        origin = format if origin is None else origin  # R's method for numbers has it second.
        start = 0 if origin is None else as_column(as_Date(origin)).values
        days = np.floor(column.values + start)
    dates = days.astype("datetime64[D]").astype("datetime64[us]")
    if isinstance(x, pd.Series):
        return series_like(x, dates)
    return (
        pd.Timestamp(dates[0]) if is_scalar(x) and np.isfinite(days[0]) else pd.DatetimeIndex(dates)
    )


@declare("base", "Sys.Date")
def Sys_Date() -> Any:
    """Today's date.

    Examples:
        >>> bool(Sys_Date() > as_Date("2020-01-01"))
        True
    """
    return as_Date(datetime.date.today())


@declare("base")
def difftime(time1: Any, time2: Any, *, units: str = "auto") -> Any:
    """The time from `time2` to `time1`, which are dates or times. The only `units` are "days".

    Examples:
        >>> rprint(difftime(as_Date("2020-03-01"), as_Date("2020-02-01"), units="days"))
        Time difference of 29 days
    """
    later, earlier = (as_Date(x) if is_character(x) else x for x in (time1, time2))
    spans = r_value(later) - r_value(earlier)
    is_auto = match_arg(units, ["auto", "days"], "units") == "auto"
    if is_auto and (abs(as_column(spans).values) < 1).any():
        differs_from_r('R counts in a smaller unit than days here; pass units="days"')
    return spans


@declare("base")
def weekdays(x: object, abbreviate: bool = False) -> Atomic:
    """The day of the week of each date, in three letters if `abbreviate`.

    Examples:
        >>> rprint(weekdays(as_Date("2020-01-31")))
        [1] "Friday"
    """
    return written_dates(x, "%a" if abbreviate else "%A")


@declare("base")
def months(x: object, abbreviate: bool = False) -> Atomic:
    """The month of each date, in three letters if `abbreviate`.

    Examples:
        >>> rprint(months(as_Date("2020-01-31")))
        [1] "January"
    """
    return written_dates(x, "%b" if abbreviate else "%B")


def written_dates(x: object, format: str) -> Atomic:
    """Each date or time as text, in a format such as "%d %B %Y"."""
    if as_column(x).kind != "date":
        advice = "see as_Date(), and in a formula make a column of the text first"
        raise TypeError(f"the format {format!r} is for dates, not {shown(x)}; {advice}")
    codes, distinct = _times(x).factorize()
    texts = np.array([*distinct.strftime(format), None], dtype=object)[codes]
    return like_without_names(x, character_cells(texts.tolist()))


def _times(x: Any) -> pd.DatetimeIndex:
    return pd.DatetimeIndex([x] if isinstance(x, datetime.date) else x)


def _read(texts: Cells, formats: Array, is_given: bool) -> Array:
    """The days since 1970 of a factor's values."""
    first = next(filter(None, texts.texts()), None)
    patterns = list(map(_pattern_of, formats))
    if first and not is_given:
        patterns = [pattern for pattern in patterns if _date_in(first, pattern)]
    if not patterns:
        raise ValueError(f"character string is not in a standard unambiguous format: {first!r}")
    dates = [_date_in(text, patterns[0]) for text in texts.levels]
    if any(date and date.year < _FIRST_FULL_YEAR for date in dates):
        differs_from_r("R prints a year before 1000 without its zeros; is the format right?")
    days = [np.nan if date is None else (date - _EPOCH).days for date in dates]
    return np.array([*days, np.nan])[texts.values]


def _pattern_of(format: str) -> re.Pattern[str]:
    spelt_out = re.sub("%.", lambda code: _SHORTHANDS.get(code[0], code[0]), format)
    parts = re.findall("%?.", spelt_out)
    if unknown := [part for part in parts if part[0] == "%" and part not in _PATTERNS]:
        raise ValueError(f"as_Date() cannot read {unknown[0]} in a format; see pd.to_datetime()")
    return re.compile("".join(_PATTERNS.get(part, re.escape(part)) for part in parts), re.I)


def _date_in(text: str, pattern: re.Pattern[str]) -> datetime.date | None:
    """As in R, a date without a year is in this one, and one without a month or a day is NA."""
    fields = found.groupdict() if (found := pattern.match(text)) else {}
    if "name" in fields:
        fields["month"] = str(_MONTHS.index(fields["name"][:3].lower()) + 1)
    if "short_year" in fields:
        since = (int(fields["short_year"]) - _FIRST_SHORT_YEAR) % 100
        fields["year"] = str(_FIRST_SHORT_YEAR + since)
    year = int(fields.get("year", datetime.date.today().year))
    try:
        return datetime.date(year, int(fields["month"]), int(fields["day"]))
    except (KeyError, ValueError):
        return None
