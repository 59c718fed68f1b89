"""A comparison as one HTML page that needs no other file."""

import base64
import itertools
from html import escape
from pathlib import Path
from string import Template

from rstyle.lessons.comparison.results import Comparison, Row


def page_text(comparison: Comparison, title: str) -> str:
    """The page, with every piece of the lesson's text escaped."""
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    rows = [_statement(row, number) for number, row in enumerate(comparison.rows)]
    links = [
        f'<a href="#row-{number}">{f"line {row.r.line}" if row.r.line else "here"}</a>'
        for number, row in enumerate(comparison.rows)
        if row.status == "different"
    ]
    problems = [f"<br>Line {p.line}: {escape(p.reason)}" for p in comparison.problems]
    return template.substitute(
        title=escape(title),
        status="same" if comparison.agrees else "different",
        verdict=f"{escape(comparison.verdict)} {', '.join(links)}{''.join(problems)}",
        rows="\n".join([*rows, *_pictures(comparison)]),
    )


def _statement(row: Row, number: int) -> str:
    codes = _preformatted(escape(row.r.code)), _preformatted(escape(row.python.code))
    lines = [_cells(str(row.r.line or ""), *codes, style="code")]
    if pairs := list(row.line_pairs()):
        left = _preformatted("\n".join(_marked(pair.r, pair.differs) for pair in pairs))
        right = _preformatted("\n".join(_marked(pair.python, pair.differs) for pair in pairs))
        for note in row.notes:
            right += f'<p class="note"><b>DiffersFromRWarning:</b> {escape(note)}</p>'
        lines.append(_cells("", left, right))
    return f'<tbody id="row-{number}" class="{row.status}">{"".join(lines)}</tbody>'


def _pictures(comparison: Comparison) -> list[str]:
    rows = []
    pairs = itertools.zip_longest(comparison.r_pictures, comparison.python_pictures)
    for number, (r, python) in enumerate(pairs, 1):
        images = _image(r, f"R's picture {number}"), _image(python, f"rstyle's picture {number}")
        heading = _cells("", *[_preformatted(f"Picture {number}")] * 2, style="code")
        rows.append(f"<tbody>{heading}{_cells('', *images)}</tbody>")
    return rows


def _image(png: bytes | None, description: str) -> str:
    if png is None:
        return ""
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
