"""Files as plain lines, and files from the web."""

from rstyle.datasets.delimited.decoding import text_of
from rstyle.datasets.files import File, downloaded
from rstyle.declarations import declare
from rstyle.runtime.arguments import one_integer
from rstyle.runtime.writing import write_file
from rstyle.values.arrays import Vector
from rstyle.values.cells import character_cells


@declare("base")
def readLines(con: File, n: int = -1, *, warn: bool = True, encoding: str = "unknown") -> Vector:
    r"""The lines of a text file.

    Args:
        con: A path, a web address or an open file.
        n: The most lines to give; by default, all.
        warn: R's warning of an unfinished last line, which is never given here.
        encoding: The file's encoding, if it is not UTF-8.

    Examples:
        >>> import io
        >>> readLines(io.StringIO("first\nsecond\n"))
        [1] "first"  "second"
    """
    text = text_of(con, None, "" if encoding == "unknown" else encoding, skip_nul=False)
    lines = text.removesuffix("\n").split("\n") if text else []
    most = one_integer(n, "n")
    return Vector.of(character_cells(lines if most < 0 else lines[:most]))


@declare("base")
def url(description: str) -> str:
    """The web address `description` as it is, since every reader takes one for a file.

    Examples:
        >>> from rstyle.library.base import url
        >>> url("https://example.org/train.csv")
        'https://example.org/train.csv'
    """
    return description


@declare("utils", visible=False, ignores=("method", "quiet", "mode", "cacheOK"))
def download_file(url: str, destfile: str) -> None:
    """Save the content at the web address `url` as the file `destfile`.

    Examples:
        >>> download_file("https://example.org/train.csv", "train.csv")
    """
    write_file(destfile, downloaded(url))
