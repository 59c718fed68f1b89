"""Reduces R's many ways of saying a thing to few, so that the later stages meet only those.

Afterwards a replacement such as ``names(x) <- v`` is a plain assignment, an operator is never a
function's name, an argument that R evaluates late is a function, and each path whose value is used
ends in an expression. No node occurs twice in the result.
"""

import enum
import functools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rstyle.declarations import TIDYVERSE, Declaration
from rstyle.language import tree
from rstyle.language.names import CONSTANTS
from rstyle.lessons.translation import forms, ggplot2, plotmath, tidyverse
from rstyle.lessons.translation.attachments import LOADERS
from rstyle.lessons.translation.data_sets import DataSets, loading
from rstyle.lessons.translation.forms import (
    Refused,
    base_call,
    callee_of,
    is_call,
    unnamed,
    values_of,
    word_of,
)
from rstyle.lessons.translation.matching import DOTS, match, parameters_of
from rstyle.lessons.translation.operator_names import (
    OPERATORS,
    as_function,
    as_operation,
    with_subscripts_inside,
)
from rstyle.lessons.translation.vocabulary import Library
from rstyle.lessons.translation.within import with_keywords

_DEEPEST = 100  # Python's own parser gives up at twice this depth of brackets.
_SYNTAX = ("(", "{", "$", "<-", "=", "if")
_NEEDLESS = {*LOADERS, "install.packages", "help", "View", "flush.console"}
_NEEDLESS |= {"Sys.setenv", "help.search", "memory.size", "memory.limit", "update.packages"}
_NEEDLESS |= {"save.image", "fix", "vignette", "browseVignettes"}
_OF_MACHINE = {"double.eps": "0x1p-52", "double.xmin": "0x1p-1022", "integer.max": "2147483647L"}
_OF_MACHINE |= {"double.xmax": "0x1.fffffffffffffp1023"}
_IS_INSTALLED = ("require", "requireNamespace")


class Place(enum.Enum):
    """What becomes of a node's value."""

    STATEMENT = enum.auto()  # It is dropped, or printed at the top level.
    VALUE = enum.auto()
    LAST = enum.auto()  # A delayed argument ends with it.
    RESULT = enum.auto()  # A function ends with it.


