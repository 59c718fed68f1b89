"""Goes through a document as knitr does, to find the code that it runs."""

import contextlib
import itertools
import re
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

from rstyle.language import tree
from rstyle.language.deparsing import deparse
from rstyle.lessons.documents.fences import Fenced, pieces_of
from rstyle.lessons.documents.front_matter import front_matter, r_code_of, title_lines
from rstyle.lessons.documents.lesson import Cell, CellKind, Lesson
from rstyle.lessons.documents.options import Options, items_of, options_of, read_yaml
from rstyle.lessons.documents.settings import Settings
from rstyle.lessons.documents.sourcing import Sources, working_folder
from rstyle.lessons.documents.text import Line, parsed, read_lines
from rstyle.lessons.translation import Problem
from rstyle.runtime.limits import DOCUMENT_LINES

# R within prose. Three backticks at the start of a line open a plain block instead.
INLINE_R = re.compile(r"(?<!^``)`(?:r[ #]|\{r\} )(?P<code>[^`]+)`", re.MULTILINE)
_REFERENCE = re.compile(r"\s*<<(?P<label>.+)>>\s*")
_INCLUDE = re.compile(r"\s*\{\{< *include ")


class _Undecided(Exception):
    """The code that knitr would run for a chunk cannot be told. The message says why."""


def is_document(path: Path) -> bool:
    """Whether the file is R Markdown or Quarto, by its name."""
    return path.suffix.lower() in (".rmd", ".rmarkdown", ".qmd")


def read_lesson(path: Path, encoding: str, course: Path = Path()) -> Lesson:
    """The lesson in an .R, .Rmd or .qmd file. A script may be meant to run in `course`."""
    lines = read_lines(path, encoding)
    if is_document(path):
        return _Knitter(path, encoding).lesson(lines)
    folder = working_folder(path, parsed(lines), course)
    return Lesson(Sources(folder, encoding).written_out(lines), folder)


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
        self._cells: list[Cell] = []
        self._taken_in: list[Path] = []
        self._problems: list[Problem] = []

    def lesson(self, lines: list[Line]) -> Lesson:
        path = self._documents[0]
        self._take_front_matter(typed := front_matter(lines))
        self._knit(lines[len(typed) :])
        defaults, problems = self._settings.defaults, self._problems
        return Lesson(self._lines, path.parent, self._cells, defaults, problems, self._taken_in)

    def _take_front_matter(self, typed: list[Line]) -> None:
        self._lines += [line._replace(text="") for line in typed[:1]]
        try:
            matter = read_yaml("\n".join(line.text for line in typed[:-1]))
            reasons = list(self._settings.read_front_matter(matter, self._documents[0]))
        except ValueError as error:
            matter, reasons = {}, [f"the front matter cannot be read: {error}"]
        self._problems += [Problem(1, reason) for reason in reasons]
        # The notebook starts with as much of the title as needs no code.
        title = list(title_lines(matter, typed))
        plain = list(itertools.takewhile(lambda line: not INLINE_R.search(line.text), title))
        self._prose(plain)
        if parameters := self._settings.variables.get("params"):
            line = typed[0]._replace(text=f"params <- {r_code_of(parameters)}", is_hidden=True)
            self._add("code", [line], {"label": "params", "include": False})
        self._prose(title[len(plain) :])

    def _knit(self, lines: list[Line]) -> None:
        pieces = list(pieces_of(self._counted(lines)))
        # All labels are known before any chunk runs, so a reference may point ahead.
        options = [self._register(piece) if isinstance(piece, Fenced) else {} for piece in pieces]
        prose: list[Line] = []
        for piece, own in zip(pieces, options, strict=True):
            if isinstance(piece, Line):
                prose.append(piece)
                continue
            self._prose(prose)
            prose, start = [], len(self._lines) + 1
            try:
                if isinstance(own, _Undecided):
                    raise own
                self._chunk(piece, self._settings.evaluated(own))
            except _Undecided as reason:
                self._problems.append(Problem(start, f"this chunk is left as prose: {reason}"))
                # Options that cannot be read may have hidden it.
                known = self._settings.evaluated(own) if isinstance(own, dict) else {"echo": False}
                self._list(piece, self._settings.defaults | known)
        self._prose(prose)

    def _prose(self, lines: list[Line]) -> None:
        """Write prose out, and after it each piece of R within it."""
        for number, line in enumerate(lines, len(self._lines) + 1):
            if _INCLUDE.match(line.text):
                self._problems.append(Problem(number, "Quarto's include is not followed"))
        self._add("markdown", lines, {})
        text = "\n".join(line.text for line in lines)
        for inline in INLINE_R.finditer(text):
            places = lines[text.count("\n", 0, inline.start()) :]
            parts = zip(inline["code"].strip().split("\n"), places, strict=False)
            code = [place._replace(text=part) for part, place in parts]
            try:
                code = self._sources.written_out(code)
            except ValueError as error:
                code = [places[0]._replace(text="", doubts=(f"R within prose: {error}",))]
            self._add("inline", code, {})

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
                self._taken_in += map(self._documents[-1].parent.joinpath, _texts(options, "child"))
            return self._list(chunk, options)
        chosen = _decided(options, "eval")
        if options.get("child") is not None:
            return self._children(_texts(options, "child"), own)
        given = self._take_given_code(chunk, options)
        labels = [label] if given else _texts(options, "ref.label") or [label]
        code = [line for each in labels for line in self._expanded(each, ())]
        script = _parsed(code, may_fail=options.get("error") is True)
        skipped = _left_out(script, chosen, "eval")
        hidden = _hidden_lines(script, options)
        code = [line._replace(is_hidden=n in hidden) for n, line in enumerate(code, 1)]
        for statement in script.statements:
            if (at := script.line_at(statement.start) - 1) + 1 not in skipped:
                doubts = (*code[at].doubts, *self._misplaced_files(statement))
                code[at] = code[at]._replace(doubts=doubts)
        for number in skipped:
            if script.remarks.get(number) != code[number - 1].text.strip():
                code[number - 1] = code[number - 1]._replace(text=f"## {code[number - 1].text}")
        self._sources.folder = self._documents[-1].parent
        code = self._sources.written_out(code)
        self._lines.append(chunk.lines[0])
        self._add("code", code, options)
        self._lines.append(chunk.lines[-1])
        return self._prose(list(_captions(options, chunk.lines[0])))

    def _list(self, chunk: Fenced, options: Options) -> None:
        """Write out a chunk that does not run. Its code is hidden whole, or not at all."""
        lines = [chunk.lines[0], *chunk.code, chunk.lines[-1]]
        with contextlib.suppress(_Undecided):
            labels = (
                [] if chunk.code else _texts(options, "ref.label") or [options.get("label", "")]
            )
            lines[1:1] = [line for each in labels for line in self._expanded(each, ())]
        is_hidden = not _is_shown(options) or options.get("child") is not None
        self._add("listing", [line._replace(is_hidden=is_hidden) for line in lines], options)

    def _add(self, kind: CellKind, lines: list[Line], options: Options) -> None:
        if lines or kind != "markdown":
            start = len(self._lines) + 1
            self._cells.append(Cell(kind, range(start, start + len(lines)), options))
            self._lines += lines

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
            self._taken_in.append(lines[0].file)
            self._knit(lines[len(front_matter(lines)) :])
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


