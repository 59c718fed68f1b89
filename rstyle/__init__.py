"""R's predictive-modelling workflow in Python: same script, same seed, same output."""

import typing as _typing

from rstyle import (
    base,
    datasets,
    display,
    evaluation,
    formulas,
    graphics,
    models,
    streams,
)
from rstyle.base import *  # noqa: F403
from rstyle.datasets import *  # noqa: F403
from rstyle.display import *  # noqa: F403
from rstyle.evaluation import *  # noqa: F403
from rstyle.formulas import *  # noqa: F403
from rstyle.graphics import *  # noqa: F403
from rstyle.models import *  # noqa: F403
from rstyle.models import bayes, support_vectors, trees
from rstyle.models.bayes import *  # noqa: F403
from rstyle.models.support_vectors import *  # noqa: F403
from rstyle.models.trees import *  # noqa: F403
from rstyle.runtime.saving import _load_saved as _load_saved  # Saved models refer to this name.
from rstyle.runtime.warnings import DiffersFromRWarning as DiffersFromRWarning
from rstyle.streams import *  # noqa: F403

# mypy cannot add up `__all__`, and would see only its first name. It follows the imports above.
if not _typing.TYPE_CHECKING:
    from rstyle.display import rstr as str  # noqa: F401  # Not in __all__: it would hide the builtin.

    __all__ = ["DiffersFromRWarning"]
    __all__ += base.__all__
    __all__ += bayes.__all__
    __all__ += datasets.__all__
    __all__ += display.__all__
    __all__ += evaluation.__all__
    __all__ += formulas.__all__
    __all__ += graphics.__all__
    __all__ += models.__all__
    __all__ += streams.__all__
    __all__ += support_vectors.__all__
    __all__ += trees.__all__
