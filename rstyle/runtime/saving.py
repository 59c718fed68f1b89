"""How models are pickled: as plain data with a format version, whatever our modules are called.

A pickle holds one reference to rstyle, ``rstyle._load_saved``, and its three arguments: a kind, the
format version and the state. The state is made of None, bool, int, float, str, lists, tuples,
dicts, numpy arrays without objects, and other `Saveable`s. pandas objects are left out because
their pickles do not last across pandas releases.

`saveRDS` stores the same three as JSON, so that reading one of its files runs no code.

A change to what any class saves needs a new `FORMAT_VERSION`, a step here that migrates older
states, and new fixtures beside the old ones in tests/saved/.
"""

import base64
import io
import json
import math
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np

FORMAT_VERSION = 1

State: TypeAlias = dict[str, Any]


class Saveable(ABC):
    """Base of whatever users save: ``class Tree(Saveable, kind="rpart")``.

    The kind is written in the file, so it must never change.
    """

    _classes: ClassVar[dict[str, type["Saveable"]]] = {}
    _kind: ClassVar[str]

    def __init_subclass__(cls, *, kind: str | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if kind is not None:
            cls._kind = kind
            Saveable._classes[kind] = cls

    @abstractmethod
    def to_state(self) -> State:
        """All that is needed to rebuild this object, as plain data."""

    @classmethod
    @abstractmethod
    def from_state(cls, state: State) -> Self:
        """The object whose `to_state` gave `state`."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_saved, (self._kind, FORMAT_VERSION, self.to_state())


def _load_saved(kind: str, version: int, state: State) -> Saveable:
    if version > FORMAT_VERSION or kind not in Saveable._classes:
        raise ValueError(
            f"this file was saved by a newer rstyle ({kind!r} in format {version}; this release "
            f"reads up to format {FORMAT_VERSION}): upgrade rstyle to open it"
        )
    return Saveable._classes[kind].from_state(state)


_load_saved.__module__ = "rstyle"


def saved_text(model: Saveable) -> str:
    """`model` as JSON, in which an object's one key says what JSON cannot."""
    return json.dumps(_tagged(model))


def from_saved_text(text: str) -> Any:
    """The model that `saved_text` described."""
    return json.loads(text, object_hook=_untagged)


def _tagged(x: Any) -> Any:
    if isinstance(x, Saveable):
        return {"model": _tagged(x.__reduce__()[1])}
    if isinstance(x, np.ndarray | np.generic):
        np.save(content := io.BytesIO(), x, allow_pickle=False)
        return {
            "array" if isinstance(x, np.ndarray) else "cell": base64.b64encode(
                content.getvalue()
            ).decode()
        }
    if isinstance(x, float) and math.isnan(x):  # Its bits tell R's NA from NaN.
        return {"float": _tagged(np.array(x))}
    if isinstance(x, dict):
        return {"dict": [[_tagged(key), _tagged(value)] for key, value in x.items()]}
    if isinstance(x, tuple):
        return {"tuple": list(map(_tagged, x))}
    return list(map(_tagged, x)) if isinstance(x, list) else x


def _untagged(tagged: dict[str, Any]) -> Any:
    [(tag, content)] = tagged.items()
    if tag in ("array", "cell"):
        array = np.load(io.BytesIO(base64.b64decode(content)), allow_pickle=False)
        return array if tag == "array" else array[()]
    if tag == "model":
        return _load_saved(*content)
    return {"float": float, "dict": dict, "tuple": tuple}[tag](content)
