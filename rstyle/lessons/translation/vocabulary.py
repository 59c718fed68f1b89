"""What rstyle offers a lesson, read from its public names, signatures and annotations."""

import builtins
import functools
import inspect
import keyword
import re
import sys
from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

import rstyle
from rstyle.lessons.translation.code import identifier
from rstyle.lessons.translation.kinds import NULL, UNKNOWN, Kind, Mode, Shape, joined, scalar
from rstyle.models.generics import predict_method
from rstyle.values.columns import as_column

PACKAGES = frozenset([
    "base", "datasets", "graphics", "grDevices", "stats", "utils", "caret", "caTools", "DMwR",
    "DMwR2", "e1071", "knitr", "magrittr", "MASS", "mlbench", "rattle", "RColorBrewer", "ROCR",
    "rpart", "rpart.plot",
])  # fmt: skip

_OTHER_NAMES = {
    "row.names": "rownames",
    "rep.int": "rep",
    "seq.int": "seq",
    "setNames": "set_names",
    "resid": "residuals",
    "coefficients": "coef",
    "fitted.values": "fitted",
    "proportions": "prop_table",
    "marginSums": "margin_table",
    "as.double": "as_numeric",
    "formula": "as_formula",
    "abs": "abs",
    "seq_len": "seq_len",
    "seq_along": "seq_along",
}
# A function of one of these names in an R script is some other package's, with its own arguments.
_NOT_FROM_R = frozenset([
    "accuracy", "compare", "divide", "isin", "mae", "mape", "mse", "nmae", "nmse", "precision",
    "recall", "rmse", "utility",
])  # fmt: skip

# Where a function's further keywords go. R completes their abbreviations too.
_RECEIVERS: dict[str, Iterable[Callable[..., Any]]] = {
    "predict": predict_method.registry.values(),
    "summary": rstyle.summary.registry.values(),
    "rpartXse": [rstyle.rpart],
    **{name: [rstyle.read_table] for name in ("read_csv", "read_csv2", "read_delim")},
}

_MODES = {
    "logical": Mode.LOGICAL,
    "integer": Mode.NUMBER,
    "double": Mode.NUMBER,
    "character": Mode.TEXT,
    "factor": Mode.FACTOR,
}
_ANNOTATED = {
    "None": NULL,
    "bool": scalar(Mode.LOGICAL),
    "int": scalar(Mode.NUMBER),
    "float": scalar(Mode.NUMBER, complete=False),
    "str": scalar(Mode.TEXT),
    "Vector": Kind(Shape.VECTOR, ~Mode.FACTOR),
    "Factor": Kind(Shape.VECTOR, Mode.FACTOR),
    "Matrix": Kind(Shape.ARRAY, ~Mode.FACTOR),
    "RArray": Kind(Shape.ARRAY | Shape.VECTOR, ~Mode.FACTOR),
    "Table": Kind(Shape.ARRAY, Mode.NUMBER),
    "Series": Kind(Shape.SERIES),
    "DataFrame": Kind(Shape.TABULAR),
}
# An annotation does not say whether a DataFrame is a data frame in R or a matrix.
_FIELD_SHAPES = {
    **dict.fromkeys(["best_parameters", "frame", "performances"], Shape.FRAME),
    "best_model": Shape.OBJECT,
}
_CONTAINER = re.compile(r"(dict|Mapping)\[\w+, (?P<value>.*)\]|list\[(?P<item>.*)\]")
_ALTERNATIVES = re.compile(r" \| (?![^\[]*\])")


def python_name(r_name: str) -> str | None:
    """The name of rstyle's counterpart to a function of R's, if it has one."""
    if r_name in _OTHER_NAMES:
        name = _OTHER_NAMES[r_name]
    elif "_" in r_name or r_name in _NOT_FROM_R:  # read_csv is readr's, and no read.csv.
        return None
    elif hasattr(builtins, r_name) or keyword.iskeyword(r_name):
        name = f"r{r_name}"
    else:
        name = identifier(r_name)
    return name if is_public(name) else None


def is_public(name: str) -> bool:
    """Whether there is a function of that name after ``from rstyle import *``."""
    return name in _functions()


