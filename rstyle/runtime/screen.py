"""Standard output in a narrow encoding, as Windows gives to pipes and files."""

import codecs
import io
import sys

_HANDLER = "rstyle.spell_out"
_PLAIN_QUOTES = dict(zip("\u2018\u2019\u201c\u201d", "''\"\"", strict=True))


def tolerate_any_character() -> None:
    """Make standard output spell out what it cannot encode, where it would raise an error."""
    stream = sys.stdout
    if (
        isinstance(stream, io.TextIOWrapper)
        and stream.errors in ("strict", "surrogateescape")
        and codecs.lookup(stream.encoding).name != "utf-8"
    ):
        stream.reconfigure(errors=_HANDLER)


def _spell_out(error: UnicodeError) -> tuple[str | bytes, int]:
    """As R does in such a locale: plain quotes, and <U+2264> for other characters."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character, end = error.object[error.start], error.start + 1
    if "\udc80" <= character <= "\udcff":  # A byte that could not be decoded goes out as it came.
        return character.encode(errors="surrogateescape"), end
    return _PLAIN_QUOTES.get(character, f"<U+{ord(character):04X}>"), end


codecs.register_error(_HANDLER, _spell_out)
tolerate_any_character()  # For Python's own `print` of a model.
