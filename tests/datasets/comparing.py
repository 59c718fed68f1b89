"""Compares a frame with one that came from R."""

import numpy as np
import pandas as pd


def r_class(column):
    if isinstance(column.dtype, pd.CategoricalDtype):
        return "ordered" if column.cat.ordered else "factor"
    names = {"b": "logical", "i": "integer", "f": "numeric", "M": "Date"}
    return names.get(column.dtype.kind, "character")


def cells(column):
    return [None if pd.isna(cell) else cell for cell in column.tolist()]


def assert_same_frame(ours, theirs, types):
    assert list(ours.columns) == list(theirs.columns)
    assert list(map(str, ours.index)) == list(map(str, theirs.index))
    assert [r_class(column) for _, column in ours.items()] == list(np.atleast_1d(types))
    for name, column in ours.items():
        assert cells(column) == cells(theirs[name]), name
        if isinstance(column.dtype, pd.CategoricalDtype):
            assert list(column.cat.categories) == list(theirs[name].cat.categories)
