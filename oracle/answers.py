"""Reads R's answers: sections of text, each under a line ``#### name``."""

import functools
import json
import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

_HEADING = re.compile(r"^#### (.*)\n", flags=re.MULTILINE)


class Answers:
    """What an R script reported, by name."""

    def __init__(self, output: str) -> None:
        _, *parts = _HEADING.split(output)
        names, texts = parts[0::2], parts[1::2]
        # The prelude ends each section with a newline of its own.
        self._sections = {name: text[:-1] for name, text in zip(names, texts, strict=True)}
        if len(self._sections) < len(names):
            raise ValueError(f"repeated names: {sorted({n for n in names if names.count(n) > 1})}")

    @property
    def names(self) -> list[str]:
        return list(self._sections)

    def text(self, name: str) -> str:
        """What ``printout(name, ...)`` printed, with its last newline."""
        return self._sections[name]

    def value(self, name: str) -> Any:
        """What ``value(name, ...)`` was given.

        A vector is a 1-d array even at length 1 (numbers and logicals with NA are floats with NaN;
        text is objects with None), a matrix is a 2-d array, a factor a Categorical, a data frame a
        DataFrame, and a list a list or, with names, a dict. Names and dimnames are left behind.
        """
        return json.loads(self._sections[name], object_hook=_decode)


@functools.cache
def recorded(test_file: str, name: str) -> Answers:
    """The saved answers of ``recorded/<name>.R`` beside `test_file` (pass ``__file__``)."""
    path = Path(test_file).parent / "recorded" / f"{name}.txt"
    return Answers(path.read_text(encoding="utf-8"))


def _decode(item: dict[str, Any]) -> Any:
    match item.get("$"):
        case None:
            return item
        case "frame":
            columns = dict(zip(item["names"], item["columns"], strict=True))
            return pd.DataFrame(columns, index=item["rows"])
        case "factor":
            codes = np.nan_to_num(item["codes"], nan=0).astype(int) - 1
            return pd.Categorical.from_codes(codes, list(item["levels"]), ordered=item["ordered"])
        case "date":
            return pd.to_datetime(item["days"], unit="D").to_numpy()
        case kind:
            dtype = {"logical": bool, "integer": int, "double": float, "character": object}[kind]
            if dtype is not object and None in item["values"]:
                dtype = float
            values = np.array(item["values"], dtype=dtype)
            return values.reshape(item["dim"], order="F") if "dim" in item else values
