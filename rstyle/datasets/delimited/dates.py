"""Dates from text, in any spelling that has only one reading."""

import pandas as pd

from rstyle.datasets.delimited.layout import differs
from rstyle.runtime.warnings import warn

# R reads only the first, and takes 01/02/2024 for a day in the year 1.
_DAY_FORMATS = ("%Y-%m-%d", "%d-%m-%Y", "%m-%d-%Y", "%d-%b-%Y", "%b-%d-%Y", "%d-%B-%Y", "%B-%d-%Y")
_PARTS = r"^(\w+)[-/., ]+(\w+)[-/., ]+(\d+)(?:[ T]+(\d+:\d+)(:[\d.]+)?)?"


def dates_in(texts: list[str], name: str) -> pd.Series:
    """The times in a column's distinct cells. As in R, whatever follows one is ignored."""
    given = pd.Series(texts, dtype=object)
    parts = given.str.extract(_PARTS).astype("string")
    days = parts[0].str.cat(parts[[1, 2]], "-")
    readings = [pd.to_datetime(days, format=form, errors="coerce") for form in _DAY_FORMATS]
    most = max(reading.count() for reading in readings)
    best = [reading for reading in readings if reading.count() == most]
    if not best[0].equals(best[-1]):
        raise ValueError(
            f"in column {name!r}, {given[best[0] != best[-1]].max()!r} may have the day or the "
            "month first: pass 'character' for it in colClasses, and use pd.to_datetime(dayfirst=)"
        )
    if unread := given[best[0].isna() & (given != "")].tolist():
        fault = f"in column {name!r}, {unread[0]!r} is no date, or is not written like the others"
        if not most:
            raise ValueError(f"{fault}: write it as year-month-day")
        warn(f"{fault}, and becomes NA: correct it, or add it to na_strings")
    if best[0] is not readings[0]:
        differs(f"column {name!r} has dates with the year last", "write them as year-month-day")
    clock = pd.to_timedelta(parts[3].fillna("0:0") + parts[4].fillna(":0"))
    return (best[0] + clock).astype("datetime64[us]")
