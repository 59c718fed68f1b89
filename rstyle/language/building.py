"""Makes a node of each rule of r.lark, as the parser reduces it. Pipes become plain calls here."""

from dataclasses import replace

from lark import Token, Transformer, v_args

from rstyle.language import tree
from rstyle.language.literals import unquoted
from rstyle.language.tree import Argument, Node

Arguments = tuple[Argument, ...]

_PLACEHOLDERS = {"|>": "_", "%>%": "."}


@v_args(inline=True)
class NodeBuilder(Transformer[Token, tuple[Node, ...]]):
    """One method for each rule or alias of the grammar."""

    def start(self, *statements: Node) -> tuple[Node, ...]:
        return statements

    def number(self, token: Token) -> Node:
        return tree.Number(*_span(token), str(token))

    def text(self, token: Token) -> Node:
        return tree.Text(*_span(token), unquoted(token.value))

    def name(self, token: Token) -> Node:
        return tree.Name(*_span(token), unquoted(token.value))

    def qualified_name(self, package: Token, name: Token) -> Node:
        return tree.Name(*_span(package, name), unquoted(name.value), str(package))

    def jump(self, keyword: Token) -> Node:
        return tree.Jump(*_span(keyword), str(keyword))

    def group(self, opening: Token, inner: Node, closing: Token) -> Node:
        return tree.Group(*_span(opening, closing), inner)

    def block(self, *parts: Token | Node) -> Node:
        statements = tuple(part for part in parts if isinstance(part, Node))
        return tree.Block(*_span(parts[0], parts[-1]), statements)

    def unary(self, operator: Token, operand: Node) -> Node:
        return tree.Unary(*_span(operator, operand), str(operator), operand)

    def binary(self, left: Node, operator: Token, right: Node) -> Node:
        if operator in _PLACEHOLDERS:
            return _piped(left, right, _PLACEHOLDERS[operator])
        return tree.Binary(left.start, right.end, operator.replace("**", "^"), left, right)

    def assign_equals(self, target: Node, value: Node) -> Node:
        return tree.Assign(target.start, value.end, _assignable(target), value)

    def assign_left(self, target: Node, arrow: Token, value: Node) -> Node:
        if arrow == ":=":
            return self.binary(target, arrow, value)
        return tree.Assign(target.start, value.end, _assignable(target), value, arrow == "<<-")

    def assign_right(self, value: Node, arrow: Token, target: Node) -> Node:
        return tree.Assign(value.start, target.end, _assignable(target), value, arrow == "->>")

    def conditional(self, keyword: Token, test: Node, then: Node, otherwise: Node | None) -> Node:
        return tree.If(*_span(keyword, otherwise or then), test, then, otherwise)

    def for_loop(self, keyword: Token, variable: Token, sequence: Node, body: Node) -> Node:
        return tree.For(*_span(keyword, body), unquoted(variable.value), sequence, body)

    def while_loop(self, keyword: Token, test: Node, body: Node) -> Node:
        return tree.While(*_span(keyword, body), test, body)

    def repeat_loop(self, keyword: Token, body: Node) -> Node:
        return self.while_loop(keyword, tree.Name(*_span(keyword), "TRUE"), body)

    def function(self, keyword: Token, parameters: Arguments, body: Node) -> Node:
        return tree.Function(*_span(keyword, body), parameters, body)

    def call(self, function: Node, arguments: Arguments, closing: Token) -> Node:
        if len(arguments) == 1 and arguments[0].name is None and arguments[0].value is None:
            arguments = ()
        return tree.Call(*_span(function, closing), function, arguments)

    def index(self, target: Node, arguments: Arguments, closing: Token) -> Node:
        return tree.Index(*_span(target, closing), target, arguments, double=False)

    def element(self, target: Node, arguments: Arguments, closing: Token) -> Node:
        return tree.Index(*_span(target, closing), target, arguments, double=True)

    def field(self, target: Node, operator: Token, name: Token) -> Node:
        return tree.Field(*_span(target, name), target, unquoted(name.value))

    def arguments(self, *arguments: Argument) -> Arguments:
        return arguments

    def argument(self, value: Node | None) -> Argument:
        return Argument(*(_span(value) if value else (0, 0)), None, value)

    def named_argument(self, name: Token, value: Node | None) -> Argument:
        return Argument(*_span(name, value or name), unquoted(name.value), value)

    parameters = arguments
    parameter = named_argument


def _span(first: Token | Node, last: Token | Node | None = None) -> tuple[int, int]:
    last = first if last is None else last
    start = first.start if isinstance(first, Node) else first.start_pos
    end = last.end if isinstance(last, Node) else last.end_pos
    return start or 0, end or 0


def _assignable(target: Node) -> Node:
    """R takes ``"x" <- 1`` to mean ``x <- 1``."""
    if isinstance(target, tree.Text):
        return tree.Name(target.start, target.end, target.value)
    return target


def _piped(value: Node, step: Node, placeholder: str) -> Node:
    """The call that a pipe stands for: `value` goes where the placeholder is, or else first."""

    def is_placeholder(argument: Argument) -> bool:
        return isinstance(argument.value, tree.Name) and argument.value.name == placeholder

    function, arguments = (step.function, step.arguments) if type(step) is tree.Call else (step, ())
    places = [argument for argument in arguments if is_placeholder(argument)]
    if not places:
        first = tree.Dot if placeholder == "." else Argument
        arguments = (first(value.start, value.end, None, value), *arguments)
    else:
        # A second placeholder stays, and is refused: the value must be computed only once.
        arguments = tuple(replace(a, value=value) if a is places[0] else a for a in arguments)
    return tree.Call(value.start, step.end, function, arguments)
