"""The base class of every fitted model."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from rstyle.declarations import DECLARATIONS
from rstyle.formatting.printable import Printable
from rstyle.formulas.schema import Schema
from rstyle.formulas.text import Call
from rstyle.models.model_terms import expanded_formula
from rstyle.models.predictions import Classes
from rstyle.models.recipes import Recipe
from rstyle.runtime.saving import Saveable, State
from rstyle.values.records import Record

MODELS: dict[str, type["Model"]] = {}


@dataclass(eq=False, repr=False, kw_only=True)
class Model(Record, Printable, Saveable):
    """A fitted model: ``class Rpart(Model, kind="rpart")``.

    The kind is the name of the function that fits it, or ``partykit::ctree`` where another package
    has taken that name. `MODELS` lists the class under its kind, and saved files hold it, so it
    must never change. A subclass has R's `FIELDS` and `r_classes`, gives R's printout as its
    `__str__`, and adds its own part to `to_state`.

    Attributes:
        call: The call in R's syntax, or None if its source was not to be found.
        schema: How the predictors are read from new data.
        classes: The classes of the response, in classification.
        recipe: How it was asked for, if it is a model that `update` can fit again. It is not saved.
    """

    HAS_EVERY_FIELD: ClassVar[bool] = True
    R_OMITS_ROWS: ClassVar[bool] = False  # Whether R's `predict` drops incomplete rows.
    PREDICTS_INCOMPLETE_ROWS: ClassVar[bool] = False  # Whether a row may lack some predictors.
    TAKES_MANY_CLASSES: ClassVar[bool] = True  # Whether there may be more than two.
    PROBABILITY_ARGUMENT: ClassVar[str | None] = None  # What a fit needs to give probabilities.
    SUMMARY_PRINTS_ITSELF: ClassVar[bool] = False  # Whether R's `summary` prints, and returns it.

    call: str | None
    schema: Schema
    classes: Classes | None
    recipe: Recipe | None = None

    def __init_subclass__(cls, *, kind: str | None = None, **options: Any) -> None:
        super().__init_subclass__(kind=kind, **options)
        if kind is not None:  # A base that several models share has none.
            MODELS[kind] = cls

    def __post_init__(self) -> None:
        vars(self)["call"] = self.call and Call(self.call)

    def __setattr__(self, name: str, value: object) -> None:
        # The printouts and predictions would not follow a change to any other.
        is_first = name in self.__dataclass_fields__ and name not in vars(self)
        if not (is_first or name in self.CHANGEABLE):
            raise AttributeError(f"a model's {name} cannot be assigned: change a copy of the field")
        super().__setattr__(name, value)

    @property
    def written_out(self) -> str:
        """Its formula, without a dot."""
        return expanded_formula(self.schema)

    def called(self, call: str | None) -> Self:
        """The same model with another `call`."""
        return replace(self, call=call)

    def to_state(self) -> State:
        classes = self.classes and self.classes.to_state()
        return {
            "call": self.call and str(self.call),
            "schema": self.schema.to_state(),
            "classes": classes,
        }

    @staticmethod
    def shared_from(state: State) -> dict[str, Any]:
        """The attributes of every model in a saved `state`, for a subclass's `from_state`."""
        classes = state["classes"] and Classes.from_state(state["classes"])
        schema = Schema.from_state(state["schema"])
        return {"call": state["call"], "schema": schema, "classes": classes}


def fitting_functions() -> dict[str, Callable[..., Model]]:
    """The public function of each kind of model."""
    functions = {}
    for declared in DECLARATIONS:
        name = declared.function.__name__
        kind = qualified if (qualified := f"{declared.package}::{name}") in MODELS else name
        if kind in MODELS:
            functions[kind] = declared.function
    return functions
