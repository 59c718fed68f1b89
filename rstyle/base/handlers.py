"""Catching and silencing R's errors, warnings and messages."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from rstyle.base.conditions import Condition, Kind
from rstyle.base.control import forced, invisible
from rstyle.base.functions import Function, checked_function
from rstyle.declarations import declare
from rstyle.formatting.printable import Printable
from rstyle.runtime.arguments import refuse_argument
from rstyle.runtime.warnings import DiffersFromRWarning, RWarning, differs_from_r, listening
from rstyle.values.cells import Cells, character_cells

_HANDLERS = ("error", "warning", "message", "condition")
# R would have carried on where Python raises these.
_NO_ERRORS_IN_R = (NotImplementedError, RecursionError, MemoryError, ImportError, Warning)


class _Caught(BaseException):
    """Carries a warning or a message out to the `tryCatch` whose listener caught it."""


@dataclass(frozen=True, repr=False)
class TryError(Printable):
    """What `try_` gives in place of a result: R's "try-error"."""

    condition: Condition
    r_classes = ("try-error",)

    @property
    def attributes(self) -> dict[str, Any]:
        """What R keeps beside the text."""
        return {"condition": self.condition}

    def __str__(self) -> str:
        differs_from_r("R words a try-error differently, and prints its attributes")
        return f"Error : {self.condition.text}\n"

    def __r_cells__(self) -> Cells:
        return character_cells([str(self)])


@declare("base", lazy=("expr", "finally_"), returns=("expr", "handlers"))
def tryCatch(expr: object, finally_: object = None, **handlers: Function) -> Any:
    """The value of `expr`; or, if it signals a condition, what the handler makes of that.

    Args:
        expr: A function without arguments.
        finally_: Another, which is called last whatever happens.
        **handlers: Functions of the condition, as `error`, `warning`, `message` or `condition`.
            `warning` catches what R would warn of, and not rstyle's own advice.

    Examples:
        >>> tryCatch(lambda: warning("few rows"), warning=conditionMessage)
        'few rows'
    """
    run = partial(forced, expr)
    # As in R, each handler also guards those before it.
    for kind, handler in handlers.items():
        if kind not in _HANDLERS:
            refuse_argument("tryCatch", kind, [*_HANDLERS, "finally_"])
        run = partial(_guarded, run, kind, checked_function(handler, kind))
    try:
        return run()
    finally:
        forced(finally_)


@declare("base", "try", lazy=("expr",), returns=("expr",))
def try_(expr: object, silent: bool = False) -> Any:
    """The value of `expr`, a function without arguments; or a "try-error" if that fails.

    Unless `silent`, the error is written to the standard error stream.

    Examples:
        >>> inherits(try_(lambda: stop("no"), silent=True), "try-error")
        True
    """

    def failed(condition: Condition) -> object:
        if not silent:
            print(f"Error : {condition.text}", file=sys.stderr)
        return invisible(TryError(condition))

    return tryCatch(expr, error=failed)


@declare("tools", lazy=("expr",), visible=False, ignores=("verbose",))
def assertError(expr: object) -> None:
    """Raise unless `expr` fails.

    Args:
        expr: A function without arguments.

    Examples:
        >>> assertError(lambda: stop("no"))
    """
    if not isinstance(try_(expr, silent=True), TryError):
        raise ValueError("Failed to get error in evaluating the expression")


@declare("base", lazy=("expr",), returns=("expr",))
def suppressWarnings(expr: object) -> Any:
    """The value of `expr`, a function without arguments, which warns only if it differs from R.

    Examples:
        >>> suppressWarnings(lambda: as_numeric(c("1", "ten")))
        [1]  1 NA
    """
    return _silenced(expr, "warning")


@declare(
    "base", "suppressMessages", "suppressPackageStartupMessages", lazy=("expr",), returns=("expr",)
)
def suppressMessages(expr: object) -> Any:
    """The value of `expr`, a function without arguments, which writes no `message`.

    Examples:
        >>> suppressMessages(lambda: message("fold 1"))
    """
    return _silenced(expr, "message")


def _silenced(expr: object, kind: Kind) -> Any:
    def silences(signal: object) -> bool:
        if isinstance(signal, Condition):
            return signal.kind == kind
        return kind == "warning" and not isinstance(signal, DiffersFromRWarning)

    with listening(silences):
        return forced(expr)


def _guarded(run: Callable[[], Any], kind: str, handler: Function) -> Any:
    """`tryCatch` with one handler."""

    def catches(signal: object) -> bool:
        condition = Condition.of(signal) if isinstance(signal, RWarning) else signal
        if isinstance(condition, Condition) and kind in condition.r_classes:
            raise _Caught(catches, condition)
        return False

    try:
        with listening(catches):
            return run()
    except _Caught as caught:
        listener, condition = caught.args
        if listener is not catches:
            raise
    except _NO_ERRORS_IN_R:
        raise
    except Exception as error:
        condition = Condition.of(error)
        # An attribute that is missing is mostly a field that only R's model has.
        is_gap = isinstance(error, AttributeError) and not condition.in_r_words
        if is_gap or kind not in condition.r_classes:
            raise
    return handler(condition)
