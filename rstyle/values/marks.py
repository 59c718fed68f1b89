"""What a plain pandas object is in R: whether it has names, is a matrix, or carries attributes.

Every Series has an index, but not every R vector has names, and a DataFrame may stand for a
matrix. The difference shows only in print, so it is kept in pandas' ``attrs``, which follow an
object through `head`, slices and arithmetic. An unmarked Series is a vector without names, and an
unmarked DataFrame is a data frame.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeVar

import pandas as pd

from rstyle.runtime.warnings import differs_from_r

Labelled = TypeVar("Labelled", bound=pd.Series | pd.DataFrame)

_NAMES = "r_names"
_MATRIX = "r_matrix"
_ROW_NAMES = "r_row_names"
_MATRIX_COLUMN = "r_matrix_column"
_WERE_MATRICES = "r_were_matrices"
_UNORDERED = "r_unordered"
_TIBBLE = "r_tibble"
_RESPONSE = "r_response"
_ATTRIBUTES = "r_attributes"
_OF_COLUMNS = "r_column_attributes"


def mark_names(series: Labelled, named: bool = True) -> Labelled:
    """Say, in place, whether the index of a Series of our own making is R's names."""
    series.attrs[_NAMES] = named
    return series


def mark_matrix(frame: Labelled, *, row_names: bool = True) -> Labelled:
    """Say, in place, that a DataFrame is a matrix in R. Without row names it prints ``[1,]``."""
    frame.attrs.update({_MATRIX: frame.shape[1], _NAMES: row_names})
    return frame


def mark_row_names(value: Labelled) -> Labelled:
    """Say, in place, that the index is a data frame's, whose repeats R numbers: 3, 3.1."""
    if value.index.is_unique:
        value.attrs.pop(_ROW_NAMES, None)
    else:
        value.attrs[_ROW_NAMES] = True
    return value


def numbers_repeats(value: pd.Series | pd.DataFrame) -> bool:
    """Whether `mark_row_names` applies."""
    return _ROW_NAMES in value.attrs


def mark_matrix_column(frame: pd.DataFrame, name: str, parts: Mapping[str, str]) -> None:
    """Say, in place, that some columns are in R one matrix. `parts` has their names within it."""
    frame.attrs[_MATRIX_COLUMN] = frame.attrs.get(_MATRIX_COLUMN, {}) | {name: dict(parts)}


def matrix_column(frame: pd.DataFrame, name: str) -> dict[str, str]:
    """The parts of that matrix, if the frame still has them all."""
    parts: dict[str, str] = frame.attrs.get(_MATRIX_COLUMN, {}).get(name, {})
    return parts if all(label in frame.columns for label in parts) else {}


def column_parts(x: object) -> dict[str, list[int]]:
    """For a frame with such a matrix, each of R's columns with its positions from 0. Else empty."""
    if not isinstance(x, pd.DataFrame) or _MATRIX_COLUMN not in x.attrs:
        return {}
    owners = {part: name for name in x.attrs[_MATRIX_COLUMN] for part in matrix_column(x, name)}
    positions: dict[str, list[int]] = {}
    for position, label in enumerate(x.columns if owners else ()):
        positions.setdefault(owners.get(label, str(label)), []).append(position)
    return positions


def mark_tibble(frame: pd.DataFrame, groups: Sequence[str] = ()) -> pd.DataFrame:
    """Say, in place, that a frame is a tibble with these grouping columns. It has no row names."""
    frame.attrs[_TIBBLE] = tuple(groups)
    frame.index = pd.RangeIndex(1, len(frame) + 1)
    return frame


def is_tibble(x: object) -> bool:
    """Whether `mark_tibble` applies."""
    return isinstance(x, pd.DataFrame) and _TIBBLE in x.attrs and _MATRIX not in x.attrs


def groups_of(frame: pd.DataFrame) -> tuple[str, ...]:
    """Those of a tibble's grouping columns that it still has."""
    return tuple(name for name in frame.attrs.get(_TIBBLE, ()) if name in frame.columns)


def mark_tibble_like(frame: pd.DataFrame, template: object) -> pd.DataFrame:
    """Say, in place, that a frame is a tibble, with the same groups, if `template` is one."""
    return mark_tibble(frame, groups_of(template)) if is_tibble(template) else frame