class Rewriter:
    """Rewrites the statements of one lesson.

    Attributes:
        words: Every name in the lesson, and those that have been made up for it.
    """

    def __init__(
        self,
        nodes: list[tree.Node],
        library: Library,
        data_sets: DataSets,
        unread: dict[tree.Call, str | None],
    ) -> None:
        self._library, self._data_sets, self._unread = library, data_sets, unread
        self.words = {node.name for node in nodes if isinstance(node, tree.Name)}
        assignments = [node for node in nodes if isinstance(node, tree.Assign)]
        self._names = {a.value: a.target for a in assignments if isinstance(a.value, tree.Function)}
        self._own = set(map(word_of, self._names.values()))
        self._variables = tidyverse.variables_in(nodes)
        self._reads_last_plot = any(map(_reads_last_plot, nodes))
        self._assigned: set[str | None] = set()
        self._function: tree.Function | None = None
        self._depth = 0

    def rewritten(self, node: tree.Node, place: Place = Place.VALUE) -> tree.Node:
        """`node` in the few forms."""
        if self._depth > _DEEPEST:
            return Refused(node.start, node.end, "it is nested too deeply")
        self._depth += 1
        node = self._rewritten(node, place)
        self._depth -= 1
        return node

    def _rewritten(self, node: tree.Node, place: Place) -> tree.Node:
        again = self.rewritten
        match node:
            case tree.Name():
                return self._name(node)
            case tree.Call():
                return self._call(node, place)
            case tree.Assign():
                return self._assignment(node, place)
            case tree.Unary(operator="?") | tree.Binary(operator="?") if place is Place.STATEMENT:
                return forms.Remark(node.start, node.end)
            case tree.Unary(operator="~") | tree.Binary(operator="~"):
                return _formula(node)
            case tree.Unary():
                return replace(node, operand=again(node.operand))
            case tree.Binary(operator=operator) if operator not in OPERATORS:
                return again(tree.call_to(operator, node.left, node.right, at=node), place)
            case tree.Binary():
                return replace(node, left=again(node.left), right=again(node.right))
            case tree.Index():
                return replace(node, target=again(node.target), arguments=self._all(node.arguments))
            case tree.Field(target=tree.Call(name="attributes") as call):
                which = tree.Text(node.end, node.end, node.name)
                return again(base_call("attr", *values_of(call), which, at=node))
            case tree.Field(target=tree.Name(name=".Machine")) if node.name in _OF_MACHINE:
                return tree.Number(node.start, node.end, _OF_MACHINE[node.name])
            case tree.Field():
                return replace(node, target=again(node.target))
            case tree.Group(inner=tree.Assign() as inner) if place is not Place.VALUE:
                steps, value = self._keeping_value(inner)
                return again(_steps(node, *steps, tree.Group(value.start, value.end, value)), place)
            case tree.Group():
                return replace(node, inner=again(node.inner))
            case tree.Block(statements=(*first, last)):
                first = [again(statement, Place.STATEMENT) for statement in first]
                return replace(node, statements=(*first, again(last, place)))
            case tree.Block():
                return node if place is Place.STATEMENT else _after(node, "NULL")
            case tree.If(condition=tree.Unary(operator="!", operand=test), otherwise=None) if (
                is_call(test, *_IS_INSTALLED) and place is Place.STATEMENT
            ):
                return forms.Remark(node.start, node.end)
            case tree.If():
                otherwise = node.otherwise or _nothing(node, place)
                parts = again(node.condition), again(node.then, place)
                return tree.If(node.start, node.end, *parts, otherwise and again(otherwise, place))
            case tree.For() | tree.While() if nothing := _nothing(node, place):
                return _steps(node, again(node, Place.STATEMENT), nothing)
            case tree.For():
                body = again(node.body, Place.STATEMENT)
                return replace(node, sequence=again(node.sequence), body=body)
            case tree.While():
                body = again(node.body, Place.STATEMENT)
                return replace(node, condition=again(node.condition), body=body)
            case tree.Function():
                outer, self._function = self._function, node
                parts_of = self._all(node.parameters), again(_with_exit(node.body), Place.RESULT)
                self._function = outer
                return tree.Function(node.start, node.end, *parts_of)
        return replace(node)

    def _all(self, arguments: Iterable[tree.Argument]) -> tuple[tree.Argument, ...]:
        return tuple(replace(a, value=a.value and self.rewritten(a.value)) for a in arguments)

    def _name(self, node: tree.Name) -> tree.Node:
        if node.name in OPERATORS:
            return self.rewritten(as_function(node, ["a"] if node.name == "!" else ["a", "b"]))
        if numbered := re.fullmatch(r"\.\.(\d+)", node.name):
            items = base_call("list", replace(node, name=DOTS), at=node)
            position = unnamed(tree.Number(node.start, node.end, numbered[1]))
            return tree.Index(node.start, node.end, items, (position,), double=True)
        return replace(node)

    def _temporary(self, word: str, at: tree.Node) -> tree.Name:
        while word in self.words:
            word += "_"
        self.words.add(word)
        return tree.Name(at.start, at.start, word)

    def _assignment(self, node: tree.Assign, place: Place) -> tree.Node:
        target, value = node.target, tree.ungrouped(node.value)
        if place is not Place.STATEMENT:
            if place is not Place.VALUE or not isinstance(target, tree.Name) or node.outer:
                steps, kept = self._keeping_value(node)
                return self.rewritten(_steps(node, *steps, base_call("invisible", kept, at=kept)))
        elif isinstance(value, tree.Assign):
            steps, kept = self._keeping_value(value)
            return self.rewritten(_steps(node, *steps, replace(node, value=kept)), place)
        if not _is_assignable(target):
            return self.rewritten(self._replacement(node), place)
        self._assigned.add(name := word_of(forms.root_of(target)))
        if name in OPERATORS or name in CONSTANTS or name in _SYNTAX or str(name).startswith(".."):
            return Refused(node.start, node.end, f"Python cannot redefine {name}")
        if self._reads_last_plot and self._adds_up_ggplot(value):
            keeper = tree.Name(value.start, value.start, "set_last_plot", ggplot2.PACKAGE)
            value = tree.Call(value.start, value.end, keeper, (unnamed(value),))
        return replace(node, target=self.rewritten(target), value=self.rewritten(value))

    def _adds_up_ggplot(self, value: tree.Node) -> bool:
        first, steps = tree.chain_of(value)
        calls = (x for x in (first, *(step.right for step in steps)) if isinstance(x, tree.Call))
        return any(self._declared(call.function) in ggplot2.FUNCTIONS for call in calls)

    def _keeping_value(self, node: tree.Assign) -> tuple[list[tree.Node], tree.Node]:
        """Statements that carry out an assignment, and what then gives its value."""
        end = tree.Node(node.end - 1, node.end)
        if isinstance(node.target, tree.Name) and not node.outer:
            return [node], replace(node.target, start=end.start, end=end.end)
        if isinstance(node.value, tree.Name | tree.Number | tree.Text):
            return [node], replace(node.value, start=end.start, end=end.end)
        kept = self._temporary("value", end)
        return [replace(node, target=kept, outer=False), replace(node, value=kept)], kept

    def _replacement(self, node: tree.Assign) -> tree.Node:
        """One step towards assigning to a variable, or to a part that Python changes in place."""
        match target := node.target:
            case tree.Call(function=tree.Name() as getter) if values_of(target):
                setter = replace(getter, name=f"{getter.name}<-")
                name = None if len(target.arguments) == 1 and self._declared(setter) else "value"
                arguments = (*target.arguments, replace(unnamed(node.value), name=name))
                changed = tree.Call(target.start, node.end, setter, arguments)
                return replace(node, target=values_of(target)[0], value=changed)
            case tree.Index(double=False, arguments=(tree.Argument(value=tree.Node() as at),)):
                changed = base_call("replace", target.target, at, node.value, at=node)
                return replace(node, target=target.target, value=changed)
            case tree.Index() | tree.Field():
                part = self._temporary("part", node)
                return _steps(
                    node,
                    tree.Assign(node.start, node.end, part, target.target),
                    tree.Assign(node.start, node.end, replace(target, target=part), node.value),
                    replace(node, target=target.target, value=part),
                )
        return Refused(node.start, node.end, "this assigns to something that is not a variable")

    def _declared(self, function: tree.Node) -> Declaration | None:
        is_own = isinstance(function, tree.Name) and not function.package
        return (
            None if is_own and word_of(function) in self._own else self._library.function(function)
        )

    def _call(self, node: tree.Call, place: Place) -> tree.Node:
        dot = next((each for each in node.arguments if isinstance(each, tree.Dot)), None)
        if piped := dot and self._naming_dot(node, dot):
            return self.rewritten(piped, place)
        if node.name not in self._own and (special := self._special(node, place)):
            return special
        function = node.function
        if node.name not in self._assigned and (hider := self._library.hider_of(function)):
            why = f"{hider}'s {node.name}() hides dplyr's here, so write dplyr::{node.name}"
            return Refused(node.start, node.end, why)
        if isinstance(function, tree.Name):
            callee: tree.Node = callee_of(function)
        else:
            callee = self.rewritten(function)
        if declared := self._declared(function):
            arguments = tuple(self._arguments(node, declared, place))
        else:
            arguments = self._all(node.arguments)
        return tree.Call(node.start, node.end, callee, arguments)

    def _naming_dot(self, node: tree.Call, dot: tree.Argument) -> tree.Node | None:
        """A step of ``%>%`` as a function of its dot, if the step reads the dot or shows it."""
        name, rest = tree.Name(dot.end, dot.end, "."), node.arguments[1:]
        step = replace(node, start=dot.end, arguments=(unnamed(name), *rest))
        reads = [n for a in rest if a.value and not _is_formula(a.value) for n in tree.walk(a)]
        declared = self._declared(node.function)
        if isinstance(node.function, tree.Block):
            body: tree.Node = node.function
        elif any(tree.is_word(n, ".") for n in reads) or (declared and declared.quotes):
            body = step
        else:
            return None
        parameter = tree.Argument(dot.end, dot.end, ".", None)
        function = tree.Function(dot.end, node.end, (parameter,), body)
        return tree.Call(node.start, node.end, function, (unnamed(dot.value or name),))

    def _special(self, node: tree.Call, place: Place) -> tree.Node | None:
        """A call that is part of R's language, or is about R's session."""
        values, at = values_of(node), (node.start, node.end)
        if node.name in OPERATORS:
            return self.rewritten(as_operation(node))
        if _is_needless(node) and place is Place.RESULT and node.name not in _IS_INSTALLED:
            return _steps(
                node, self.rewritten(node, Place.STATEMENT), base_call("invisible", at=node)
            )
        if _is_needless(node) and place is Place.STATEMENT:
            entries = (e for e in self._data_sets.replaced_by(node) if e.name not in self._assigned)
            loads = [self._global(entry.name, loading(entry, node), node) for entry in entries]
            return _steps(node, forms.Remark(*at), *loads) if loads else forms.Remark(*at)
        match node.name, values:
            case "return", [] | [_] if place is Place.RESULT:
                return self.rewritten(values[0] if values else _after(node, "NULL"), place)
            case "return", [] | [_]:
                value = self.rewritten(values[0] if values else _after(node, "NULL"), Place.RESULT)
                return base_call("return", value, at=node)
            case str(name), _ if name in _IS_INSTALLED:
                return tree.Name(*at, "TRUE")
            case "lapply" | "sapply", [packages, tree.Name(name="require") as loader, *_]:
                parameter = tree.Argument(loader.start, loader.start, "package", None)
                found = tree.Function(
                    loader.start, loader.end, (parameter,), _after(loader, "TRUE")
                )
                return self.rewritten(replace(node, arguments=(unnamed(packages), unnamed(found))))
            case "within", [_, _] if node.arguments[1].name in (None, "expr"):
                return self.rewritten(with_keywords(node, self._replacement), place)
            case "local", [body]:
                return self.rewritten(tree.Call(*at, tree.Function(*at, (), body), ()))
            case "data", _:
                names = [word_of(each.value) for each in node.arguments if not each.name]
                if not names or None in names or any(a.name == "list" for a in node.arguments):
                    return Refused(*at, "data() is translated only for names that are written out")
                package = next((a.value for a in node.arguments if a.name == "package"), None)
                return self._loading(list(map(str, names)), word_of(package), node, place)
            case "rm" | "remove", _ if place is Place.STATEMENT:
                return self._removal(node)
            case "source", _:
                why = self._unread.get(node) or "source() is followed only as a whole statement"
                # As the call of an unknown function, it may have drawn pictures or random numbers.
                return _steps(
                    node, Refused(*at, why), tree.Call(*at, forms.Callee(*at, "source"), ())
                )
            case "assign", [tree.Text(value=name) as text, value] if _in_order(node, "x", "value"):
                return self.rewritten(
                    tree.Assign(*at, tree.Name(text.start, text.end, name), value), place
                )
            case "get", [tree.Text(value=name)]:
                return self.rewritten(tree.Name(*at, name), place)
            case "Recall", _ if "MLmetrics" not in self._library.loaded and self._function:
                if (own := word_of(self._names.get(self._function))) is None:
                    return Refused(*at, "Recall() is translated only in a function with a name")
                itself = tree.Name(node.start, node.function.end, own)
                return self.rewritten(replace(node, function=itself), place)
            case "match.arg", [tree.Name(name=name)] if self._function:
                choices = [p.value for p in self._function.parameters if p.name == name and p.value]
                arguments = (*node.arguments, *map(unnamed, choices))
                return self.rewritten(replace(node, arguments=arguments)) if choices else None
        return None

    def _loading(
        self, names: list[str], package: str | None, at: tree.Node, place: Place
    ) -> tree.Node:
        """`data(iris)` assigns a global variable. Its value is only the name."""
        values: dict[str, tree.Node] = {}
        for name in names:
            entries = self._data_sets.loaded_by(name, package, at.start)
            where = package or "the packages that the lesson loads"
            missing = Refused(at.start, at.end, f"rstyle has no data set {name} in {where}")
            values |= {entry.name: loading(entry, at) for entry in entries}
            values |= {} if entries else {name: missing}
        self._assigned.update(values)
        steps: list[tree.Node] = [self._global(name, value, at) for name, value in values.items()]
        if place is Place.VALUE:
            steps.append(base_call("c", *(tree.Text(at.end, at.end, x) for x in names), at=at))
        return _steps(at, *steps)

    def _global(self, name: str, value: tree.Node, at: tree.Node) -> tree.Assign:
        target = tree.Name(at.start, at.start, name)
        return tree.Assign(at.start, at.end, target, value, bool(self._function))

    def _removal(self, node: tree.Call) -> tree.Node:
        """R's own copy of a data set shows through again. Nothing else that stays does harm."""
        words = [word_of(each.value) or "" for each in node.arguments if not each.name]
        is_all = any(is_call(value, "ls") for value in values_of(node))
        at_hand = functools.partial(self._data_sets.at_hand, at=node.start)
        removed = sorted(name for name in self._assigned if name and (is_all or name in words))
        hidden = filter(None, map(at_hand, removed))
        loads = (self._global(entry.name, loading(entry, node), node) for entry in hidden)
        names = (tree.Name(node.start, node.start, word) for word in words if not at_hand(word))
        return _steps(node, forms.Removal(node.start, node.end, (*names,)), *loads)

    def _arguments(
        self, call: tree.Call, declared: Declaration, place: Place
    ) -> Iterator[tree.Argument]:
        parameters, among_columns = parameters_of(declared), declared.among_columns
        if named := _for_frame_method(call, declared.frame_method):
            call, among_columns = named, declared.frame_method[1:]
        matches = match(tidyverse.in_pairs(call) if declared.pairs else call, parameters)
        # A base picture looks among columns only after a formula.
        is_base_picture = declared.picture and declared not in ggplot2.FUNCTIONS
        has_columns = not is_base_picture or any(map(_is_formula, values_of(call)))
        for argument, parameter, is_extra, _ in with_subscripts_inside(matches):
            if written := argument.value:
                if declared.package in TIDYVERSE and parameter in among_columns:
                    written = tidyverse.without_injection(written)
                if declared.picture or declared in ggplot2.FUNCTIONS:
                    written = plotmath.as_labels(written)
                if is_base_picture and declared.package != "ggplot2" and is_call(written, "I"):
                    written = next(iter(values_of(written)), written)  # It only marks its value.
                if parameter in declared.selects:
                    written = tidyverse.as_selection(written, self._variables)
                elif parameters.takes_function(parameter):
                    written = tidyverse.with_short_functions(written)
                argument = replace(argument, value=written)
            value = argument.value and tree.ungrouped(argument.value)
            if value is None or tree.is_word(value, DOTS):
                value = value and replace(value)
            elif parameter in declared.bare_names and isinstance(value, tree.Name):
                value = tree.Text(value.start, value.end, value.name)
            elif (
                parameter in among_columns and has_columns and _is_late(value, declared, parameter)
            ):
                body = self.rewritten(value, Place.RESULT)
                value = forms.AmongColumns(value.start, value.end, (), body)
            elif parameter in declared.of_x and not isinstance(value, tree.Name):
                x = tree.Argument(value.start, value.start, "x", None)
                value = self.rewritten(tree.Function(value.start, value.end, (x,), value))
            elif parameter in declared.lazy and _needs_delay(value, declared, parameter):
                may_return = place is Place.RESULT and parameter in declared.returns
                body = self.rewritten(value, Place.RESULT if may_return else Place.LAST)
                value = forms.Delayed(value.start, value.end, (), body, may_return)
            elif parameters.takes_function(parameter) and isinstance(value, tree.Name | tree.Text):
                takes_text = "str" in parameters.annotations[parameter or ""]
                # To purrr, text is the name of a member to pick.
                is_word = isinstance(value, tree.Text) and (
                    value.value in OPERATORS or declared.package == "purrr"
                )
                if not (takes_text and is_word):
                    is_constant = isinstance(value, tree.Name) and value.name in CONSTANTS
                    value = value if is_constant else callee_of(value)
                    if is_extra and parameter in declared.returns and self._declared(value):
                        value = as_function(callee_of(value), ["condition"])  # To mark its end.
                    value = self.rewritten(value)
            else:
                value = self.rewritten(argument.value or value)
            yield tree.Argument(argument.start, argument.end, argument.name, value)


