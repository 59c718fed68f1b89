"""R's random stream, and the draws that are made from it."""

from rstyle.streams.distributions import rbinom, rnorm, runif
from rstyle.streams.generator import RNGkind, set_seed
from rstyle.streams.samples import sample, sample_int

__all__ = ["RNGkind", "rbinom", "rnorm", "runif", "sample", "sample_int", "set_seed"]
