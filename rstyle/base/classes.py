"""Asking for an object's class."""

from collections.abc import Mapping

import numpy as np

from rstyle.base.kinds import rclass
from rstyle.declarations import declare
from rstyle.values.convert import is_data_frame
from rstyle.values.labels import labels_of
from rstyle.values.lists import List
from rstyle.values.protocols import Value
from rstyle.values.records import Record


@declare("base")
def inherits(x: object, what: object) -> np.bool_:
    """Whether any class of `x` is in `what`.

    Examples:
        >>> bool(inherits(factor("a"), "factor"))
        True
    """
    own = labels_of(rclass(x)) or ()
    return np.bool_(set(own) & set(labels_of(what, name="what") or ()))


@declare("base")
def is_list(x: object) -> np.bool_:
    """Whether `x` is a list in R, as a data frame and a model are.

    Examples:
        >>> bool(is_list(data_frame(a=1)))
        True
    """
    return np.bool_(isinstance(x, List | list | Mapping | Record) or is_data_frame(x))


@declare("base")
def is_function(x: object) -> np.bool_:
    """Whether `x` can be called.

    Examples:
        >>> bool(is_function(mean))
        True
    """
    return np.bool_(callable(x) and not isinstance(x, Value))
