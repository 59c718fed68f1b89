"""Results that are lists in R, such as a fitted model, and objects with fields here."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self

# scikit-learn's and statsmodels' methods, which are functions in R.
_FUNCTION_FORMS = {
    "predict": "predict(model, newdata)",
    "predict_proba": 'predict(model, newdata, type="prob")',
    "score": "table(truth, guesses), or RMSE(guesses, truth) for numbers",
    "summary": "summary(model)",
    "plot": "plot(model)",
    "coef_": "coef(model)",
    "feature_importances_": "varImp(model)",
}


class Record:
    """Lets `.r`, `names` and `attr` look into a result.

    Attributes:
        FIELDS: R's names for the fields, in R's order. Each is an attribute, with `_` for `.`.
        CHANGEABLE: Those that may be assigned to. A class that has any makes its own `__copy__`.
        HAS_EVERY_FIELD: Whether it has all of R's, so that their positions are R's too.
        r: R's `x$name`, as `x.r.name`, and `x[[k]]`, as `x.r[k]`.
        rloc: R's `x[i]`, which gives a list of fields.
    """

    FIELDS: ClassVar[tuple[str, ...]]
    CHANGEABLE: ClassVar[tuple[str, ...]] = ()
    HAS_EVERY_FIELD: ClassVar[bool] = False
    r: ClassVar[Any]
    rloc: ClassVar[Any]

    def __copy__(self) -> Self:
        return self

    def __dir__(self) -> list[str]:
        """What Tab offers: R's fields."""
        return ["r", "rloc", *(name.replace(".", "_") for name in self.FIELDS)]

    if not TYPE_CHECKING:  # A type checker would take it to allow any name.

        def __getattr__(self, name: str) -> Any:
            if name in _FUNCTION_FORMS:
                raise AttributeError(f"there is no .{name}: as in R, write {_FUNCTION_FORMS[name]}")
            return object.__getattribute__(self, name)  # For Python's own error.

    @property
    def r_classes(self) -> tuple[str, ...]:
        """What R's `class` gives."""
        return ("list",)

    def field(self, name: str) -> Any:
        """The field that has this `name` in R."""
        return getattr(self, name.replace(".", "_"))

    def field_names(self) -> tuple[str, ...]:
        """The fields that have a value."""
        return tuple(name for name in self.FIELDS if self.field(name) is not None)

    @property
    def attributes(self) -> Mapping[str, Any]:
        """What R keeps beside the fields."""
        return {}


class Slotted(Record):
    """An object of one of R's formal classes, whose fields are slots: `x@name`, or `attr`.

    Attributes:
        R_PACKAGE: The package that defines the class, which `rclass` shows beside it.
        HAS_EVERY_SLOT: Whether it has all of R's, so that `rstr` can list them.
    """

    R_PACKAGE: ClassVar[str | None] = None
    HAS_EVERY_SLOT: ClassVar[bool] = False

    @property
    def attributes(self) -> Mapping[str, Any]:
        return {name: self.field(name) for name in self.FIELDS}
