"""Warnings that point at the user's own line."""

import functools
import inspect
import warnings
from types import FrameType


class DiffersFromRWarning(UserWarning):
    """rstyle's numbers differ from R's here on purpose, because R's are wrong.

    Examples:
        >>> import warnings
        >>> with warnings.catch_warnings():
        ...     warnings.simplefilter("ignore", DiffersFromRWarning)
    """


def is_ours(frame: FrameType) -> bool:
    """Whether the frame runs rstyle's code rather than the user's."""
    return str(frame.f_globals.get("__name__")).startswith("rstyle.")


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn from the nearest line outside rstyle, however deep the call is."""
    frame, level = inspect.currentframe(), 1
    # R's generics dispatch through a frame of functools.
    while frame is not None and (is_ours(frame) or frame.f_globals is vars(functools)):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
