"""tidyr's ways to supply what a frame lacks: combinations of values, and missing values."""

import math
import re
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.tags import Tagged, tagged_arguments
from rstyle.declarations import declare
from rstyle.language.calls import argument_texts
from rstyle.runtime.arguments import match_arg
from rstyle.runtime.limits import VECTOR_LENGTH
from rstyle.values.columns import as_column
from rstyle.values.convert import column_array, column_value, size_of, taken
from rstyle.values.factor import Factor
from rstyle.values.marks import groups_of
from rstyle.wrangling.tidy.evaluation import checked_frame
from rstyle.wrangling.tidy.frames import require_distinct
from rstyle.wrangling.tidy.ordering import combination_codes, in_base_order
from rstyle.wrangling.tidy.selecting import selected, selecting
from rstyle.wrangling.tidy.tibbles import tibble


def _grid(vectors: Tagged) -> pd.DataFrame:
    require_distinct(name for name, _ in vectors)
    sizes = [len(as_column(x, name)) for name, x in vectors]
    VECTOR_LENGTH.check(math.prod(sizes), "the grid")
    places = zip(vectors, np.indices(sizes), strict=True)
    return tibble(**{name: taken(x, at.ravel()) for (name, x), at in places})


@declare("tidyr", quotes=True, lacks=(".name_repair", ".vary"))
def expand_grid(*values: Any, **named: Any) -> pd.DataFrame:
    """A tibble of each combination of the vectors in `values` and `named`, the last fastest."""
    return _grid(tagged_arguments(values, named, argument_texts("expand_grid", len(values))))


@declare("tidyr", quotes=True, lacks=(".name_repair",))
def crossing(*values: Any, **named: Any) -> pd.DataFrame:
    """`expand_grid` of `values` and `named`, each sorted and without repeats, or as its levels."""
    vectors = tagged_arguments(values, named, argument_texts("crossing", len(values)))
    return _grid([(name, _possible_values(x)) for name, x in vectors])


def _possible_values(x: Any) -> Any:
    if (cells := as_column(x)).kind == "factor":
        codes = np.arange(len(cells.levels))
        return Factor.of(
            cells.with_values(np.append(codes, -1) if cells.missing().any() else codes)
        )
    return taken(x, np.unique(in_base_order([x], size_of(x)), return_index=True)[1])


@declare("tidyr", **selecting("values"))
def fill(data: pd.DataFrame, /, *values: Any, _direction: str = "down") -> pd.DataFrame:
    """`data` with each NA in the columns that `values` select as the value before it in its group.

    The `_direction` is "down", "up" for the value after it, "downup" or "updown".
    """
    frame = checked_frame(data, "fill").copy()
    direction = match_arg(_direction, ["down", "up", "downup", "updown"], "_direction")
    groups = combination_codes([frame[key] for key in groups_of(frame)], len(frame))
    for name in selected(frame, values):
        sources = pd.Series(np.where(as_column(frame[name]).missing(), np.nan, range(len(frame))))
        for way in re.findall("down|up", direction):
            sources = sources.groupby(groups).transform("ffill" if way == "down" else "bfill")
        filled = taken(column_value(frame[name]), sources.fillna(-1).to_numpy(np.intp))
        frame[name] = column_array(filled, len(frame), name)
    return frame
