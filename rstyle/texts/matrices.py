"""The sparse matrix of documents and terms."""

import copy
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NoReturn, Self

import numpy as np

from rstyle.base import kinds
from rstyle.base.margins import colMeans, colSums, rowMeans, rowSums
from rstyle.base.naming import names
from rstyle.base.shape import length
from rstyle.conventions import method_of
from rstyle.display.summaries.generic import summary
from rstyle.runtime.arguments import shown
from rstyle.runtime.limits import DESIGN_CELLS
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Dimnames, Headings, Matrix, Vector
from rstyle.values.bracket.members import Members
from rstyle.values.bracket.subscripts import Axis, positions_of, split_key
from rstyle.values.bracket.target import Bracket
from rstyle.values.cells import DTYPE_KINDS, Array, Cells, Kind, character_cells
from rstyle.values.convert import text_vector
from rstyle.values.labels import Labels, taken_labels
from rstyle.values.lists import List

if TYPE_CHECKING:
    from scipy.sparse import coo_array

TERM_FREQUENCY = "term frequency (tf)"
DOCS, TERMS = "Docs", "Terms"
_FIELDS = ("i", "j", "v", "nrow", "ncol", "dimnames")


def _refuse_assignment(*args: Any, **kwargs: Any) -> NoReturn:
    raise NotImplementedError("a sparse matrix of terms cannot be assigned into; see as_matrix()")


class _TermBracket(Bracket["TermMatrix"]):
    """R's bracket, which keeps both dimensions and leaves the matrix sparse."""

    def __getitem__(self, key: Any) -> "TermMatrix":
        if not isinstance(key, tuple):
            raise IndexError("a matrix of terms takes two subscripts, as in dtm.rloc[1, :]")
        part = self._target
        for axis, subscript in enumerate(split_key(key, 2, "a matrix of terms")):
            part = part.along(axis, positions_of(subscript, _axis_of(part, axis)))
        return part

    _assign = _refuse_assignment


class _TermMembers(Members["TermMatrix"]):
    """R's `$`, to which the matrix is a list of its cells' rows, columns and values."""

    def _names(self) -> tuple[str, ...]:
        return _FIELDS

    def _member(self, position: int) -> Any:
        x = self._target
        if _FIELDS[position] == "dimnames":
            return List.of(map(text_vector, x.dimnames), x.headings)
        parts = (x.sparse.row + 1, x.sparse.col + 1, x.sparse.data, *x.shape)
        return Vector(np.array(parts[position], ndmin=1))

    _assign = _refuse_assignment


