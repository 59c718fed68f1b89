"""R's predictive-modelling workflow in Python: same script, same seed, same output."""

# mypy: implicit-reexport
import typing as _typing

from rstyle import library
from rstyle.runtime.saving import _load_saved  # Saved models refer to this name.
from rstyle.runtime.warnings import DiffersFromRWarning

# Editors and mypy read the first branch. Run, it would also bring in each package's modules.
if _typing.TYPE_CHECKING:
    from rstyle.base import *
    from rstyle.datasets import *
    from rstyle.display import *
    from rstyle.evaluation import *
    from rstyle.formulas import *
    from rstyle.graphics import *
    from rstyle.models import *
    from rstyle.models.bayes import *
    from rstyle.models.conditional_trees import *
    from rstyle.models.deviance_trees import *
    from rstyle.models.discriminants import *
    from rstyle.models.ensembles import *
    from rstyle.models.forests import *
    from rstyle.models.kernel_machines import *
    from rstyle.models.linear import *
    from rstyle.models.neighbours import *
    from rstyle.models.support_vectors import *
    from rstyle.models.trees import *
    from rstyle.streams import *
    from rstyle.texts import *
    from rstyle.wrangling import *
else:
    globals().update(library.FLAT_NAMES, str=library.base.str)
    globals().update(__all__=["DiffersFromRWarning", *library.FLAT_NAMES])
