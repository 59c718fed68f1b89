"""R's own files: `save` and `load` for variables, `saveRDS` and `readRDS` for one object."""

import builtins
import importlib
import inspect
from collections.abc import Mapping, MutableMapping
from typing import Any

import numpy as np

from rstyle.datasets.files import COMPRESSIONS, File, content_of, name_of
from rstyle.datasets.serialized.encoding import encoded_object, encoded_variables
from rstyle.datasets.serialized.nodes import Node, Unreadable
from rstyle.datasets.serialized.objects import Converter
from rstyle.datasets.serialized.parsing import parsed
from rstyle.declarations import declare
from rstyle.language.calls import variable_names
from rstyle.language.names import python_name
from rstyle.runtime.arguments import match_arg, one_flag, shown
from rstyle.runtime.warnings import users_frame, warn
from rstyle.runtime.writing import FileName, write_file, write_lines
from rstyle.streams import generator
from rstyle.values.labels import labels_of


class Variables(dict[str, Any]):
    """A dict that stays one: a loop over it gives the names, as over the result of R's `load`."""


@declare("base", visible=False)
def load(
    file: File, envir: MutableMapping[str, Any] | None = None, verbose: bool = False
) -> dict[str, Any]:
    """Read the objects of an .RData or .rda file.

    Data frames keep their types, levels, order and row names. Functions, R's models and other
    objects that are not data are left out, with a warning. No code in the file is ever run.

    Args:
        file: A path, a URL, or a file open in binary mode.
        envir: Pass ``globals()`` to have the objects become variables, as in R. A dot in a name
            then becomes an underscore, and a saved random stream goes on where it was.
        verbose: Whether to print the objects' names.

    Returns:
        A dict of the objects, by their names in R.

    Examples:
        >>> path = getfixture("tmp_path") / "lab.RData"
        >>> save(marks=c(7.5, 9), file=path)
        >>> load(path)["marks"]
        [1] 7.5 9.0
    """
    if envir is not None and not isinstance(envir, MutableMapping):
        raise TypeError(f"envir must be a dict, such as globals(), not {shown(envir)}")
    objects = objects_in(content_of(file), name_of(file))
    if one_flag(verbose, "verbose"):
        write_lines("Loading objects:", *(f"  {name}" for name in objects))
    for name, value in objects.items() if envir is not None else ():
        _assign(envir, name, value)
    return Variables(objects)


@declare("base")
def readRDS(file: File) -> Any:
    """Read the one object of an .rds file.

    Args:
        file: A path, a URL, or a file open in binary mode.

    Returns:
        A DataFrame for a data frame; a Series for dates; a vector, factor, matrix, table or list;
        or a model that rstyle's `saveRDS` wrote.

    Examples:
        >>> path = getfixture("tmp_path") / "marks.rds"
        >>> saveRDS(c(7.5, 9), path)
        >>> readRDS(path)
        [1] 7.5 9.0
    """
    return object_in(content_of(file), name_of(file))


@declare("base", visible=False)
def save(
    *values: object,
    file: FileName,
    list: Any = None,
    envir: Mapping[str, Any] | None = None,
    compress: bool | str = True,
    version: int | None = None,
    **named: object,
) -> None:
    """Write variables to an .RData file, which `load` reads in rstyle and in R.

    Args:
        *values: Variables, which keep their names, or their names as text.
        file: A path.
        list: The names of further variables.
        envir: Where to look names up. By default, among the caller's variables.
        compress: As in `saveRDS`.
        version: As in `saveRDS`.
        **named: Values, to be saved under these names.

    Examples:
        >>> path = getfixture("tmp_path") / "lab.RData"
        >>> save(iris=data("iris"), rows=150, file=path)
        >>> [*load(path)]
        ['iris', 'rows']
    """
    caller = users_frame()
    scope = {**caller.f_globals, **caller.f_locals} if envir is None else envir
    variables = {name: _variable(name, scope) for name in labels_of(list) or ()}
    for name, value in zip(variable_names("save", len(values)), values, strict=True):
        if name := name or _only_name_of(value, scope):
            variables[name] = value
        elif isinstance(value, str):
            variables[str(value)] = _variable(str(value), scope)
        else:
            raise ValueError(f"save() sees no name for {shown(value)}: pass it as name=value")
    if not variables and not named:
        raise ValueError("save() was given nothing to save")
    _write(encoded_variables(variables | named), file, compress)


