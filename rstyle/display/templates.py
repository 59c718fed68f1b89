"""R's `sprintf`: C's templates, over vectors."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from rstyle.declarations import Atomic, declare
from rstyle.display.values import printable_values
from rstyle.formatting.cells import Array, cell_texts, type_name
from rstyle.formatting.conversions import Conversion, convert_numbers
from rstyle.formatting.numbers import CHARACTER_DIGITS
from rstyle.formatting.text import counted
from rstyle.formatting.undefined import is_not_available
from rstyle.runtime.arguments import shown
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Vector
from rstyle.values.cells import LARGEST_R_INTEGER, Cells
from rstyle.values.convert import has_members, is_data, is_scalar, size_of, text_cells
from rstyle.values.lists import list_of
from rstyle.values.recycling import recycled

_FIELD = re.compile(
    r"%%|%(?:(?P<position>[1-9]\d*)\$)?(?P<flags>[-+ 0#]*)(?P<width>\*|\d*)"
    r"(?:\.(?P<precision>\*|\d*))?(?P<letter>[disfeEgGxXo]?)"
)


@declare("base", pure=True)
def sprintf(fmt: object, *values: object) -> Atomic:
    """Fill C's % templates in `fmt` with `values`, which are recycled to the longest one's length.

    It takes %d, %i, %s, %f, %e, %g, %x and %o with flags, width and precision; `*` for either
    number; %2$s to pick a value; and %% for a percent sign. NA, NaN and Inf are written as such.

    Returns:
        A str if every argument is a scalar, and otherwise a vector of text.

    Examples:
        >>> sprintf("accuracy %.1f%%", 96.666)
        'accuracy 96.7%'
        >>> sprintf("fold %d: %5.2f", seq(1, 2), c(0.5, NA))
        [1] "fold 1:  0.50" "fold 2:    NA"
    """
    templates = printable_values(fmt, "fmt")
    if type_name(templates) != "character":
        raise TypeError(f"fmt must be text, not {shown(fmt)}")
    arrays = list(map(_values, values))
    length = _common_length([templates, *arrays])
    arrays = [recycled(array, length) for array in arrays]
    texts = np.empty(length, dtype=object)
    for first, template in enumerate(cell_texts(templates) if length else ()):
        rows = slice(first, None, len(templates))
        texts[rows] = _filled(template, [array[rows] for array in arrays], len(texts[rows]))
    are_scalars = is_scalar(fmt) and all(map(is_scalar, values))
    return texts[0] if are_scalars and length else Vector.of(Cells(texts, "character"))


def _values(value: object) -> Array:
    return (
        text_cells(value).values
        if has_members(value) and not _is_flat(value)
        else printable_values(value)
    )


def _is_flat(members: object) -> bool:
    return all(size_of(member) == 1 and is_data(member) for member in list_of(members))


def _common_length(arrays: list[Array]) -> int:
    lengths = [len(array) for array in arrays]
    if not all(lengths):
        return 0
    if any(max(lengths) % length for length in lengths):
        raise ValueError(f"the arguments' lengths, {lengths}, cannot be recycled to the longest")
    return max(lengths)


def _filled(template: str, arrays: list[Array], length: int) -> list[str]:
    columns, end, turns = [], 0, count(1)
    for field in _FIELD.finditer(template):
        if before := template[end : field.start()]:
            columns.append([before] * length)
        columns.append(["%"] * length if field[0] == "%%" else _field(field, arrays, turns))
        end = field.end()
    if template[end:] or not columns:
        columns.append([template[end:]] * length)
    return columns[0] if len(columns) == 1 else list(map("".join, zip(*columns, strict=True)))


def _field(field: re.Match[str], arrays: list[Array], turns: Iterator[int]) -> list[str]:
    def argument(position: int) -> Array:
        if position > len(arrays):
            raise ValueError(
                f"fmt {field.string!r} needs more than the {counted(len(arrays), 'value')} given"
            )
        return arrays[position - 1]

    if not field["letter"]:
        raise ValueError(
            f"fmt has no known conversion at {field.string[field.start() :]!r}; "
            "use %d, %f, %e, %g or %s, or %% for a percent sign"
        )
    if field[0].count("*") > 1:
        raise ValueError(f"fmt may have * for the width or the precision, not both: {field[0]!r}")
    sizes = argument(next(turns)) if "*" in field[0] else None
    values = argument(int(field["position"] or next(turns)))
    if sizes is None:
        return _converted(values, _conversion(field))
    texts = np.empty(len(values), dtype=object)
    for size in np.unique(_whole_numbers(sizes, "*")):
        rows = sizes == size
        texts[rows] = _converted(values[rows], _conversion(field, int(size)))
    return list(texts.tolist())


def _conversion(field: re.Match[str], star: int = 0) -> Conversion:
    def number(text: str) -> int:
        return star if text == "*" else int(text or 0)

    width = number(field["width"])
    precision = None if field["precision"] is None else max(0, number(field["precision"]))
    return Conversion(field["letter"], field["flags"] + "-" * (width < 0), abs(width), precision)


def _converted(values: Array, conversion: Conversion) -> list[str]:
    if conversion.letter == "s":
        texts = cell_texts(values, CHARACTER_DIGITS)
        if conversion.precision is not None:
            texts = [text[: conversion.precision] for text in texts]
            if not all(map(str.isascii, texts)):
                differs_from_r("R cuts text after so many bytes, rstyle characters")
        if not conversion.width:
            return texts
        # As in C, the width counts bytes.
        fill = bytes.ljust if "-" in conversion.flags else bytes.rjust
        return [fill(text.encode(), conversion.width).decode() for text in texts]
    field = replace(conversion, flags="").template
    is_whole = conversion.letter in "dixXo"
    return convert_numbers((_whole_numbers if is_whole else _numbers)(values, field), conversion)


def _numbers(values: Array, field: str) -> Array:
    if type_name(values) == "character":
        raise TypeError(f"{field} needs numbers, not {shown(values[0])}; use %s for text")
    return values.astype(np.float64)


def _whole_numbers(values: Array, field: str) -> Array:
    numbers = _numbers(values, field)
    fractions = numbers[~is_not_available(numbers) & (numbers != np.floor(numbers))]
    if not fractions.size and values.dtype.kind == "f":
        fractions = numbers[np.abs(numbers) > LARGEST_R_INTEGER]
    if fractions.size:
        raise ValueError(
            f"{field} needs whole numbers in R's range, not {fractions[0]}; use %f or %g"
        )
    return numbers
