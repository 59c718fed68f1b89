"""What lessons say to R's session, answered for Python's."""

import gc as collector
import platform
import sys
from importlib import metadata
from typing import NoReturn

from rstyle.declarations import DECLARATIONS, OUR_OWN, declare
from rstyle.runtime.arguments import one_integer
from rstyle.runtime.writing import write_text
from rstyle.values.arrays import Matrix

_LIBRARIES = ("pandas", "numpy", "scipy", "numba")


@declare("utils", visible=False)
def sessionInfo() -> None:
    """Print the versions of Python and of the libraries that compute the results.

    Examples:
        >>> sessionInfo()
        Python 3...
    """
    versions = ", ".join(f"{name} {metadata.version(name)}" for name in _LIBRARIES)
    write_text("", f"Python {platform.python_version()} on {platform.platform()}\n{versions}\n")


@declare("utils")
def installed_packages() -> Matrix:
    """The R packages of which rstyle has functions, as row names and in the column "Package".

    Examples:
        >>> isin("rpart", rownames(installed_packages()))
        True
    """
    offered = {name for each in DECLARATIONS for name in (each.package, *each.also_in)}
    names = sorted(offered - {OUR_OWN})
    return Matrix([[name] for name in names], names, ["Package"])


@declare("base", visible=False, ignores=("verbose", "reset", "full"))
def gc() -> None:
    """Free the memory that is out of reach. Unlike R's, it prints nothing.

    Examples:
        >>> from rstyle.library.base import gc
        >>> gc()
    """
    collector.collect()


@declare("base", visible=False)
def q(save: str = "default", status: int = 0) -> NoReturn:
    """End the script with the exit `status`. No workspace is kept, whatever `save` says.

    Examples:
        >>> from rstyle.library.base import q
        >>> q()
    """
    sys.exit(one_integer(status, "status"))


@declare("base")
def readline(prompt: str = "") -> str:
    """Show `prompt`, and read a line. As in R, a script that nobody attends gets an empty one.

    Examples:
        >>> from rstyle.library.base import readline
        >>> answer = readline("Press Enter")
    """
    if interactive():
        return input(prompt).strip()
    write_text("", f"{prompt}\n")
    return ""


@declare("base")
def file_choose() -> str:
    """Ask for the path of a file, where R opens a dialogue.

    Examples:
        >>> d = read_csv(file_choose())
    """
    if not (interactive() or sys.stdin.isatty()):
        raise RuntimeError("file_choose() has nobody to ask: write the file's path in its place")
    return input("Enter file name: ").strip()


@declare("base")
def interactive() -> bool:
    """Whether somebody is at a prompt or in a notebook.

    Examples:
        >>> if interactive():
        ...     path = file_choose()
    """
    return hasattr(sys, "ps1")
