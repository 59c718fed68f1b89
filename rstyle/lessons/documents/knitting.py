"""Goes through a document as knitr does, to find the code that it runs."""

import contextlib
import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rstyle.language import tree
from rstyle.lessons.documents.fences import Fenced, pieces_of
from rstyle.lessons.documents.lesson import Cell, Chunk, Lesson
from rstyle.lessons.documents.options import Options, items_of, options_of
from rstyle.lessons.documents.settings import Settings
from rstyle.lessons.documents.sourcing import Sources
from rstyle.lessons.documents.text import Line, parsed, read_lines
from rstyle.lessons.translation import Problem
from rstyle.runtime.limits import DOCUMENT_LINES

_REFERENCE = re.compile(r"\s*<<(?P<label>.+)>>\s*")
_INCLUDE = re.compile(r"\s*\{\{< *include ")


class _Undecided(Exception):
    """The code that knitr would run for a chunk cannot be told. The message says why."""


def read_lesson(path: Path, encoding: str) -> Lesson:
    """The lesson in an .R, .Rmd or .qmd file."""
    lines = read_lines(path, encoding)
    if path.suffix.lower() not in (".rmd", ".rmarkdown", ".qmd"):
        return Lesson(Sources(path.parent, encoding).written_out(lines))
    return _Knitter(path, encoding).lesson(lines)


class _Knitter:
    """Writes a document out again, with each chunk that runs holding the code that it runs."""

    def __init__(self, path: Path, encoding: str) -> None:
        self._encoding = encoding
        self._documents = [path]  # The one being read comes last, after those that take it in.
        self._settings = Settings()
        self._sources = Sources(path.parent, encoding, self._settings)
        self._labelled: dict[str, list[Line]] = {}
        self._unnamed = itertools.count(1)
        self._lines_read = 0
        self._lines: list[Line] = []
        self._chunks: list[Chunk] = []
        self._problems: list[Problem] = []

    def lesson(self, lines: list[Line]) -> Lesson:
        self._lines += (matter := _front_matter(lines))
        try:
            text = "\n".join(line.text for line in matter[:-1])
            reasons = list(self._settings.read_front_matter(text, self._documents[0]))
        except ValueError as error:
            reasons = [f"the front matter cannot be read: {error}"]
        self._problems += [Problem(1, reason) for reason in reasons]
        self._knit(lines[len(matter) :])
        return Lesson(self._lines, list(self._cells(len(matter))), self._chunks, self._problems)

    def _cells(self, matter_length: int) -> Iterator[Cell]:
        start = matter_length + 1
        if matter_length:
            yield Cell("raw", range(1, start))
        for chunk in self._chunks:
            if chunk.runs:
                yield Cell("markdown", range(start, chunk.lines.start - 1))
                yield Cell("code", chunk.lines)
                start = chunk.lines.stop + 1
        yield Cell("markdown", range(start, len(self._lines) + 1))

    def _knit(self, lines: list[Line]) -> None:
        pieces = list(pieces_of(self._counted(lines)))
        # All labels are known before any chunk runs, so a reference may point ahead.
        options = [self._register(piece) if isinstance(piece, Fenced) else {} for piece in pieces]
        for piece, own in zip(pieces, options, strict=True):
            start = len(self._lines) + 1
            if isinstance(piece, Line):
                self._lines.append(piece)
                if _INCLUDE.match(piece.text):
                    self._problems.append(Problem(start, "Quarto's include is not followed"))
                continue
            try:
                if isinstance(own, _Undecided):
                    raise own
                self._chunk(piece, self._settings.evaluated(own))
            except _Undecided as reason:
                self._problems.append(Problem(start, f"this chunk is left as prose: {reason}"))
                self._add(piece, self._settings.defaults | (own if isinstance(own, dict) else {}))

    def _register(self, chunk: Fenced) -> Options | _Undecided:
        """Keep a chunk's code under its label. Returns its options, or why knitr stops at it."""
        if not chunk.is_matched:
            return _Undecided(f"the fence on line {chunk.lines[-1].number} is unlike its first")
        try:
            own = options_of(chunk)
        except ValueError as error:
            return _Undecided(f"its options cannot be read: {error}")
        label = own["label"] = str(own.get("label") or f"unnamed-chunk-{next(self._unnamed)}")
        if chunk.code and self._labelled.setdefault(label, chunk.code) != chunk.code:
            return _Undecided(f"an earlier chunk has the label {label!r}")
        return own

    def _chunk(self, chunk: Fenced, own: Options) -> None:
        options = self._settings.defaults | own
        label = options["label"]
        if "opts.label" in options and "eval" not in own:
            raise _Undecided("opts.label is not followed, so give it an eval of its own")
        if options.get("eval") is False or _texts(options, "engine") not in ([], ["R"]):
            with contextlib.suppress(_Undecided):  # A later chunk may refer to the code.
                self._take_given_code(chunk, options)
            return self._add(chunk, options)
        chosen = _decided(options, "eval")
        if options.get("child") is not None:
            return self._children(_texts(options, "child"), own)
        given = self._take_given_code(chunk, options)
        labels = [label] if given else _texts(options, "ref.label") or [label]
        code = [line for each in labels for line in self._expanded(each, ())]
        script = _parsed(code, may_fail=options.get("error") is True)
        skipped = _skipped_lines(script, chosen)
        for statement in script.statements:
            if (at := script.line_at(statement.start) - 1) + 1 not in skipped:
                doubts = (*code[at].doubts, *self._misplaced_files(statement))
                code[at] = code[at]._replace(doubts=doubts)
        for number in skipped:
            code[number - 1] = code[number - 1]._replace(text=f"## {code[number - 1].text}")
        self._sources.folder = self._documents[-1].parent
        return self._add(chunk, options, self._sources.written_out(code))

    def _add(self, chunk: Fenced, options: Options, code: list[Line] | None = None) -> None:
        """Write a chunk out: with the `code` that it runs, or else as it was typed."""
        body = chunk.lines[1:-1] if code is None else chunk.preamble + code
        start = len(self._lines) + 2
        self._chunks.append(Chunk(range(start, start + len(body)), options, runs=code is not None))
        self._lines += [chunk.lines[0], *body, chunk.lines[-1]]

    def _children(self, names: list[str], own: Options) -> None:
        """The chunk's options are global within its children. What they set stays set."""
        documents = [self._read(name) for name in names]
        if {lines[0].file.resolve() for lines in documents} & {*map(Path.resolve, self._documents)}:
            raise _Undecided("the document takes itself in as a child")
        defaults = self._settings.defaults
        before = dict(defaults)
        passed = {name: value for name, value in own.items() if name not in ("child", "label")}
        defaults |= passed
        for lines in documents:
            self._documents.append(lines[0].file)
            self._knit(lines[len(_front_matter(lines)) :])
            self._documents.pop()
        for name in passed:
            if defaults[name] == passed[name]:
                del defaults[name]
                defaults |= {name: before[name]} if name in before else {}

    def _take_given_code(self, chunk: Fenced, options: Options) -> bool:
        """Whether the option `file` or `code` gives code, which then replaces the chunk's own."""
        match options.get("code"):
            case tree.Call(
                name="readLines" | "read_utf8", arguments=[tree.Argument(value=tree.Text() as name)]
            ):
                options = {"label": options["label"], "file": name.value}
        texts = [text for each in _texts(options, "code") for text in each.split("\n")]
        read = [line for name in _texts(options, "file") for line in self._read(name)]
        if given := read or [chunk.lines[0]._replace(text=text) for text in texts]:
            self._labelled[options["label"]] = given
        return bool(given)

    def _expanded(self, label: str, within: tuple[str, ...]) -> Iterator[Line]:
        """A chunk's code, with each ``<<label>>`` in it written out."""
        for line in self._counted(self._labelled.get(label, [])):
            if not (reference := _REFERENCE.fullmatch(line.text)):
                yield line
            elif (inner := reference["label"]) not in self._labelled:
                raise _Undecided(f"no chunk has the label {inner!r}")
            elif inner in within:
                raise _Undecided(f"the chunk {inner!r} refers to itself")
            else:
                yield from self._expanded(inner, (*within, inner))

    def _misplaced_files(self, statement: tree.Node) -> Iterator[str]:
        """knitr runs a child's code in the child's folder, and a translation has only one."""
        top, here = self._documents[0].parent, self._documents[-1].parent
        if top.resolve() != here.resolve():
            names = {entry.name for entry in here.iterdir()} | {".."}
            for node in tree.walk(statement):
                if isinstance(node, tree.Text) and node.value.split("/")[0] in names:
                    yield f"knitr looks for {node.value!r} in {here}, beside the child document"

    def _read(self, name: str) -> list[Line]:
        path = self._documents[-1].parent / name
        try:
            return read_lines(path, self._encoding)
        except OSError as error:
            raise _Undecided(f"{path}: {error.strerror}") from None

    def _counted(self, lines: list[Line]) -> list[Line]:
        """A few references that each repeat the next can make a short document endless."""
        self._lines_read += len(lines)
        DOCUMENT_LINES.check(self._lines_read, str(self._documents[0]), "refer to fewer chunks")
        return lines


