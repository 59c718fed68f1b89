"""R's random stream, and the draws that are made from it."""

# mypy: implicit-reexport
from rstyle.streams.distributions import rbinom, rmultinom, rnorm, runif
from rstyle.streams.generator import RNGkind, RNGversion, set_seed
from rstyle.streams.jittering import jitter
from rstyle.streams.samples import sample, sample_int
from rstyle.streams.ties import max_col
from rstyle.streams.variables import (
    mvrnorm,
    rbeta,
    rchisq,
    rexp,
    rf,
    rgamma,
    rgeom,
    rlnorm,
    rlogis,
    rpois,
    rt,
    rweibull,
)
