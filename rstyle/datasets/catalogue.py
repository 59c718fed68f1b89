"""`data()`: the classic data sets of R and its packages."""

import copy
import csv
import functools
import lzma
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from rstyle.datasets import algae
from rstyle.datasets.r_files import object_in
from rstyle.declarations import declare
from rstyle.runtime.arguments import did_you_mean, shown
from rstyle.values.labels import numbered_index
from rstyle.values.lists import List


class Entry(NamedTuple):
    """A data set. `loaded_as` is the name under which R's `data` loads it, with any others."""

    package: str
    name: str
    loaded_as: str
    title: str


@declare("utils")
def data(name: str | None = None, package: str | None = None) -> Any:
    """A fresh copy of one of R's data sets, with R's types, levels and row names.

    Args:
        name: The data set. Without it, the result lists them all.
        package: The R package that it comes from. Of the sets that share a name, the default is
            the first in the list.

    Returns:
        As a rule a DataFrame. A name under which R loads several variables, such as
        ``"BloodBrain"``, gives a list of them.

    Examples:
        >>> iris = data("iris")
        >>> iris.shape, list(iris.Species.cat.categories)
        ((150, 5), ['setosa', 'versicolor', 'virginica'])
        >>> data(package="ROCR").Item.tolist()
        ['ROCR.hiv', 'ROCR.simple', 'ROCR.xval']
    """
    if name is None:
        listed = [(entry.name, entry.package, entry.title) for entry in _entries_of(package)]
        return pd.DataFrame(listed, numbered_index(len(listed)), ["Item", "Package", "Title"])
    if not isinstance(name, str):
        raise TypeError(f"name must be a data set's name, such as 'iris', not {shown(name)}")
    if name in algae.NAMES:
        return algae.read_algae(name)
    entries = _entries_of(package)
    if found := next((entry for entry in entries if entry.name == name), None):
        return _fresh_copy(found)
    if members := [entry for entry in entries if entry.loaded_as == name]:
        return List.of(map(_fresh_copy, members), tuple(entry.name for entry in members))
    hint = did_you_mean(name, [entry.name for entry in entries]) or "; data() lists them"
    raise ValueError(f"there is no data set {name!r}{f' in {package}' if package else ''}{hint}")


@functools.cache
def catalogue() -> list[Entry]:
    """Every data set."""
    with (_folder() / "catalogue.csv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    shipped = [
        Entry(package, name, group or name, title) for package, name, group, title, _ in rows
    ]
    return [*shipped, *(Entry(algae.PACKAGE, name, name, algae.TITLE) for name in algae.NAMES)]


def _entries_of(package: str | None) -> list[Entry]:
    if entries := [entry for entry in catalogue() if package in (None, entry.package)]:
        return entries
    packages = ", ".join(dict.fromkeys(entry.package for entry in catalogue()))
    raise ValueError(f"package must be one of {packages}, not {shown(package)}")


def _folder() -> Path:
    """A wheel carries the files inside the package, and a checkout beside it."""
    here = Path(__file__).parent
    return here / "data" if (here / "data").is_dir() else here.parent.parent / "data"


def _fresh_copy(entry: Entry) -> Any:
    value = _shipped(entry)
    return value.copy() if isinstance(value, pd.DataFrame) else copy.copy(value)


@functools.cache
def _shipped(entry: Entry) -> Any:
    own = _folder() / f"{entry.name}-{entry.package}.rds"  # If it differs from its namesake.
    path = own if own.exists() else _folder() / f"{entry.name}.rds"
    value = object_in(lzma.decompress(path.read_bytes()), entry.name)
    # Copying gathers the columns of one type into one block, which makes later copies cheap.
    return value.copy() if isinstance(value, pd.DataFrame) else value
