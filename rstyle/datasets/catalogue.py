"""`data()`: the classic data sets of R and its packages."""

import functools
import json
from pathlib import Path
from typing import Any

import pandas as pd

from rstyle.datasets.frames import numbered_rows
from rstyle.runtime.arguments import did_you_mean, shown, suggests_arguments

_DTYPES = {"logical": "bool", "integer": "Int64", "double": "float64", "character": "str"}


@suggests_arguments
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
    if name not in _catalogue():
        known = [*_catalogue(), "algae"]
        hint = did_you_mean(name, known) or f"; there are {', '.join(known)}"
        raise ValueError(f"there is no data set {name!r}{hint}")
    frame = _shipped(name)
    return frame.copy()


def _listing(package: str | None) -> pd.DataFrame:
    entries = _catalogue()
    rows = [(name, entry["package"], entry["title"]) for name, entry in entries.items()]
    chosen = [row for row in rows if package in (None, row[1])]
    if not chosen:
        packages = ", ".join(dict.fromkeys(row[1] for row in rows))
        raise ValueError(f"package must be one of {packages}, not {shown(package)}")
    return pd.DataFrame(chosen, numbered_rows(len(chosen)), ["Item", "Package", "Title"])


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
        float_precision="round_trip",
    )
    frame.index = frame.index if entry["row_names"] else numbered_rows(len(frame))
    whole = [column for column in frame.select_dtypes("Int64") if not frame[column].hasnans]
    # Copying gathers the columns of one type into one block, which makes later copies cheap.
    return frame.astype(dict.fromkeys(whole, "int64")).copy()


def _dtype(type: str, levels: list[str] | None = None) -> Any:
    return _DTYPES.get(type) or pd.CategoricalDtype(levels, ordered=type == "ordered")
