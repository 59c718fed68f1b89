"""R's errors, warnings and messages as values, and the functions that signal them."""

import ast
import inspect
from dataclasses import dataclass
from types import FrameType
from typing import ClassVar, Literal, NoReturn

from rstyle.base.kinds import is_logical
from rstyle.base.text import paste0
from rstyle.declarations import declare
from rstyle.formatting.printable import Printable
from rstyle.language.calls import argument_texts
from rstyle.language.deparsing import deparse
from rstyle.language.from_python import in_r
from rstyle.language.source import running_node
from rstyle.runtime.arguments import shown
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.warnings import differs_from_r, is_ours, is_silenced, warn
from rstyle.values.cells import Cells, character_cells
from rstyle.values.convert import flat_cells, size_of
from rstyle.values.records import Record

Kind = Literal["error", "warning", "message"]

# Where rstyle fails or warns as R does, its text starts with R's.
_R_WORDS = (
    "$ operator is invalid for atomic vectors",
    "NAs introduced by coercion to integer range",
    "NAs introduced by coercion",
    "NAs produced by integer overflow",
    "NAs produced",
    "NaNs produced",
    "'x' is NULL so the result will be NULL",
    "argument is not numeric or logical: returning NA",
    "argument is of length zero",
    "collapsing to unique 'x' values",
    "invalid factor level, NA generated",
    "longer argument not a multiple of length of shorter",
    "longer object length is not a multiple of shorter object length",
    "missing value where TRUE/FALSE needed",
    "no non-missing arguments to max; returning -Inf",
    "no non-missing arguments to min; returning Inf",
    "non-numeric argument to binary operator",
    "non-numeric argument to mathematical function",
    "row names were found from a short variable and have been discarded",
    "the condition has length > 1",
    "the standard deviation is zero",
)
# The call that R shows for the code that `tryCatch` guards.
_GUARDED_CALL = "doTryCatch(return(expr), name, parentenv, handler)"


@dataclass(frozen=True, repr=False)
class Condition(Printable, Record):
    """An error, a warning or a message, as a handler of `tryCatch` gets it.

    Attributes:
        kind: Which of the three it is.
        text: What it says.
        origin: The call that it came from: "" for none, and None if only R could tell.
        in_r_words: Whether R says the same.
    """

    FIELDS: ClassVar[tuple[str, ...]] = ("message", "call")

    kind: Kind
    text: str
    origin: str | None = None
    in_r_words: bool = True

    @classmethod
    def of(cls, problem: Exception) -> "Condition":
        """What Python raised or warned of."""
        if isinstance(problem, RError):
            return problem.condition
        if isinstance(problem, NameError) and problem.name:
            return cls("error", f"object '{problem.name}' not found", None, "_" not in problem.name)
        kind: Kind = "warning" if isinstance(problem, Warning) else "error"
        words = next(filter(str(problem).startswith, _R_WORDS), None)
        return cls(kind, words or str(problem), None, words is not None)

    @property
    def r_classes(self) -> tuple[str, ...]:
        """R's classes for it."""
        return f"simple{self.kind.title()}", self.kind, "condition"

    @property
    def message(self) -> str:
        """What it says."""
        if not self.in_r_words:
            differs_from_r(f"R says this in other words: {self.text}")
        return self.text

    @property
    def call(self) -> str | None:
        """The call that it came from, as text."""
        if self.origin is None:
            differs_from_r(f"R also names the call that this {self.kind} came from")
        return self.origin or None

    def __str__(self) -> str:
        place = f" in {call}" if (call := self.call) else ""
        return f"<{self.r_classes[0]}{place}: {self.message}>"

    def __r_cells__(self) -> Cells:
        """The condition as `paste` and `message` write it."""
        place = f" in {call}" if (call := self.call) else ""
        title = "Error" if self.kind == "error" else self.r_classes[0]
        return character_cells([f"{title}{place}: {self.message}\n"])


class RError(RuntimeError):
    """The error that `stop` raises."""

    def __init__(self, condition: Condition) -> None:
        super().__init__(condition)
        self.condition = condition

    def __str__(self) -> str:
        return self.condition.text


@declare("base", visible=False)
def stop(*values: object, call_: bool = True) -> NoReturn:
    """Raise an error, a RuntimeError that says the values with nothing between them.

    Args:
        *values: The parts of the message, or a condition that was caught.
        call_: Whether the error names the call that it came from.

    Examples:
        >>> tryCatch(lambda: stop("only ", 2, " rows"), error=conditionMessage)
        'only 2 rows'
    """
    raise RError(condition_of("error", values, origin=_running_call() if call_ else ""))


@declare("base", visible=False)
@shares_arguments(stop)
def warning(*values: object, call_: bool = True) -> str:
    """Give a warning, and return its text; see `stop`.

    Args:
        call_: Whether the warning names the call that it came from.

    Examples:
        >>> tryCatch(lambda: warning("few rows"), warning=conditionMessage)
        'few rows'
    """
    condition = condition_of("warning", values, origin=_running_call() if call_ else "")
    if not is_silenced(condition):
        warn(condition.text)
    return condition.text


@declare("base", visible=False, quotes=True)
def stopifnot(*tests: object, **described: object) -> None:
    """Raise an error unless each of `tests` is all True.

    A test that is `described` by a keyword has that keyword as its message.

    Examples:
        >>> tryCatch(lambda: stopifnot(2 > 1, unsorted=1 > 2), error=conditionMessage)
        'unsorted'
    """
    for position, test in enumerate(tests):
        if not _is_all_true(test):
            source = argument_texts("stopifnot", len(tests))[position]
            verdict = "is not TRUE" if size_of(test) == 1 else "are not all TRUE"
            text = f"{source or f'test {position + 1}'} {verdict}"
            raise RError(Condition("error", text, _running_call(), _is_as_in_r(source)))
    for description, test in described.items():
        if not _is_all_true(test):
            raise RError(Condition("error", description, _running_call()))


@declare("base")
def conditionMessage(c: object) -> str:
    """What the condition `c` says, such as an error that `tryCatch` caught.

    Examples:
        >>> conditionMessage(tryCatch(lambda: stop("no"), error=lambda e: e))
        'no'
    """
    if not isinstance(c, Condition):
        raise TypeError(f"c must be a condition from tryCatch(), not {shown(c)}")
    return c.message


def condition_of(
    kind: Kind, values: tuple[object, ...], ending: str = "", origin: str | None = None
) -> Condition:
    """The one condition among `values`, or else a new one that says them."""
    if len(values) == 1 and isinstance(values[0], Condition):
        return values[0]
    text = "".join(paste0(value, collapse="") for value in values if value is not None)
    return Condition(kind, text + ending, origin)


def _is_all_true(test: object) -> bool:
    return bool(is_logical(test) and (flat_cells(test).values == 1).all())


def _is_as_in_r(source: str) -> bool:
    """Whether Python's code reads back as it was in R, where an underscore may have been a dot."""
    return bool(source) and "_" not in source


def _running_call() -> str | None:
    """The call of the user's function that is running, as R shows it."""
    frame = inspect.currentframe()
    while frame is not None and is_ours(frame):
        frame = frame.f_back
    caller = frame and frame.f_back
    if caller is None:
        return ""
    if not is_ours(caller):
        return _call_in(caller)
    is_guarded = caller.f_back is not None and caller.f_back.f_code.co_name == "_guarded"
    return _GUARDED_CALL if is_guarded else None


def _call_in(frame: FrameType) -> str | None:
    node = running_node(frame)
    source = deparse(in_r(node)) if isinstance(node, ast.Call) else ""
    return source if _is_as_in_r(source) else None