def _with_exit(body: tree.Node) -> tree.Node:
    """A function's body, with what follows its one `on.exit` inside a `tryCatch`."""
    exits = [node for node in forms.in_scope(body) if is_call(node, "on.exit")]
    if not (isinstance(body, tree.Block) and len(exits) == 1 and exits[0] in body.statements[:-1]):
        return body
    at, [leaving] = body.statements.index(exits[0]), exits
    rest = tree.Block(leaving.end, body.end, body.statements[at + 1 :])
    last = (replace(each, name="finally") for each in leaving.arguments[:1])
    guarded = base_call("tryCatch", rest, at=tree.Node(leaving.start, body.end))
    guarded = replace(guarded, arguments=(*guarded.arguments, *last))
    return replace(body, statements=(*body.statements[:at], guarded))


def _steps(at: tree.Node, *statements: tree.Node) -> forms.Steps:
    return forms.Steps(at.start, at.end, statements)


def _after(node: tree.Node, name: str) -> tree.Name:
    return tree.Name(node.end - 1, node.end, name)


def _nothing(node: tree.Node, place: Place) -> tree.Node | None:
    """The value of a loop, or of an `if` whose condition fails, where it is used."""
    null = _after(node, "NULL")
    if place is Place.STATEMENT:
        return None
    return null if place is Place.VALUE else base_call("invisible", at=null)


