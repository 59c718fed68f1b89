"""Bagging and boosting, as R's adabag and ipred build them of rpart's trees."""

# mypy: implicit-reexport
# Each package has a `bagging`, which is therefore found only in `rstyle.library`.
from rstyle.models.ensembles.adabag.fit import bagging_cv, boosting, boosting_cv
from rstyle.models.ensembles.adabag.model import Bagging, Boosting
from rstyle.models.ensembles.adabag.pictures import importanceplot, plot_errorevol
from rstyle.models.ensembles.adabag.prediction import (
    errorevol,
    predict_bagging,
    predict_boosting,
)
from rstyle.models.ensembles.ipred import training as _training  # It registers a method.
from rstyle.models.ensembles.ipred.fit import ipredbagg
from rstyle.models.ensembles.ipred.model import BaggedTrees