def _front_matter(lines: list[Line]) -> list[Line]:
    """The YAML at the top, with the lines around it. A rule with a blank line after it is none."""
    texts = [line.text.rstrip() for line in lines]
    start = next((at for at, text in enumerate(texts) if text), 0)
    if texts[start] != "---" or texts[start + 1 : start + 2] == [""]:
        return []
    ends = (at for at in range(start + 1, len(texts)) if texts[at] in ("---", "..."))
    return lines[: next(ends, -1) + 1]


def _decided(options: Options, name: str) -> list[Any]:
    items = items_of(options.get(name))
    if any(isinstance(item, tree.Node) for item in items):
        raise _Undecided(f"only R can tell the value of its option {name}")
    return items


def _texts(options: Options, name: str) -> list[str]:
    return [str(item) for item in _decided(options, name)]


def _parsed(code: list[Line], *, may_fail: bool) -> tree.Script:
    try:
        return parsed(code)
    except ValueError as error:
        raise _Undecided(str(error)) if may_fail else error from None


def _skipped_lines(script: tree.Script, chosen: list[Any]) -> set[int]:
    """The lines of code that ``eval=c(1, 3)`` or ``eval=-2`` leaves out.

    knitr counts each comment and blank line, and statements that share a line as one.
    """
    if not chosen or any(type(item) not in (int, float) for item in chosen):
        return set()
    if min(chosen) < 0 < max(chosen):
        raise _Undecided("eval mixes positive and negative numbers")
    spans = [(script.line_at(s.start), script.line_at(s.end - 1)) for s in script.statements]
    continued = {line for first, last in spans for line in range(first + 1, last + 1)}
    counts = [0, *itertools.accumulate(n not in continued for n in range(1, len(script.lines) + 1))]
    named, is_negative = {abs(item) // 1 for item in chosen}, min(chosen) < 0
    code = continued | {first for first, _ in spans}
    return {line for line in code if (counts[line] in named) == is_negative}
