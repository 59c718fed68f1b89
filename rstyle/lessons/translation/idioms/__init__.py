"""R's functions that are not one call with the same arguments. Importing registers them."""

from rstyle.lessons.translation.idioms import (
    builtins,
    containers,
    frames,
    lists,
    mapping,
    models,
    session,
)

__all__ = ["builtins", "containers", "frames", "lists", "mapping", "models", "session"]
