"""R's `str`: a line for each vector, with its type, its size and its first values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.coercion import matrix_data
from rstyle.base.kinds import rclass
from rstyle.base.naming import dimnames
from rstyle.base.runs import RunLengths
from rstyle.base.shape import dim
from rstyle.declarations import declare
from rstyle.display.values import (
    is_collection,
    is_vector,
    printable_values,
)
from rstyle.formatting.cells import Array, as_texts, cell_texts, type_name
from rstyle.formatting.conversions import drop_trailing_zeros
from rstyle.formatting.numbers import format_numbers
from rstyle.formatting.printable import Printable
from rstyle.formatting.settings import settings
from rstyle.formatting.text import counted, display_width, escape_all, pad_all
from rstyle.language.deparsing import deparse
from rstyle.language.parser import parse_formula
from rstyle.runtime.arguments import one_flag, one_integer
from rstyle.runtime.warnings import differs_from_r
from rstyle.runtime.writing import write_text
from rstyle.values.arrays import RArray, Table, Vector
from rstyle.values.cells import Cells
from rstyle.values.convert import (
    as_array,
    column_of,
    column_value,
    is_categorical,
    is_data_frame,
    members_of,
    names_of,
    text_vector,
)
from rstyle.values.labels import index_labels
from rstyle.values.lists import ListArray, list_of
from rstyle.values.marks import (
    attributes_of,
    column_attributes,
    groups_of,
    is_model_frame,
    is_tibble,
    warn_of_matrix_columns,
)
from rstyle.values.numerics.rounding import signif_values
from rstyle.values.records import Record, Slotted
from rstyle.values.scalars import NA

_ABBREVIATIONS = {"numeric": "num", "integer": "int", "logical": "logi", "character": "chr"}
_DIGITS = 3
_LONGEST_TEXT = 128
_TRUNCATED = '"| __truncated__'
_CODE_CUTOFF = 70
_ROOM_FOR_LEVELS = 13
_NESTED_DATES = 2

Members = list[tuple[str, Any]]


@declare("utils", "str", visible=False)
def rstr(
    object: object,
    max_level: float = NA,
    *,
    vec_len: int = 4,
    list_len: int = 99,
    give_attr: bool = True,
) -> None:
    """R's `str`: print the type, the size and the first values of each part of an object.

    It is also `rstyle.str`, which `import *` leaves out so as not to hide Python's own.

    Args:
        object: A DataFrame, vector, factor, matrix, table, list or dict.
        max_level: How many levels of lists to show the members of; by default, all.
        vec_len: Scales the number of values shown.
        list_len: The most members of a list, or columns of a frame, to show.
        give_attr: Whether to show names and other attributes.

    Examples:
        >>> rstr(pd.DataFrame({"x": [1.5, 2], "g": pd.Categorical(["u", "v"])}))
        'data.frame':   2 obs. of  2 variables:
         $ x: num  1.5 2
         $ g: Factor w/ 2 levels "u","v": 1 2
    """
    outline = _Outline(
        one_integer(vec_len, "vec_len", at_least=1),
        one_integer(list_len, "list_len", at_least=0),
        one_flag(give_attr, "give_attr"),
        np.inf if pd.isna(max_level) else one_integer(max_level, "max_level", at_least=0),
    )
    write_text("", "\n".join(outline.lines(object, indent=" ")) + "\n")


@dataclass(frozen=True)
class _Outline:
    vec_len: int
    list_len: int
    give_attr: bool
    max_level: float

    def lines(self, x: Any, indent: str, in_frame: bool = False) -> Iterator[str]:
        """Describe `x`. The first line continues the caller's, and the others start at `indent`."""
        is_top = indent == " "
        x = x.r_inside() if hasattr(type(x), "r_inside") else x  # R keeps it in another form.
        if x is None:
            yield " NULL"
        elif own := getattr(type(x), "str_line", None):
            yield own(x, _DIGITS + is_top)
        elif isinstance(x, str) and isinstance(x, Printable):  # A call or a formula.
            yield _language_line(x)
            yield from self._attributes(attributes_of(x), indent + " ..")
        elif is_data_frame(x):
            warn_of_matrix_columns(x)
            yield (
                " " * (not is_top) + _tibble_heading(x)
                if is_tibble(x)
                else _frame_heading(*x.shape)
            )
            columns = zip(index_labels(x.columns), (column for _, column in x.items()), strict=True)
            if self.give_attr and is_model_frame(x):
                differs_from_r("R's str() also shows the terms of a model frame")
            yield from self._members(list(columns), indent, in_frame=is_top and not is_tibble(x))
            yield from self._attributes(attributes_of(x), indent)
        elif is_collection(x):
            empty = " list()" if getattr(x, "names", None) is None else " Named list()"
            yield f"List of {len(x)}" if x else empty
            yield from self._members(list_of(x).items(), indent)
            layout = {"dim": dim(x), "dimnames": dimnames(x)} if isinstance(x, ListArray) else {}
            yield from self._attributes({**layout, **attributes_of(x)}, indent)
        elif is_vector(x) or isinstance(x, pd.DataFrame):
            x = matrix_data(x) if np.ndim(x) > 1 else x
            x = column_value(x) if isinstance(x, pd.Series) and column_attributes(x) else x
            yield self._vector(x, is_top, in_frame)
            is_bare = in_frame and isinstance(x, pd.Series)
            yield from self._attributes({} if is_bare else _all_attributes(x), indent)
            if self.give_attr and isinstance(x, Table) and (call := getattr(x, "call", None)):
                yield f'{indent}- attr(*, "call")= language {" ".join(call.split())}'
        elif isinstance(x, Slotted) and x.HAS_EVERY_SLOT:
            slots = list(x.attributes.items())
            kind = f"'{x.r_classes[0]}' [package \"{x.R_PACKAGE}\"]"
            yield f"Formal class {kind} with {counted(len(slots), 'slot')}"
            yield from self._members(slots, indent + " ..", mark="@")
        elif isinstance(x, Record) and not isinstance(x, Slotted):
            differs_from_r(f"R's str() may show other types or more of a {type(x).__name__}")
            yield from self.lines(members_of(x), indent)
            classes = {} if x.r_classes == ("list",) else {"class": Vector(x.r_classes)}
            yield from self._attributes({**x.attributes, **classes}, indent)
        else:
            differs_from_r(f"R's str() shows the inside of a {type(x).__name__}")
            yield f" an object of class '{type(x).__name__}'"

    def _members(
        self, members: Members, indent: str, in_frame: bool = False, mark: str = "$"
    ) -> Iterator[str]:
        if indent.count("..") >= self.max_level:
            return
        names = pad_all(["NA" if name is None else name for name, _ in members])[: self.list_len]
        for name, (_, value) in zip(names, members, strict=False):
            first, *rest = self.lines(value, indent + " ..", in_frame)
            yield from (f"{indent}{mark} {name}:{first}", *rest)
        if len(members) > self.list_len:
            yield f"{indent} [list output truncated]"

    def _attributes(self, values: Mapping[str, Any], indent: str) -> Iterator[str]:
        for name, value in values.items() if self.give_attr else ():
            first, *rest = self.lines(value, indent + " ..")
            yield from (f'{indent}- attr(*, "{name}")={first}', *rest)

    def _vector(self, x: Any, is_top: bool, in_frame: bool) -> str:
        if is_categorical(x):
            factor = column_of(x)
            codes = [str(code + 1) if code >= 0 else "NA" for code in factor.values[: self._many]]
            return _line(_factor_heading(factor), codes, len(factor))
        if in_frame and isinstance(x, pd.Series) and x.dtype.type is str:
            # Text is slow to read, and one value past those shown tells that there are more.
            x = x.iloc[: self.vec_len + 1]
        values = printable_values(x)
        if values.dtype.kind == "M":
            return self._dates(values, is_top, in_frame)
        heading = _heading(x, values, in_frame)
        return _line(heading, self._first(values, heading if is_top else None), values.size)

    def _dates(self, values: Array, is_top: bool, in_frame: bool) -> str:
        texts = np.array(as_texts(values), dtype=object)
        has_time = any(" " in text for text in texts if text)
        extent = "" if in_frame else f"[1:{values.size}]"
        shown = _texts_that_fit(texts, " chr ") if is_top else _quoted(texts[:_NESTED_DATES])
        return _line(f" {'POSIXct' if has_time else 'Date'}{extent}, format:", shown, values.size)

    def _first(self, values: Array, heading: str | None) -> list[str]:
        """The values to show. Text fills the line after `heading`, if there is one."""
        match type_name(values):
            case "character" if heading is not None:
                return _texts_that_fit(values, heading)
            case "character":
                return _quoted(values[: self.vec_len])
            case "logical":
                return cell_texts(values[: round(1.5 * self.vec_len)])
            case "integer":
                return cell_texts(values[: self._many])
        first = values[: self._many]
        first = first if _are_short(first) else first[: round(1.25 * self.vec_len)]
        return [drop_trailing_zeros(text.lstrip()) for text in format_numbers(first, _DIGITS)]

    @property
    def _many(self) -> int:
        return round(2.5 * self.vec_len)