def _is_assignable(target: tree.Node) -> bool:
    """Whether Python reaches the very object to change: only `$` and `[[` give no copy."""
    holder = target.target if isinstance(target, tree.Index | tree.Field) else target
    while isinstance(holder, tree.Field) or (isinstance(holder, tree.Index) and holder.double):
        holder = holder.target
    return isinstance(holder, tree.Name)


def _in_order(call: tree.Call, *parameters: str) -> bool:
    """Whether each argument of a call is for the parameter at its place."""
    return all(a.name in (None, p) for a, p in zip(call.arguments, parameters, strict=False))


def _is_needless(call: tree.Call) -> bool:
    match call:
        case tree.Call(function=tree.Field(target=tree.Name(name="opts_chunk" | "opts_knit"))):
            return True
        case tree.Call(name="detach", arguments=(tree.Argument(value=what), *_)):
            return isinstance(what, tree.Binary | tree.Text) and "package" in repr(what)
        case tree.Call(name=str(name), arguments=(tree.Argument(value=inner),)) if (
            name.startswith("suppress") or name == "invisible"
        ):
            steps = inner.statements if isinstance(inner, tree.Block) else (inner,)
            return all(isinstance(step, tree.Call) and _is_needless(step) for step in steps)
        case tree.Call(name="lapply" | "sapply", arguments=(_, tree.Argument(value=loader), *_)):
            return word_of(loader) in ("library", "install.packages")
    return call.name in _NEEDLESS


