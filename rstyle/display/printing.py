"""R's `print`, for numbers, vectors, pandas objects, lists and models."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import OUR_OWN, declare
from rstyle.display.preferences import checked_digits
from rstyle.display.values import is_collection, is_vector, printable_values
from rstyle.formatting.cells import Array, Style, as_texts
from rstyle.formatting.frames import frame_text, rows_to_show
from rstyle.formatting.matrices import array_text, table_text
from rstyle.formatting.numbers import format_numbers
from rstyle.formatting.printable import Printable
from rstyle.formatting.text import escape_all
from rstyle.formatting.vectors import entries_to_show, factor_text, omission_note, vector_text
from rstyle.language.names import valid_name
from rstyle.runtime.arguments import keywords_of, one_flag, refuse_argument
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.writing import write_text
from rstyle.values.arrays import RArray, Table
from rstyle.values.convert import (
    as_array,
    column_of,
    is_categorical,
    is_data_frame,
    is_null,
    names_of,
    row_names_of,
)
from rstyle.values.labels import index_labels
from rstyle.values.lists import List, list_of
from rstyle.values.marks import attributes_of, column_parts
from rstyle.values.times import is_date, is_span, spans_text, zone_of

# In R, printing some objects draws them. `graphics` says how, for those of other libraries.
PICTURES_BY_LIBRARY: dict[str, Callable[[Any], object]] = {}


@dataclass(frozen=True)
class _Request:
    """The arguments of `print`. None leaves the choice to the kind of value."""

    digits: int | None
    quote: bool | None
    right: bool | None
    row_names: bool
    na_print: str | None
    zero_print: str | None

    def style(self, *, quote: bool = True, right: bool = False) -> Style:
        return Style(
            self.digits,
            quote if self.quote is None else self.quote,
            right if self.right is None else self.right,
            self.na_print,
        )


@dataclass(frozen=True, repr=False)
class Unquoted(Printable):
    """A value that prints its text without quotes."""

    value: Any

    def __str__(self) -> str:
        return r_text(self)


def _own_printouts() -> Iterator[Callable[..., str]]:
    """The `to_text` of each class that has one, whose options `rprint` takes."""
    pending = [Printable]
    while pending:
        pending += (kind := pending.pop()).__subclasses__()
        yield kind.to_text


@declare(
    "base",
    "print",
    visible=False,
    returns=("x",),
    ignores=("sep", "node", "end", "n", "width"),
    forwards=_own_printouts,
)
def rprint(
    x: object,
    digits: int | None = None,
    quote: bool | None = None,
    *,
    right: bool | None = None,
    row_names: bool = True,
    na_print: str | None = None,
    zero_print: str | None = None,
    **options: Any,
) -> None:
    """Print a value as R does.

    A list or a dict prints as R's list, and None as NULL. A Series shows its index only where R's
    vector would have names, as a prediction does.

    Args:
        x: A number, text, vector, factor, matrix, table, DataFrame, list or model.
        digits: Significant digits; by default the `digits` option, which is 7.
        quote: Whether to put text in quotes; by default, except in frames and tables.
        right: Whether to align text to the right; by default, only in frames.
        row_names: Whether to show a frame's row names.
        na_print: The text of a missing value.
        zero_print: The text of a 0 in a table.
        **options: For a model, the other arguments of its `to_text`, such as a tree's `cp`.

    Examples:
        >>> rprint(1 / 3)
        [1] 0.3333333
        >>> rprint(pd.DataFrame({"x": [1.5, 10], "g": ["a", None]}, index=[3, 3]))
               x    g
        3    1.5    a
        3.1 10.0 <NA>
    """
    if draw := PICTURES_BY_LIBRARY.get(type(x).__module__.partition(".")[0]):
        draw(x)
        return
    if options:
        text = _text_with(options, x, checked_digits(digits))
    else:
        texts = {"na_print": na_print, "zero_print": zero_print}
        text = r_text(x, digits, quote, right=right, row_names=row_names, **texts)
    write_text("", text + "\n")


@declare(OUR_OWN)
@shares_arguments(rprint)
def r_text(
    x: object,
    digits: int | None = None,
    quote: bool | None = None,
    *,
    right: bool | None = None,
    row_names: bool = True,
    na_print: str | None = None,
    zero_print: str | None = None,
) -> str:
    """What `rprint` prints, without the last newline.

    Examples:
        >>> r_text(c(1.5, NA, 100))
        '[1]   1.5    NA 100.0'
    """
    request = _Request(
        checked_digits(digits),
        None if quote is None else one_flag(quote, "quote"),
        None if right is None else one_flag(right, "right"),
        one_flag(row_names, "row_names"),
        None if na_print is None else str(na_print),
        None if zero_print is None else str(zero_print),
    )
    return _text(x, request, tag="")


@declare("base")
def noquote(obj: object) -> Unquoted:
    """Wrap the value `obj` so that its text prints without quotes.

    Examples:
        >>> noquote(c("a", "b"))
        [1] a b
    """
    if obj is None:
        raise TypeError("obj cannot be NULL")
    return Unquoted(obj)


def _text_with(options: dict[str, Any], x: object, digits: int | None) -> str:
    """A printout that has options of its own."""
    method = type(x).to_text if isinstance(x, Printable) else Printable.to_text
    for name in options.keys() - keywords_of(method):
        refuse_argument("print", name, [*keywords_of(rprint), *keywords_of(method)[2:]])
    return method(x, digits, **options)  # type: ignore[arg-type]


def _text(x: Any, request: _Request, tag: str) -> str:
    """The printout of `x`, which the path `tag`, such as ``$a[[2]]``, leads to."""
    if is_null(x):
        return "NULL"
    if isinstance(x, Unquoted):
        return _text(x.value, replace(request, quote=False), tag)
    if isinstance(x, Printable) and getattr(type(x), "r_classes", None):
        return x.to_text(request.digits)  # Even an array or a frame, if R gives it a class.
    if is_data_frame(x):
        return _frame_text(x, request)
    if is_categorical(x):
        factor, blocks = column_of(x), _attribute_blocks(x, replace(request, quote=False))
        return factor_text(factor.values, factor.levels, factor.ordered, names_of(x), blocks)
    if is_collection(x):
        return "\n".join([_list_text(list_of(x), request, tag), *_attribute_blocks(x, request)])
    if isinstance(x, Printable) and not isinstance(x, RArray):
        return x.to_text(request.digits)
    if isinstance(x, RArray | pd.DataFrame) or (isinstance(x, np.ndarray) and x.ndim > 1):
        body = _array_text(as_array(x), request)
    elif is_vector(x):
        body = _vector_text(x, request)
    else:
        return str(x)
    return "\n".join([body, *_attribute_blocks(x, request)])


def _attribute_blocks(x: object, request: _Request) -> list[str]:
    return [_tagged(f'attr(,"{name}")', value, request) for name, value in attributes_of(x).items()]


def _tagged(tag: str, value: object, request: _Request) -> str:
    return f"{tag}\n{_text(value, request, tag)}"


def _array_text(array: RArray, request: _Request) -> str:
    values = array.cells.printable()
    if isinstance(array, Table):
        style = request.style(quote=False)
        return table_text(values, array.dimnames, array.headings, style, request.zero_print)
    return array_text(values, array.dimnames, array.headings, request.style())


def _vector_text(x: object, request: _Request) -> str:
    values = printable_values(x)
    if is_span(x):
        return spans_text(values, "days", request.digits)
    if is_date(x) and values.size == 0:
        return f"{'POSIXct' if zone_of(x) else 'Date'} of length 0"
    if is_date(x) and zone_of(x):
        zones = pd.DatetimeIndex([x] if pd.api.types.is_scalar(x) else x).strftime("%Z")
        pairs = zip(as_texts(values), zones, strict=True)
        values = np.array([text and f"{text} {zone}" for text, zone in pairs], dtype=object)
    return vector_text(values, names_of(x), request.style())


def _frame_text(frame: pd.DataFrame, request: _Request) -> str:
    shown = rows_to_show(*frame.shape)
    top = frame if shown == len(frame) else frame.iloc[:shown]
    columns = [_frame_column(column, f"column {label!r}", request) for label, column in top.items()]
    for parts in column_parts(frame).values():
        if len(parts) > 1 and all(columns[at].dtype.kind == "f" for at in parts):
            # The numbers of a matrix in a frame share one notation.
            texts = format_numbers(np.concatenate([columns[at] for at in parts]), request.digits)
            for at, part in zip(parts, np.split(np.array(texts, object), len(parts)), strict=True):
                columns[at] = part
    return frame_text(
        columns,
        index_labels(frame.columns),
        row_names_of(top) if request.row_names else None,
        request.style(quote=False, right=True),
        total_rows=len(frame),
    )


def _frame_column(column: pd.Series, name: str, request: _Request) -> Array:
    values = printable_values(column, name)
    if not is_span(column):
        return values
    return np.array([f"{days} days" for days in format_numbers(values, request.digits)])


def _list_text(x: List, request: _Request, tag: str) -> str:
    items = x.items()
    if not items:
        return "list()" if x.names is None else "named list()"
    shown = entries_to_show(len(items))
    blocks = [
        _tagged(tag + _member_tag(name, position), value, request) + "\n"
        for position, (name, value) in enumerate(items[:shown], start=1)
    ]
    if shown < len(items):
        blocks.append(omission_note(f"{len(items) - shown} entries"))
    return "\n".join(blocks)


def _member_tag(name: str | None, position: int) -> str:
    if name is None:
        return "$<NA>"
    if not name:
        return f"[[{position}]]"
    return f"${name}" if valid_name(name) == name else f"$`{escape_all([name])[0]}`"


List._printer = staticmethod(r_text)
