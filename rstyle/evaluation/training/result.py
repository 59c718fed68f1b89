"""What `train` returns."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.declarations import declare
from rstyle.evaluation.splits.row_sets import padded_names, row_sets
from rstyle.evaluation.training import printouts
from rstyle.evaluation.training.control import Control, scheme_words
from rstyle.evaluation.training.grid import size_of, taken
from rstyle.evaluation.training.inputs import Encoding
from rstyle.evaluation.training.methods import OUTCOME, Method, method_named
from rstyle.evaluation.training.predictors import Predictors
from rstyle.evaluation.training.schemes import Resample
from rstyle.evaluation.training.scores import table_of
from rstyle.evaluation.training.search import Found
from rstyle.evaluation.training.transformations import PreProcess
from rstyle.formatting.printable import Printable
from rstyle.formulas.schema import Schema
from rstyle.formulas.text import Call
from rstyle.models.predictions import Classes
from rstyle.runtime.arguments import shown
from rstyle.runtime.saving import Saveable, State
from rstyle.values.arrays import Vector
from rstyle.values.cells import Cells
from rstyle.values.labels import numbered_index
from rstyle.values.lists import List, list_of
from rstyle.values.records import Record

_NOT_SAVED = ("summaryFunction", "preProcOptions", "index", "indexOut", "seeds")


@dataclass(frozen=True, eq=False, repr=False)
class Train(Record, Printable, Saveable, kind="train"):
    """The result of `train`. Its properties and these attributes are the fields of R's.

    Attributes:
        method: caret's name for the model.
        finalModel: The winner, fitted to all the rows after their preprocessing.
        preProcess: That preprocessing, if any.
    """

    FIELDS = (
        "method", "modelType", "results", "pred", "bestTune", "call", "metric", "control",
        "finalModel", "preProcess", "trainingData", "resample", "perfNames", "maximize", "levels",
        "coefnames",
    )  # fmt: skip

    method: str
    finalModel: Any
    preProcess: PreProcess | None
    call_text: str | None
    encoding: Encoding
    classes: Classes | None
    original: Predictors | None
    settings: Control
    resamples: list[Resample]
    found: Found

    @property
    def r_classes(self) -> tuple[str, ...]:
        return ("train", "train.formula") if self.encoding.has_formula else ("train",)

    @property
    def SUMMARY_PRINTS_ITSELF(self) -> bool:
        """As in `Model`. The summary is the final model's."""
        return bool(getattr(self.finalModel, "SUMMARY_PRINTS_ITSELF", False))

    def to_pandas(self) -> pd.DataFrame:
        """The `results`. With this method, plotnine's `ggplot` accepts the model."""
        return self.results

    @cached_property
    def declared(self) -> Method:
        """The method, for its predictions and its words."""
        return method_named(self.method)({}, self.settings["classProbs"])

    @property
    def scheme(self) -> str:
        """The resampling, in words."""
        return scheme_words(self.settings, len(self.resamples))

    @property
    def kept_data(self) -> Predictors:
        """The response and the columns in use, for whatever cannot do without them."""
        if self.original is None:
            raise ValueError("this needs the training data, which returnData=False did not keep")
        return self.original

    @property
    def call(self) -> Call | None:
        """The call in R's syntax, if its source was to be found."""
        return None if self.call_text is None else Call(self.call_text)

    @property
    def modelType(self) -> str:
        """``"Classification"`` or ``"Regression"``."""
        return "Regression" if self.classes is None else "Classification"

    @property
    def metric(self) -> str:
        """The score that chose the winner."""
        return self.found.metric

    @property
    def maximize(self) -> bool:
        """Whether more of it is better."""
        return self.found.maximize

    @property
    def perfNames(self) -> Vector:
        """The names of all the scores."""
        return Vector(self.found.scores.metrics)

    @property
    def levels(self) -> Vector | None:
        """The classes."""
        if self.classes is None:
            return None
        levels = Vector(self.classes.levels)
        levels.attributes = {"ordered": Vector([self.classes.ordered])}
        return levels

    @property
    def coefnames(self) -> Vector | None:
        """The columns that the formula's terms became."""
        return Vector(self.encoding.names) if self.encoding.has_formula else None

    @cached_property
    def results(self) -> pd.DataFrame:
        """Each candidate with the mean and the standard deviation of each score."""
        return self.found.scores.results()

    @property
    def bestTune(self) -> pd.DataFrame:
        """The winner's parameters, as a frame of one row."""
        return pd.DataFrame(self.found.best, [self.found.scores.row_numbers[self.found.winner]])

    @cached_property
    def resample(self) -> pd.DataFrame | None:
        """The scores in each resample, as `returnResamp` asked."""
        kept, scores = self.settings["returnResamp"], self.found.scores
        if kept == "none" or scores.are_pooled or not self.resamples:
            return None
        winner = self.found.winner if kept == "final" else None
        return scores.by_resample([each.name for each in self.resamples], winner, self._is_nested)

    @cached_property
    def pred(self) -> pd.DataFrame | None:
        """The held-out predictions, as `savePredictions` asked."""
        predicted, scores = self.found.predicted, self.found.scores
        if predicted is None:
            return None
        count = size_of(scores.grid)
        sizes = np.repeat([len(each.held_out) for each in self.resamples], count)
        resample, candidate = np.divmod(np.arange(len(sizes)).repeat(sizes), count)
        grid = taken(scores.grid, candidate)
        columns = predicted.columns(probabilities_last=self._is_nested) | grid
        if not scores.are_pooled:
            columns["Resample"] = np.array([each.name for each in self.resamples], object)[resample]
        if self.settings["savePredictions"] == "all":
            return table_of(columns, None)
        first = {name: grid[name] for name in scores.parameters}
        return table_of(first | columns, candidate == self.found.winner)

    @property
    def _is_nested(self) -> bool:
        return self.declared.FITS_ONCE and size_of(self.found.scores.grid) > 1

    @cached_property
    def control(self) -> List:
        """The settings, with the rows of each resample as `index` and `indexOut`."""
        names = [each.name for each in self.resamples]
        inside = row_sets((each.training for each in self.resamples), names)
        outside = row_sets(
            (each.held_out for each in self.resamples), padded_names("Resample", len(names))
        )
        return list_of({**self.settings, "index": inside, "indexOut": outside})

    @cached_property
    def trainingData(self) -> pd.DataFrame | None:
        """The columns that were used, with the response as ``.outcome``."""
        if self.original is None:
            return None
        names = self.original.names
        return self.original.frame[
            list(names if self.encoding.has_formula else (*names[1:], OUTCOME))
        ].copy()

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, digits: int | None = None) -> str:
        parts = [
            f"{self.declared.LABEL} \n",
            *printouts.data_lines(self.original, self.classes),
            printouts.preprocessing_line(self.preProcess),
            f"Resampling: {self.scheme} ",
        ]
        sampling = printouts.sampling_lines(self.settings["sampling"], self.preProcess)
        if self.resamples:
            rule = self.settings["selectionFunction"]
            sizes, *scores = printouts.resampling_lines(self.found, self.resamples, rule, digits)
            return "\n".join([*parts, sizes, *sampling, *scores])
        return "\n".join(parts + sampling)

    def to_state(self) -> State:
        return {
            "method": self.method,
            "finalModel": self.finalModel,
            "preProcess": self.preProcess,
            "call_text": self.call_text,
            "encoding": (self.encoding.schema.to_state(), self.encoding.intercept),
            "classes": self.classes and self.classes.to_state(),
            "original": None if self.original is None else self.original.to_state(),
            "settings": {
                name: str.__str__(x) if isinstance(x, str) else x
                for name, x in self.settings.items()
                if name not in _NOT_SAVED
            },
            "resamples": list(map(tuple, self.resamples)),
            "found": self.found.to_state(),
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        schema, intercept = state["encoding"]
        classes = state["classes"] and Classes.from_state(state["classes"])
        response = Cells(np.empty(0), "double")
        if classes:
            response = Cells(
                np.empty(0), "factor", classes.levels, classes.ordered, classes.categories
            )
        rebuilt: State = {
            "encoding": Encoding(Schema.from_state(schema), intercept),
            "classes": classes,
            "original": state["original"] and Predictors.from_state(state["original"]),
            "resamples": list(map(Resample._make, state["resamples"])),
            "found": Found.from_state(state["found"], response),
        }
        return cls(**state | rebuilt)


def require_train(given: object, function: str) -> Train:
    """`given`, if it is a result of `train`."""
    if not isinstance(given, Train):
        raise TypeError(f"{function}() needs a result of train, not {shown(given)}")
    return given


@declare("caret")
def getTrainPerf(x: Train) -> pd.DataFrame:
    """The winner's mean scores, as a frame of one row.

    Args:
        x: A result of `train`.

    Examples:
        >>> set_seed(1)
        >>> rprint(getTrainPerf(train("Species ~ .", data("iris"), method="rpart")))
          TrainAccuracy TrainKappa method
        1     0.9422402  0.9126218  rpart
    """
    scores = require_train(x, "getTrainPerf").found.scores
    if not x.resamples:
        raise ValueError('a model trained with method="none" has no scores')
    means = zip(scores.metrics, scores.means[x.found.winner], strict=True)
    return pd.DataFrame({f"Train{name}": mean for name, mean in means} | {"method": x.method}, [1])


@declare("caret")
def modelLookup(model: str) -> pd.DataFrame:
    """A row for each parameter that `train` tunes for the method `model`.

    Examples:
        >>> rprint(modelLookup("knn"))
          model parameter      label forReg forClass probModel
        1   knn         k #Neighbors   TRUE     TRUE      TRUE
    """
    method = method_named(model)
    names, classifies = method.PARAMETERS, "Classification" in method.TYPES
    columns = {
        "model": method.NAME, "parameter": list(names), "label": list(names.values()),
        "forReg": "Regression" in method.TYPES, "forClass": classifies, "probModel": classifies,
    }  # fmt: skip
    return pd.DataFrame(columns, numbered_index(len(names)))
