"""mlbench's artificial problems, drawn as R draws them."""

import math
from collections.abc import Callable

import numpy as np

from rstyle.base.factors import factor
from rstyle.declarations import declare
from rstyle.runtime.arguments import one_integer, one_number
from rstyle.streams.distributions import rnorm, runif
from rstyle.streams.samples import sample_int
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Array
from rstyle.values.lists import ClassedList, List


class Problem(ClassedList):
    """Points `x`, as the rows of a matrix, and their `classes`. `as_data_frame` joins the two."""

    r_classes = ("mlbench",)


@declare("mlbench", random=True)
def mlbench_spirals(n: int, cycles: float = 1, sd: float = 0) -> Problem:
    """Draw `n` points on two spirals of so many `cycles`, with noise of the deviation `sd`.

    Examples:
        >>> names(as_data_frame(mlbench_spirals(100, 1.5, 0.05)))
        [1] "x.1"     "x.2"     "classes"
    """
    length, spread = one_number(cycles, "cycles"), one_number(sd, "sd", at_least=0)

    def spiral(count: int) -> Array:
        turns = np.arange(count) * (length / count)
        along = np.array([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)])
        radii = 2 * turns + 1
        across = np.pi * radii * along + np.array([along[1], -along[0]])  # Square to the curve.
        noise = rnorm(count, sd=spread).values * across / np.sqrt((across**2).sum(axis=0))
        return np.asarray(radii * along / 3 + noise).T

    return _mirrored("spirals", n, spiral, lambda count: -spiral(count))


@declare("mlbench", random=True)
def mlbench_twonorm(n: int, d: int = 20) -> Problem:
    """Draw `n` points in `d` dimensions from two normal distributions with opposite means.

    Examples:
        >>> dim(mlbench_twonorm(100).r.x)
        [1] 100  20
    """
    size = one_integer(d, "d", at_least=1)

    def around(mean: float) -> Callable[[int], Array]:
        return lambda count: _rows(rnorm(count * size, mean), size)

    return _mirrored("twonorm", n, around(2 / math.sqrt(size)), around(-2 / math.sqrt(size)))


@declare("mlbench", random=True)
def mlbench_2dnormals(n: int, cl: int = 2, r: float | None = None, sd: object = 1) -> Problem:
    """Draw `n` points from `cl` normal distributions in the plane, with the deviation `sd`.

    Their means lie evenly on a circle of the radius `r`, by default the root of `cl`.

    Examples:
        >>> dim(as_data_frame(mlbench_2dnormals(100, 3)))
        [1] 100   3
    """
    count, groups = one_integer(n, "n", at_least=1), one_integer(cl, "cl", at_least=1)
    radius = math.sqrt(groups) if r is None else one_number(r, "r")
    classes = sample_int(groups, count, replace=True).values
    angles = np.pi / 4 + (classes - 1) * 2 * np.pi / groups
    means = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    return _problem("2dnormals", means + _rows(rnorm(2 * count, sd=sd), 2), classes)


@declare("mlbench", random=True)
def mlbench_circle(n: int, d: int = 2) -> Problem:
    """Draw `n` points in a cube of `d` dimensions. Class 1 is a ball of half its volume.

    Examples:
        >>> levels(mlbench_circle(100).r.classes)
        [1] "1" "2"
    """
    points = _in_cube(n, d)
    size = points.shape[1]
    radius = 2 * math.exp((math.lgamma(size / 2 + 1) - math.log(2)) / size) / math.sqrt(math.pi)
    return _problem("circle", points, 1 + (np.linalg.norm(points, axis=1) > radius))


@declare("mlbench", random=True)
def mlbench_xor(n: int, d: int = 2) -> Problem:
    """Draw `n` points in a cube of `d` dimensions. Each two opposite corners are a class.

    Examples:
        >>> nlevels(mlbench_xor(500, 3).r.classes)
        4
    """
    points = _in_cube(n, d)
    agree = (points[:, 1:] >= 0) == (points[:, :1] >= 0)
    return _problem("xor", points, 1 + agree @ 2 ** np.arange(agree.shape[1]))


@declare("mlbench", random=True)
def mlbench_friedman1(n: int, sd: float = 1) -> List:
    """Draw `n` rows of Friedman's first regression problem, with noise of the deviation `sd`.

    The result has ten uniform predictors, "x", and a response, "y", that depends on five of them.

    Examples:
        >>> dim(as_data_frame(mlbench_friedman1(100)))
        [1] 100  11
    """
    count = one_integer(n, "n", at_least=1)
    points = _rows(runif(10 * count), 10)
    x1, x2, x3, x4, x5 = points.T[:5]
    signal = 10 * np.sin(np.pi * x1 * x2) + 20 * (x3 - 0.5) ** 2 + 10 * x4 + 5 * x5
    return List.of([Matrix(points), signal + rnorm(count, sd=sd)], ("x", "y"))


def _rows(draws: Vector, columns: int) -> Array:
    return draws.values.reshape(-1, columns, order="F")


def _in_cube(n: int, d: int) -> Array:
    size = one_integer(d, "d", at_least=2)
    return _rows(runif(one_integer(n, "n", at_least=1) * size, -1, 1), size)


def _mirrored(
    name: str, n: int, first: Callable[[int], Array], second: Callable[[int], Array]
) -> Problem:
    """Half the rows, chosen at random, are of class 2. Each class's function draws its points."""
    count = one_integer(n, "n", at_least=2)
    chosen = sample_int(count, count // 2).values - 1
    is_second = np.isin(np.arange(count), chosen)
    rows = np.concatenate([np.flatnonzero(~is_second), chosen])
    points = np.concatenate([first(count - len(chosen)), second(len(chosen))])
    return _problem(name, points[np.argsort(rows)], 1 + is_second)


def _problem(name: str, points: Array, classes: Array) -> Problem:
    problem = Problem.of([Matrix(points), factor(classes)], ("x", "classes"))
    vars(problem)["r_classes"] = (f"mlbench.{name}", *Problem.r_classes)
    return problem