def _line(heading: str, shown: list[str], total: int) -> str:
    return f"{heading} {' '.join(shown)}{' ...' if len(shown) < total else ''}"


def _language_line(code: Any) -> str:
    lines = deparse(parse_formula(str.__str__(code)), _CODE_CUTOFF).split("\n")
    text = " ".join(lines)
    if len(text) > _LONGEST_TEXT:
        text = text[: _LONGEST_TEXT - len(_TRUNCATED) + 1] + _TRUNCATED[1:]
    classes = ", ".join(f"'{name}'" for name in code.r_classes if name != "call")
    heading = classes and f"Class{'es' * (len(code.r_classes) > 1)} {classes} "
    return f"{heading} language {text}{' ...' * (len(lines) > 2)}"


def _tibble_heading(x: pd.DataFrame) -> str:
    if groups_of(x):
        differs_from_r("R's str() also shows the rows of each of a tibble's groups")
    return f"tibble [{len(x):,} \N{MULTIPLICATION SIGN} {x.shape[1]:,}] (S3: tbl_df/tbl/data.frame)"


def _frame_heading(rows: int, columns: int) -> str:
    plural = "" if columns == 1 else "s"
    return f"'data.frame':\t{rows} obs. of  {columns} variable{plural}{':' if columns else ''}"


