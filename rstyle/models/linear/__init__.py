"""Linear models, as in R's stats: `lm`, `aov`, `glm`, and the choice of their terms."""

# mypy: implicit-reexport
from rstyle.models.linear import analysis as _analysis  # Importing it registers the method.
from rstyle.models.linear import fit_quality as _fit_quality
from rstyle.models.linear import tidying as _tidying
from rstyle.models.linear import training as _training
from rstyle.models.linear.coding import (
    contr_helmert,
    contr_poly,
    contr_SAS,
    contr_sum,
    contr_treatment,
    contrasts,
)
from rstyle.models.linear.collinearity import vif
from rstyle.models.linear.comparisons import TukeyHSD
from rstyle.models.linear.families import (
    Family,
    Gamma,
    binomial,
    cauchit,
    cloglog,
    gaussian,
    inverse_gaussian,
    logit,
    poisson,
    probit,
    quasibinomial,
    quasipoisson,
)
from rstyle.models.linear.fit import aov, glm, glm_control, lm
from rstyle.models.linear.generalised import Glm
from rstyle.models.linear.influence import (
    cooks_distance,
    covratio,
    dfbeta,
    dfbetas,
    dffits,
    hatvalues,
    lm_influence,
    rstandard,
    rstudent,
)
from rstyle.models.linear.intervals import confint_default
from rstyle.models.linear.matrices import model_frame, model_matrix, model_response, offset
from rstyle.models.linear.measures import df_residual, extractAIC, nobs, sigma, vcov
from rstyle.models.linear.model import Lm
from rstyle.models.linear.pictures import plot_lm
from rstyle.models.linear.prediction import predict_glm, predict_lm
from rstyle.models.linear.selection import add1, drop1
from rstyle.models.linear.stepwise import step, stepAIC
from rstyle.models.linear.summaries import GlmSummary, LmSummary
from rstyle.models.linear.validation import cv_glm
from rstyle.models.linear.variance import Aov