@declare("base", visible=False)
def saveRDS(
    object: object, file: FileName, *, compress: bool | str = True, version: int | None = None
) -> None:
    """Write one object to an .rds file, which `readRDS` reads in rstyle and in R.

    Args:
        object: A data frame, vector, factor, matrix, table or list. A model can be saved too, but
            only rstyle can use it again.
        file: A path.
        compress: False, "gzip" (which True means), "bzip2", "xz" or "zstd".
        version: Has no effect: the file has version 2 of the format, which every R reads.

    Examples:
        >>> path = getfixture("tmp_path") / "tree.rds"
        >>> saveRDS(rpart("Species ~ .", data("iris")), path)
        >>> len(readRDS(path).frame)
        5
    """
    _write(encoded_object(object), file, compress)


def object_in(content: bytes | str, name: str) -> Any:
    """The data in the unpacked content of an .rds file."""
    root = _root(content, name, has_variables=False)
    try:
        return Converter().converted(root, name)
    except Unreadable as reason:
        raise ValueError(f"{name} holds {reason}, which rstyle cannot read") from None


def objects_in(content: bytes | str, name: str) -> dict[str, Any]:
    """The data in the unpacked content of an .RData file."""
    root, converter, objects = _root(content, name, has_variables=True), Converter(), {}
    for variable, node in zip(root.tags, root.value if root.tags else (), strict=True):
        try:
            objects[variable] = converter.converted(node, variable)
        except Unreadable as reason:
            warn(f"{variable!r} in {name} is left out: it holds {reason}, which rstyle cannot read")
    return objects


def _root(content: bytes | str, name: str, *, has_variables: bool) -> Node:
    if isinstance(content, str):
        raise TypeError(f"{name} is open as text: open it with mode 'rb', or pass its path")
    root, is_workspace = parsed(content, name)
    if is_workspace != has_variables:
        writer, reader = ("save", "load") if is_workspace else ("saveRDS", "readRDS")
        raise ValueError(f"{name} was written by {writer}(): read it with {reader}()")
    return root


def _assign(envir: Any, name: str, value: Any) -> None:
    spelling = python_name(name)
    if name == ".Random.seed":
        with generator.held() as stream:
            stream.resume(np.asarray(value))
    elif spelling.startswith("__") and spelling.endswith("__"):
        warn(f"{name!r} does not become a variable: Python keeps {spelling} for itself")
    else:
        # A translation gives a variable an underscore where a function has its name.
        if inspect.isroutine(envir.get(spelling, vars(builtins).get(spelling))):
            envir[f"{spelling}_"] = value
        envir[spelling] = value


def _variable(name: str, scope: Mapping[str, Any]) -> Any:
    for spelling in (python_name(name), f"{python_name(name)}_"):
        if spelling in scope and not inspect.isroutine(scope[spelling]):
            return scope[spelling]
    raise ValueError(f"there is no variable {name!r} to save")


def _only_name_of(value: object, scope: Mapping[str, Any]) -> str:
    """At a bare prompt the call has no source to read a variable's name from."""
    names = [name for name, held in scope.items() if held is value and not name.startswith("_")]
    return names[0] if len(names) == 1 and not isinstance(value, str) else ""


def _write(content: bytes, file: FileName, compress: bool | str) -> None:
    if isinstance(compress, str) or one_flag(compress, "compress"):
        kind = match_arg(
            compress if isinstance(compress, str) else "gzip", [*COMPRESSIONS], "compress"
        )
        # Python's gzip would take its slowest level, and record the time.
        options = {"compresslevel": 6, "mtime": 0} if kind == "gzip" else {}
        content = importlib.import_module(COMPRESSIONS[kind][0]).compress(content, **options)
    write_file(file, content)
