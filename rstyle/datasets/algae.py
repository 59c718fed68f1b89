"""The algae data, which rstyle does not ship: read from a local folder, or downloaded once."""

import functools
import os
from pathlib import Path

import pandas as pd

from rstyle.datasets.r_files import objects_in

ENTRY = {"package": "DMwR2", "title": "Water samples and algae in European rivers (downloaded)"}

FOLDER_VARIABLE = "RSTYLE_DATA"
FILE_NAME = "algae.RData"
URL = (
    "https://raw.githubusercontent.com/cran/DMwR2/"
    "9733003d474885ff49caac364376dc98431830fe/data/algae.RData"
)
SHA256 = "e5b7cbc01481613f8aded5e0f1cc48b3738e6a346fb8ed80129be3ec8f89c4c3"
_TIMEOUT_SECONDS = 15


def read_algae() -> pd.DataFrame:
    """A fresh copy of the algae data frame."""
    folder = os.environ.get(FOLDER_VARIABLE)
    path = _local_file(folder) if folder else _downloaded_file()
    return _algae_in(path.read_bytes(), str(path)).copy()


@functools.lru_cache(maxsize=1)
def _algae_in(content: bytes, path: str) -> pd.DataFrame:
    frame = objects_in(content, path).get("algae")
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(f"{path} holds no data frame called algae; replace it with {URL}")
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
    import pooch

    cache = pooch.create(
        pooch.os_cache("rstyle"), "", registry={FILE_NAME: SHA256}, urls={FILE_NAME: URL}
    )
    try:
        return Path(
            cache.fetch(FILE_NAME, downloader=pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS))
        )
    except OSError as error:  # The network's errors, and a cache folder that cannot be written.
        cause = f"it could not be downloaded into {cache.path} ({type(error).__name__})"
    except ValueError:
        cause = "the downloaded file has the wrong checksum"
    raise ValueError(
        f"the algae data is not shipped with rstyle, and {cause}. Try again when online, or save "
        f"{URL} into a folder and name that folder in the environment variable {FOLDER_VARIABLE}"
    )
