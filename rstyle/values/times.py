"""Dates and durations with R's operators, in which a number counts days and text is a date."""

import datetime
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from rstyle.values.columns import as_column
from rstyle.values.protocols import Value, r_form_of, r_value

_SECONDS_IN_A_DAY = 86_400


def _with_r_operators(cls: Any) -> Any:
    """pandas' own operators stay for what is neither a number, a text nor a time."""

    def operator(name: str) -> Callable[[Any, Any], Any]:
        ours, theirs = getattr(Value, name), getattr(cls.__base__, name)

        def method(self: Any, other: Any) -> Any:
            is_single = not isinstance(self, pd.Index)
            if isinstance(other, int | float | str) or (is_time(other) and not is_single):
                return r_value(ours(self, other))
            return r_value(theirs(self, other))

        return method

    cls._takes = Value._takes
    for name in ("add", "radd", "sub", "rsub", "lt", "le", "gt", "ge", "eq", "ne"):
        setattr(cls, f"__{name}__", operator(f"__{name}__"))
    return cls


@_with_r_operators
class Date(pd.Timestamp):  # type: ignore[misc]
    """One date."""


@_with_r_operators
class Days(pd.Timedelta):  # type: ignore[misc]
    """The days between two dates."""


@_with_r_operators
class Dates(pd.DatetimeIndex):  # type: ignore[misc]
    """Dates that have no index, and so go into a frame by position."""


@_with_r_operators
class Durations(pd.TimedeltaIndex):  # type: ignore[misc]
    """The days between such dates."""


@r_form_of(pd.Timestamp)
def _date(x: pd.Timestamp) -> pd.Timestamp:
    """A time of day stays pandas': beside one, R's numbers count seconds."""
    return _as(Date, x.normalize()) if x.tz is None and x == x.normalize() else x


@r_form_of(pd.Timedelta)
def _days(x: pd.Timedelta) -> pd.Timedelta:
    return x if x.total_seconds() % _SECONDS_IN_A_DAY else _as(Days, pd.Timedelta(days=x.days))


@r_form_of(pd.DatetimeIndex, pd.TimedeltaIndex)
def _without_index(x: pd.Index) -> pd.Index:
    return _as(Dates if x.dtype.kind == "M" else Durations, x.view())


def _as(cls: type, fresh: Any) -> Any:
    """pandas' constructors give their own class, even when a subclass calls them."""
    fresh.__class__ = cls
    return fresh


def is_time(x: object) -> bool:
    """Whether `x` is one or more dates or durations."""
    kind = getattr(getattr(x, "dtype", None), "kind", None)
    return kind in ("M", "m") or isinstance(x, datetime.date | datetime.timedelta)


def durations(days: Any) -> pd.TimedeltaIndex:
    """Numbers of days as durations."""
    microseconds = np.rint(as_column(days).values * _SECONDS_IN_A_DAY * 1e6)
    return pd.TimedeltaIndex(microseconds.astype("timedelta64[us]"))


def times_like(template: object, days: Any) -> Any:
    """Numbers of days as what `template` holds: durations, times, or dates without a time."""
    column, spans = as_column(template), durations(days)
    if column.kind == "date":
        spans = spans + np.datetime64(0, "us")
        if zone := getattr(getattr(template, "dtype", template), "tz", None):
            spans = spans.tz_localize("UTC").tz_convert(zone)
        elif not np.nan_to_num(column.values % 1).any():
            spans = spans.normalize()
    return spans if np.ndim(days) else spans[0]