def _heading(x: object, values: Array, in_frame: bool) -> str:
    kind = _ABBREVIATIONS[type_name(values)]
    if kind == "num" and np.isnan(values).all():  # Missing values of any type print as doubles.
        kind = _ABBREVIATIONS.get(column_of(x).kind, kind)
    if isinstance(x, RArray) and not isinstance(x, Vector):
        extents = ", ".join({0: "0 ", 1: "1"}.get(length, f"1:{length}") for length in x.shape)
        has_class = isinstance(x, Table) or "class" in x.attributes
        prefix = f" '{as_array(rclass(x))[0]}'" if has_class else ""
        gap = " " if values.size else ""
        return f"{prefix} {kind}{gap}[{extents}{'(1d)' if x.ndim == 1 else ''}]"
    extent = {0: "(0)", 1: ""}.get(values.size, f" [1:{values.size}]")
    extent = " " * (values.size > 1) if in_frame else extent
    own = getattr(x, "r_classes", ())[:1] or attributes_of(x).get("class", ())
    classes = "".join(f" '{name}'" for name in own)
    return f"{classes}{'' if names_of(x) is None else ' Named'} {kind}{extent}"


def _factor_heading(factor: Cells) -> str:
    count = len(factor.levels)
    candidates = _quoted(np.array(factor.levels[:_ROOM_FOR_LEVELS], dtype=object))
    ends = accumulate(display_width(level) + 1 for level in candidates)
    shown = candidates[: 1 + sum(end <= _ROOM_FOR_LEVELS for end in ends)]
    listed = ("<" if factor.ordered else ",").join(shown + [".."] * (len(shown) < count))
    kind = "Ord.factor" if factor.ordered else "Factor"
    return f" {kind} w/ {counted(count, 'level')}{' ' if count else ''}{listed}:"


def _all_attributes(x: object) -> dict[str, Any]:
    others = {name: value for name, value in attributes_of(x).items() if name != "class"}
    if isinstance(x, RArray) and not isinstance(x, Vector):
        labels = dimnames(x)
        return others if labels is None else {"dimnames": labels, **others}
    names = names_of(x)
    return others if names is None else {"names": text_vector(names), **others}


def _runs_text(runs: RunLengths, digits: int | None = None) -> str:
    lines = ["Run Length Encoding"]
    for name, part in runs.items():
        first, *rest = _Outline(4, 99, True, np.inf).lines(part, indent=" ")
        lines += [f"  {name:7}:{first}", *rest]
    return "\n".join(lines)


RunLengths.to_text = _runs_text  # type: ignore[assignment]  # `base` cannot import `rstr`.


def _are_short(numbers: Array) -> bool:
    """Whether three digits show these numbers exactly, so that there is room for more of them."""
    sizes = np.abs(numbers[~np.isnan(numbers) & (numbers != 0)])
    if not ((sizes > 1e-10) & (sizes < 1e10)).all():
        return False
    return bool((np.abs(sizes - signif_values(sizes, _DIGITS)) <= 9e-16 * sizes).all())


def _texts_that_fit(values: Array, heading: str) -> list[str]:
    room = settings.width - len(heading) - len(" ...")
    texts = _quoted(values[:room])
    ends = accumulate(display_width(text) + 1 for text in texts)
    return texts[: max(1, sum(end < room for end in ends))]


def _quoted(values: Array) -> list[str]:
    kept = _LONGEST_TEXT - len(_TRUNCATED)
    return [
        text if display_width(text) <= _LONGEST_TEXT else text[:kept] + _TRUNCATED
        for text in escape_all(as_texts(values), quote=True, na="NA")
    ]
