"""The kinds of value in a translation, and which of Python's operators are R's on them."""

import enum
import functools
import inspect
import itertools
import operator
import re
from collections.abc import Callable, Iterable, Iterator

from rstyle.lessons.translation.forms import COMPARISONS
from rstyle.values.records import Record


class Kind(enum.Flag):
    """The things that a value may be."""

    INT = enum.auto()
    FLOAT = enum.auto()
    BOOL = enum.auto()
    STR = enum.auto()
    NONE = enum.auto()
    FRAME = enum.auto()
    COUNT = enum.auto()  # A whole number or a truth value of rstyle's, with no name and never NA.
    DOUBLE = enum.auto()  # One of rstyle's single values that is no int to Python.
    CELL = enum.auto()  # Any of rstyle's single values.
    VECTOR = enum.auto()
    ARRAY = enum.auto()  # A factor, a matrix, a prediction, or a frame within `as_r`.
    LIST = enum.auto()
    MODEL = enum.auto()  # Or any other object, such as a function.

    NUMBER = INT | FLOAT
    PYTHONS = NUMBER | BOOL | STR | NONE
    SCALAR = COUNT | DOUBLE | CELL
    ARRAYS = VECTOR | ARRAY
    ATOMIC = SCALAR | ARRAYS
    ITEM = ATOMIC | FRAME | LIST | MODEL
    ANY = ITEM | PYTHONS

    def within(self, allowed: "Kind") -> bool:
        """Whether such a value is sure to be one of those."""
        return not self & ~allowed

    def given(self, condition: object) -> "Kind":
        """This kind if the condition holds, and otherwise none."""
        return self if condition else Kind(0)


_AS_R = {Kind.INT: Kind.COUNT, Kind.BOOL: Kind.COUNT, Kind.FLOAT: Kind.DOUBLE}
_AS_R |= {Kind.STR: Kind.DOUBLE, Kind.NONE: Kind.VECTOR, Kind.FRAME: Kind.ARRAY}
_TYPES = {
    Kind(0): "NoReturn Union Optional ForwardRef",
    Kind.NONE: "None NoneType",
    Kind.FRAME: "DataFrame",
    Kind.COUNT: "bool int Integer Logical",
    Kind.DOUBLE: "float str Double Text",
    Kind.COUNT | Kind.DOUBLE: "Single",
    Kind.VECTOR: "Vector",
    Kind.ARRAY: "Factor Matrix Table Series RSeries RFrame",
    Kind.ARRAYS: "RArray",
    Kind.ATOMIC: "Atomic",
    Kind.ATOMIC | Kind.LIST: "Simplified",
    Kind.LIST: "List",
    Kind.ITEM | Kind.NONE: "Any object _empty Data",
}
_OF_TYPE = {name: kind for kind, names in _TYPES.items() for name in names.split()}


def union(kinds: Iterable[Kind]) -> Kind:
    """What a value is if it may be any of these."""
    return functools.reduce(operator.or_, kinds, Kind(0))


@functools.cache
def with_as_r(kind: Kind) -> Kind:
    """What `as_r` makes of such a value."""
    return union(_AS_R.get(each, each) for each in kind)


@functools.cache
def of_operation(sign: str, left: Kind, right: Kind, *are_safe: bool) -> Kind | None:
    """What Python's operator gives on such operands, or None if that may not be R's answer.

    `are_safe` says whether it is R's on the two ints, and on numbers of which one is a float.
    """
    results = [_of_pair(sign, *pair, *are_safe) for pair in itertools.product(left, right)]
    return None if None in results else union(filter(None, results))


def _of_pair(sign: str, left: Kind, right: Kind, on_ints: bool, on_floats: bool) -> Kind | None:
    both, is_test = left | right, sign in (*COMPARISONS, "&", "|")
    if both & (Kind.ARRAYS | Kind.LIST | Kind.MODEL):
        return Kind.ARRAYS
    if both & Kind.FRAME:
        return None
    # Python's float and bool take rstyle's whole numbers for plain ones, without asking them.
    is_pythons = left & (Kind.FLOAT | Kind.BOOL) and right & (Kind.COUNT | Kind.CELL)
    if both & Kind.SCALAR and not is_pythons:
        if is_test:
            return Kind.CELL if both & (Kind.DOUBLE | Kind.CELL) else Kind.COUNT
        if both & (Kind.FLOAT | Kind.DOUBLE) or sign in ("/", "^"):
            return Kind.DOUBLE
        return Kind.CELL if both & Kind.CELL or sign in ("%%", "%/%") else Kind.COUNT
    if both in (Kind.STR, Kind.BOOL):
        is_safe = sign in ("==", "!=") or (both is Kind.BOOL and is_test)
    else:
        is_safe = (on_floats if both & Kind.FLOAT else on_ints) and both.within(
            Kind.NUMBER | Kind.COUNT
        )
    if not is_safe:
        return None
    return Kind.BOOL if is_test else Kind.FLOAT if both & Kind.FLOAT or sign == "/" else Kind.INT


@functools.cache
def of_result(function: Callable[..., object]) -> tuple[Kind, Kind | None]:
    """What a function returns; or if that is `like` its argument, its kind of single value."""
    names = _type_names(inspect.signature(function).return_annotation)
    scalar = Kind.CELL if "Alike" in names else Kind.DOUBLE if "Doubles" in names else None
    return union(_OF_TYPE.get(name, Kind.MODEL) for name in names), scalar


def like(given: Kind, scalar: Kind) -> Kind:
    """The result of a function that keeps the form of its argument."""
    kind = given & (Kind.FRAME | Kind.LIST | Kind.MODEL | Kind.NONE)
    kind |= Kind.ARRAYS.given(given & Kind.ARRAYS)
    return kind | (scalar | Kind.VECTOR).given(given & (Kind.SCALAR | Kind.PYTHONS))


@functools.cache
def of_field(name: str) -> Kind:
    """What the field of that name is, in any of rstyle's models and results."""
    found = []
    for record in _subclasses(Record):
        member = getattr(record, name, None)
        if getter := getattr(member, "fget", None) or getattr(member, "func", None):
            found.append(inspect.signature(getter).return_annotation)
        elif name in inspect.get_annotations(record):
            found.append(inspect.get_annotations(record)[name])
    names = (name for annotation in found for name in _type_names(annotation))
    kind = union(_OF_TYPE.get(name, Kind.ITEM) for name in names) or Kind.ITEM
    return kind & ~Kind.NONE | Kind.VECTOR.given(kind & Kind.NONE)  # `.r` gives NULL for None.


def is_field(name: str) -> bool:
    """Whether any of rstyle's models and results has a field of that name in R."""
    fields = (getattr(record, "FIELDS", ()) for record in _subclasses(Record))
    return any(isinstance(names, tuple) and name in names for names in fields)


def _subclasses(parent: type[Record]) -> Iterator[type[Record]]:
    for child in parent.__subclasses__():
        yield child
        yield from _subclasses(child)


def _type_names(annotation: object) -> set[str]:
    """Read as text, since many annotations name classes that are imported only for type checks."""
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    text = re.sub(r"Annotated\[[\w.]+, '(\w+)'\]", r"\1", text).replace("Optional[", "None|")
    return set(re.findall(r"(\w+)(?![\w.])", re.sub(r"(list|dict|tuple)\[.*\]", "List", text)))
