"""Puts a call's arguments in an order, and a form, that Python allows."""

import itertools
from typing import NamedTuple

from rstyle.language.names import python_name
from rstyle.lessons.translation.matching import Match, is_dots
from rstyle.lessons.translation.writing.code import quoted
from rstyle.lessons.translation.writing.context import Context


class Given(NamedTuple):
    """An argument in Python. Its `name` is a parameter's, or if it is an extra one any text."""

    found: Match
    name: str | None
    text: str
    mark: str

    @property
    def is_dots(self) -> bool:
        return is_dots(self.found.argument.value)


def in_order(given: list[Given], context: Context, *, keeps_names: bool) -> list[str]:
    """The arguments in R's order, but with the keywords last.

    With `keeps_names` the extra names are data, and keep their places by way of `named`.
    """
    unnamed = [each for each in given if each.found.is_extra and not each.name]
    if not all(each.is_dots for each in unnamed):  # All that precedes *args goes by position.
        given = sorted(given, key=lambda each: (each.found.place is None, each.found.place))
    fixed = _fixed_in_place(given) if keeps_names else []
    first: list[str] = []
    keywords: list[Given] = []
    for is_named, run in itertools.groupby(given, lambda each: bool(each.name) and each in fixed):
        if is_named:
            first += [context.call("named", *_keywords(group)).text for group in _distinct([*run])]
            continue
        for each in run:
            is_next = each.found.place == len(first) and not keywords
            if each.is_dots:
                first.append(f"{each.mark}*{context.use('args')}")
                rest = each._replace(text=f"**{context.use('kwargs')}", mark="")
                if each in fixed[:-1]:
                    first.append(context.call("named", rest.text).text)
                else:
                    keywords.append(rest)
            elif not each.name or (is_next and (unnamed or not each.found.argument.name)):
                first.append(each.mark + each.text)
            else:
                keywords.append(each)
    return [*first, *_keywords(keywords)]


def _fixed_in_place(given: list[Given]) -> list[Given]:
    """The extra arguments up to the last that has no name, or repeats one."""
    extras = [each for each in given if each.found.is_extra]
    names = [each.name for each in extras]
    ends = (at + 1 for at, name in enumerate(names) if not name or name in names[:at])
    return extras[: max(ends, default=0)]


def _distinct(given: list[Given]) -> list[list[Given]]:
    """The arguments together, unless a name repeats, as Python's keywords cannot."""
    has_repeats = len({each.name for each in given}) < len(given)
    return [[each] for each in given] if has_repeats else [given]


def _keywords(given: list[Given]) -> list[str]:
    """``name=value`` for each, with one dict for the run of those that Python cannot spell."""
    texts = [f"{each.mark}{each.name}={each.text}" if each.name else each.text for each in given]
    odd = [at for at, each in enumerate(given) if each.name and python_name(each.name) != each.name]
    if odd:
        run = given[odd[0] : odd[-1] + 1]
        entries = [f"{e.mark}{quoted(e.name)}: {e.text}" if e.name else e.text for e in run]
        entries[0] = entries[0].removeprefix(run[0].mark)
        texts[odd[0] : odd[-1] + 1] = [f"{run[0].mark}**{{{', '.join(entries)}}}"]
    return texts
