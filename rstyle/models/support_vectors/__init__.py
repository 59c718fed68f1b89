"""Support vector machines: e1071's `svm`, with R's support vectors.

From the top down: `fit` reads the arguments, `preparing` turns the data into arrays, `engine`
trains on them, `solver` solves one quadratic problem, and `kernels` holds the compiled loops.
"""

# mypy: implicit-reexport
from rstyle.models.support_vectors import prediction as _prediction  # These register methods.
from rstyle.models.support_vectors import printing as _printing
from rstyle.models.support_vectors import training as _training
from rstyle.models.support_vectors.fit import svm
from rstyle.models.support_vectors.pictures import plot_svm
from rstyle.models.support_vectors.tuning import best_svm, tune_svm
