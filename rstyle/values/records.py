"""Results that are lists in R, such as a fitted model, and objects with fields here."""

from collections.abc import Mapping
from typing import Any, ClassVar


class Record:
    """Lets `names` and `attr` look into a result.

    Attributes:
        FIELDS: R's names for the fields, in R's order. Each is an attribute, with `_` for `.`.
    """

    FIELDS: ClassVar[tuple[str, ...]]

    def field_names(self) -> tuple[str, ...]:
        """The fields that have a value."""
        values = (getattr(self, name.replace(".", "_")) for name in self.FIELDS)
        return tuple(
            name for name, value in zip(self.FIELDS, values, strict=True) if value is not None
        )

    @property
    def attributes(self) -> Mapping[str, Any]:
        """What R keeps beside the fields."""
        return {}
