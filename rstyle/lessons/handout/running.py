"""Runs a notebook's cells as knitr runs a document's chunks."""

import contextlib
import io
import re
import sys
import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from rstyle.display import rprint
from rstyle.graphics.chunks import ChunkDevice, use_as_screen
from rstyle.lessons.handout.inline import inline_text
from rstyle.lessons.handout.jupyter import call_at, shell, show_as_r, show_markdown
from rstyle.lessons.handout.options import ChunkOptions
from rstyle.lessons.handout.parts import PLACEHOLDER, part_of
from rstyle.runtime.warnings import DiffersFromRWarning


class Handout:
    """The state of a notebook that comes from R Markdown or Quarto.

    As in knitr, each cell starts with a fresh page for its pictures, without what `par` set.

    Args:
        side_file: The file that has its hidden code.
        **defaults: The `ChunkOptions` of every cell.
    """

    def __init__(self, side_file: str | None = None, **defaults: Any) -> None:
        self._side_file = side_file and Path(side_file).absolute()
        self._defaults = self._options = ChunkOptions(**defaults)
        self._cell = contextlib.ExitStack()
        self._markdown = io.StringIO()
        self._inserted = ""
        show_as_r()
        call_at("pre_run_cell", self._start_cell)
        call_at("post_run_cell", self._end_cell)

    def options(self, **options: Any) -> None:
        """Set `ChunkOptions` for the rest of this cell, such as ``results="hide"``."""
        self._cell.close()
        chosen = replace(self._defaults, **options)
        if not chosen.include:
            chosen = replace(chosen, results="hide", pictures=False, warning=False, message=False)
        self._options = chosen
        before_page = self._show_markdown if chosen.results == "asis" else None
        size = chosen.fig_width, chosen.fig_height
        use_as_screen(ChunkDevice(size=size, is_shown=chosen.pictures, before_page=before_page))
        if chosen.results != "markup":
            self._cell.callback(self._show_markdown)
            self._cell.enter_context(contextlib.redirect_stdout(self._markdown))
        if not (chosen.warning and chosen.message):
            self._cell.enter_context(_quiet(chosen))

    def run(self, name: str, **options: Any) -> None:
        """Run the part `name` of the side file among the notebook's variables, with `options`."""
        if options:
            self.options(**options)
        path = self._side_file
        if not (path and path.is_file()):
            raise FileNotFoundError(f"{path or 'the side file'} must be beside this notebook")
        code = part_of(path.read_text(encoding="utf-8"), name)
        if code is None:
            raise LookupError(f"{path} has no part {name!r}: is it from another version?")
        with _quiet(self._options):
            exec(compile(code, path, "exec"), shell().user_ns)

    def text(self, markdown: str) -> None:
        """Show `markdown`, with the value of each part that it names, as in ``<<inline-1>>``."""

        def value(placeholder: re.Match[str]) -> str:
            self._inserted = ""
            with contextlib.redirect_stdout(io.StringIO()):
                self.run(placeholder[1])
            return self._inserted

        show_markdown(PLACEHOLDER.sub(value, markdown))

    def insert(self, x: object) -> None:
        """Make `x` the value of the part that is running for `text`."""
        self._inserted = inline_text(x)

    def show(self, x: Any) -> None:
        """Print `x`, but show it formatted if it is Markdown, as from `kable`."""
        if self._options.results == "markup" and hasattr(type(x), "_repr_markdown_"):
            show_markdown(x._repr_markdown_())
        else:
            rprint(x)

    def _start_cell(self, info: object) -> None:
        self.options()

    def _end_cell(self, result: object) -> None:
        self._cell.close()

    def _show_markdown(self) -> None:
        """Show what has been printed since the last call, unless it is to be hidden."""
        text = self._markdown.getvalue()
        self._markdown.seek(0)
        self._markdown.truncate()
        if text.strip() and self._options.results == "asis":
            show_markdown(text)


@contextlib.contextmanager
def _quiet(options: ChunkOptions) -> Iterator[None]:
    """Hold back messages and warnings, and afterwards give the warnings that are to be shown."""
    messages = sys.stderr if options.message else io.StringIO()
    try:
        with warnings.catch_warnings(record=True) as raised, contextlib.redirect_stderr(messages):
            yield
    finally:
        for each in raised:
            if options.warning or each.category is DiffersFromRWarning:
                # Without the line's text, which may be hidden code.
                place = each.filename, each.lineno
                warnings.showwarning(each.message, each.category, *place, line="")