def _is_shown(options: Options) -> bool:
    """Whether knitr is sure to show all of a chunk's code. A template may hide it."""
    echo = options.get("echo", True)
    return (echo is True or echo == "fenced") and _may_be_shown(options)


def _may_be_shown(options: Options) -> bool:
    return options.get("include", True) is True and "opts.label" not in options


def _hidden_lines(script: tree.Script, options: Options) -> Container[int]:
    """The lines that knitr hides, or may: a solution must not be handed out on a guess."""
    chosen = items_of(options.get("echo"))
    if _may_be_shown(options) and _are_positions(chosen):
        return _left_out(script, chosen, "echo")
    return () if _is_shown(options) else range(len(script.lines) + 2)


def _captions(options: Options, place: Line) -> Iterator[Line]:
    """The captions of a chunk's results, as prose. One that is computed is R within it."""
    if options.get("include", True) is not True:
        return
    for word, name in (("Table", "tbl.cap"), ("Figure", "fig.cap")):
        is_hidden = name == "fig.cap" and options.get("fig.show") == "hide"
        for caption in filter(None, [] if is_hidden else items_of(options.get(name))):
            text = f"`r {deparse(caption)}`" if isinstance(caption, tree.Node) else str(caption)
            yield from (
                place._replace(text=f"{word}: {' '.join(text.split())}"),
                place._replace(text=""),
            )


def _are_positions(chosen: list[Any]) -> bool:
    return bool(chosen) and all(type(item) in (int, float) for item in chosen)


def _left_out(script: tree.Script, chosen: list[Any], option: str) -> set[int]:
    """The lines that an `option` such as ``eval=c(1, 3)`` or ``echo=-2`` leaves out.

    knitr counts each comment and blank line, and statements that share a line as one.
    """
    if not _are_positions(chosen):
        return set()
    if min(chosen) < 0 < max(chosen):
        raise _Undecided(f"{option} mixes positive and negative numbers")
    spans = [(script.line_at(s.start), script.line_at(s.end - 1)) for s in script.statements]
    continued = {line for first, last in spans for line in range(first + 1, last + 1)}
    numbers = range(1, len(script.lines) + 1)
    counts = itertools.accumulate(number not in continued for number in numbers)
    named, is_negative = {abs(item) // 1 for item in chosen}, min(chosen) < 0
    return {n for n, count in zip(numbers, counts, strict=True) if (count in named) == is_negative}
