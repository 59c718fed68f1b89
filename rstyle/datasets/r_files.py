"""`load` and `readRDS`: the files that R's `save` and `saveRDS` write."""

import warnings
from collections.abc import MutableMapping
from typing import TYPE_CHECKING, Any

from rstyle.datasets.files import File, content_of, name_of
from rstyle.datasets.r_objects import NotData, is_pairlist, pairs_of, to_python
from rstyle.declarations import declare
from rstyle.runtime.arguments import shown
from rstyle.runtime.warnings import warn

if TYPE_CHECKING:
    from rdata.parser import RObject


@declare("base")
def load(file: File, envir: MutableMapping[str, Any] | None = None) -> dict[str, Any]:
    """Read the objects of an .RData or .rda file.

    Data frames keep their types, levels, order and row names. Functions and other objects that
    are not data are left out, with a warning. No code in the file is ever run.

    Args:
        file: A path, a URL, or a file open in binary mode.
        envir: Pass ``globals()`` to have the objects become variables, as in R. A dot in a name
            then becomes an underscore.

    Returns:
        The objects, by their names in R.

    Examples:
        >>> import rdata, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     rdata.write_rda(f"{folder}/lab.RData", {"marks": np.array([7.5, 9.0])})
        ...     objects = load(f"{folder}/lab.RData")
        >>> objects["marks"].tolist()
        [7.5, 9.0]
    """
    if envir is not None and not isinstance(envir, MutableMapping):
        raise TypeError(f"envir must be a dict, such as globals(), not {shown(envir)}")
    objects = objects_in(content_of(file), name_of(file))
    if envir is not None:
        envir.update({name.replace(".", "_"): value for name, value in objects.items()})
    return objects


@declare("base")
def readRDS(file: File) -> Any:
    """Read the one object of an .rds file.

    Args:
        file: A path, a URL, or a file open in binary mode.

    Returns:
        A DataFrame for a data frame; a Series for dates; a vector, factor, matrix or table;
        a dict for a list with names, and a list for one without.

    Examples:
        >>> import rdata, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     rdata.write_rds(f"{folder}/marks.rds", np.array([7.5, 9.0]))
        ...     marks = readRDS(f"{folder}/marks.rds")
        >>> marks.tolist()
        [7.5, 9.0]
    """
    name = name_of(file)
    root, encoding = _parsed(content_of(file), name)
    if is_pairlist(root):
        raise ValueError(f"{name} was written by R's save(), not saveRDS(): read it with load()")
    try:
        return to_python(root, encoding)
    except NotData as reason:
        raise ValueError(f"{name} holds {reason}, and rstyle reads only data") from None


def objects_in(content: bytes | str, name: str) -> dict[str, Any]:
    """The data in the content of an .RData file."""
    root, encoding = _parsed(content, name)
    if not is_pairlist(root):
        raise ValueError(f"{name} was written by R's saveRDS(), not save(): read it with readRDS()")
    objects = {}
    for variable, node in pairs_of(root, encoding).items():
        try:
            objects[variable] = to_python(node, encoding)
        except NotData as reason:
            warn(f"{variable!r} in {name} is left out: it holds {reason}, which is not data")
    return objects


def _parsed(content: bytes | str, name: str) -> tuple["RObject", str]:
    """The file's tree of objects, and the encoding of its unmarked text."""
    from rdata.parser import parse_data

    if isinstance(content, str):
        raise TypeError(f"{name} is open as text: open it with mode 'rb', or pass its path")
    try:
        with warnings.catch_warnings():
            # The parser guesses the kind of file from its extension; the callers check the tree.
            warnings.filterwarnings("ignore", module="rdata")
            parsed = parse_data(content)
    except Exception as error:  # On a damaged file the parser fails in any number of ways.
        raise ValueError(
            f"{name} is not an intact file from R's save() or saveRDS(); "
            "if it is a table in text, use read_csv() or read_table()"
        ) from error
    return parsed.object, parsed.extra.encoding or "utf-8"
