"""kernlab's functions that each give one slot of a model.

Those with everyday names, such as `error` and `b`, are only in `rstyle.library.kernlab`.
"""

from collections.abc import Callable
from typing import Any

from rstyle.declarations import declare
from rstyle.models.kernel_machines.kernel import Kernel
from rstyle.models.kernel_machines.model import KernelMachine
from rstyle.runtime.arguments import shown

_HELP = """{meaning}

Args:
    object: A model from `ksvm`.

Examples:
    >>> from rstyle.library.kernlab import {name}
    >>> fit = ksvm("Sex ~ .", data("cats"), kernel=vanilladot())
    >>> r_text({name}(fit)) == r_text(fit.r["{slot}"])
    True
"""


def _accessor(slot: str, meaning: str) -> Callable[[object], Any]:
    name = slot.replace(".", "_")

    def accessor(object: object) -> Any:
        if not (isinstance(object, KernelMachine | Kernel) and slot in object.FIELDS):
            raise TypeError(f"{name}() needs a model from ksvm, not {shown(object)}")
        return object.field(slot)

    accessor.__name__ = accessor.__qualname__ = name
    accessor.__doc__ = _HELP.format(meaning=meaning, name=name, slot=slot)
    return declare("kernlab", slot)(accessor)


alpha = _accessor("alpha", "The support vectors' coefficients, for classes without their signs.")
alphaindex = _accessor("alphaindex", "The support vectors' positions, for each pair of classes.")
b = _accessor("b", "The negative intercept of each decision function.")
cross = _accessor("cross", "The error of the cross-validation, or -1 without one.")
error = _accessor("error", "The error on the training rows.")
kernelf = _accessor("kernelf", "The kernel.")
kpar = _accessor("kpar", "A kernel's parameters, as in ``kpar(kernelf(fit))``.")
lev = _accessor("lev", "The levels of the response.")
nSV = _accessor("nSV", "The number of support vectors.")
obj = _accessor("obj", "The least value of each dual problem.")
param = _accessor("param", "Those of `epsilon`, `nu` and `C` that the type uses.")
prior = _accessor("prior", "The numbers of rows in each pair of classes.")
prob_model = _accessor("prob.model", "Each pair's sigmoid, or a regression's Laplace width.")
scaling = _accessor("scaling", "The means and standard deviations by which the data were scaled.")
SVindex = _accessor("SVindex", "The positions of all the support vectors.")
xmatrix = _accessor("xmatrix", "The support vectors, scaled.")
ymatrix = _accessor("ymatrix", "The response: scaled, or the classes' numbers.")
