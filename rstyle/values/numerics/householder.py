"""The QR decomposition by Householder's reflections, with R's rule for dependent columns.

It works a column at a time through BLAS, as the LINPACK Users' Guide describes. LAPACK is faster on
large matrices, but rounds otherwise, and R prints such rounding errors: an intercept of 1.04e-15.
"""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

TOLERANCE = 1e-7


class Householder:
    """The decomposition of a matrix, whose columns keep their order unless they are dependent.

    A column is dependent, and goes to the end, if the earlier ones leave less than `tolerance` of
    its length unexplained.

    Attributes:
        packed: R on and above the diagonal, and the tails of the reflections below it.
        heads: The first value of each reflection, or 0 where there is none.
        pivot: The columns' original positions, from 0.
        rank: How many are independent.
    """

    def __init__(self, x: Floats, tolerance: float = TOLERANCE) -> None:
        from scipy.linalg.blas import daxpy, ddot, dnrm2

        rows, width = x.shape
        work = np.array(x, order="F")
        columns, order = list(work.T), list(range(width))
        least = [tolerance * (dnrm2(column) or 1) for column in columns]
        self.heads, diagonal, self.rank = np.zeros(width), [], width
        for at in range(min(rows, width)):
            size = rows - at
            while (length := dnrm2(columns[order[at]], size, at)) < least[order[at]]:
                if at >= self.rank:
                    break
                order.append(order.pop(at))
                self.rank -= 1
            normal = columns[order[at]]
            if size == 1 or length == 0:
                diagonal.append(normal[at])
                continue
            length = math.copysign(length, normal[at] or 1)
            normal[at:] *= 1 / length
            self.heads[at] = normal[at] = head = float(normal[at]) + 1
            for later in order[at + 1 :]:
                column = columns[later]
                share = -ddot(normal, column, size, at, 1, at) / head
                daxpy(normal, column, size, share, at, 1, at)
            diagonal.append(-length)
        self.pivot, self.rank = np.array(order, np.intp), min(self.rank, rows)
        self._normals = [columns[at] for at in order[: self.rank]]
        self._work, self._diagonal = work, diagonal

    @property
    def packed(self) -> Floats:
        return self.top(len(self._work))

    def top(self, rows: int) -> Floats:
        """The first rows of `packed`."""
        packed = self._work[:rows, self.pivot]
        np.fill_diagonal(packed, self._diagonal[:rows])
        return packed

    def rotated(self, y: Floats) -> Floats:
        """Q'y, whose first `rank` values lie along the independent columns."""
        return self._reflected(y, range(self.rank))

    def restored(self, rotated: Floats) -> Floats:
        """The inverse of `rotated`."""
        return self._reflected(rotated, range(self.rank)[::-1])

    def _reflected(self, values: Floats, steps: range) -> Floats:
        from scipy.linalg.blas import daxpy, ddot

        values, heads = np.array(values, np.float64), self.heads.tolist()
        for at in steps:
            if heads[at]:
                normal, size = self._normals[at], len(values) - at
                share = -ddot(normal, values, size, at, 1, at) / heads[at]
                daxpy(normal, values, size, share, at, 1, at)
        return values
