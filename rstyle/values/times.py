"""Dates, times and the spans between them, with R's operators.

pandas has one type for R's Date and POSIXct. Here a value with a zone or a time of day is a
*moment*, beside which a number counts seconds. Beside any other date, a number counts days.
"""

import datetime
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.formatting.cells import Style
from rstyle.formatting.numbers import format_numbers
from rstyle.formatting.vectors import vector_text
from rstyle.values.arrays import Vector
from rstyle.values.cells import TEXT_KINDS, Array, Cells
from rstyle.values.columns import as_column
from rstyle.values.protocols import Value, r_form_of, r_value

SECONDS_IN = {"secs": 1, "mins": 60, "hours": 3_600, "days": 86_400, "weeks": 604_800}
LOCAL_ZONE = "tzlocal()"  # pandas' name for the computer's.
_DAY = SECONDS_IN["days"]


def _with_r_operators(cls: Any) -> Any:
    """pandas' own operators stay for its offsets, and for one time against another of its own."""

    def operator(name: str) -> Callable[[Any, Any], Any]:
        ours, theirs = getattr(Value, name), getattr(cls.__base__, name)

        def method(self: Any, other: Any) -> Any:
            is_ours = isinstance(other, int | float | str | Date | Moment)
            if is_ours or (is_time(other) and isinstance(self, pd.Index)):
                return r_value(ours(self, other))
            return r_value(theirs(self, other))

        return method

    cls._takes = Value._takes
    for name in ("add", "radd", "sub", "rsub", "lt", "le", "gt", "ge", "eq", "ne"):
        setattr(cls, f"__{name}__", operator(f"__{name}__"))
    return cls


@_with_r_operators
class Date(pd.Timestamp):  # type: ignore[misc]
    """One date. As in R, a mean may hold a `fraction` of a day, which only arithmetic shows."""

    fraction = 0.0


@_with_r_operators
class Moment(pd.Timestamp):  # type: ignore[misc]
    """One date with its time of day."""


@_with_r_operators
class Days(pd.Timedelta):  # type: ignore[misc]
    """The days between two dates."""


@_with_r_operators
class Dates(pd.DatetimeIndex):  # type: ignore[misc]
    """Dates or moments that have no index, and so go into a frame by position."""


@_with_r_operators
class Durations(pd.TimedeltaIndex):  # type: ignore[misc]
    """The days between such dates."""


class TimeDifference(Vector):
    """Spans of time in another unit than days. pandas' durations would forget which."""

    r_classes = ("difftime",)

    @classmethod
    def in_unit(cls, numbers: Any, unit: str) -> "TimeDifference":
        """So many of a unit in `SECONDS_IN`."""
        spans = cls.of(Cells(as_column(numbers).values, "double"))
        spans.attributes = {"units": unit}
        return spans

    def to_text(self, digits: int | None = None) -> str:
        """The numbers and their unit."""
        return spans_text(self.values, self.attributes["units"], digits)

    def __str__(self) -> str:
        return self.to_text()


def spans_text(numbers: Array, unit: str, digits: int | None) -> str:
    """R's printout of spans of time."""
    if len(numbers) == 1:
        return f"Time difference of {format_numbers(numbers, digits)[0]} {unit}"
    return f"Time differences in {unit}\n{vector_text(numbers, None, Style(digits=digits))}"


@r_form_of(pd.Timestamp)
def _date(x: pd.Timestamp) -> pd.Timestamp:
    is_date = x.tz is None and x == x.normalize()
    return _as(Date if is_date else Moment, x.replace())


@r_form_of(pd.Timedelta)
def _days(x: pd.Timedelta) -> pd.Timedelta:
    return _as(Days, pd.Timedelta(x.to_timedelta64()))


@r_form_of(pd.DatetimeIndex, pd.TimedeltaIndex)
def _without_index(x: pd.Index) -> pd.Index:
    return _as(Dates if x.dtype.kind == "M" else Durations, x.view())


def _as(cls: type, fresh: Any) -> Any:
    """pandas' constructors give their own class, even when a subclass calls them."""
    fresh.__class__ = cls
    return fresh


def is_date(x: object) -> bool:
    """Whether `x` is one or more dates or moments."""
    return getattr(getattr(x, "dtype", None), "kind", None) == "M" or isinstance(x, datetime.date)


