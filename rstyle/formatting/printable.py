"""Objects that show R's text wherever Python shows them."""

from typing import Protocol


class _PrettyPrinter(Protocol):
    def text(self, text: str, /) -> None: ...


class Printable:
    """Define `__str__`, and the prompt and Jupyter show the same text.

    The text has no final newline: `print` adds it.
    """

    __slots__ = ()

    def __str__(self) -> str:
        raise NotImplementedError

    def to_text(self, digits: int | None = None) -> str:
        """What `rprint` prints, to `digits` significant digits where R's `print` takes them."""
        return str(self)

    def __repr__(self) -> str:
        return str(self)

    def _repr_pretty_(self, printer: _PrettyPrinter, cycle: bool) -> None:
        # Without this, IPython lays out subclasses of list and dict by its own rules.
        printer.text(str(self))
