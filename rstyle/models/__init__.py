"""What all models share, and a folder for each."""

# mypy: implicit-reexport
from rstyle.models.generics import (
    anova,
    coef,
    confint,
    deviance,
    fitted,
    getCall,
    predict,
    residuals,
    update,
)
from rstyle.models.likelihoods import AIC, BIC, logLik
from rstyle.models.model_terms import terms
