"""Runs R code on Python's data."""

import io
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from oracle.answers import Answers

PRELUDE = Path(__file__).with_name("prelude.R")


def have_r() -> bool:
    return shutil.which("Rscript") is not None


def run_r(code: str, **inputs: Any) -> Answers:
    """Run `code` after the prelude, with each keyword as an R variable.

    DataFrames, Series, Categoricals, arrays and scalars arrive exactly, as their R counterparts;
    lists and dicts arrive as lists. R takes a quarter of a second to start, so send many cases.
    """
    return Answers(output_of(code, inputs))


def output_of(code: str, inputs: dict[str, Any]) -> str:
    """R's standard output. R runs in a scratch folder, so stray plots vanish with it."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, doubles = Path(scratch), io.BytesIO()
        (folder / "inputs.json").write_text(json.dumps(_encode(inputs, doubles)), encoding="utf-8")
        (folder / "inputs.bin").write_bytes(doubles.getvalue())
        script = f"source({json.dumps(str(PRELUDE))})\n.read_inputs()\n{code}\n"
        (folder / "script.R").write_text(script, encoding="utf-8")
        finished = subprocess.run(
            ["Rscript", "--vanilla", "script.R"],
            cwd=folder,
            # The locale decides how R orders text and which quotes it prints.
            env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "en", "TZ": "UTC"},
            capture_output=True,
            encoding="utf-8",
        )
    if finished.returncode:
        raise RuntimeError(f"R failed:\n{finished.stderr[-4000:]}")
    return finished.stdout


def _encode(value: Any, doubles: io.BytesIO) -> dict[str, Any]:
    """A description of `value`. Its numbers go to `doubles`, in the order that R reads them."""
    if value is None:
        return {"type": "NULL"}
    if isinstance(value, list | tuple):
        return {"type": "list", "items": [_encode(item, doubles) for item in value]}
    if isinstance(value, dict):
        return _encode(list(value.values()), doubles) | {"names": list(value)}
    if isinstance(value, pd.DataFrame):
        frame = _encode({str(name): column for name, column in value.items()}, doubles)
        numbered = value.index.equals(pd.RangeIndex(1, len(value) + 1)) or value.index.equals(
            pd.RangeIndex(len(value))
        )
        return frame | {"type": "frame", "rows": None if numbered else value.index.tolist()}
    if np.ndim(value) > 1:
        cells = np.asarray(value)
        return _encode(cells.ravel(order="F"), doubles) | {"dim": cells.shape}
    return _encode_vector(pd.Series(value), doubles)


def _encode_vector(vector: pd.Series, doubles: io.BytesIO) -> dict[str, Any]:
    description: dict[str, Any] = {"length": len(vector)}
    if isinstance(vector.dtype, pd.CategoricalDtype):
        levels = [str(level) for level in vector.cat.categories]
        description |= {"type": "factor", "levels": levels, "ordered": bool(vector.cat.ordered)}
        vector = (vector.cat.codes.astype(float) + 1).where(vector.notna())
    elif vector.dtype.kind == "M":
        description["type"] = "date"
        vector = (vector - pd.Timestamp(0)) / pd.Timedelta(days=1)
    elif vector.dtype.kind in "biuf":
        description["type"] = {"b": "logical", "f": "double"}.get(vector.dtype.kind, "integer")
    else:
        return {"type": "character", "values": [None if pd.isna(v) else v for v in vector]}
    doubles.write(vector.to_numpy(dtype="<f8", na_value=np.nan).tobytes())
    return description
