"""What every hypothesis test returns, and its printout."""

import math
import textwrap
from typing import Any

import numpy as np

from rstyle.formatting.cells import Style
from rstyle.formatting.numbers import format_number, format_numbers, number_text
from rstyle.formatting.p_values import p_value_texts
from rstyle.formatting.printable import Printable
from rstyle.formatting.settings import settings
from rstyle.formatting.undefined import NOT_A_NUMBER
from rstyle.formatting.vectors import vector_text
from rstyle.runtime.arguments import did_you_mean
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.protocols import r_value
from rstyle.values.records import Record
from rstyle.values.scalars import Integer, Scalar

_RELATIONS = {"two.sided": "not equal to", "less": "less than", "greater": "greater than"}
# In R a test that lacks one of these gives NULL for it.
_USUAL_FIELDS = ("statistic", "parameter", "conf.int", "estimate", "null.value", "alternative")


class HypothesisTest(Record, Printable):
    """R's ``htest``. A field that the test does not have is None.

    Attributes:
        statistic: The test statistic, with its name.
        parameter: Its degrees of freedom.
        p_value: The chance of a statistic at least as extreme, under the null hypothesis.
        conf_int: The confidence interval.
        estimate: What the data say of the quantity that is tested.
        null_value: What the null hypothesis says of it.
        alternative: "two.sided", "less" or "greater".
        method: The name of the test.
        data_name: The data, as they were typed.
    """

    HAS_EVERY_FIELD = True
    r_classes = ("htest",)

    def __init__(self, **fields: object) -> None:
        """The fields, in R's order."""
        vars(self).update(zip(fields, map(r_value, fields.values()), strict=True))

    @property
    def FIELDS(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(dict.fromkeys(self.field_names() + _USUAL_FIELDS))

    def field_names(self) -> tuple[str, ...]:
        return tuple(name.replace("_", ".") for name in vars(self))

    def __getattr__(self, name: str) -> Any:
        if name.replace("_", ".") in _USUAL_FIELDS:
            return None
        raise AttributeError(f"the test has no field {name!r}{did_you_mean(name, vars(self))}")

    def __getstate__(self) -> dict[str, Any]:
        """A pickle would drop the names of single numbers, so each is kept beside its number."""
        return {
            key: (x, x.names if isinstance(x, Scalar) else None) for key, x in vars(self).items()
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        for key, (x, names) in state.items():
            vars(self)[key] = r_value(x).named(names) if names else r_value(x)

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, digits: int | None = None) -> str:
        """The printout. Statistics get two digits fewer than `digits`, and the p-value three."""
        digits = digits or settings.digits
        lines = ["", *(f"\t{line}" for line in _wrapped(self.method)), ""]
        lines += [f"data:  {self.data_name}", *_wrapped(self._findings(digits))]
        if self.alternative is not None and self.null_value is None:
            lines.append(f"alternative hypothesis: {self.alternative}")
        elif self.alternative is not None:
            claim = f"true {self.null_value.names[0]} is {_RELATIONS[self.alternative]}"
            lines.append(f"alternative hypothesis: {claim} {number_text(self.null_value)}")
        if self.conf_int is not None:
            level = format_number(100 * self.conf_int.attributes["conf.level"].values.item())
            ends = " ".join(format_numbers(self.conf_int.values, digits))
            lines += [f"{level} percent confidence interval:", f" {ends}"]
        if self.estimate is not None:
            values = np.atleast_1d(np.asarray(self.estimate, dtype=np.float64))
            shown = vector_text(values, self.estimate.names, Style(digits))
            lines += ["sample estimates:", shown]
        return "\n".join([*lines, ""])

    def _findings(self, digits: int) -> str:
        parts = [
            f"{name} = {format_number(number, max(1, digits - 2))}"
            for numbers in (self.statistic, self.parameter)
            if numbers is not None
            for name, number in zip(numbers.names, np.ravel(numbers).tolist(), strict=True)
        ]
        [p_value] = p_value_texts([float(self.p_value)], max(1, digits - 3))
        return ", ".join([*parts, f"p-value {'' if p_value[0] == '<' else '= '}{p_value}"])


def named(name: str, number: float) -> Any:
    """One number with a name, as a statistic has."""
    return r_value(number if type(number) is Integer else float(number)).named((name,))


def named_pair(names: tuple[str, str], first: float, second: float) -> Vector:
    """An estimate for each of two samples."""
    return Vector.of(Cells(np.array([first, second]), "double"), (names,))


def interval(low: float, high: float, level: float) -> Vector:
    """A confidence interval, which carries its level."""
    ends = Vector.of(Cells(np.array([low, high], dtype=np.float64), "double"))
    ends.attributes = {"conf.level": Vector.of(Cells(np.array([level]), "double"))}
    return ends


def defined(number: float) -> float:
    """The result of arithmetic on known numbers, where 0/0 is NaN and not NA."""
    return NOT_A_NUMBER if math.isnan(number) else float(number)


def _wrapped(text: str) -> list[str]:
    """R's `strwrap`, whose lines stay below nine tenths of the console's width."""
    width = math.ceil(0.9 * settings.width) - 1
    text = " ".join(text.split())
    return [text] if len(text) <= width else textwrap.wrap(text, width, break_on_hyphens=False)
