"""Writes the Python. Importing this registers the translation of each kind of node."""

from rstyle.lessons.translation.writing import (  # noqa: F401
    assignments,
    atoms,
    calls,
    control,
    functions,
    operators,
)
