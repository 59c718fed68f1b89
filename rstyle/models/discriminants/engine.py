"""Discriminant analysis on arrays, after Venables and Ripley (2002), section 12.1.

A discriminant's sign is whatever LAPACK's decompositions leave it with. So they are R's, of the
matrices that R decomposes, though the eigenvectors of a covariance matrix would be simpler.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.records import Floats
from rstyle.runtime.warnings import RWarning, differs_from_r, warn
from rstyle.values.numerics import sums
from rstyle.values.numerics.householder import TOLERANCE
from rstyle.values.numerics.sorting import group_order

_FEWEST_ROWS_TO_CONDENSE = 1000
# Cross products lose the digits of 1 / this, and leave many more than are printed.
_LEAST_EIGENVALUE = 1e-4
_SINGULAR = 1e-9
_BLOCK_CELLS = 1 << 15


@dataclass(frozen=True)
class Groups:
    """Training rows in groups, none of which is empty.

    Attributes:
        x: The rows, in column order.
        codes: Each row's group, from 0.
        counts: The size of each group.
        centred: The rows less their group's mean, group after group.
        means: Each group's mean row.
        unbiased: Whether a covariance loses a degree of freedom for each mean.
    """

    x: Floats
    codes: NDArray[np.integer]
    counts: NDArray[np.intp]
    centred: Floats
    means: Floats
    unbiased: bool

    @classmethod
    def of(cls, x: Floats, codes: NDArray[np.integer], unbiased: bool) -> Self:
        counts = np.bincount(codes)
        columns, ends = x.T.take(group_order(codes, len(counts)), axis=1), counts.cumsum()
        bounds = np.append(0, np.arange(0, x.size, len(x))[:, np.newaxis] + ends)
        means = sums.run_means(columns.ravel(), bounds).reshape(-1, len(counts)).T
        for members, mean in zip(np.split(columns.T, ends[:-1]), means, strict=True):
            members -= mean
        return cls(x, codes, counts, columns.T, means, unbiased)

    def residuals(self, rows: slice) -> Floats:
        """Some rows, in their own order, less their groups' means."""
        return np.asarray(self.x[rows] - self.means[self.codes[rows]])

    @property
    def freedom(self) -> int:
        """The divisor of the pooled covariance."""
        return len(self.x) - len(self.counts) * self.unbiased


def _condensed(first: Floats, residuals: Floats) -> Floats | None:
    """A short matrix that stands for a tall one in a QR or singular value decomposition.

    Householder's reflections, signs included, depend only on the first rows and on the cross
    products of the others, which their Cholesky factor has too.

    Args:
        first: As many of the first rows as there are columns.
        residuals: All the rows, in any order.

    Returns:
        None if there are few rows, or if the products would lose too many digits.
    """
    rows, width = residuals.shape
    if rows < max(_FEWEST_ROWS_TO_CONDENSE, 4 * width):
        return None
    products = residuals.T @ residuals
    if not (lengths := np.sqrt(products.diagonal())).all():
        return None
    products -= first.T @ first
    if np.linalg.eigvalsh(products / lengths / lengths[:, np.newaxis])[0] < _LEAST_EIGENVALUE:
        return None
    return np.concatenate([first, np.linalg.cholesky(products).T])


def sphering(groups: Groups, tolerance: float, names: Sequence[str]) -> Floats:
    """The map to coordinates in which the pooled covariance is the identity."""
    residuals = _condensed(groups.residuals(slice(len(names))), groups.centred)
    if residuals is None:
        residuals = groups.residuals(slice(None))
    spreads = np.sqrt(np.einsum("ij,ij->j", residuals, residuals) / (len(groups.x) - 1))
    if constant := [repr(names[at]) for at in np.flatnonzero(spreads < tolerance).tolist()]:
        raise ValueError(
            f"{', '.join(constant)} appears to be constant within groups: leave it out or, if its "
            "values are only small, rescale it"
        )
    scaled = residuals * (1 / spreads) * np.sqrt(1 / groups.freedom)
    _, sizes, directions = np.linalg.svd(scaled, full_matrices=False)
    kept = sizes > tolerance
    if not kept.any():
        raise ValueError("no direction has a spread within groups above tol: lower it")
    if kept.sum() < len(names):
        warn("variables are collinear", RWarning)
    return np.asarray(directions[kept].T / spreads[:, np.newaxis] / sizes[kept])


def discriminants(
    groups: Groups, sphere: Floats, prior: Floats, tolerance: float
) -> tuple[Floats, Floats]:
    """The coefficients of each discriminant, and its ratio of spreads between and within groups."""
    weights = np.sqrt(len(groups.x) * prior / (len(prior) - groups.unbiased))
    between = weights[:, np.newaxis] * ((groups.means - prior @ groups.means) @ sphere)
    _, ratios, directions = np.linalg.svd(between, full_matrices=False)
    kept = ratios > tolerance * ratios[0]
    if not kept.any():
        raise ValueError("group means are numerically identical, so nothing tells the groups apart")
    return sphere @ directions[kept].T, ratios[kept]


