"""The verbs that work on a whole frame, or on each of `ddply`'s pieces."""

from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.formulas.among_columns import among_columns
from rstyle.values.convert import column_value, size_of
from rstyle.wrangling.tidy.evaluation import EXPRESSIONS, arguments_of, checked_frame
from rstyle.wrangling.tidy.frames import frame_like, without_row_names
from rstyle.wrangling.tidy.ordering import base_sort_key


@declare("plyr", among_columns=("values",))
def arrange(df: pd.DataFrame, /, *values: Any) -> pd.DataFrame:
    """`df` in the order of `values`, such as ``lambda: desc(age)``, and without row names."""
    frame = checked_frame(df, "arrange")
    keys = [among_columns(value, frame) for value in reversed(values)]
    if any(size_of(key) != len(frame) for key in keys):
        raise ValueError("each key needs a value for each row, as lambda: age has")
    order = np.lexsort([np.arange(len(frame)), *map(base_sort_key, keys)])
    return without_row_names(frame.take(order))


@declare("plyr", among_columns=("named",))
def mutate(data: pd.DataFrame, /, **named: Any) -> pd.DataFrame:
    """`data` with the columns in `named`, such as ``z=lambda: x / y``, assigned in turn."""
    frame = checked_frame(data, "mutate").copy()
    for argument in arguments_of("mutate", frame, (), named):
        frame.r[argument.name] = among_columns(argument.value, frame)
    return frame


@declare("plyr", "summarise", "summarize", among_columns=EXPRESSIONS)
def summarise(data: pd.DataFrame, /, *values: Any, **named: Any) -> pd.DataFrame:
    """A frame of the summaries of `data` in `values` and `named`, such as ``m=lambda: mean(x)``.

    Each may use those before it. All must have one length.
    """
    frame, made = checked_frame(data, "summarise"), {}
    columns = {name: column_value(column) for name, column in frame.items()}
    for argument in arguments_of("summarise", frame, values, named):
        if not (name := argument.name or argument.text):
            raise TypeError("each summary needs a name, as in m=lambda: mean(x)")
        made[name] = columns[name] = among_columns(argument.value, columns)
    if len(sizes := set(map(size_of, made.values()))) != 1:
        raise ValueError(f"there must be summaries, all of one length, not {sorted(sizes)}")
    return frame_like(pd.DataFrame(), made, sizes.pop())
