"""The kernels that `ksvm` takes, with their parameters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rstyle.declarations import declare
from rstyle.formatting.numbers import number_text
from rstyle.formatting.printable import Printable
from rstyle.runtime.arguments import one_number
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Matrix
from rstyle.values.convert import numbers_of
from rstyle.values.lists import List
from rstyle.values.records import Slotted


class _Family(NamedTuple):
    title: str
    r_class: str
    in_svm: str


_FAMILIES = {
    "rbfdot": _Family("Gaussian Radial Basis", "rbfkernel", "radial"),
    "polydot": _Family("Polynomial", "polykernel", "polynomial"),
    "tanhdot": _Family("Hyperbolic Tangent", "tanhkernel", "sigmoid"),
    "vanilladot": _Family("Linear (vanilla)", "vanillakernel", "linear"),
    "laplacedot": _Family("Laplace", "laplacekernel", "laplace"),
}


@dataclass(frozen=True, repr=False)
class Kernel(Slotted, Printable):
    """A kernel.

    Attributes:
        name: The function that makes it, such as "rbfdot".
        parameters: That function's arguments.
    """

    FIELDS = ("kpar",)

    name: str
    parameters: dict[str, float]

    def __str__(self) -> str:
        lines = [f"{_FAMILIES[self.name].title} kernel function. "]
        if self.parameters:
            heading = "Hyperparameters" if len(self.parameters) > 1 else "Hyperparameter"
            values = (f" {name} =  {number_text(x)} " for name, x in self.parameters.items())
            lines.append(f" {heading} :{''.join(values)}")
        return "\n".join(lines)

    def __call__(self, x: object, y: object) -> Matrix:
        """Its value for two vectors. As in R, that is a matrix of one cell."""
        u, v = numbers_of(x, "x"), numbers_of(y, "y")
        if len(u) != len(v):
            raise ValueError(f"x and y must have the same length, not {len(u)} and {len(v)}")
        settings = self.as_settings()
        distance, scaled = np.linalg.norm(u - v), settings["gamma"] * (u @ v) + settings["coef0"]
        values = {
            "rbfdot": lambda: np.exp(-settings["gamma"] * distance**2),
            "laplacedot": lambda: np.exp(-settings["gamma"] * distance),
            "tanhdot": lambda: np.tanh(scaled),
        }
        return Matrix(np.array([[values.get(self.name, lambda: scaled ** settings["degree"])()]]))

    @property
    def r_classes(self) -> tuple[str, ...]:
        return (_FAMILIES[self.name].r_class,)

    @property
    def kpar(self) -> List:
        """The parameters."""
        return List.of(self.parameters.values(), tuple(self.parameters) or None)

    def as_settings(self) -> dict[str, Any]:
        """The same kernel as arguments of `svm`."""
        given = self.parameters
        return {
            "kernel": _FAMILIES[self.name].in_svm,
            "degree": given.get("degree", 1.0),
            "gamma": given.get("sigma", given.get("scale", 1.0)),
            "coef0": given.get("offset", 0.0),
        }


@declare("kernlab")
def rbfdot(sigma: float = 1) -> Kernel:
    """The Gaussian kernel, exp(-sigma * squared distance), for `ksvm`.

    Args:
        sigma: The inverse of its width.

    Examples:
        >>> kpar(rbfdot(0.1)).r.sigma
        0.1
    """
    return Kernel("rbfdot", {"sigma": one_number(sigma, "sigma", at_least=0)})


@declare("kernlab")
def laplacedot(sigma: float = 1) -> Kernel:
    """The Laplace kernel, exp(-sigma * distance), for `ksvm`.

    Args:
        sigma: The inverse of its width.

    Examples:
        >>> laplacedot(0.5)
        Laplace kernel function.
         Hyperparameter : sigma =  0.5
    """
    return Kernel("laplacedot", {"sigma": one_number(sigma, "sigma", at_least=0)})


@declare("kernlab")
def polydot(degree: float = 1, scale: float = 1, offset: float = 1) -> Kernel:
    """The polynomial kernel, (scale * dot product + offset) ^ degree, for `ksvm`.

    Args:
        degree: The power, of which any fraction is dropped.
        scale: The factor on the dot product.
        offset: What is added to that.

    Examples:
        >>> polydot(degree=2)
        Polynomial kernel function.
         Hyperparameters : degree =  2  scale =  1  offset =  1
    """
    degree = one_number(degree, "degree", at_least=0, at_most=2**31 - 1)
    if degree % 1:
        differs_from_r("R drops the fraction of a degree in fitting, but not in predicting")
    return Kernel("polydot", {"degree": degree, **tanhdot(scale, offset).parameters})


@declare("kernlab")
def tanhdot(scale: float = 1, offset: float = 1) -> Kernel:
    """The kernel tanh(scale * dot product + offset), for `ksvm`.

    Args:
        scale: The factor on the dot product.
        offset: What is added to that.

    Examples:
        >>> kpar(tanhdot(offset=2)).r.offset
        2.0
    """
    numbers = {"scale": one_number(scale, "scale"), "offset": one_number(offset, "offset")}
    return Kernel("tanhdot", numbers)


@declare("kernlab")
def vanilladot() -> Kernel:
    """The linear kernel, the dot product itself, for `ksvm`.

    Examples:
        >>> vanilladot()
        Linear (vanilla) kernel function.
    """
    return Kernel("vanilladot", {})


MAKERS: dict[str, Callable[..., Kernel]] = {
    maker.__name__: maker for maker in (rbfdot, polydot, tanhdot, vanilladot, laplacedot)
}
