"""The package scales' numbers as text, for tables and for axes, and its `rescale`."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.declarations import Atomic, declare
from rstyle.runtime.arguments import one_number
from rstyle.values.arrays import Vector
from rstyle.values.cells import Array, Cells, character_cells
from rstyle.values.convert import names_of, numbers_of
from rstyle.values.results import like_without_names

_LARGEST_WITH_CENTS = 100_000
_NEGLIGIBLE = math.sqrt(np.finfo(float).eps)


def _telling_apart(values: Array) -> float:
    """A power of ten, at most 1, that shows two digits of the least difference between values."""
    least = np.diff(np.unique(values)).min(initial=np.inf)
    if not _NEGLIGIBLE <= least < np.inf:
        return 1
    step = 10.0 ** (math.floor(math.log10(least)) - 1)
    ends_in_zero = (np.rint(values / step) % 10 == 0).all()
    return min(step * 10 if ends_in_zero else step, 1)


def _cents_if_any(values: Array) -> float:
    return 0.01 if (values % 1).any() and np.abs(values).max() < _LARGEST_WITH_CENTS else 1


def _like(x: object, cells: Cells) -> Any:
    return Vector.of(cells, (names,)) if (names := names_of(x)) else like_without_names(x, cells)


def _declare_style(
    name: str, defaults: tuple[float, str, str, str], usual: Callable[[Array], float]
) -> None:
    """`usual` gives the accuracy that suits some values."""

    def written(
        x: object,
        accuracy: float | None = None,
        scale: float = defaults[0],
        prefix: str = defaults[1],
        suffix: str = defaults[2],
        big_mark: str = defaults[3],
    ) -> Atomic:
        """`x` times `scale` as text, in multiples of `accuracy`, between `prefix` and `suffix`.

        `big_mark` separates the thousands.
        """
        numbers, factor = numbers_of(x).ravel(), one_number(scale, "scale")
        step = usual(numbers[np.isfinite(numbers)] * factor) if accuracy is None else accuracy
        step = one_number(step, "accuracy", above=0)
        decimals = max(-math.floor(math.log10(step)), 0)

        def text(value: float) -> str | None:
            if not math.isfinite(value):
                return None if math.isnan(value) else "-" * (value < 0) + "Inf"
            digits = f"{abs(value):,.{decimals}f}".replace(",", big_mark)
            return f"{'-' * (value < 0)}{prefix}{digits}{suffix}"

        rounded = np.rint(numbers / (step / factor)) * step
        return _like(x, character_cells(list(map(text, rounded.tolist()))))

    def labeller(accuracy: float | None = None, **options: Any) -> Callable[..., Any]:
        return functools.partial(written, accuracy=accuracy, **options)

    written.__name__, labeller.__name__ = name, f"label_{name}"
    labeller.__doc__ = f"`{name}` with this `accuracy` and these `options`, for an axis' labels."
    public = declare("scales")(written)
    declare("scales", f"label_{name}", f"{name}_format", forwards=lambda: [public])(labeller)


_declare_style("number", (1, "", "", " "), _telling_apart)
_declare_style("comma", (1, "", "", ","), _telling_apart)
_declare_style("percent", (100, "", "%", " "), _telling_apart)
_declare_style("dollar", (1, "$", "", ","), _cents_if_any)


@declare("scales")
def rescale(x: object, to: object = (0, 1), from_: object = None) -> Atomic:
    """The numbers `x`, moved from their own range, or the range `from_`, to the range `to`."""
    values, (low, high) = numbers_of(x), numbers_of(to, "to")
    finite = values[np.isfinite(values)]
    least, most = (finite.min(), finite.max()) if from_ is None else numbers_of(from_, "from_")
    shares = (values - least) / (most - least) if most != least else values * 0 + 0.5
    return _like(x, Cells(shares * (high - low) + low, "double"))
