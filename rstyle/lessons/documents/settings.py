"""What a document sets for its later chunks: in its front matter, and by the code that it runs."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rstyle.language import tree
from rstyle.lessons.documents.options import Options, read_yaml, value_of, with_knitr_names
from rstyle.lessons.documents.text import read_text

_UNKNOWN = tree.Node(0, 0)
_DECISIVE = ("eval", "echo")  # Unknown settings may have changed these.
_SIZES = ("fig.width", "fig.height")
_SHOWING = ("echo", "include", "output")  # What one format hides, a notebook hides.
_SETS_VARIABLES = frozenset(["assign", "attach", "eval", "list2env", "load", "rm", "source"])
_STEERS_KNITR = frozenset(["knit_child", "knit_code", "knit_exit", "opts_hooks", "read_chunk"])


@dataclass
class Settings:
    """The global chunk options, and the variables that a chunk's options may name."""

    defaults: Options = field(default_factory=dict)
    variables: Options = field(default_factory=dict)
    _set_by_functions: set[str] = field(default_factory=set)

    def evaluated(self, options: Options) -> Options:
        """`options` with their values, as far as those can be told."""
        return {name: value_of(option, self.variables) for name, option in options.items()}

    def read_front_matter(self, matter: dict[Any, Any], document: Path) -> Iterator[str]:
        """Take the parameters and Quarto's options from it, and yield what stays undecided."""
        self.variables["params"] = {
            name: value_of(given.get("value") if isinstance(given, dict) else given, {})
            for name, given in _section(matter, "params").items()
        }
        is_quarto = document.suffix.lower() == ".qmd" or "format" in matter
        if not is_quarto and "output" in matter:
            first = next(iter(_section(matter, "output")), None)
            given = _section(_section(matter, "output"), first)
            sizes = {name: given.get(name.replace(".", "_")) for name in _SIZES}
            self.defaults |= {name: size for name, size in sizes.items() if size}
            return  # R Markdown renders it, and ignores Quarto's keys.
        for source in [*(_project_settings(document) if is_quarto else []), matter]:
            self.defaults |= self.evaluated(_quarto_options(source))
        if not is_quarto and self.defaults.get("eval", True) is not True:
            yield "Quarto obeys this eval and R Markdown does not: add format: or output:"
        formats = _section(matter, "format")
        for each in formats:
            given = with_knitr_names(_section(formats, each)) | _quarto_options(formats[each])
            self.defaults |= {name: given[name] for name in _SIZES if name in given}
            if "eval" in given:
                self.defaults["eval"] = _UNKNOWN
            self.defaults |= {name: False for name in _SHOWING if given.get(name) is False}

    def follow(self, statement: tree.Node) -> Iterator[str]:
        """Take in a statement that runs, and yield what it leaves undecided."""
        match statement:
            case tree.Assign(target=tree.Name(name=name), value=value):
                assigned = {name: value_of(value, self.variables)}
            case _:
                assigned = {}
        for node in tree.walk(statement):
            match node:
                case tree.Assign(target=target, outer=outer):
                    names = set(tree.names_in(target))
                    self.variables |= dict.fromkeys(names, _UNKNOWN)
                    self._set_by_functions |= names if outer else set()
                case tree.For(variable=name):
                    self.variables[name] = _UNKNOWN
                case tree.Call() if node.name in _SETS_VARIABLES:
                    self.forget_variables()
                case tree.Call(function=tree.Field(target=tree.Name(name="opts_chunk"))):
                    self._set_defaults(node, is_certain=node is statement)
                case tree.Name(name=name) if name in _STEERS_KNITR:
                    yield f"{name} changes which code knitr runs, in a way that is not followed"
                case tree.Argument(name="root.dir"):
                    yield "root.dir changes the folder that chunks run in: use setwd()"
        self.variables |= assigned | dict.fromkeys(self._set_by_functions, _UNKNOWN)

    def forget_variables(self) -> None:
        """After code that may have assigned any. knitr protects only `params`."""
        self.variables = {"params": self.variables.get("params", _UNKNOWN)}

    def _set_defaults(self, call: tree.Call, *, is_certain: bool) -> None:
        """A call inside a branch or a function may or may not happen."""
        match call:
            case tree.Call(function=tree.Field(name="get")):
                return
            case tree.Call(function=tree.Field(name="set"), arguments=arguments):
                match arguments:
                    case [tree.Argument(name=None, value=tree.Call(name="list") as listed)]:
                        arguments = listed.arguments
                for each in arguments:
                    if each.name or each.value:
                        is_known = is_certain and each.name
                        value = value_of(each.value, self.variables) if is_known else _UNKNOWN
                        self.defaults |= dict.fromkeys(
                            [each.name] if each.name else _DECISIVE, value
                        )
            case _:
                self.defaults |= dict.fromkeys(_DECISIVE, _UNKNOWN)


def _project_settings(document: Path) -> list[dict[Any, Any]]:
    """What a Quarto project sets for the document: its own file, then each folder's on the way."""
    files: list[Path] = []
    for folder in document.resolve().parents:
        files[:0] = [folder / "_quarto.yml", folder / "_metadata.yml"]
        if files[0].is_file():
            return [read_yaml(read_text(file, "utf-8", None)) for file in files if file.is_file()]
    return []


def _quarto_options(matter: Any) -> Options:
    knitr = _section(_section(matter, "knitr"), "opts_chunk")
    return with_knitr_names(_section(matter, "execute") | knitr)


def _section(matter: Any, key: Any) -> dict[Any, Any]:
    section = matter.get(key) if isinstance(matter, dict) else None
    return section if isinstance(section, dict) else {}
