"""Reading a date and a time of day from text, in one of R's formats.

Python's own reader refuses text after the date and years of few digits, which R's accepts.
"""

import datetime
import re

import numpy as np

from rstyle.base.text import month_abb, month_name
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.cells import Array, Cells

_FIRST_SHORT_YEAR, _FIRST_FULL_YEAR = 1969, 1000
_MONTHS = [name.lower() for name in month_abb.values]
_SHORTHANDS = {"%F": "%Y-%m-%d", "%T": "%H:%M:%S", "%R": "%H:%M", "%D": "%m/%d/%y", "%h": "%b"}
_PATTERNS = {
    "%Y": r" *(?P<year>\d{1,4}+)",
    "%y": r" *(?P<short_year>\d{1,2}+)",
    "%m": r" *(?P<month>\d{1,2}+)",
    **dict.fromkeys(["%d", "%e"], r" *(?P<day>\d{1,2}+)"),
    **dict.fromkeys(["%b", "%B"], f"(?P<name>{'|'.join([*month_name.values, *_MONTHS])})"),
    **dict.fromkeys(["%a", "%A"], r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|[a-z]{3})"),
    "%H": r" *(?P<hour>\d{1,2}+)",
    "%I": r" *(?P<dial>0?[1-9](?!\d)|1[0-2]|0[1-9])",
    "%M": r" *(?P<minute>[0-5]?\d)",
    "%S": r" *(?P<second>[0-5]?\d)",
    "%p": "(?P<half>[ap]m)",
    " ": r"\s*",
}


def read_in_format(texts: Cells, format: str) -> Array:
    """A factor's values as numpy's times. Those that do not fit the format are NaT."""
    pattern = _pattern_of(format)
    times = [_time_in(text, pattern) for text in texts.levels]
    if any(time and time.year < _FIRST_FULL_YEAR for time in times):
        differs_from_r("R prints a year before 1000 without its zeros; is the format right?")
    return np.asarray(np.array([*times, None], dtype="datetime64[us]")[texts.values])


def fitting_format(texts: list[str], formats: Array) -> str:
    """The first of the formats that all the texts fit."""
    for format in formats:
        pattern = _pattern_of(format)
        if all(_time_in(text, pattern) for text in texts):
            return str(format)
    raise ValueError(f"character string is not in a standard unambiguous format: {texts[0]!r}")


def _pattern_of(format: str) -> re.Pattern[str]:
    spelt_out = re.sub("%.", lambda code: _SHORTHANDS.get(code[0], code[0]), format)
    parts = re.findall("%?.", spelt_out)
    if unknown := [part for part in parts if part[0] == "%" and part not in _PATTERNS]:
        raise ValueError(f"rstyle cannot read {unknown[0]} in a format; see pd.to_datetime()")
    return re.compile("".join(_PATTERNS.get(part, re.escape(part)) for part in parts), re.I)


def _time_in(text: str, pattern: re.Pattern[str]) -> datetime.datetime | None:
    """As in R, a missing year is this one, and a time alone is today's."""
    if not (found := pattern.match(text)):
        return None
    words = found.groupdict()
    fields = {name: int(word) for name, word in words.items() if word.isdigit()}
    if "name" in words:
        fields["month"] = _MONTHS.index(words["name"][:3].lower()) + 1
    if "short_year" in fields:
        fields["year"] = _FIRST_SHORT_YEAR + (fields["short_year"] - _FIRST_SHORT_YEAR) % 100
    if "dial" in fields:
        fields["hour"] = fields["dial"] % 12 + 12 * (words.get("half", "").lower() == "pm")
    hour, minute, second = (fields.get(name, 0) for name in ("hour", "minute", "second"))
    clock = datetime.timedelta(hours=hour, minutes=minute, seconds=second)
    today = datetime.date.today()
    month = fields.get("month", today.month)
    day = fields.get("day", 0 if "month" in fields else today.day)  # A month needs its day.
    try:
        midnight = datetime.datetime(fields.get("year", today.year), month, day)
    except ValueError:
        return None
    return midnight + clock if clock <= datetime.timedelta(days=1) else None
