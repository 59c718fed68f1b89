"""Chunk options, as they are written in R and in YAML, and their values where those are plain."""

import functools
import re
from collections.abc import Mapping
from typing import Any, TypeAlias

from rstyle.language import tree
from rstyle.language.parser import RSyntaxError, parse
from rstyle.lessons.documents.fences import Fenced

# By knitr's names, such as "fig.cap". A value is None, a bool, a number, a string, a list or a
# dict, or else the `tree.Node` of an expression whose value only R can tell.
Options: TypeAlias = dict[str, Any]

_CONSTANTS = {"TRUE": True, "T": True, "FALSE": False, "F": False, "NULL": None, "NA": None}
_SEPARATORS = {"file.path": "/", "paste": " ", "paste0": ""}
_BARE_LABEL = re.compile(r"[^'\"=,][^=,]*(?=,|\Z)")
_YAML_KEY = re.compile(r"[^ :]+:(\s|$)")
_LONGEST_RANGE = 10_000  # A range counts a chunk's lines, and a longer one is not written out.


def options_of(chunk: Fenced) -> Options:
    """A chunk's own options, not yet evaluated. Raises ValueError for any that knitr rejects."""
    options = _r_options(chunk.header)
    if chunk.engine.lower() != "r":
        options["engine"] = chunk.engine
    text = "\n".join(chunk.option_lines)
    if not _YAML_KEY.match(text):
        return options | _r_options(text)
    written = with_knitr_names(read_yaml(text, letters_are_truths=True))
    if "id" in written:
        written.setdefault("label", written.pop("id"))
    return options | written


def with_knitr_names(options: Mapping[Any, Any]) -> Options:
    """YAML's ``fig-cap`` is knitr's ``fig.cap``."""
    return {str(name).replace("-", "."): value for name, value in options.items()}


def read_yaml(text: str, *, letters_are_truths: bool = False) -> dict[Any, Any]:
    """The mapping in `text`, which is empty if it holds anything else.

    ``y`` and ``n`` are truth values in a chunk's options, and names among a document's parameters.
    """
    import yaml

    try:
        content = yaml.load(text, _yaml_loader(letters_are_truths))
    except (yaml.YAMLError, RecursionError) as error:
        raise ValueError(f"its YAML is not valid: {getattr(error, 'problem', error)}") from None
    return content if isinstance(content, dict) else {}


def value_of(option: Any, variables: Options) -> Any:
    """An option's value, if constants and `variables` decide it; otherwise the option itself."""
    try:
        return _evaluated(option, variables) if isinstance(option, tree.Node) else option
    except (LookupError, TypeError, RecursionError):
        return option


def items_of(value: Any) -> list[Any]:
    """A value as the vector that it is in R."""
    return value if isinstance(value, list) else [] if value is None else [value]


def _evaluated(node: tree.Node | None, variables: Options) -> Any:
    """Raises LookupError or TypeError at anything but the few forms that options are given in."""
    value = functools.partial(_evaluated, variables=variables)
    match node and tree.ungrouped(node):
        case tree.Number(value=constant) | tree.Text(value=constant):
            return constant
        case tree.Name(name=name, package=None):
            return _known(variables[name] if name in variables else _CONSTANTS[name])
        case tree.Field(target=target, name=name):
            return _known(value(target)[name])
        case tree.Call(name="c", arguments=arguments):
            return [item for argument in arguments for item in items_of(value(argument.value))]
        case tree.Call(name=str(name), arguments=arguments) if name in _SEPARATORS:
            named = {each.name: value(each.value) for each in arguments if each.name}
            separator = named.pop("sep" if name == "paste" else "fsep", _SEPARATORS[name])
            if not named:  # Joining anything but text raises TypeError.
                return str.join(separator, [value(a.value) for a in arguments if not a.name])
        case tree.Unary(operator="-", operand=operand):
            return [-item for item in items_of(value(operand))]
        case tree.Unary(operator="!", operand=operand) if isinstance(flag := value(operand), bool):
            return not flag
        case tree.Binary(operator=":", left=left, right=right):
            ends = items_of(value(left)) + items_of(value(right))
            if len(ends) == 2 and all(end % 1 == 0 and abs(end) <= _LONGEST_RANGE for end in ends):
                first, last = map(int, ends)
                step = 1 if first <= last else -1
                return list(range(first, last + step, step))
    raise LookupError


def _known(value: Any) -> Any:
    if isinstance(value, tree.Node):
        raise LookupError
    return value


def _r_options(text: str) -> Options:
    """Options written as a call's arguments. The one without a name is the label."""
    text = text.lstrip(", \t").rstrip()
    options: Options = {}
    if label := _BARE_LABEL.match(text):  # It need not be R, as in {r 2-trees}.
        options["label"], text = label[0], text[label.end() :]
    source = f"alist({text}\n)"
    call = _expression(source)
    if not isinstance(call, tree.Call):
        raise ValueError("its brackets do not match")
    for argument in call.arguments:
        value = argument.value
        if value is None:
            continue
        if argument.name not in (None, "label"):
            options[argument.name] = value
        elif "label" in options:
            raise ValueError("each option but the label needs a name")
        else:
            typed = source[value.start : value.end].replace(" ", "")
            options["label"] = value.value if isinstance(value, tree.Text) else typed
    return options


def _expression(source: str) -> tree.Node:
    try:
        statements = parse(source).statements
    except RSyntaxError as error:
        raise ValueError(error.reason) from None
    return statements[0] if len(statements) == 1 else tree.Block(0, len(source), statements)


@functools.cache
def _yaml_loader(letters_are_truths: bool) -> Any:
    """YAML as R reads it, in which ``!expr`` marks R's code."""
    import yaml

    loader: Any = type("Loader", (yaml.SafeLoader,), {})
    if letters_are_truths:
        loader.bool_values = loader.bool_values | {"y": True, "n": False}
        loader.add_implicit_resolver("tag:yaml.org,2002:bool", re.compile("[yYnN]$"), "yYnN")
    for tag in ("!expr", "!r"):
        loader.add_constructor(tag, lambda self, node: _expression(self.construct_scalar(node)))
    return loader
