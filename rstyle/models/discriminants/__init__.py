"""Discriminant analysis, linear and quadratic, as in R's MASS."""

# mypy: implicit-reexport
from rstyle.models.discriminants import prediction as _prediction  # It registers the methods.
from rstyle.models.discriminants import training as _training
from rstyle.models.discriminants.fit import lda, qda
from rstyle.models.discriminants.model import Lda, Qda
from rstyle.models.discriminants.pictures import ldahist, plot_lda
