"""Nearest neighbours, as in R's class, caret and DMwR, and the filling in of missing values."""

# mypy: implicit-reexport
from rstyle.models.neighbours import prediction as _prediction  # It registers the methods.
from rstyle.models.neighbours import training as _training
from rstyle.models.neighbours.central import centralImputation, centralValue, manyNAs
from rstyle.models.neighbours.classify import kNN, knn, knn3Train, knn_cv
from rstyle.models.neighbours.fit import knn3, knnreg
from rstyle.models.neighbours.imputation import knnImputation
from rstyle.models.neighbours.model import Knn3, KnnReg
from rstyle.models.neighbours.tuning import tune_knn