def own_spherings(
    groups: Groups, labels: Sequence[str], names: Sequence[str]
) -> tuple[Floats, Floats]:
    """For each group, the map that spheres it, and the log determinant of its covariance."""
    triangles = []
    members = np.split(groups.centred, groups.counts.cumsum()[:-1])
    for label, rows in zip(labels, members, strict=True):
        if len(rows) <= len(names):
            raise ValueError(
                f"some group is too small for 'qda': {label!r} has {len(rows)} rows, and needs "
                f"more than the {len(names)} predictors. Use fewer predictors, or lda()"
            )
        short = _condensed(rows[: len(names)], rows)
        triangle: Any = np.linalg.qr(rows if short is None else short, mode="r")
        is_dependent = np.abs(triangle.diagonal()) <= TOLERANCE * np.linalg.norm(triangle, axis=0)
        if is_dependent.any():
            raise ValueError(
                f"rank deficiency in group {label}: there {names[is_dependent.argmax()]!r} is "
                "constant, or follows from the other predictors. Leave it out, or use lda()"
            )
        triangles.append(triangle / np.sqrt(len(rows) - groups.unbiased))
    sizes = np.abs(np.diagonal(triangles, axis1=1, axis2=2))
    return np.triu(np.linalg.inv(triangles)), 2 * np.log(sizes).sum(axis=1)


def projected(x: Floats, centre: Floats, directions: Floats) -> Floats:
    """A row for each of the `directions`: how far along it each row of `x` lies from `centre`."""
    scores = np.empty((directions.shape[1], len(x)))
    for block in _blocks(x):
        scores[:, block] = directions.T @ (x[block] - centre).T
    return scores


def squared_distances(x: Floats, means: Floats, spheres: Floats) -> Floats:
    """A row for each group: each row's squared distance from its mean, once sphered."""
    distances = np.empty((len(means), len(x)))
    for block in _blocks(x):
        for mean, sphere, out in zip(means, spheres, distances, strict=True):
            sphered = sphere.T @ (x[block] - mean).T
            np.einsum("ij,ij->j", sphered, sphered, out=out[block])
    return distances


def _blocks(x: Floats) -> list[slice]:
    """The rows in blocks that stay in the processor's cache."""
    size = max(_BLOCK_CELLS // x.shape[1], 256)
    return [slice(start, start + size) for start in range(0, len(x), size)]


def posteriors(costs: Floats, prior: Floats) -> Floats:
    """A row of probabilities for each column of `costs`, which are -2 log likelihoods."""
    with np.errstate(divide="ignore", under="ignore"):
        odds = np.log(prior)[:, np.newaxis] - costs / 2
        odds -= odds.max(axis=0)
        np.exp(odds, out=odds)
        odds /= odds.sum(axis=0)
    return np.asarray(odds.T)


def linear_costs_left_out(groups: Groups, sphere: Floats) -> Floats:
    """The costs of each row under the `lda` of all others, by the Sherman-Morrison formula."""
    centre, freedom, rows = groups.means.mean(axis=0), groups.freedom, np.arange(len(groups.x))
    means = (groups.means - centre) @ sphere
    residuals = np.empty((sphere.shape[1], len(rows)))
    for block in _blocks(groups.x):
        residuals[:, block] = sphere.T @ groups.residuals(block).T
    own = np.einsum("ij,ij->j", residuals, residuals)
    stretch, remaining = _without_each(groups, own / freedom)
    # A row lies at its residual from its own mean, and so at that plus a gap from each other one.
    along = means @ residuals
    along = along[groups.codes, rows] - along
    gaps = np.array([((means - mean) ** 2).sum(axis=1) for mean in means])[:, groups.codes]
    costs = own + 2 * along + gaps + stretch * (own + along) ** 2 / (freedom * remaining)
    costs[groups.codes, rows] = stretch**2 * own / remaining
    return np.asarray(costs * ((freedom - 1) / freedom))


def quadratic_costs_left_out(groups: Groups, spheres: Floats, log_determinants: Floats) -> Floats:
    """The same for `qda`, in which only a row's own group changes without it."""
    distances = squared_distances(groups.x, groups.means, spheres)
    own_cells = groups.codes, np.arange(len(groups.x))
    own, freedom = distances[own_cells], groups.counts[groups.codes] - groups.unbiased
    stretch, remaining = _without_each(groups, own / freedom)
    shrink = np.where(freedom > 1, freedom - 1, np.nan) / freedom
    distances[own_cells] = shrink * stretch**2 * own / remaining
    distances[own_cells] += np.log(remaining) - groups.x.shape[1] * np.log(shrink)
    return np.asarray(distances + log_determinants[:, np.newaxis])


def _without_each(groups: Groups, leverages: Floats) -> tuple[Floats, Floats]:
    """How leaving a row out stretches its residual, and the share of the determinant that remains.

    Both are NaN where the other rows cannot be fitted.
    """
    counts = groups.counts[groups.codes]
    stretch = counts / np.where(counts > 1, counts - 1, np.nan)
    remaining = 1 - stretch * leverages
    if (is_singular := remaining < _SINGULAR).any():
        differs_from_r(
            "rows without which the covariance is singular get NA. R's results for them come from "
            "rounding errors"
        )
    return stretch, np.where(is_singular, np.nan, remaining)
