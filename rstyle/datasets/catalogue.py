"""`data()`: the classic data sets of R and its packages."""

import functools
import json
from pathlib import Path
from typing import Any

import pandas as pd

from rstyle.datasets import algae
from rstyle.declarations import declare
from rstyle.runtime.arguments import did_you_mean, shown
from rstyle.values.arrays import Table
from rstyle.values.labels import numbered_index

# Doubles are read as text and converted by Python, as older pandas can round them wrongly.
_DTYPES = {"logical": "bool", "integer": "Int64", "double": "object", "character": "str"}


@declare("utils")
def data(name: str | None = None, package: str | None = None) -> Any:
    """A fresh copy of one of R's data sets, with R's types, levels and row names.

    Args:
        name: The data set. Without it, the result lists them all.
        package: The R package that it comes from. No two data sets share a name, so this only
            narrows the list.

    Returns:
        A DataFrame; for ``"Titanic"``, a four-way table.

    Examples:
        >>> iris = data("iris")
        >>> iris.shape, list(iris.Species.cat.categories)
        ((150, 5), ['setosa', 'versicolor', 'virginica'])
        >>> data(package="rpart").Item.tolist()
        ['car.test.frame', 'cu.summary', 'kyphosis']
    """
    if name is None:
        return _listing(package)
    if not isinstance(name, str):
        raise TypeError(f"name must be a data set's name, such as 'iris', not {shown(name)}")
    if name == "algae":
        return algae.read_algae()
    if name not in _catalogue():
        known = [*_catalogue(), "algae"]
        hint = did_you_mean(name, known) or f"; there are {', '.join(known)}"
        raise ValueError(f"there is no data set {name!r}{hint}")
    frame = _shipped(name)
    return _as_table(frame) if _catalogue()[name]["class"] == "table" else frame.copy()


def _listing(package: str | None) -> pd.DataFrame:
    entries = _catalogue() | {"algae": algae.ENTRY}
    rows = [(name, entry["package"], entry["title"]) for name, entry in entries.items()]
    chosen = [row for row in rows if package in (None, row[1])]
    if not chosen:
        packages = ", ".join(dict.fromkeys(row[1] for row in rows))
        raise ValueError(f"package must be one of {packages}, not {shown(package)}")
    return pd.DataFrame(chosen, numbered_index(len(chosen)), ["Item", "Package", "Title"])


def _folder() -> Path:
    """A wheel carries the files inside the package, and a checkout beside it."""
    here = Path(__file__).parent
    return here / "data" if (here / "data").is_dir() else here.parent.parent / "data"


@functools.cache
def _catalogue() -> dict[str, dict[str, Any]]:
    return dict(json.loads((_folder() / "catalogue.json").read_bytes()))


@functools.cache
def _shipped(name: str) -> pd.DataFrame:
    entry = _catalogue()[name]
    frame = pd.read_csv(
        _folder() / f"{name}.csv",
        dtype={column: _dtype(**declared) for column, declared in entry["columns"].items()},
        index_col=0 if entry["row_names"] else None,
        na_values=["NA"],
        keep_default_na=False,
    )
    frame.index = frame.index if entry["row_names"] else numbered_index(len(frame))
    whole = [column for column in frame.select_dtypes("Int64") if not frame[column].hasnans]
    doubles = [
        column for column, declared in entry["columns"].items() if declared["type"] == "double"
    ]
    # Copying gathers the columns of one type into one block, which makes later copies cheap.
    return frame.astype(dict.fromkeys(whole, "int64") | dict.fromkeys(doubles, "float64")).copy()


def _dtype(type: str, levels: list[str] | None = None) -> Any:
    return _DTYPES.get(type) or pd.CategoricalDtype(levels, ordered=type == "ordered")


def _as_table(cells: pd.DataFrame) -> Table:
    """The table that R's `as.data.frame` spread into one row for each cell."""
    headings = list(cells.columns[:-1])
    dimnames = [list(cells[heading].cat.categories) for heading in headings]
    counts = cells["Freq"].to_numpy(copy=True).reshape(list(map(len, dimnames)), order="F")
    return Table(counts, dimnames, headings)
