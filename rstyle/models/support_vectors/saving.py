"""A fit's results as plain data, and back."""

from dataclasses import fields

from rstyle.models.sparse import is_sparse
from rstyle.models.support_vectors.engine.fitted import Fitted
from rstyle.models.support_vectors.engine.fitting import Fit
from rstyle.models.support_vectors.engine.machine import Machine
from rstyle.models.support_vectors.engine.resampling import Validation
from rstyle.models.support_vectors.engine.scaling import Scaling
from rstyle.models.support_vectors.kernels.sparse import Compressed
from rstyle.models.support_vectors.settings import Settings
from rstyle.models.support_vectors.solver.layouts import compressed, sparse_matrix
from rstyle.runtime.saving import State


def machine_state(machine: Machine) -> State:
    """A machine's arrays. The kernel is left to the settings."""
    names = [field.name for field in fields(Machine) if field.name != "function"]
    state = {name: getattr(machine, name) for name in names}
    if is_sparse(vectors := machine.vectors):
        state["vectors"] = {"rows": tuple(compressed(vectors)), "columns": int(vectors.shape[1])}
    return state


def fit_state(fit: Fit) -> State:
    """The fit as nested dicts."""
    return fit._asdict() | {
        "scaling": fit.scaling._asdict(),
        "machine": machine_state(fit.machine),
        "validation": fit.validation and fit.validation._asdict(),
        # Decision values are worked out now if they were put off: a file holds no training rows.
        "fitted": fit.fitted and {"values": fit.fitted.values, "decisions": fit.fitted.decisions()},
    }


def fit_from(state: State, settings: Settings) -> Fit:
    """The fit that `fit_state` described."""
    machine = state["machine"]
    if isinstance(vectors := machine["vectors"], dict):
        machine = machine | {
            "vectors": sparse_matrix(Compressed(*vectors["rows"]), vectors["columns"])
        }
    return Fit(**state)._replace(
        scaling=Scaling(**state["scaling"]),
        machine=Machine(settings.function, **machine),
        validation=state["validation"] and Validation(**state["validation"]),
        fitted=state["fitted"] and Fitted(**state["fitted"]),
    )
