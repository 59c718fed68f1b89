"""Kernel machines: kernlab's `ksvm`, on the solver of `svm`."""

# mypy: implicit-reexport
from rstyle.models.kernel_machines import pictures as _pictures  # These register methods.
from rstyle.models.kernel_machines import prediction as _prediction
from rstyle.models.kernel_machines import training as _training
from rstyle.models.kernel_machines.accessors import (
    SVindex,
    alphaindex,
    kernelf,
    kpar,
    nSV,
    prob_model,
    xmatrix,
    ymatrix,
)
from rstyle.models.kernel_machines.fit import ksvm
from rstyle.models.kernel_machines.kernel import laplacedot, polydot, rbfdot, tanhdot, vanilladot
from rstyle.models.kernel_machines.widths import sigest
