"""Support vector machines: e1071's `svm`, with R's support vectors.

From the top down: `fit` reads the arguments, `training_set` turns the data into arrays, `machines`
trains on them, `solver` solves one quadratic problem, and `kernels` holds the compiled loops.
"""

# mypy: implicit-reexport
from rstyle.models.support_vectors import methods  # Registers R's generics.
from rstyle.models.support_vectors.fit import svm