def with_column_names(frame: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """A copy of a frame with other names for its columns, among which its groups stay."""
    renamed, new = frame.set_axis(list(names), axis=1).copy(), dict(zip(frame, names, strict=True))
    groups = [new[name] for name in groups_of(frame)]
    return mark_tibble(renamed, groups) if groups else renamed


def mark_model_frame(frame: pd.DataFrame, response: str | None) -> pd.DataFrame:
    """Say, in place, that a frame holds a formula's variables, with the response in that column."""
    frame.attrs[_RESPONSE] = response
    return frame


def is_model_frame(x: object) -> bool:
    """Whether `mark_model_frame` applies."""
    return isinstance(x, pd.DataFrame) and _RESPONSE in x.attrs


def response_of(frame: pd.DataFrame) -> str | None:
    """The column of a model frame's response, if it has one."""
    response: str | None = frame.attrs.get(_RESPONSE)
    return response


def mark_unordered(series: Labelled) -> Labelled:
    """Say, in place, that an ordered Categorical is a plain factor in R.

    pandas compares Categoricals only if both or neither are ordered, so predictions of an ordered
    response stay ordered where R's do not.
    """
    series.attrs[_UNORDERED] = True
    return series


def has_names(value: pd.Series | pd.DataFrame) -> bool:
    """Whether R would show the index: as a vector's names, or a frame's or matrix's row names."""
    if isinstance(value, pd.Series):
        # A column taken from a matrix inherits its marks, and in R its row names too.
        return bool(value.attrs.get(_NAMES))
    return not is_matrix(value) or bool(value.attrs[_NAMES])


def is_matrix(value: object) -> bool:
    """Whether `value` is a DataFrame that stands for a matrix. A further column ends that."""
    return isinstance(value, pd.DataFrame) and value.attrs.get(_MATRIX, -1) >= len(value.columns)


def is_marked_unordered(series: pd.Series) -> bool:
    """Whether `mark_unordered` applies."""
    return _UNORDERED in series.attrs


def mark_column_source(frame: pd.DataFrame, label: object, *, was_matrix: bool) -> None:
    """Say, in place, whether R keeps this column as a matrix, as after `d$z <- scale(x)`."""
    others = [each for each in frame.attrs.pop(_WERE_MATRICES, ()) if each != label]
    if labels := others + [label] * was_matrix:
        frame.attrs[_WERE_MATRICES] = labels


def warn_of_matrix_columns(frame: pd.DataFrame) -> None:
    """For the printouts in which R shows that a column is a matrix."""
    spread = [name for name, parts in column_parts(frame).items() if len(parts) > 1]
    for label in (*frame.attrs.get(_WERE_MATRICES, ()), *spread):
        if label in frame.columns or label in spread:
            differs_from_r(f"R keeps the column {label!r} as a matrix, and lays it out as one")


class _Attributes(dict[str, Any]):
    """An empty dict to the outside, because `to_parquet` writes attrs as JSON."""

    def __init__(self, axes: list[pd.Index], content: Mapping[str, Any]) -> None:
        self.axes, self.content = axes, content

    def __deepcopy__(self, memo: object) -> Self:
        return self  # pandas copies attrs deeply in every operation.


def set_attributes(value: Labelled, attributes: Mapping[str, Any]) -> Labelled:
    """Attach, in place, R attributes such as ``"probabilities"``, in the order that R prints."""
    value.attrs[_ATTRIBUTES] = _Attributes(value.axes, dict(attributes))
    return value


def set_column_attributes(frame: pd.DataFrame, label: str, attributes: Mapping[str, Any]) -> None:
    """Attach, in place, attributes that a column has for as long as its rows and values last."""
    # pandas 2 would cache `frame[label]`, with the attrs of before.
    values = pd.Index(frame[[label]].iloc[:, 0], copy=True)
    attached = _Attributes([frame.index, values], dict(attributes))
    frame.attrs[_OF_COLUMNS] = frame.attrs.get(_OF_COLUMNS, {}) | {label: attached}


def columns_with_attributes(frame: pd.DataFrame) -> list[str]:
    """The columns to which `set_column_attributes` was applied."""
    return [label for label in frame.attrs.get(_OF_COLUMNS, ()) if label in frame.columns]


def column_attributes(column: pd.Series) -> Mapping[str, Any]:
    """What `set_column_attributes` attached to the frame that `column` came from."""
    attached = column.attrs.get(_OF_COLUMNS, {}).get(column.name)
    if not isinstance(attached, _Attributes):
        return {}
    rows, values = attached.axes
    return attached.content if rows.equals(column.index) and values.equals(pd.Index(column)) else {}


def attributes_of(value: object) -> Mapping[str, Any]:
    """The R attributes of `value`. A column, a subset or a reordering of it has none."""
    if not isinstance(value, pd.Series | pd.DataFrame):
        return getattr(value, "attributes", {})
    attached = value.attrs.get(_ATTRIBUTES)
    if not isinstance(attached, _Attributes) or len(attached.axes) != value.ndim:
        return {}
    is_whole = all(then.equals(now) for then, now in zip(attached.axes, value.axes, strict=True))
    return attached.content if is_whole else {}
