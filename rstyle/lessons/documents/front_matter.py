"""The YAML at the top of a document: its title, and its parameters as R code."""

from collections.abc import Iterator
from typing import Any

from rstyle.language import tree
from rstyle.language.deparsing import deparse
from rstyle.lessons.documents.text import Line

_HEADINGS = {"title": "# ", "subtitle": "### ", "author": "", "date": "", "abstract": ""}
_QUARTO_DATES = ("today", "now", "last-modified")


def front_matter(lines: list[Line]) -> list[Line]:
    """The YAML at the top, with the lines around it. A rule with a blank line after it is none."""
    texts = [line.text.rstrip() for line in lines]
    start = next((at for at, text in enumerate(texts) if text), 0)
    if texts[start] != "---" or texts[start + 1 : start + 2] == [""]:
        return []
    ends = (at for at in range(start + 1, len(texts)) if texts[at] in ("---", "..."))
    return lines[: next(ends, -1) + 1]


def title_lines(matter: dict[Any, Any], typed: list[Line]) -> Iterator[Line]:
    """The title, the authors and their like as prose, each at its place in the `typed` YAML."""
    for key, mark in _HEADINGS.items():
        given = matter.get(key)
        items = given if isinstance(given, list) else [given]
        names = (item.get("name") if isinstance(item, dict) else item for item in items)
        text = ", ".join(" ".join(str(name).split()) for name in names if name)
        if text and not (key == "date" and text in _QUARTO_DATES):
            place = next((line for line in typed if line.text.startswith(key)), typed[0])
            yield from (place._replace(text=mark + text), place._replace(text=""))


def r_code_of(value: Any) -> str:
    """R code that gives a value of YAML's."""
    match value:
        case None:
            return "NULL"
        case bool():
            return str(value).upper()
        case int():
            return f"{value}L" if abs(value) < 2**31 else str(value)
        case float():
            return str(value).replace("inf", "Inf").replace("nan", "NaN")
        case list():
            return f"c({', '.join(map(r_code_of, value))})"
        case dict():
            members = (f"{r_code_of(str(name))} = {r_code_of(x)}" for name, x in value.items())
            return f"list({', '.join(members)})"
    return deparse(value if isinstance(value, tree.Node) else tree.Text(0, 0, str(value)))
