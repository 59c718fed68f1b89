"""Principal components, by which lessons explore and reduce their predictors."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.coercion import as_matrix
from rstyle.base.decompositions import finite_matrix
from rstyle.base.margins import scale as standardised
from rstyle.base.naming import attr
from rstyle.base.sequences import rep_len
from rstyle.declarations import declare
from rstyle.display.printing import r_text
from rstyle.display.summaries.generic import summary
from rstyle.formatting.printable import Printable
from rstyle.formatting.settings import settings
from rstyle.formulas.frames import model_frame
from rstyle.graphics.additions import text_default
from rstyle.graphics.bars import barplot
from rstyle.graphics.generics import plot_method
from rstyle.graphics.pages import Axes
from rstyle.graphics.scatter import plot_default
from rstyle.graphics.shapes import arrows
from rstyle.models.generics import predict_method
from rstyle.runtime.arguments import match_arg, one_integer, one_number, suggests_arguments
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.convert import numbers_of, numeric_array
from rstyle.values.labels import index_labels, numbered_labels
from rstyle.values.numerics.rounding import round_values
from rstyle.values.records import Record

_MOST_BARS = 10
_MEASURES = ("Standard deviation", "Proportion of Variance", "Cumulative Proportion")


@dataclass(frozen=True, repr=False, eq=False)
class Components(Record, Printable):
    """A result of `prcomp`.

    Attributes:
        sdev: The standard deviation of each component.
        rotation: The loadings: a row for each variable, and a column for each component.
        center: What was subtracted from each variable, or False.
        scale: What each was then divided by, or False.
        x: The scores of the rows.
    """

    FIELDS = ("sdev", "rotation", "center", "scale", "x")
    r_classes = ("prcomp",)

    sdev: Vector
    rotation: Matrix
    center: Vector | bool
    scale: Vector | bool
    x: Matrix

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, digits: int | None = None) -> str:
        """The standard deviations and the loadings."""
        rows, columns = self.rotation.shape
        return (
            f"Standard deviations (1, .., p={len(self.sdev)}):\n{r_text(self.sdev, digits)}\n\n"
            f"Rotation (n x k) = ({rows} x {columns}):\n{r_text(self.rotation, digits)}"
        )


class ComponentsSummary(Components):
    """The components, with the `importance` of each."""

    FIELDS = (*Components.FIELDS, "importance")  # type: ignore[assignment]
    r_classes = ("summary.prcomp",)

    @property
    def importance(self) -> Matrix:
        """Each one's standard deviation, its share of the variance, and the shares so far."""
        shares = self.sdev.values**2 / np.sum(self.sdev.values**2)
        rows = [self.sdev.values, round_values(shares, 5), round_values(np.cumsum(shares), 5)]
        return Matrix(np.array(rows), _MEASURES, numbered_labels(len(shares), "PC"))

    def to_text(self, digits: int | None = None) -> str:
        """The table of importance."""
        kept, count = self.rotation.shape[1], len(self.sdev)
        which = f"first k={kept} (out of {count}) " * (kept < count)
        table = self.importance.along(1, np.arange(kept))
        digits = digits or max(3, settings.digits - 3)
        return f"Importance of {which}components:\n{r_text(table, digits)}"


@declare("stats", ignores=("retx",))
def prcomp(
    x: object,
    *,
    data: object = None,
    center: object = True,
    scale_: object = False,
    tol: float | None = None,
    rank_: int | None = None,
) -> Components:
    """The directions in which some numeric variables vary most.

    `summary` shows each one's share of the variance, `plot` draws the variances, and `predict`
    gives the scores of new rows. A component's sign is arbitrary; see `svd`.

    Args:
        x: A matrix or a data frame of numbers, or a formula such as ``"~ a + b"``.
        data: The frame that has a formula's variables. Rows with a missing one are left out.
        center: Whether to subtract each column's mean, or what to subtract.
        scale_: Whether to divide each column by its standard deviation, or what to divide by.
        tol: Leave out the components whose deviation is at most this share of the first one's.
        rank_: The most components to keep.

    Examples:
        >>> summary(prcomp(data("iris").rloc[:, seq(1, 2)], scale_=True))
        Importance of components:
                                  PC1    PC2
        Standard deviation     1.0572 0.9394
        Proportion of Variance 0.5588 0.4412
        Cumulative Proportion  0.5588 1.0000
    """
    x = _variables_of(x, data) if isinstance(x, str) else x
    finite_matrix(x)
    table = standardised(as_matrix(numeric_array(x)), center, scale_)
    if not np.isfinite(table.values).all():
        raise ValueError("cannot rescale a constant/zero column to unit variance")
    _, sizes, directions = np.linalg.svd(table.values, full_matrices=False)
    kept = directions if tol is None else directions[sizes > one_number(tol, "tol") * sizes[0]]
    kept = kept[: None if rank_ is None else one_integer(rank_, "rank_", at_least=1)]
    rotation = Matrix(kept.T, table.colnames, numbered_labels(len(kept), "PC"))
    shift, spread = (attr(table, f"scaled:{name}") for name in ("center", "scale"))
    return Components(
        Vector(sizes / np.sqrt(max(1, len(table) - 1))),
        rotation,
        False if shift is None else shift,
        False if spread is None else spread,
        table @ rotation,
    )


