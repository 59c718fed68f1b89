"""What `preProcess` returns, and how `predict` applies it."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.base.elementwise import rround
from rstyle.display import r_text, summary
from rstyle.evaluation.training.powers import POWERS
from rstyle.evaluation.training.predictors import Floats, Predictors, numeric_variables
from rstyle.formatting.numbers import number_text
from rstyle.formatting.printable import Printable
from rstyle.formulas.sources import source_of_table
from rstyle.models.generics import predict_method
from rstyle.runtime.arguments import suggests_arguments
from rstyle.runtime.saving import Saveable, State
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import character_cells
from rstyle.values.convert import as_array, is_data_frame, numbers_of
from rstyle.values.labels import numbered_labels
from rstyle.values.lists import List, list_of
from rstyle.values.marks import mark_tibble_like
from rstyle.values.records import Record

FILTERS = ("zv", "nzv", "corr")
_MOST_POWERS_LISTED = 10
_WORDS = {
    "center": "centered",
    "scale": "scaled",
    "medianImpute": "median imputation",
    "pca": "principal component signal extraction",
    **{step: family.title for step, family in POWERS.items()},
}


@dataclass(frozen=True)
class Recipe:
    """The checked arguments of `preProcess`."""

    steps: tuple[str, ...]
    thresh: float
    components: int | None
    frequency_cut: float
    unique_cut: float
    bounds: tuple[float, float]
    correlation_cut: float


@dataclass(frozen=True, eq=False, repr=False)
class PreProcess(Record, Printable, Saveable, kind="preProcess"):
    """The result of `preProcess`, which `predict` applies. Its properties are the fields of R's.

    Attributes:
        roles: For each of the `columns`, "use", "ignore" or "remove".
        rows: How many complete rows it was learnt from.
        learnt: Each step's figures for the columns in use, under R's name for them.
    """

    FIELDS = ("dim", "mean", "std", "ranges", "rotation", "method", "thresh", "numComp", "median")
    r_classes = ("preProcess",)

    recipe: Recipe
    columns: tuple[str, ...]
    roles: list[str]
    rows: int
    learnt: dict[str, Floats] = field(default_factory=dict)

    @property
    def used(self) -> list[bool]:
        return [role == "use" for role in self.roles]

    def named(self, role: str) -> list[str]:
        return [name for name, own in zip(self.columns, self.roles, strict=True) if own == role]

    @property
    def order(self) -> list[str]:
        """The steps in the order in which R lists them."""
        given = [step for step in self.recipe.steps if step not in FILTERS]
        implied = ["center", "scale"] if "pca" in given else []
        return list(dict.fromkeys([*given, "ignore", *implied, "remove"]))

    def columns_by_step(self) -> dict[str, list[str]]:
        steps = {
            step: self.named(step if step in ("ignore", "remove") else "use") for step in self.order
        }
        if "ranges" in self.learnt:
            steps["range"] = np.array(steps["range"])[self._varies].tolist()
        for step in POWERS.keys() & self.learnt.keys():
            steps[step] = np.array(steps[step])[~np.isnan(self.learnt[step])].tolist()
        return {step: names for step, names in steps.items() if names or step == "ignore"}

    def words(self, step: str) -> str:
        if step == "range":
            return f"re-scaling to [{', '.join(map(number_text, self.recipe.bounds))}]"
        return _WORDS.get(step, step)

    @property
    def _varies(self) -> Any:
        return self.learnt["ranges"][1] > self.learnt["ranges"][0]

    def transformed(self, values: Floats) -> Floats:
        """The columns in use, after the steps."""
        learnt = self.learnt
        for step, family in POWERS.items():
            if step in learnt:
                values = family.applied(values, learnt[step])
        values = (values - learnt.get("mean", 0)) / learnt.get("std", 1)
        if "ranges" in learnt:
            (least, most), (lower, upper) = learnt["ranges"], self.recipe.bounds
            shares = (values - least) / np.where(self._varies, most - least, 1)
            values = np.where(self._varies, shares * (upper - lower) + lower, values)
        if "median" in learnt:
            values = np.where(np.isnan(values), learnt["median"], values)
        return values @ learnt["rotation"] if "rotation" in learnt else values

    @property
    def outputs(self) -> list[str]:
        """The names of the transformed columns."""
        if "rotation" in self.learnt:
            return list(numbered_labels(self.learnt["rotation"].shape[1], "PC"))
        return self.named("use")

    def applied(self, x: Predictors) -> Predictors:
        """Rows with the `columns`, after the steps. Components come last."""
        values = self.transformed(x.values[:, self.used])
        made = dict(zip(self.outputs, zip(numeric_variables(self.outputs), values.T)))  # noqa: B905
        kept = {
            name: made.get(name) if role == "use" else (variable, column)
            for name, role, variable, column in zip(x.names, self.roles, x.variables, x.values.T)  # noqa: B905
            if role == "ignore" or (role == "use" and "rotation" not in self.learnt)
        }
        if not (columns := kept | made):
            raise ValueError("the preprocessing removes every predictor")
        variables, arrays = zip(*columns.values(), strict=True)
        return replace(x, variables=variables, values=np.array(arrays).T)

    def __str__(self) -> str:
        lines = [f"Created from {self.rows} samples and {self.dim[1]} variables\n"]
        lines.append("Pre-processing:")
        steps = self.columns_by_step()
        for step, names in sorted(steps.items(), key=lambda item: item[0].lower()):
            words = f"{step}d" if step in ("ignore", "remove") else self.words(step)
            lines.append(f"  - {words} ({len(names)})")
        lines.append("")
        for step in filter(steps.__contains__, POWERS):
            lines += [f"Lambda estimates for {self.words(step)}:", _powers_text(self.learnt[step])]
        if self.numComp and self.recipe.components:
            lines.append(f"PCA used {self.numComp} components as specified")
        elif self.numComp:
            lines.append(
                f"PCA needed {self.numComp} components to capture "
                f"{number_text(100 * self.recipe.thresh)} percent of the variance"
            )
        return "\n".join(lines)

    def _vector(self, name: str) -> Vector | None:
        return Vector(self.learnt[name].copy(), self.named("use")) if name in self.learnt else None

    mean = property(lambda self: self._vector("mean"), doc="What is subtracted from each column.")
    std = property(lambda self: self._vector("std"), doc="What each is divided by.")
    median = property(lambda self: self._vector("median"), doc="What replaces a missing value.")
    thresh = property(lambda self: self.recipe.thresh, doc="The share of variance to keep.")

    @property
    def dim(self) -> Vector:
        """The number of complete rows, and of the columns that `method` lists."""
        listed = {name for names in self.columns_by_step().values() for name in names}
        return Vector([self.rows, len(self.columns if "ranges" in self.learnt else listed)])

    @property
    def method(self) -> List:
        """The columns of each step."""
        steps = self.columns_by_step().items()
        return list_of({step: Vector.of(character_cells(names)) for step, names in steps})

    @property
    def ranges(self) -> Matrix | None:
        """The least and greatest value of each column that varies."""
        if "ranges" not in self.learnt:
            return None
        return Matrix(self.learnt["ranges"][:, self._varies], None, self.columns_by_step()["range"])

    @property
    def rotation(self) -> Matrix | None:
        """Each column's weight in each principal component."""
        if "rotation" not in self.learnt:
            return None
        return Matrix(self.learnt["rotation"].copy(), self.named("use"), self.outputs)

    @property
    def numComp(self) -> int | None:
        """The number of principal components."""
        return len(self.outputs) if "rotation" in self.learnt else None

    def to_state(self) -> State:
        return vars(self) | {"recipe": vars(self.recipe)}

    @classmethod
    def from_state(cls, state: State) -> Self:
        fields: State = state | {"recipe": Recipe(**state["recipe"])}
        return cls(**fields)


