"""The libraries that only some lessons need."""

from importlib import import_module
from types import ModuleType


def extra_module(name: str, purpose: str) -> ModuleType:
    """Import a library of the extra `all`, or say how to get it."""
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'{purpose} needs {name}: install it with the extra, pip install "rstyle[all]"',
            name=name,
        ) from error
