"""R's families: a distribution of the response, and a link."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rstyle.base.functions import is_callable
from rstyle.declarations import declare
from rstyle.formatting.printable import Printable
from rstyle.language.calls import argument_text
from rstyle.models.linear.engine.distributions import DISTRIBUTIONS, Distribution, Response
from rstyle.models.linear.engine.links import LINKS, Function
from rstyle.runtime.arguments import lone_item, match_arg, shown
from rstyle.values.cells import Cells
from rstyle.values.convert import numbers_of
from rstyle.values.records import Record
from rstyle.values.results import map_cells
from rstyle.values.scalars import Double


def _on_values(function: Function) -> Callable[[object], Any]:
    def applied(cells: Cells) -> Cells:
        with np.errstate(all="ignore"):
            return Cells(function(cells.floats()), "double")

    return lambda x: map_cells(x, applied)


@dataclass(frozen=True, repr=False)
class Family(Record, Printable):
    """A family for `glm`. Its functions `linkfun`, `linkinv`, `mu_eta` and `variance` are R's.

    Attributes:
        family: The name of the distribution.
        link: The name of the link.

    Examples:
        >>> binomial().linkinv(0)
        0.5
    """

    FIELDS = ("family", "link", "linkfun", "linkinv", "variance", "aic", "mu.eta")
    r_classes = ("family",)

    family: str
    link: str

    linkfun = property(lambda self: _on_values(LINKS[self.link].predictor))
    linkinv = property(lambda self: _on_values(LINKS[self.link].mean))
    mu_eta = property(lambda self: _on_values(LINKS[self.link].slope))
    variance = property(lambda self: _on_values(self.distribution.variance))

    def aic(self, y: Any, n: Any = None, mu: Any = None, wt: Any = 1, dev: Any = math.nan) -> float:
        """R's AIC of means `mu`, without the coefficients' penalty.

        `n` are a binomial's trials, `wt` the weights, and `dev` the deviance, which is needed
        where the dispersion is estimated.
        """
        if not (distribution := self.distribution).has_likelihood:
            return math.nan
        values, means, weights = np.broadcast_arrays(*map(numbers_of, (y, mu, wt)))
        response = Response(values, weights, means, None if n is None else numbers_of(n, "n"))
        likelihood = distribution.log_likelihood(response, means, float(dev))
        return Double(2 * distribution.has_dispersion - 2 * likelihood)

    @property
    def distribution(self) -> Distribution:
        return DISTRIBUTIONS[self.family]

    def __str__(self) -> str:
        return f"\nFamily: {self.family} \nLink function: {self.link} \n"


@dataclass(frozen=True, repr=False)
class LinkName:
    """A link that R lets stand without quotes, as in ``binomial(link=logit)``."""

    name: str

    def __repr__(self) -> str:
        return self.name


logit, probit, cloglog, cauchit = map(LinkName, ("logit", "probit", "cloglog", "cauchit"))


def _family(function: str, link: object) -> Family:
    name = link.name if isinstance(link, LinkName) else getattr(link, "__name__", link)
    if not isinstance(lone_item(name), str):
        # R reads the word itself, so `logit` is the link even after `logit <- glm(...)`.
        name = argument_text(function, ("link",), "link") or link
    return Family(function.replace("_", "."), match_arg(name, list(LINKS), "link"))


@declare("stats")
def gaussian(link: object = "identity") -> Family:
    """The family of a normal response, which is `glm`'s default.

    Args:
        link: ``"identity"``, ``"log"`` or ``"inverse"``.

    Examples:
        >>> gaussian().link
        'identity'
    """
    return _family("gaussian", link)


@declare("stats")
def binomial(link: object = "logit") -> Family:
    """The family of a response with two classes, or of shares: logistic regression.

    Args:
        link: ``"logit"``, ``"probit"``, ``"cloglog"``, ``"cauchit"`` or ``"log"``.

    Examples:
        >>> binomial(link=probit)
        Family: binomial
        Link function: probit
    """
    return _family("binomial", link)


@declare("stats")
def poisson(link: object = "log") -> Family:
    """The family of counts.

    Args:
        link: ``"log"``, ``"identity"`` or ``"sqrt"``.

    Examples:
        >>> poisson().link
        'log'
    """
    return _family("poisson", link)


@declare("stats")
def quasibinomial(link: object = "logit") -> Family:
    """`binomial` with a dispersion that is estimated. It has no likelihood, and so no AIC.

    Args:
        link: As in `binomial`.

    Examples:
        >>> quasibinomial().link
        'logit'
    """
    return _family("quasibinomial", link)


@declare("stats")
def quasipoisson(link: object = "log") -> Family:
    """`poisson` with a dispersion that is estimated. It has no likelihood, and so no AIC.

    Args:
        link: As in `poisson`.

    Examples:
        >>> quasipoisson().link
        'log'
    """
    return _family("quasipoisson", link)


@declare("stats")
def Gamma(link: object = "inverse") -> Family:
    """The family of a positive response whose deviation grows as its mean does.

    Args:
        link: ``"inverse"``, ``"log"`` or ``"identity"``.

    Examples:
        >>> Gamma(link="log").link
        'log'
    """
    return _family("Gamma", link)


@declare("stats")
def inverse_gaussian(link: object = "1/mu^2") -> Family:
    """The family of a positive response whose variance grows as the cube of its mean.

    Args:
        link: ``"1/mu^2"``, ``"inverse"``, ``"log"`` or ``"identity"``.

    Examples:
        >>> inverse_gaussian().family
        'inverse.gaussian'
    """
    return _family("inverse_gaussian", link)


_MAKERS = (gaussian, binomial, poisson, quasibinomial, quasipoisson, Gamma, inverse_gaussian)


def family_of(family: Any) -> Family:
    """What a user means by ``binomial``, ``"binomial"`` or ``binomial()``."""
    if isinstance(name := lone_item(family), str):
        makers = {maker.__name__.replace("_", "."): maker for maker in _MAKERS}
        family = makers[match_arg(name.replace("_", "."), list(makers), "family")]
    found = family() if is_callable(family) else family
    if not isinstance(found, Family):
        raise TypeError(f"family must be one such as binomial or poisson, not {shown(family)}")
    return found
