"""The working folder."""

import os
from pathlib import Path

from rstyle.declarations import declare


@declare("base", visible=False)
def setwd(dir: str) -> str:
    """Make `dir` the folder that files' names start from, and return the one before.

    Examples:
        >>> before = setwd(".")
    """
    before = Path.cwd().as_posix()
    os.chdir(Path(dir).expanduser())
    return before
