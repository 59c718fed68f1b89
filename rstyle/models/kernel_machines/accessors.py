"""kernlab's functions that each give one slot of a model from `ksvm`.

Those with everyday names, such as `error` and `b`, are only in `rstyle.library.kernlab`.
"""

from typing import Any

from rstyle.declarations import declare
from rstyle.models.kernel_machines.kernel import Kernel
from rstyle.models.kernel_machines.model import KernelMachine
from rstyle.runtime.arguments import shown


def _slot(object: object, name: str) -> Any:
    if not (isinstance(object, KernelMachine | Kernel) and name in object.FIELDS):
        raise TypeError(f"{name.replace('.', '_')}() needs a model from ksvm, not {shown(object)}")
    return object.field(name)


@declare("kernlab")
def alpha(object: KernelMachine) -> Any:
    """The coefficients of the `ksvm` model `object`'s support vectors, unsigned for classes."""
    return _slot(object, "alpha")


@declare("kernlab")
def alphaindex(object: KernelMachine) -> Any:
    """The positions of the `ksvm` model `object`'s support vectors, for each pair of classes.

    Examples:
        >>> head(alphaindex(ksvm("Sex ~ .", data("cats"), kernel=vanilladot()))[0], 3)
        [1] 4 5 6
    """
    return _slot(object, "alphaindex")


@declare("kernlab")
def b(object: KernelMachine) -> Any:
    """The negative intercept of each decision function of the `ksvm` model `object`."""
    return _slot(object, "b")


@declare("kernlab")
def cross(object: KernelMachine) -> Any:
    """The error of the `ksvm` model `object`'s cross-validation, or -1 without one."""
    return _slot(object, "cross")


@declare("kernlab")
def error(object: KernelMachine) -> Any:
    """The error of the `ksvm` model `object` on its training rows."""
    return _slot(object, "error")


@declare("kernlab")
def kernelf(object: KernelMachine) -> Any:
    """The kernel of the `ksvm` model `object`.

    Examples:
        >>> kernelf(ksvm("Sex ~ .", data("cats"), kernel=vanilladot()))
        Linear (vanilla) kernel function.
    """
    return _slot(object, "kernelf")


@declare("kernlab")
def kpar(object: Kernel | KernelMachine) -> Any:
    """The parameters of the kernel `object`. For those of a `ksvm`, use ``kpar(kernelf(fit))``.

    Examples:
        >>> kpar(rbfdot(0.1)).r.sigma
        0.1
    """
    return _slot(object, "kpar")


@declare("kernlab")
def lev(object: KernelMachine) -> Any:
    """The levels of the response of the `ksvm` model `object`."""
    return _slot(object, "lev")


@declare("kernlab")
def nSV(object: KernelMachine) -> Any:
    """The number of support vectors of the `ksvm` model `object`.

    Examples:
        >>> nSV(ksvm("Sex ~ .", data("cats"), kernel=vanilladot()))
        78
    """
    return _slot(object, "nSV")


@declare("kernlab")
def obj(object: KernelMachine) -> Any:
    """The least value of each dual problem of the `ksvm` model `object`."""
    return _slot(object, "obj")


@declare("kernlab")
def param(object: KernelMachine) -> Any:
    """Those of `epsilon`, `nu` and `C` that the type of the `ksvm` model `object` uses."""
    return _slot(object, "param")


@declare("kernlab")
def prior(object: KernelMachine) -> Any:
    """The numbers of rows in each pair of classes of the `ksvm` model `object`."""
    return _slot(object, "prior")


@declare("kernlab")
def prob_model(object: KernelMachine) -> Any:
    """The `ksvm` `object`'s sigmoid for each pair of classes, or a regression's Laplace width.

    Examples:
        >>> names(prob_model(ksvm("Sex ~ .", data("cats"), prob_model=True))[0])
        [1] "A" "B"
    """
    return _slot(object, "prob.model")


@declare("kernlab")
def scaling(object: KernelMachine) -> Any:
    """The means and standard deviations by which the `ksvm` model `object` scaled its data."""
    return _slot(object, "scaling")


@declare("kernlab")
def SVindex(object: KernelMachine) -> Any:
    """The positions of all of the support vectors of the `ksvm` model `object`.

    Examples:
        >>> head(SVindex(ksvm("Sex ~ .", data("cats"), kernel=vanilladot())), 3)
        [1] 4 5 6
    """
    return _slot(object, "SVindex")


@declare("kernlab")
def xmatrix(object: KernelMachine) -> Any:
    """The support vectors of the `ksvm` model `object`, scaled.

    Examples:
        >>> colnames(xmatrix(ksvm("Sex ~ .", data("cats"), kernel=vanilladot()))[0])
        [1] "Bwt" "Hwt"
    """
    return _slot(object, "xmatrix")


@declare("kernlab")
def ymatrix(object: KernelMachine) -> Any:
    """The response of the `ksvm` model `object`: scaled, or the classes' numbers.

    Examples:
        >>> head(ymatrix(ksvm("Sex ~ .", data("cats"), kernel=vanilladot())), 3)
        [1] 1 1 1
    """
    return _slot(object, "ymatrix")
