"""A comparison as one HTML page that needs no other file."""

import base64
import itertools
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from string import Template

from rstyle.lessons.comparison.results import Comparison, Row, Status

_TITLE_END = b" in R and rstyle</title>"


def page_text(comparison: Comparison, title: str) -> str:
    """The page, with every piece of the lesson's text escaped."""
    links: dict[Status, list[str]] = {status: [] for status in Status}
    for number, row in enumerate(comparison.rows):
        if row.status is not Status.EQUAL:
            place = f"line {row.r.line}" if row.r.line else "here"
            links[row.status].append(f'<a href="#row-{number}">{place}</a>')
    unplaced = (
        f'<p class="note untranslated">{escape(f"{file.name}, line {line}: {reason}")}</p>'
        for file, line, reason in comparison.unplaced
    )
    is_empty = not any(comparison.counts.values())
    parts = [
        f"<p>{escape(comparison.verdict)}</p>" if is_empty else "",
        counts_markup(comparison.counts, links),
        *unplaced,
        "<table>\n<thead><tr><th>Line</th><th>R</th><th>rstyle</th></tr></thead>",
        *(_statement(row, number) for number, row in enumerate(comparison.rows)),
        "</table>",
    ]
    return framed(title, "\n".join(parts))


def framed(title: str, markup: str) -> str:
    """A whole page around `markup`, under a `title` that is plain text."""
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return template.substitute(title=escape(title), content=markup)


def is_our_page(path: Path) -> bool:
    """Whether `compare` wrote this file, so that nothing is lost by replacing it."""
    with path.open("rb") as file:
        return _TITLE_END in file.read(4096)


def counts_markup(counts: Mapping[Status, int], links: Mapping[Status, list[str]]) -> str:
    """The four counts, each above its `links`, which are markup."""
    items = (
        f'<li class="{status.name.lower()}"><b>{count}</b> {status.value}'
        f"<small>{', '.join(links.get(status, []))}</small></li>"
        for status, count in counts.items()
    )
    return f'<ul class="counts">{"".join(items)}</ul>'


def _statement(row: Row, number: int) -> str:
    codes = _preformatted(escape(row.r.code)), _preformatted(escape(row.python.code))
    lines = [_cells(str(row.r.line or ""), *codes, style="code")]
    notes = "".join(f'<p class="note">{escape(reason)}</p>' for reason in row.reasons)
    if pairs := list(row.line_pairs()):
        left = _preformatted("\n".join(_marked(pair.r, pair.differs) for pair in pairs))
        right = _preformatted("\n".join(_marked(pair.python, pair.differs) for pair in pairs))
        lines.append(_cells("", left, right if row.python.shown else ""))
    if notes and not row.refusals:  # A refusal is in the code above.
        lines.append(_cells("", "", notes))
    lines += _pictures(row)
    return f'<tbody id="row-{number}" class="{row.status.name.lower()}">{"".join(lines)}</tbody>'


def _pictures(row: Row) -> Iterator[str]:
    for r, python in itertools.zip_longest(row.r.pictures, row.python.pictures):
        yield _cells("", _image(r, "R's picture"), _image(python, "rstyle's picture"))


def _image(png: bytes | None, description: str) -> str:
    if png is None:
        return '<p class="absent">No picture</p>'
    return f'<img alt="{description}" src="data:image/png;base64,{base64.b64encode(png).decode()}">'


def _marked(line: str | None, differs: bool) -> str:
    return (
        f"<mark>{escape(line or ' ')}</mark>"
        if differs and line is not None
        else escape(line or "")
    )


def _preformatted(markup: str) -> str:
    return f"<pre>\n{markup}</pre>"  # A browser drops the first line end, which must not be R's.


def _cells(*contents: str, style: str = "output") -> str:
    return f'<tr class="{style}">{"".join(f"<td>{cell}</td>" for cell in contents)}</tr>'