def _variables_of(formula: str, data: object) -> Matrix:
    frame = model_frame(formula, data, needs_response=False)
    frame.refuse_interactions("prcomp")
    if frame.response is not None or any(each.kind == "factor" for each in frame.predictors):
        raise ValueError('the formula must have only numeric terms and no response, as "~ a + b"')
    values = np.column_stack([each.floats() for each in frame.predictors])
    return Matrix(values, index_labels(frame.index), [x.label for x in frame.schema.predictors])


@summary.register
def _summary(object: Components) -> ComponentsSummary:
    return ComponentsSummary(**vars(object))


@predict_method.register(Components)
@suggests_arguments
def _predict(object: Components, newdata: Any = None) -> Any:
    """The scores of new rows, whose variables are found by name."""
    if newdata is None:
        return object.x
    if names := object.rotation.rownames:
        newdata = newdata.rloc(drop=False)[:, Vector(names)]
    rows = standardised(as_matrix(numeric_array(newdata, "newdata")), object.center, object.scale)
    return rows @ object.rotation


@declare("stats", visible=False, picture="starts")
def screeplot(x: Components, npcs: int = _MOST_BARS, type: str = "barplot", **options: Any) -> Axes:
    """Draw the variances of the first `npcs` components of `x`, as `plot` does.

    Args:
        type: "barplot" or "lines".
        **options: As in `plot`.

    Examples:
        >>> screeplot(prcomp(data("USArrests")), type="lines").get_ylabel()
        'Variances'
    """
    variances = x.sdev.values[: one_integer(npcs, "npcs", at_least=1)] ** 2
    options = {"ylab": "Variances", **options}
    if match_arg(type, ["barplot", "lines"], "type") == "lines":
        return plot_default(variances, type="b", **{"xlab": "", **options})
    return barplot(variances, **options).drawn_on


plot_method.register(Components, screeplot)


@declare("stats", visible=False, picture="starts")
def biplot(
    x: Components,
    choices: object = (1, 2),
    scale: float = 1,
    *,
    col: object = (1, 2),
    cex: object = 1,
    xlabs: object = None,
    **options: Any,
) -> Axes:
    """Draw the rows' scores on two components, and an arrow for each variable's loadings.

    Args:
        x: A result of `prcomp`.
        choices: The two components.
        scale: How much of each component's size goes to the arrows, from 0 to 1.
        col: The colours of the rows and of the variables. `cex` has the sizes of their names.
        xlabs: Other names for the rows.
        **options: As in `plot`.

    Examples:
        >>> biplot(prcomp(data("USArrests"), scale_=True)).get_xlabel()
        'PC1'
    """
    at = numbers_of(choices, "choices").astype(int) - 1
    if len(at) != 2 or not 0 <= at.min() <= at.max() < x.x.shape[1]:
        raise ValueError(f"choices must be two numbers from 1 to {x.x.shape[1]}")
    sizes = (x.sdev.values[at] * np.sqrt(len(x.x))) ** one_number(scale, "scale")
    scores, loadings = x.x.values[:, at] / sizes, x.rotation.values[:, at] * sizes
    loadings *= np.abs(scores).max() / np.abs(loadings).max()
    titles: dict[str, Any] = {"xlab": f"PC{at[0] + 1}", "ylab": f"PC{at[1] + 1}", **options}
    ax = plot_default(np.vstack([scores, loadings]), type="n", **titles)
    (row_ink, ink), (row_size, size) = (rep_len(each, 2) for each in (col, cex))
    text_default(
        scores, labels=x.x.rownames if xlabs is None else xlabs, col=row_ink, cex=row_size, ax=ax
    )
    text_default(loadings, labels=x.rotation.rownames, col=ink, cex=size, ax=ax)
    return arrows(0, 0, 0.8 * loadings[:, 0], 0.8 * loadings[:, 1], length=0.1, col=ink, ax=ax)