def _powers_text(powers: Floats) -> str:
    known = Vector(powers[~np.isnan(powers)])
    if len(known) > _MOST_POWERS_LISTED:
        return r_text(summary(known)) + "\n"
    return ", ".join(map(number_text, numbers_of(rround(known, 2)).tolist()))


@predict_method.register(PreProcess)
@suggests_arguments
def _predict(object: PreProcess, newdata: Any = None) -> Any:
    """A copy of `newdata` with its columns transformed. Any others are kept as they are."""
    source, used = source_of_table(newdata, "newdata"), object.named("use")
    values = np.array([source.column(name).floats(name) for name in used]).T
    values = object.transformed(values.reshape(len(source.index), len(used)))
    made = dict(zip(object.outputs, values.T, strict=True))
    gone = {*object.named("remove"), *used} - made.keys()
    names = [name for name in dict.fromkeys([*source.names, *made]) if name not in gone]
    if is_data_frame(newdata):
        labels = dict(zip(source.names, newdata.columns, strict=True))
        columns = {
            labels.get(x, x): made[x] if x in made else newdata[labels[x]].array for x in names
        }
        return mark_tibble_like(pd.DataFrame(columns, newdata.index, copy=True), newdata)
    cells = [made[name] if name in made else source.column(name).floats(name) for name in names]
    return Matrix(np.array(cells).T, as_array(newdata).rownames, names if source.named else None)
