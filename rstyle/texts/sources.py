"""Where a corpus gets its documents: from a vector, a data frame or a folder."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from rstyle.base.patterns import grepl
from rstyle.datasets.folders import list_files
from rstyle.datasets.lines import readLines
from rstyle.declarations import declare
from rstyle.runtime.arguments import match_arg, shown
from rstyle.texts.documents import Lines, lines_of
from rstyle.values.convert import has_members, is_data_frame, members_of, names_of
from rstyle.values.labels import Labels, numbered_index, numbered_labels


@dataclass(frozen=True, eq=False, repr=False)
class Source:
    """Documents on their way into a corpus.

    Attributes:
        kind: The function that made it.
        documents: Each one's lines, for a VCorpus.
        ids: What a VCorpus calls them.
        texts: Each one as a single text, for a SimpleCorpus.
        names: What a SimpleCorpus calls them, if they have names of their own.
        columns: Further facts, with a row for each document.
    """

    kind: str
    documents: list[Lines]
    ids: Lines
    texts: Lines
    names: Labels
    columns: pd.DataFrame | None = None

    @property
    def r_classes(self) -> tuple[str, ...]:
        """What R's `class` gives."""
        return (self.kind, "SimpleSource", "Source")

    def __len__(self) -> int:
        return len(self.documents)


@declare("tm")
def VectorSource(x: object) -> Source:
    """A document for each value of a vector.

    Args:
        x: Text, a factor, or a list whose members each hold a document's lines.

    Examples:
        >>> length(VCorpus(VectorSource(c("Call me", "You won"))))
        2
    """
    texts = lines_of(x)
    documents: list[Lines] = [*map(lines_of, members_of(x))] if has_members(x) else [*zip(texts)]
    names = None if has_members(x) else names_of(x)
    return Source("VectorSource", documents, numbered_labels(len(texts)), texts, names)


@declare("tm")
def DataframeSource(x: pd.DataFrame) -> Source:
    """A document for each row of a data frame.

    Args:
        x: A frame with the columns `doc_id` and `text`. Any others become the corpus's metadata.

    Examples:
        >>> names(VCorpus(DataframeSource(data_frame(doc_id="a", text="Call me"))))
        [1] "a"
    """
    if not is_data_frame(x) or not {"doc_id", "text"} <= set(x.columns):
        given = list(x.columns) if is_data_frame(x) else x
        raise ValueError(f"x must be a frame with the columns doc_id and text, not {shown(given)}")
    ids, texts = lines_of(x["doc_id"]), lines_of(x["text"])
    columns = x.drop(columns=["doc_id", "text"]).set_axis(numbered_index(len(x)))
    return Source("DataframeSource", list(zip(texts)), ids, texts, ids, columns)


@declare("tm")
def DirSource(
    directory: object = ".",
    encoding: str = "",
    pattern: str | None = None,
    recursive: bool = False,
    ignore_case: bool = False,
    mode: str = "text",
) -> Source:
    """A document for each text file in a folder.

    Args:
        directory: The folder, or several.
        encoding: The files' encoding, if it is not UTF-8.
        pattern: A regular expression that a file's name must match.
        recursive: Whether to read the folders inside it too.
        ignore_case: Whether `pattern` matches capital and small letters alike.
        mode: Only "text".

    Examples:
        >>> VCorpus(DirSource("reviews", pattern="txt$"))
    """
    match_arg(mode, ["text"], "mode")
    folders = [str(directory)] if isinstance(directory, Path) else lines_of(directory)
    paths = [
        path
        for folder in folders
        for name in lines_of(list_files(str(folder), recursive=recursive))
        if (path := Path(str(folder), str(name))).is_file()
        and (pattern is None or grepl(pattern, path.name, ignore_case=ignore_case))
    ]
    if not paths:
        raise FileNotFoundError(f"there is no file to read in the folder {shown(directory)}")
    documents = [lines_of(readLines(path, encoding=encoding or "unknown")) for path in paths]
    names = tuple(path.name for path in paths)
    texts = tuple("\n".join(map(str, lines)) for lines in documents)
    return Source("DirSource", documents, names, texts, names)
