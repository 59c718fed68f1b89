"""`summary` of a support vector machine."""

from dataclasses import dataclass
from typing import Any

from rstyle import display
from rstyle.formatting.printable import Printable
from rstyle.models.support_vectors.model import SupportVectorMachine
from rstyle.models.support_vectors.printouts import summary_text
from rstyle.runtime.arguments import suggests_arguments
from rstyle.values.records import Record


@dataclass(frozen=True, repr=False)
class SvmSummary(Record, Printable):
    """What `summary` returns for a model. As in R, it has all of the model's fields."""

    FIELDS = SupportVectorMachine.FIELDS
    r_classes = ("summary.svm",)

    model: SupportVectorMachine

    def field_names(self) -> tuple[str, ...]:
        return self.model.field_names()

    def __str__(self) -> str:
        model = self.model
        levels = model.classes.levels if model.classes else ()
        return summary_text(model.call, model.settings, model.fit, levels)

    def __getattr__(self, name: str) -> Any:
        if name == "model" or name.startswith("_"):  # Asked for by pickle, before `model` is set.
            raise AttributeError(name)
        return getattr(self.model, name)


@display.summary.register(SupportVectorMachine)
@suggests_arguments
def summary(object: SupportVectorMachine) -> SvmSummary:
    """The model's text, with its classes and the scores of its cross-validation."""
    return SvmSummary(object)
