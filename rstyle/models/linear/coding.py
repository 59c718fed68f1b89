"""R's ways to code a factor, and `contrasts`, which shows the one that a factor gets."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from rstyle.base.functions import is_callable
from rstyle.declarations import declare
from rstyle.formatting.settings import USUAL_CONTRASTS, settings
from rstyle.formulas.contrasts import Contrasts, polynomial_contrasts
from rstyle.formulas.schema import LOGICAL_LEVELS, Schema, Variable
from rstyle.runtime.arguments import lone_item, match_arg, one_flag, one_integer, shown
from rstyle.runtime.limits import DESIGN_LEVELS
from rstyle.runtime.warnings import RWarning, warn
from rstyle.values.arrays import Matrix
from rstyle.values.cells import Cells
from rstyle.values.convert import column_of, flat_cells, numeric_array
from rstyle.values.labels import numbered_labels
from rstyle.values.lists import plain_list
from rstyle.values.numerics.householder import Floats

# The name of one of R's functions, or a matrix and the names of its columns.
Choice: TypeAlias = str | tuple[Floats, tuple[str, ...] | None]


def _levels(n: object) -> tuple[str, ...]:
    cells = flat_cells(n, "n")
    if len(cells) == 1:
        DESIGN_LEVELS.check(count := one_integer(n, "n", at_least=2), "the matrix of contrasts")
        return numbered_labels(count)
    DESIGN_LEVELS.check(len(cells), "the matrix of contrasts")
    return tuple(cells.texts())


def _matrix(values: Floats, rows: Any, columns: Any = None) -> Matrix:
    return Matrix.of(Cells(values, "double"), (rows, columns))


def _indicators(levels: tuple[str, ...]) -> Matrix:
    return _matrix(np.eye(len(levels)), levels, levels)


@declare("stats")
def contr_treatment(n: object, base: int = 1, contrasts: bool = True) -> Matrix:
    """Contrasts of each level with one of them. Unordered factors get these by default.

    Args:
        n: The levels, or how many there are.
        base: The position, from 1, of the level that the others are compared with.
        contrasts: False gives a column for every level.

    Examples:
        >>> contr_treatment(c("a", "b"))
          b
        a 0
        b 1
    """
    levels = _levels(n)
    if not one_flag(contrasts, "contrasts"):
        return _indicators(levels)
    at = one_integer(base, "base", at_least=1, at_most=len(levels)) - 1
    return _matrix(np.delete(np.eye(len(levels)), at, 1), levels, levels[:at] + levels[at + 1 :])


@declare("stats")
def contr_SAS(n: object, contrasts: bool = True) -> Matrix:
    """Contrasts of each level with the last.

    Args:
        n: The levels, or how many there are.
        contrasts: False gives a column for every level.

    Examples:
        >>> contr_SAS(c("a", "b"))
          a
        a 1
        b 0
    """
    return contr_treatment(n, len(_levels(n)), contrasts)


@declare("stats")
def contr_sum(n: object, contrasts: bool = True) -> Matrix:
    """Contrasts of each level but the last with the mean of all.

    Args:
        n: The levels, or how many there are.
        contrasts: False gives a column for every level.

    Examples:
        >>> contr_sum(2)
          [,1]
        1    1
        2   -1
    """
    levels = _levels(n)
    if not one_flag(contrasts, "contrasts"):
        return _indicators(levels)
    return _matrix(np.vstack([np.eye(len(levels) - 1), np.full(len(levels) - 1, -1)]), levels)


@declare("stats")
def contr_helmert(n: object, contrasts: bool = True) -> Matrix:
    """Contrasts of each level with the mean of those before it.

    Args:
        n: The levels, or how many there are.
        contrasts: False gives a column for every level.

    Examples:
        >>> contr_helmert(2)
          [,1]
        1   -1
        2    1
    """
    levels = _levels(n)
    if not one_flag(contrasts, "contrasts"):
        return _indicators(levels)
    row, column = np.ogrid[: len(levels), 1 : len(levels)]
    return _matrix(1.0 * column * (row == column) - (row < column), levels)


@declare("stats")
def contr_poly(n: object) -> Matrix:
    """Linear, quadratic and higher trends over the levels. Ordered factors get these by default.

    Args:
        n: The levels, or how many there are.

    Examples:
        >>> contr_poly(2)
                     .L
        [1,] -0.7071068
        [2,]  0.7071068
    """
    found = polynomial_contrasts(len(_levels(n)), "the factor")
    return _matrix(found.matrix, None, found.suffixes)


_BY_NAME: dict[str, Callable[..., Matrix]] = {
    function.__name__.replace("_", "."): function
    for function in (contr_treatment, contr_SAS, contr_sum, contr_helmert, contr_poly)
}


@declare("stats")
def contrasts(x: object, contrasts: bool = True) -> Matrix:
    """The columns that a linear model makes of a factor: a row for each level.

    Args:
        x: A factor, or logicals.
        contrasts: False gives a column for every level.

    Examples:
        >>> contrasts(data("iris").Species)
                   versicolor virginica
        setosa              0         0
        versicolor          1         0
        virginica           0         1
    """
    column = column_of(x)
    if column.kind not in ("factor", "logical"):
        raise TypeError(f"contrasts apply only to factors, not to {shown(x)}")
    levels = LOGICAL_LEVELS if column.kind == "logical" else column.levels
    if len(levels) < 2:
        raise ValueError("contrasts need a factor with 2 or more levels")
    if not one_flag(contrasts, "contrasts"):
        return _indicators(_levels(levels))
    return _BY_NAME[_function_named(settings.contrasts[column.ordered])](levels)


def default_choice(ordered: bool) -> str:
    return USUAL_CONTRASTS[ordered]


def _function_named(word: str) -> str:
    return match_arg(word.replace("_", "."), list(_BY_NAME), "contrasts")


def chosen_contrasts(given: object, schema: Schema) -> dict[str, Choice]:
    """The argument ``contrasts=`` and the option of that name, as plain data."""
    if not isinstance(given := {} if given is None else plain_list(given), dict):
        raise TypeError(f'contrasts must be such as {{"g": "contr.sum"}}, not {shown(given)}')
    levels = {variable.name: variable.coded_levels for variable in schema.predictors}
    choices: dict[str, Choice] = {
        variable.name: _function_named(settings.contrasts[variable.ordered])
        for variable in schema.predictors
        if variable.coded_levels and settings.contrasts != USUAL_CONTRASTS
    }
    for name, choice in given.items():
        if name not in levels:
            warn(f"variable '{name}' is absent, its contrast will be ignored", RWarning)
        elif not levels[name]:
            raise TypeError(f"contrasts apply only to factors, and {name!r} is none")
        elif isinstance(word := lone_item(choice), str):
            choices[name] = _function_named(word)
        else:
            count = len(levels[name])
            matrix = numeric_array(choice(count) if is_callable(choice) else choice, "contrasts")
            if matrix.shape not in ((count, count - 1), (count, count)):
                raise ValueError(f"the contrasts of {name!r} must be {count} by {count - 1}")
            choices[name] = np.array(matrix.cells.floats()), matrix.colnames
    return choices


def matrix_of(choice: Choice, variable: Variable) -> Matrix:
    if isinstance(choice, str):
        return _BY_NAME[choice](variable.coded_levels)
    return _matrix(choice[0], variable.coded_levels, choice[1])


def contrasts_named(choice: Choice, variable: Variable) -> Contrasts:
    """A choice in the form that a design takes."""
    matrix = matrix_of(choice, variable)
    numbers = numbered_labels(matrix.shape[1])
    return Contrasts(matrix.values, tuple(map(str, matrix.colnames or numbers)))
