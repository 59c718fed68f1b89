"""The fitted models, with R's fields and printouts."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from rstyle.base import rround
from rstyle.display import r_text
from rstyle.kernels.records import Floats
from rstyle.language import tree
from rstyle.language.calls import CALL_CUTOFF
from rstyle.language.deparsing import deparse
from rstyle.language.parser import parse_formula
from rstyle.models.numeric import NewRows, NumericModel
from rstyle.models.predictions import Classes
from rstyle.runtime.saving import State
from rstyle.values.arrays import Matrix, RArray, Vector
from rstyle.values.cells import Cells
from rstyle.values.labels import Labels, numbered_labels


class Training(NamedTuple):
    """The training rows, and each one's group among those that have any."""

    rows: NewRows
    codes: NDArray[np.integer]


@dataclass(eq=False, repr=False, kw_only=True)
class Discriminants(NumericModel):
    """What `Lda` and `Qda` share. A group is a class that has training rows.

    Attributes:
        sizes: The number of training rows of each class.
        priors: Each group's prior probability.
        centres: Each group's mean row.
        omitted: The positions, from 1, and the labels of the rows that were dropped.
        training: The rows, for `predict` and `plot`. As in R, a saved model does not hold them.
    """

    classes: Classes
    sizes: NDArray[np.intp]
    priors: Floats
    centres: Floats
    omitted: tuple[NDArray[np.intp], Labels] | None
    training: Training | None = None

    @property
    def groups(self) -> tuple[str, ...]:
        return tuple(self.classes.levels[code] for code in np.flatnonzero(self.sizes))

    @property
    def prior(self) -> Vector:
        """The prior probabilities."""
        return Vector(self.priors.copy(), self.groups)

    @property
    def counts(self) -> Vector:
        """The number of training rows in each group."""
        return Vector.of(Cells(self.sizes[self.sizes > 0], "integer"), (self.groups,))

    @property
    def means(self) -> Matrix:
        """The groups' means."""
        names = self._column_names or numbered_labels(self.centres.shape[1])
        return Matrix(self.centres.copy(), self.groups, names)

    @property
    def lev(self) -> Vector:
        """All the classes."""
        return Vector(self.classes.levels)

    @property
    def N(self) -> int:
        """The number of training rows."""
        return int(self.sizes.sum())

    @property
    def na_action(self) -> Vector | None:
        """The positions of the rows that were dropped for their missing values."""
        return None if self.omitted is None else Vector(*self.omitted)

    @property
    def _column_names(self) -> Labels:
        return None if self.schema.matching == "position" else self.predictors.names

    def training_rows(self, function: str) -> Training:
        """`training`, or an error that names the `function` that cannot do without."""
        if self.training is None:
            raise ValueError(
                f"{function}() needs the training rows here, and a saved model does not hold them: "
                "give them to predict() as newdata"
            )
        return self.training

    def _sections(self) -> dict[str, RArray]:
        return {"Prior probabilities of groups": self.prior, "Group means": self.means}

    def to_text(self, digits: int | None = None) -> str:
        sections = [f"{title}:\n{r_text(x, digits)}" for title, x in self._sections().items()]
        return "\n\n".join([f"Call:\n{_as_printed(self.call)}"] * bool(self.call) + sections)

    def __str__(self) -> str:
        return self.to_text()

    @classmethod
    def _saved_names(cls) -> list[str]:
        shared = NumericModel.__dataclass_fields__
        return [name for name in cls.__dataclass_fields__ if name not in (*shared, "training")]

    def to_state(self) -> State:
        return super().to_state() | {name: getattr(self, name) for name in self._saved_names()}

    @classmethod
    def from_state(cls, state: State) -> Self:
        return cls(**cls.shared_from(state), **{name: state[name] for name in cls._saved_names()})


def _as_printed(call: str | None) -> str:
    """MASS prints a call without the name of its first argument."""
    node = parse_formula(call) if call else None
    if not isinstance(node, tree.Call) or not node.arguments:
        return call or ""
    first, *others = node.arguments
    unnamed = replace(node, arguments=(replace(first, name=None), *others))
    return deparse(unnamed, CALL_CUTOFF)


_LAST_FIELDS = ("N", "call", "terms", "xlevels", "na.action")


@dataclass(eq=False, repr=False, kw_only=True)
class Lda(Discriminants, kind="lda"):
    """A result of `lda`, with R's fields: `prior`, `counts`, `means`, `scaling`, `svd` and others.

    Attributes:
        coefficients: The numbers of `scaling`.
        ratios: The numbers of `svd`.

    Examples:
        >>> lda("Species ~ .", data("iris")).svd
        [1] 48.642644  4.579983
    """

    FIELDS = ("prior", "counts", "means", "scaling", "lev", "svd", *_LAST_FIELDS)
    r_classes = ("lda",)

    coefficients: Floats
    ratios: Floats

    @property
    def scaling(self) -> Matrix:
        """Each discriminant's coefficients, scaled to a variance of 1 within groups."""
        labels = numbered_labels(len(self.ratios), "LD")
        return Matrix(self.coefficients.copy(), self._column_names, labels)

    @property
    def svd(self) -> Vector:
        """Each discriminant's standard deviation between groups, over that within them."""
        return Vector(self.ratios.copy())

    def _sections(self) -> dict[str, RArray]:
        sections = super()._sections() | {"Coefficients of linear discriminants": self.scaling}
        if len(squares := self.ratios**2) > 1:
            shares = Vector(squares / squares.sum(), self.scaling.colnames)
            sections["Proportion of trace"] = rround(shares, 4)
        return sections


@dataclass(eq=False, repr=False, kw_only=True)
class Qda(Discriminants, kind="qda"):
    """A result of `qda`, with R's fields: `prior`, `counts`, `means`, `scaling`, `ldet` and others.

    Attributes:
        spheres: The numbers of `scaling`, group by group.
        log_determinants: The numbers of `ldet`.

    Examples:
        >>> qda("Species ~ .", data("iris")).ldet
        [1] -13.067360 -10.874325  -8.927058
    """

    FIELDS = ("prior", "counts", "means", "scaling", "ldet", "lev", *_LAST_FIELDS)
    r_classes = ("qda",)

    spheres: Floats
    log_determinants: Floats

    @property
    def scaling(self) -> RArray:
        """For each group, in the last dimension, the map that makes its covariance the identity."""
        labels = [self._column_names, numbered_labels(self.centres.shape[1]), self.groups]
        return RArray(self.spheres.transpose(1, 2, 0).copy(), labels)

    @property
    def ldet(self) -> Vector:
        """The log determinant of each group's covariance."""
        return Vector(self.log_determinants.copy())
