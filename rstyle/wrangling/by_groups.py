"""A function of each group of a frame's rows, printed group by group."""

import itertools
from typing import Any

from rstyle.base.combine import unlist
from rstyle.base.frames import as_data_frame
from rstyle.base.functions import Function, checked_function
from rstyle.base.groups import factors_of, group_members, groups_of
from rstyle.base.kinds import is_matrix
from rstyle.base.shape import NROW
from rstyle.declarations import declare
from rstyle.display.printing import r_text
from rstyle.formatting.printable import Printable
from rstyle.formatting.settings import settings
from rstyle.language.calls import argument_text
from rstyle.values.arrays import Dimnames, Headings, RArray
from rstyle.values.convert import flat_cells, has_members, is_data, size_of
from rstyle.values.lists import List, list_of
from rstyle.values.scalars import NA


class _ByGroup(Printable):
    """Results, each of which prints under the levels of its group."""

    r_classes = ("by",)
    dimnames: Dimnames
    headings: Headings

    def to_text(self, digits: int | None = None) -> str:
        groups = itertools.product(*(labels or () for labels in self.dimnames[::-1]))
        blocks = [
            "".join(map("{}: {}\n".format, self.headings or itertools.repeat(""), levels[::-1]))
            + r_text(result, digits)
            for levels, result in zip(groups, self, strict=True)  # type: ignore[call-overload]
        ]
        return f"\n{'-' * int(0.75 * settings.width)} \n".join(blocks)

    def __str__(self) -> str:
        return self.to_text()


class _SingleResults(_ByGroup, RArray):
    """One value for each group."""


class _Results(_ByGroup, List):
    """Anything else for each group."""


@declare("base", quotes=True, lacks=("simplify",))
def by(data: Any, INDICES: object, FUN: Function, *args: Any, **kwargs: Any) -> Any:
    """`FUN` of the rows of `data` in each level of `INDICES`, a factor or a list of factors.

    `args` and `kwargs` go to `FUN`. The result is an array, or a list if `FUN` gives several
    values.

    Examples:
        >>> cars = data("mtcars")
        >>> c(by(cars, cars.am, nrow))
         0  1
        19 13
    """
    heading = argument_text("by", ("data", "INDICES"), "INDICES") or "INDICES"
    factors, function = factors_of(INDICES), checked_function(FUN)
    if is_matrix(data):
        data, heading = as_data_frame(data), "INDICES"
    if any(len(factor) != NROW(data) for factor in factors):
        raise ValueError(f"INDICES must have a value for each of the {NROW(data)} rows of data")
    groups = [rows for _, rows in groups_of(factors, NROW(data)).each()]
    results = [
        function(group_members(data, rows), *args, **kwargs) if len(rows) else None
        for rows in groups
    ]
    dimnames = tuple(factor.levels for factor in factors)
    headings = list_of(INDICES).names if has_members(INDICES) else (heading,)
    filled = [each if len(rows) else NA for each, rows in zip(results, groups, strict=True)]
    if all(is_data(each) and size_of(each) == 1 for each in filled):
        cells = flat_cells(unlist(List(filled)), factor_codes=True)
        return _SingleResults.of(cells.shaped(tuple(map(len, dimnames))), dimnames, headings)
    listed = _Results(results, dimnames[0] if len(factors) == 1 else None)
    listed.dimnames, listed.headings = dimnames, headings
    return listed
