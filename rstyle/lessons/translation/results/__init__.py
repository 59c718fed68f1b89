"""What a call of one of rstyle's functions gives, beyond what its annotation says."""

from rstyle.lessons.translation.results import cellwise, collections, models  # noqa: F401
from rstyle.lessons.translation.results.effects import (
    MAY_RETURN_ARGUMENT,
    draws,
    is_visible,
    use_of_arguments,
)
from rstyle.lessons.translation.results.rules import Arguments, result_of

__all__ = [
    "MAY_RETURN_ARGUMENT",
    "Arguments",
    "draws",
    "is_visible",
    "result_of",
    "use_of_arguments",
]
