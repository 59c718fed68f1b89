"""Dates from text, in any spelling that has only one reading."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

# R reads only the first, and takes 01/02/2024 for a day in the year 1.
_DAY_FORMATS = ("%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y", "%d-%b-%Y", "%b-%d-%Y", "%d-%B-%Y", "%B-%d-%Y")
_TIME_FORMATS = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f")
_PARTS = r"^(\w+)[-/., ]+(\w+)[-/., ]+(\d+)(?:[ T]+([\d:.]+)Z?)?$"


def dates_in(texts: Sequence[str | None], name: str, *, with_time: bool) -> Any:
    """The dates of a column's distinct cells, as an array; None is a missing one."""
    given = pd.Series(texts, dtype=object)
    parts = given.str.extract(_PARTS).fillna("")
    tidy = (parts[0] + "-" + parts[1] + "-" + parts[2] + " " + parts[3]).str.strip()
    readings = [_reading(tidy, day_format) for day_format in _DAY_FORMATS]
    unread = [given[reading.isna() & given.notna()] for reading in readings]
    complete = [reading for reading, left in zip(readings, unread, strict=True) if left.empty]
    if not complete:
        example = min(unread, key=len).iloc[0]
        raise ValueError(
            f"colClasses says that column {name!r} holds dates, but {example!r} is no date, or is "
            "not written like the others: write it as year-month-day, or add it to na_strings"
        )
    disputed = given[given.notna() & (complete[0] != complete[-1])]
    if not disputed.empty:
        raise ValueError(
            f"in column {name!r}, {disputed.iloc[0]!r} may have the day or the month first: pass "
            "'character' for it in colClasses, and then use pd.to_datetime with dayfirst="
        )
    return (complete[0] if with_time else complete[0].dt.normalize()).array


def _reading(texts: pd.Series, day_format: str) -> pd.Series:
    dates = pd.Series(pd.NaT, texts.index, dtype="datetime64[us]")
    for time_format in _TIME_FORMATS:
        left = texts[dates.isna()]
        dates[left.index] = pd.to_datetime(left, format=day_format + time_format, errors="coerce")
    return dates