@functools.cache
def signature(name: str) -> inspect.Signature:
    """The signature of a public function."""
    found = inspect.signature(_functions()[name])
    if not (receivers := _RECEIVERS.get(name)):
        return found
    own = [p for p in found.parameters.values() if p.kind is not p.VAR_KEYWORD]
    further = {
        parameter.name: parameter.replace(kind=parameter.KEYWORD_ONLY)
        for receiver in receivers
        for parameter in list(inspect.signature(receiver).parameters.values())[1:]
        if parameter.name not in found.parameters
        and parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
    }
    return found.replace(parameters=[*own, *further.values()])


def package_of(name: str) -> str:
    """The subpackage that a public function is in, such as "graphics"."""
    return _functions()[name].__module__.removeprefix("rstyle.").partition(".")[0]


@functools.cache
def result_of(name: str) -> Kind:
    """What a public function returns, as far as its annotation says."""
    return _annotated(signature(name).return_annotation, _functions()[name].__module__)


@functools.cache
def field_of(owner: type, name: str) -> Kind | None:
    """What a model's field holds, or None if it has no such field."""
    kind = _declared_field(owner, name)
    return Kind(_FIELD_SHAPES[name]) if kind and name in _FIELD_SHAPES else kind


def _declared_field(owner: type, name: str) -> Kind | None:
    for cls in owner.__mro__:
        member = vars(cls).get(name)
        if getter := getattr(member, "fget", None) or getattr(member, "func", None):
            return _annotated(inspect.signature(getter).return_annotation, cls.__module__)
        if name in (annotations := inspect.get_annotations(cls)):
            return _annotated(annotations[name], cls.__module__)
    return None


@functools.cache
def field_names(owner: type) -> list[str]:
    """The public fields of a model."""
    annotated = (name for cls in owner.__mro__ for name in inspect.get_annotations(cls))
    names = {*dir(owner), *annotated}
    return sorted(name for name in names if name[0] != "_" and field_of(owner, name))


@functools.cache
def classes_with_field(name: str) -> list[type]:
    """Those results of public functions that have a field of that name."""
    classes = {result_of(function).python_type for function in _functions()}
    return [cls for cls in classes if cls is not None and name in field_names(cls)]


@functools.cache
def data_set(name: str) -> Kind | None:
    """What one of rstyle's data sets holds, or None if it has none of that name."""
    if name in ("algae", "test.algae", "algae.sols"):  # Looking at these could start a download.
        return Kind(Shape.FRAME, rows=name)
    if name not in _data_set_names():
        return None
    contents = rstyle.data(name)
    if not isinstance(contents, pd.DataFrame):
        return Kind(Shape.ARRAY, Mode.NUMBER, complete=True)
    columns = {label: as_column(values) for label, values in contents.items()}
    members = {
        label: Kind(Shape.SERIES, _MODES[column.kind], not column.missing().any())
        for label, column in columns.items()
    }
    return Kind(Shape.FRAME, rows=name, members=members, closed=True)


@functools.cache
def _data_set_names() -> frozenset[str]:
    return frozenset(rstyle.data()["Item"])


@functools.cache
def _functions() -> dict[str, Callable[..., Any]]:
    public = {name: getattr(rstyle, name) for name in vars(rstyle)["__all__"]}
    functions = {name: value for name, value in public.items() if inspect.isfunction(value)}
    return functions | {"abs": abs}  # The one builtin that is R's on every value.


def _annotated(annotation: object, module: str) -> Kind:
    """Read as text, since many annotations name classes that are imported only for type checks."""
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    text = re.sub(r"\w+\.|['\"]", "", text)
    if isinstance(annotation, type) and text not in _ANNOTATED:
        return _instance_of(annotation)
    return joined(_alternative(part, module) for part in _ALTERNATIVES.split(text))


def _alternative(text: str, module: str) -> Kind:
    if text in _ANNOTATED:
        return _ANNOTATED[text]
    if container := _CONTAINER.fullmatch(text):
        item = _annotated(container["value"] or container["item"], module)
        return (
            Kind(Shape.DICT, item=item)
            if container["value"]
            else Kind(Shape.LIST, named=False, item=item)
        )
    return _instance_of(getattr(sys.modules[module], text, None))


def _instance_of(cls: object) -> Kind:
    if not (isinstance(cls, type) and cls.__module__.startswith("rstyle.")):
        return UNKNOWN
    if issubclass(cls, rstyle.RArray):
        return _ANNOTATED["RArray"]
    return Kind(Shape.OBJECT, python_type=cls)