def is_span(x: object) -> bool:
    """Whether `x` is one or more spans of time."""
    kind = getattr(getattr(x, "dtype", None), "kind", None)
    return kind == "m" or isinstance(x, datetime.timedelta | TimeDifference)


def is_time(x: object) -> bool:
    """Whether `x` is dates, moments or spans."""
    return type(x) is not Vector and (is_date(x) or is_span(x))


def zone_of(x: object) -> datetime.tzinfo | None:
    """The time zone of moments, if they have one."""
    return getattr(getattr(x, "dtype", x), "tz", None)


def on_the_clock(x: Any) -> pd.DatetimeIndex:
    """Dates or moments as the clock shows them in their own zone, without that zone."""
    return pd.DatetimeIndex([x] if isinstance(x, datetime.date) else x).tz_localize(None)


def calendar_part(x: object, name: str) -> Vector | None:
    """A field of R's POSIXlt, in which months count from 0 and years from 1900, if it is one."""
    clock = on_the_clock(x)
    parts = {"sec": clock.second, "min": clock.minute, "hour": clock.hour, "mday": clock.day}
    parts |= {"mon": clock.month - 1, "year": clock.year - 1900, "yday": clock.dayofyear - 1}
    parts["wday"] = (clock.dayofweek + 1) % 7
    return Vector.of(Cells(as_column(parts[name]).values, "integer")) if name in parts else None


def is_moment(x: object) -> bool:
    """Whether R would hold `x` as POSIXct."""
    return is_date(x) and bool(zone_of(x) or np.nan_to_num(as_column(x).values % 1).any())


def unit_of(x: object) -> str:
    """The unit of the numbers that R keeps for dates, moments or spans."""
    if isinstance(x, TimeDifference):
        return str(x.attributes["units"])
    return "secs" if is_moment(x) else "days"


def time_numbers(x: object, unit: str | None = None) -> Array:
    """Those numbers, in their own unit or in another. Dates and moments count from 1970."""
    numbers = as_column(x).values + getattr(x, "fraction", 0)
    own, unit = unit_of(x) if isinstance(x, TimeDifference) else "days", unit or unit_of(x)
    if own == unit:
        return np.asarray(numbers)
    return np.asarray(np.round(numbers * SECONDS_IN[own], 6) / SECONDS_IN[unit])


def spans_of(numbers: Any, unit: str) -> Any:
    """One or more numbers of a unit as spans. "auto" takes seconds, and chooses as R does."""
    if unit == "auto":
        least = np.fmin.reduce(np.abs(numbers), axis=None, initial=np.inf)
        fitting = (each for each in ("days", "hours", "mins") if SECONDS_IN[each] <= least < np.inf)
        unit = next(fitting, "secs")
        numbers = numbers / SECONDS_IN[unit]
    if unit != "days":
        return TimeDifference.in_unit(numbers, unit)
    spans = _durations(as_column(numbers).values * _DAY)
    return spans if np.ndim(numbers) else spans[0]


def times_like(template: object, numbers: Any) -> Any:
    """The reverse of `time_numbers`: one or more numbers as what `template` holds."""
    if is_span(template):
        return spans_of(numbers, unit_of(template))
    values, are_days = as_column(numbers).values, not is_moment(template)
    times = _durations(np.floor(values) * _DAY if are_days else values) + np.datetime64(0, "us")
    if zone := zone_of(template):
        times = times.tz_localize("UTC").tz_convert(zone)
    if np.ndim(numbers) or times.hasnans:
        return times
    single = r_value(times[0])
    single.fraction = values[0] % 1 if are_days else 0.0
    return single


def numbers_beside(time: object, x: object) -> Array:
    """An operand as numbers in the unit of `time`. Text is read as dates or local times."""
    if is_time(x):
        return time_numbers(x, unit_of(time))
    column = as_column(x)
    if column.kind not in TEXT_KINDS or is_span(time):
        return column.floats("an operand")
    times = pd.to_datetime(column.texts(), format="ISO8601")
    times = times.tz_localize(LOCAL_ZONE) if zone_of(time) else times
    return time_numbers(times, unit_of(time))


def _durations(seconds: Array) -> pd.TimedeltaIndex:
    return pd.TimedeltaIndex(np.rint(seconds * 1e6).astype("timedelta64[us]"))
