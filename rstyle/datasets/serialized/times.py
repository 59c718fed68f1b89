"""R's dates and times as pandas'."""

import datetime
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.runtime.warnings import warn

SECONDS_PER_DAY = 86_400
_MOST_SECONDS = 9e12  # About 285,000 years, which is what 64 bits of microseconds hold.
# As in POSIX, GMT+2 is two hours west of Greenwich.
_FIXED_ZONE = re.compile(r"(?:[A-Za-z]{3,}|<.*>)([-+]?)(1?\d)(?::(\d\d))?")


def clock_times(seconds: NDArray[np.float64], label: str) -> pd.DatetimeIndex:
    """Times without a zone, from the seconds since 1970."""
    is_held = np.abs(seconds) < _MOST_SECONDS
    if not (is_held | np.isnan(seconds)).all():
        warn(f"{label} has infinite dates or times, which pandas cannot hold: they become NA")
    fraction, whole = np.modf(np.where(is_held, seconds, 0))
    counts = whole.astype(np.int64) * 10**6 + np.rint(fraction * 1e6).astype(np.int64)
    return pd.DatetimeIndex(np.where(is_held, counts.view("M8[us]"), np.datetime64("NaT", "us")))


def zoned_times(seconds: NDArray[np.float64], zone: str | None, label: str) -> Any:
    """R's POSIXct."""
    return clock_times(seconds, label).tz_localize("UTC").tz_convert(_zone(zone, label)).array


def assembled_times(parts: Mapping[str, NDArray[np.float64]], zone: str | None, label: str) -> Any:
    """R's POSIXlt, which keeps the parts of each local time."""
    months = (parts["year"] - 70) * 12 + parts["mon"]
    first_days = np.nan_to_num(months).astype("M8[M]").astype("M8[D]").astype(np.float64)
    days = np.where(np.isnan(months), np.nan, first_days) + parts["mday"] - 1
    seconds = days * SECONDS_PER_DAY + parts["hour"] * 3600 + parts["min"] * 60 + parts["sec"]
    is_summer = np.broadcast_to(parts["isdst"] != 0, seconds.shape)
    local = clock_times(seconds, label)
    return local.tz_localize(_zone(zone, label), is_summer, nonexistent="shift_forward").array


def _zone(name: str | None, label: str) -> datetime.tzinfo:
    if fixed := _FIXED_ZONE.fullmatch(name or ""):
        west = datetime.timedelta(hours=int(fixed[2]), minutes=int(fixed[3] or 0))
        return datetime.timezone(west if fixed[1] == "-" else -west)
    import zoneinfo

    try:
        return datetime.UTC if name in (None, "", "UTC") else zoneinfo.ZoneInfo(str(name))
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        warn(f"{label} has the unknown time zone {name!r}: its times are given in UTC")
        return datetime.UTC
