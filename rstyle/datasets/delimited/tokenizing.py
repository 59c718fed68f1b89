"""Splits plain text into columns of cells."""

import contextlib
import csv
import io
from collections.abc import Set
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.datasets.delimited.dialect import Dialect

# Likely numbers come as raw bytes, which spares a Python object for each.
_NUMERAL = np.dtype("S32")
_TEXT = np.dtype(object)
# pandas' reader takes as long to set up as the csv module takes to read this much.
SHORT_TEXT = 30_000


def split_columns(text: str, dialect: Dialect, width: int, as_text: Set[int]) -> list[NDArray[Any]]:
    """`width` columns, of strings at the positions `as_text` and otherwise of bytes.

    Short rows are filled with blanks. A long row or an open quote raises pandas' ParserError.
    """
    dtypes = [_TEXT if at in as_text else _NUMERAL for at in range(width)]
    settings: dict[str, Any] = {
        "delimiter": dialect.delimiter,
        "quotechar": dialect.quote or None,
        "quoting": csv.QUOTE_MINIMAL if dialect.quote else csv.QUOTE_NONE,
    }
    # Both readers measure every row against the first, so one of the right width goes before them.
    text = dialect.delimiter.join("0" * width) + "\n" + text
    if len(text) < SHORT_TEXT:
        with contextlib.suppress(csv.Error, ValueError):  # Anything irregular is left to pandas.
            rows = csv.reader(io.StringIO(text), strict=True, **settings)
            columns = zip(zip_longest(*rows, fillvalue=""), dtypes, strict=True)
            return [np.array(cells[1:], dtype) for cells, dtype in columns]
    frame = pd.read_csv(
        io.BytesIO(text.encode()),
        header=None,
        dtype=dict(enumerate(dtypes)),
        na_filter=False,
        skip_blank_lines=False,
        low_memory=False,
        **settings,
    )
    return [np.asarray(frame[at].values, dtype)[1:] for at, dtype in enumerate(dtypes)]