def _reads_last_plot(node: tree.Node) -> bool:
    if is_call(node, "ggsave"):
        return sum(each.name in (None, "filename", "file", "plot") for each in node.arguments) < 2
    return is_call(node, "last_plot")


def _is_formula(node: tree.Node) -> bool:
    return isinstance(node, tree.Unary | tree.Binary) and node.operator == "~"


def _formula(node: tree.Node) -> forms.Formula:
    parts = list(tree.walk(node))
    functions = {part.function for part in parts if isinstance(part, tree.Call)}
    names = [part for part in parts if isinstance(part, tree.Name) and part.name != "."]
    copies = (callee_of(name) if name in functions else replace(name) for name in names)
    return forms.Formula(node.start, node.end, tuple(copies))


def _for_frame_method(call: tree.Call, names: tuple[str, ...]) -> tree.Call | None:
    """The call with its arguments named, if it gives just those of the method for a frame."""
    given = [each.name for each in call.arguments]
    free = [name for name in names if name not in given]
    if not names or len(free) != given.count(None) or any(map(_is_formula, values_of(call))):
        return None
    arguments = (each if each.name else replace(each, name=free.pop(0)) for each in call.arguments)
    return replace(call, arguments=tuple(arguments))


def _is_late(node: tree.Node, declared: Declaration, parameter: str | None) -> bool:
    """Whether an argument needs the columns. A verb's helpers, such as `n()`, need them too."""
    if declared.package not in TIDYVERSE:
        return _has_variables(node)
    if isinstance(node, tree.Text):  # To R's arrange("age") is a constant, and to ours a column.
        return parameter == "values" and parameter not in declared.selects
    calls = (part for part in tree.walk(node) if isinstance(part, tree.Call) and part.name != "c")
    return _has_variables(node) or any(calls)


def _has_variables(node: tree.Node) -> bool:
    return any(name not in ("T", "F") for name in tree.names_in(node))


def _needs_delay(node: tree.Node, declared: Declaration, parameter: str | None) -> bool:
    """Whether evaluating an argument at once could differ from leaving that to the function."""
    if "Callable" in parameters_of(declared).annotations[parameter or ""]:
        return True
    if parameter in declared.returns:
        return not isinstance(node, tree.Number | tree.Text) and word_of(node) not in CONSTANTS
    return any(
        isinstance(part, tree.Assign | tree.Function)
        or (isinstance(part, tree.Call) and part.name not in ("c", *declared.r_names))
        or (isinstance(part, tree.Index) and part.double)
        for part in tree.walk(node)
    )
