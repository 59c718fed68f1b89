"""Values in few characters: p-values, abbreviations, and a symbol for each correlation."""

import numpy as np

from rstyle.base.coercion import as_matrix
from rstyle.declarations import Atomic, declare
from rstyle.display.printing import Unquoted
from rstyle.formatting import abbreviation
from rstyle.formatting.p_values import SMALLEST_P_VALUE, p_value_texts
from rstyle.formatting.settings import settings
from rstyle.runtime.arguments import one_integer, one_number
from rstyle.values.arrays import Vector, shaped
from rstyle.values.cells import Cells, character_cells
from rstyle.values.convert import numbers_of, text_cells

# Each symbol stands for the sizes above the one before, up to its own.
_CORRELATION_SYMBOLS = {" ": 0.3, ".": 0.6, ",": 0.8, "+": 0.9, "*": 0.95, "B": 1}


@declare("base", pure=True)
def format_pval(pv: object, digits: int | None = None, eps: float = SMALLEST_P_VALUE) -> Atomic:
    """The p-values `pv` as text with that many `digits`. Those below `eps` become a bound.

    Examples:
        >>> format_pval(c(0.2, 1e-5), eps=0.001)
        [1] "0.2"    "<0.001"
    """
    count = max(1, settings.digits - 2) if digits is None else one_integer(digits, "digits")
    return Vector(p_value_texts(numbers_of(pv, "pv").tolist(), count, one_number(eps, "eps")))


@declare("base", pure=True)
def abbreviate(names_arg: object, minlength: int = 4) -> Vector:
    """The texts in `names_arg`, cut to `minlength` characters or as near as keeps them apart.

    Examples:
        >>> unname(abbreviate(c("Sepal.Length", "Sepal.Width")))
        [1] "Sp.L" "Sp.W"
    """
    texts = tuple(text_cells(names_arg, "names_arg").values)
    short = abbreviation.abbreviate(texts, one_integer(minlength, "minlength", at_least=0))
    return Vector.of(character_cells(short), (texts,))


@declare("stats")
def symnum(x: object) -> Unquoted:
    """The lower triangle of the matrix of correlations `x`, with a symbol for the size of each.

    Examples:
        >>> symnum(cor(data("iris").rloc[1:4])).value.rloc[4, 3]
        'B'
    """
    correlations = as_matrix(x)
    sizes = np.abs(correlations.cells.floats())
    if len(sizes) != sizes.shape[1] or (sizes > 1).any():
        raise ValueError("x must be a square matrix of correlations")
    bounds, marks = list(_CORRELATION_SYMBOLS.values()), [*_CORRELATION_SYMBOLS, "?"]
    symbols = np.array(marks, dtype=object)[np.searchsorted(bounds, sizes)]
    symbols[sizes >= 1 - 1e-5] = "1"
    symbols[np.triu_indices(len(sizes), 1)] = ""
    headings = abbreviation.abbreviate(correlations.colnames or [""] * len(sizes), 1)
    table = shaped(Cells(symbols, "character"), (correlations.rownames, tuple(headings)))
    keys = (f"\u2018{mark}\u2019 {bound}" for mark, bound in _CORRELATION_SYMBOLS.items())
    legend = " ".join(["0", *keys]) + " \t    ## NA: \u2018?\u2019" * bool(np.isnan(sizes).any())
    table.attributes = {"legend": Vector([legend])}
    return Unquoted(table)
