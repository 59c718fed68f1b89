"""The algae data, which rstyle does not ship: read from a local folder, or downloaded once."""

import functools
import hashlib
import os
from pathlib import Path

import pandas as pd

from rstyle.datasets.files import downloaded, unpacked
from rstyle.datasets.r_files import objects_in
from rstyle.runtime.writing import write_file

PACKAGE, TITLE = "DMwR2", "Water samples and algae in European rivers (downloaded)"

FOLDER_VARIABLE = "RSTYLE_DATA"
NAMES = ("algae", "test.algae", "algae.sols")  # Training rows, test rows, and their responses.
FILE_NAME = "algae.RData"
URL = (
    "https://raw.githubusercontent.com/cran/DMwR2/"
    "9733003d474885ff49caac364376dc98431830fe/data/algae.RData"
)
SHA256 = "e5b7cbc01481613f8aded5e0f1cc48b3738e6a346fb8ed80129be3ec8f89c4c3"
_TIMEOUT_SECONDS = 15


def read_algae(name: str) -> pd.DataFrame:
    """A fresh copy of one of the file's data frames."""
    folder = os.environ.get(FOLDER_VARIABLE)
    path = _local_file(folder) if folder else _downloaded_file()
    return _algae_in(path.read_bytes(), str(path), name).copy()


@functools.lru_cache(maxsize=1)
def _algae_in(content: bytes, path: str, name: str) -> pd.DataFrame:
    frame = objects_in(unpacked(content, path), path).get(name)
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(f"{path} holds no data frame called {name}; replace it with {URL}")
    return frame


def _local_file(folder: str) -> Path:
    path = Path(folder).expanduser() / FILE_NAME
    if not path.is_file():
        raise ValueError(
            f"{FOLDER_VARIABLE} is {folder!r}, which is not a folder with {FILE_NAME} in it: "
            f"save {URL} there, or unset {FOLDER_VARIABLE} to have it downloaded"
        )
    return path


def _downloaded_file() -> Path:
    from platformdirs import user_cache_path

    path = user_cache_path("rstyle") / FILE_NAME
    try:
        if not (path.is_file() and _is_intact(path.read_bytes())):
            content = downloaded(URL, _TIMEOUT_SECONDS)
            if not _is_intact(content):
                raise ValueError("the downloaded file has the wrong checksum")
            path.parent.mkdir(parents=True, exist_ok=True)
            write_file(path, content)
    except (OSError, ValueError) as error:
        raise ValueError(
            f"the algae data is not shipped with rstyle, and could not be downloaded ({error}). "
            f"Try again when online, or save {URL} into a folder and name that folder in the "
            f"environment variable {FOLDER_VARIABLE}"
        ) from None
    return path


def _is_intact(content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == SHA256
