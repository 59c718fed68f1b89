"""Tukey's honest significant differences between the levels of an analysis of variance."""

import itertools
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

from rstyle.declarations import declare
from rstyle.display.printing import r_text
from rstyle.formatting.numbers import format_number
from rstyle.formatting.settings import settings
from rstyle.graphics.additions import abline
from rstyle.graphics.frames import name_ticks
from rstyle.graphics.generics import plot_method
from rstyle.graphics.pages import Axes
from rstyle.graphics.scatter import plot_default
from rstyle.graphics.shapes import segments
from rstyle.models.linear.model import labelled_matrix
from rstyle.models.linear.variance import Aov
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.values.arrays import Matrix
from rstyle.values.convert import text_cells
from rstyle.values.lists import List
from rstyle.values.numerics.householder import Floats

_Cells: TypeAlias = tuple[list[str], Floats, Floats]  # The name, size and mean of each of a term's.


class Differences(List):
    """A matrix for each term: every difference, its interval and its adjusted p-value."""

    r_classes = ("TukeyHSD", "multicomp")
    heading = ""

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, digits: int | None = None) -> str:
        tables = [table.copy() for table in self.values()]
        for table in tables:
            table.values[:, -1] = table.values[:, -1].round(digits or settings.digits)
        return f"{self.heading}\n\n{r_text(List.of(tables, self.names), digits)}"


@declare("stats")
def TukeyHSD(
    x: Aov, which: object = None, ordered: bool = False, conf_level: float = 0.95
) -> Differences:
    """Compare each pair of levels, with intervals that all hold at once at `conf_level`.

    Args:
        x: A model from `aov`, whose predictors are all factors.
        which: The terms to compare; by default all.
        ordered: Put the levels in the order of their means, so that no difference is negative.

    Examples:
        >>> rownames(TukeyHSD(aov("weight ~ group", data("PlantGrowth"))).r.group)
        [1] "trt1-ctrl" "trt2-ctrl" "trt2-trt1"
    """
    if not isinstance(x, Aov):
        raise TypeError("x must come from aov()")
    level = one_number(conf_level, "conf_level", above=0, at_most=1)
    terms = dict(_cell_means(x))
    wanted = list(terms) if which is None else list(text_cells(which, "which").values)
    if unknown := set(wanted) - set(terms):
        raise ValueError(f"the model has no term {min(unknown)!r}")
    if is_ordered := one_flag(ordered, "ordered"):
        terms = {label: _by_mean(*cells) for label, cells in terms.items()}
    result = Differences([_compared(x, level, *terms[label]) for label in wanted], tuple(wanted))
    result.heading = (
        "  Tukey multiple comparisons of means\n"
        f"    {format_number(100 * level)}% family-wise confidence level\n"
        + "    factor levels have been ordered\n" * is_ordered
        + f"\nFit: {x.call}"
    )
    return result


@plot_method.register(Differences)
def _plot_differences(x: Differences, **options: Any) -> Axes:
    """A picture for each term, with a line for the interval of each difference."""
    for label, table in x.items():
        gaps, low, high = table.values[:, :3].T
        heights = np.arange(len(gaps), 0, -1)
        frame: dict[str, Any] = {
            "xlim": (np.nanmin(low, initial=0), np.nanmax(high, initial=0)),
            "ylim": (0.5, len(gaps) + 0.5),
            "main": x.heading.splitlines()[1].strip(),
            "xlab": f"Differences in mean levels of {label}",
            "ylab": "",
        }
        ax = plot_default(gaps, heights, **frame | options)
        segments(low, heights, high, heights, col=options.get("col"), ax=ax)
        abline(v=0, lty=2, ax=ax)
        name_ticks(ax.yaxis, heights.tolist(), table.rownames)
    return ax


def _by_mean(names: list[str], sizes: Floats, means: Floats) -> _Cells:
    order = np.argsort(means, kind="stable")
    return [names[at] for at in order], sizes[order], means[order]


def _cell_means(model: Aov) -> Iterator[tuple[str, _Cells]]:
    """Each term's cells, with their sizes and the means of what it and its own parts explain."""
    seen = model.observations
    factors = {
        each.name: (each.levels, codes)
        for each, codes in zip(seen.schema.predictors, seen.predictors, strict=True)
    }
    if seen.weights is not None or not all(levels for levels, _ in factors.values()):
        raise NotImplementedError("TukeyHSD() needs an unweighted model of factors alone")
    design, terms = seen.matrix(), seen.outline.terms
    earlier = (design[:, seen.design.assign <= count] for count in range(len(terms) + 1))
    explained = np.diff([x @ np.linalg.lstsq(x, seen.response, None)[0] for x in earlier], axis=0)
    for term, label in zip(terms, seen.outline.labels, strict=True):
        levels, codes = zip(*(factors[name] for name in term), strict=True)
        names = [":".join(cell[::-1]) for cell in itertools.product(*levels[::-1])]
        cells = np.ravel_multi_index(codes, list(map(len, levels)), order="F")
        effects = explained[[set(other) <= set(term) for other in terms]].sum(axis=0)
        sizes = np.bincount(cells, minlength=len(names)).astype(float)
        sizes[sizes == 0] = np.nan
        yield label, (names, sizes, np.bincount(cells, effects, len(names)) / sizes)


def _compared(model: Aov, level: float, names: list[str], sizes: Floats, means: Floats) -> Matrix:
    from scipy.stats import studentized_range

    ranges = studentized_range(len(names), int(model.df_residual))
    first, second = np.triu_indices(len(names), 1)
    gaps = means[second] - means[first]
    errors = np.sqrt(model.dispersion / 2 * (1 / sizes[first] + 1 / sizes[second]))
    reach = ranges.ppf(level) * errors
    columns = [gaps, gaps - reach, gaps + reach, ranges.sf(np.abs(gaps) / errors)]
    pairs = [f"{names[b]}-{names[a]}" for a, b in zip(first, second, strict=True)]
    return labelled_matrix(np.column_stack(columns), pairs, ["diff", "lwr", "upr", "p adj"])