class TermMatrix(Matrix):
    """A DocumentTermMatrix or a TermDocumentMatrix.

    Subscripts, `t`, `head`, tm's functions, `svm` and `naiveBayes` keep it sparse. To `length`,
    `names` and `typeof` it is a list, as in R, and otherwise the dense matrix of `as_matrix`.

    Attributes:
        sparse: The cells, as scipy's `coo_array`.
        weighting: What the values measure.
    """

    rloc, r = property(_TermBracket), property(_TermMembers)

    def __init__(
        self,
        sparse: "coo_array",
        dimnames: Dimnames,
        headings: Headings = (DOCS, TERMS),
        weighting: str = TERM_FREQUENCY,
    ) -> None:
        self.sparse, self.weighting = sparse, weighting
        self.dimnames, self.headings, self.attributes = dimnames, headings, {}

    @classmethod
    def of(cls, cells: Cells, dimnames: Dimnames | None = None, headings: Headings = None) -> Any:
        """Whatever is made from the dense cells is an ordinary matrix."""
        return Matrix.of(cells, dimnames, headings)

    @property
    def _cells(self) -> Cells:
        DESIGN_CELLS.check(self.size, "the dense matrix", "see removeSparseTerms()")
        return Cells(self.sparse.toarray(order="F"), self.kind)

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(int, self.sparse.shape))

    @property
    def dtype(self) -> np.dtype[Any]:
        dtype: np.dtype[Any] = self.sparse.dtype
        return dtype

    @property
    def kind(self) -> Kind:
        return DTYPE_KINDS[self.dtype.kind]

    @property
    def r_classes(self) -> tuple[str, ...]:
        """What R's `class` gives."""
        name = "TermDocumentMatrix" if self.axis_of(DOCS) else "DocumentTermMatrix"
        return (name, "simple_triplet_matrix")

    @property
    def T(self) -> Self:
        headings = self.headings and self.headings[::-1]
        return type(self)(self.sparse.T, self.dimnames[::-1], headings, self.weighting)

    def axis_of(self, heading: str) -> int:
        """The axis of `DOCS` or of `TERMS`."""
        return (self.headings or (DOCS, TERMS)).index(heading)

    def labels(self, heading: str) -> Vector:
        """The names of the documents or of the terms."""
        return Vector.of(character_cells(list(self.dimnames[self.axis_of(heading)] or ())))

    def count(self, heading: str) -> int:
        """The number of documents or of terms."""
        return self.shape[self.axis_of(heading)]

    def places(self, heading: str) -> Array:
        """For each stored value, the position of its document or of its term."""
        places: Array = self.sparse.col if self.axis_of(heading) else self.sparse.row
        return places

    def totals(self, heading: str, values: Array | None = None) -> Array:
        """For each document or term, the sum of its stored values, or of these in their place."""
        weights = self.sparse.data if values is None else values
        return np.bincount(self.places(heading), weights, self.count(heading)).astype(float)

    def with_values(self, values: Array, weighting: str) -> Self:
        """The matrix with other values in the same places."""
        sparse = self.sparse.copy()
        sparse.data = values
        sparse.eliminate_zeros()
        return type(self)(sparse, self.dimnames, self.headings, weighting)

    def along(self, axis: int, positions: Array) -> Self:
        """The rows or columns at these positions from 0. Like R, it keeps the values' order."""
        new_place = np.full(self.shape[axis], -1)
        new_place[positions] = np.arange(len(positions))
        if np.count_nonzero(new_place >= 0) < len(positions):
            raise IndexError("a row or column of a matrix of terms cannot be taken twice")
        places, shape, labels = [self.sparse.row, self.sparse.col], [*self.shape], [*self.dimnames]
        places[axis], shape[axis] = new_place[places[axis]], len(positions)
        labels[axis] = taken_labels(labels[axis], positions) or None
        kept = places[axis] >= 0
        cells = self.sparse.data[kept], (places[0][kept], places[1][kept])
        sparse = type(self.sparse)(cells, tuple(shape))
        return type(self)(sparse, tuple(labels), self.headings, self.weighting)

    def keeping(self, heading: str, wanted: Array) -> Self:
        """The documents or the terms for which `wanted` is true."""
        return self.along(self.axis_of(heading), np.flatnonzero(wanted))

    def tocsr(self) -> Any:
        """The cells as scipy's `csr_array`, which scikit-learn takes too."""
        return self.sparse.tocsr()

    def r_inside(self) -> List:
        """The list that R keeps, which `str` describes."""
        parts = List.of(map(self.r.__getitem__, _FIELDS), _FIELDS)
        name, _, acronym = self.weighting.removesuffix(")").rpartition(" (")
        parts.attributes = {"class": Vector(self.r_classes), "weighting": Vector([name, acronym])}
        return parts

    def r_combined(self, *others: object) -> NoReturn:
        """R's `c` merges the terms of several matrices, and does not list their cells."""
        raise NotImplementedError("c() cannot join matrices of terms: join their corpora instead")

    store = _refuse_assignment

    def __gt__(self, other: object) -> Any:
        """Against one number that no 0 exceeds, the result is sparse too."""
        if isinstance(other, int | float) and float(other) >= 0:
            return self.with_values(self.sparse.data > float(other), self.weighting)
        return super().__gt__(other)

    def __copy__(self) -> Self:
        return type(self)(self.sparse, self.dimnames, self.headings, self.weighting)

    def __getstate__(self) -> dict[str, Any]:
        return vars(copy.copy(self))

    def to_text(self, digits: int | None = None) -> str:
        sizes = [f"documents: {self.count(DOCS)}", f"terms: {self.count(TERMS)}"]
        filled, terms = self.sparse.nnz, self.dimnames[self.axis_of(TERMS)] or ()
        return (
            f"<<{self.r_classes[0]} ({', '.join(sizes[::-1] if self.axis_of(DOCS) else sizes)})>>\n"
            f"Non-/sparse entries: {filled}/{self.size - filled}\n"
            f"Sparsity           : {round((1 - filled / (self.size or 1)) * 100)}%\n"
            f"Maximal term length: {max(map(len, filter(None, terms)), default=0)}\n"
            f"Weighting          : {self.weighting}"
        )

    def __str__(self) -> str:
        return self.to_text()


def _answer_as_a_list(question: Callable[[Any], Any]) -> None:
    method_of(question, TermMatrix)(lambda x: question(x.r_inside()))


for _question in (length, names, kinds.typeof, kinds.mode):
    _answer_as_a_list(_question)
for _question in (kinds.is_list, kinds.is_matrix, kinds.is_atomic, kinds.is_double):
    _answer_as_a_list(_question)


def _answer_where_r_fails(function: Callable[..., Any]) -> None:
    @method_of(function, TermMatrix)
    @functools.wraps(function)
    def of_dense(x: TermMatrix, *args: Any, **kwargs: Any) -> Any:
        differs_from_r(
            f"R's {function.__name__}() fails on a matrix of terms: use as_matrix() first"
        )
        return function(Matrix.of(x.cells, x.dimnames, x.headings), *args, **kwargs)


for _function in (colSums, rowSums, colMeans, rowMeans, summary):
    _answer_where_r_fails(_function)


def term_matrix(x: object, name: str = "x") -> TermMatrix:
    """`x`, if it is a matrix of terms."""
    if not isinstance(x, TermMatrix):
        raise TypeError(
            f"{name} must be a DocumentTermMatrix or a TermDocumentMatrix, not {shown(x)}"
        )
    return x


def _axis_of(x: TermMatrix, axis: int) -> Axis:
    labels: Labels = x.dimnames[axis]
    return Axis(x.shape[axis], "column" if axis else "row", lambda: labels)
