"""R's text to a syntax tree, for scripts and formulas alike."""

import functools
import reprlib
from dataclasses import replace
from typing import NoReturn

from rstyle.language import tree
from rstyle.language.names import CONSTANTS
from rstyle.language.tokens import RSyntaxError, Token, remarks_of, tokens_of
from rstyle.language.tree import PREFIX_PRECEDENCE, Argument, Node, precedence_of
from rstyle.runtime.limits import FORMULA_LENGTH, FORMULA_NESTING

__all__ = ["RSyntaxError", "excerpt", "on_one_line", "parse", "parse_formula"]

_HELP, _EQUALS, _COMPARISON = map(precedence_of, ("?", "=", "=="))
_RIGHT_TO_LEFT = frozenset(["=", "<-", "<<-", ":=", "^"])
_ASSIGNMENTS = frozenset(["=", "<-", "<<-", "->", "->>"])
_POSTFIX = frozenset(["(", "[", "[[", "$", "@"])
_CONTROL = frozenset(["{", "if", "for", "while", "repeat", "function", "\\", "break", "next"])
_PLACEHOLDERS = {"|>": "_", "%>%": "."}


def parse(source: str) -> tree.Script:
    """The syntax tree and the comments of `source`, or an `RSyntaxError`."""
    parser = _Parser(source)
    try:
        return tree.Script(source, parser.statements("end"), remarks_of(source))
    except RecursionError:
        parser.refuse("the code is nested too deeply")


@functools.lru_cache(maxsize=256)
def parse_formula(text: str) -> Node:
    """The syntax tree of a formula, or of one expression in it."""
    FORMULA_LENGTH.check(len(text), "the formula", "write y ~ . and pass only the columns to use")
    try:
        return _FormulaParser(text).whole()
    except RSyntaxError as error:
        problem = error.reason
        if problem.startswith("unexpected"):
            problem += (
                f" at character {error.offset + 1}. Join columns with +, "
                "and put a name with spaces or symbols in backticks, as in `my column`"
            )
        raise ValueError(f"cannot read the formula {excerpt(text)}: {problem}") from None


def on_one_line(source: str) -> str:
    """An expression as it was typed, without its comments and line ends."""
    if "\n" not in source:
        return source
    return "".join(" " * bool(t.gap) + source[t.start : t.end] for t in tokens_of(source))


def excerpt(text: str) -> str:
    """A formula, or a part of one, in quotes and cut short enough for an error message."""
    return repr(text if len(text) <= 80 else text[:77] + "...")


class _Parser:
    """Precedence climbing. A run of operators is read in a loop, so its length has no limit."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._tokens = tokens_of(source)
        self._token = next(self._tokens)
        self._end = 0  # Of the last token taken.
        self._opened = [""]  # The brackets around the current token, which decide on line ends.
        self._depth = 0

    def statements(self, closing: str) -> tuple[Node, ...]:
        statements = []
        while self._token.kind != closing:
            if not (closing == "}" and self._accept(";")):
                statements.append(self._expression(0))
                if not (self._ends_line() or self._token.kind == closing or self._accept(";")):
                    self.refuse()
        return tuple(statements)

    def refuse(self, reason: str = "") -> NoReturn:
        kind, _, _, start, end = self._token
        if kind == "end":
            reason, start = reason or self._unfinished(), self._end
        reason = reason or f"unexpected {reprlib.repr(self._source[start:end])}"
        raise RSyntaxError(reason, self._source, start) from None

    def _unfinished(self) -> str:
        return "the code ends in mid-statement"

    def _deepen(self) -> None:
        self._depth += 1

    def _take(self, *kinds: str) -> Token:
        token = self._token
        if kinds and token.kind not in kinds:
            self.refuse()
        self._token, self._end = next(self._tokens, token), token.end
        return token

    def _accept(self, kind: str) -> bool:
        return self._token.kind == kind and bool(self._take())

    def _open(self, bracket: str) -> None:
        self._opened.append(self._take(bracket).kind)

    def _close(self, bracket: str) -> None:
        self._take(bracket)
        self._opened.pop()

    def _ends_line(self) -> bool:
        return "\n" in self._token.gap and self._opened[-1] in ("", "{")

    def _expression(self, looser: int) -> Node:
        """An expression whose operators all bind more tightly than `looser`."""
        depth = self._depth
        self._deepen()
        node, previous = self._operand(), 0
        while not self._ends_line():
            level = precedence_of(self._token.kind)
            if self._token.kind in _POSTFIX:
                node = self._postfix(node)
            elif level > looser and not level == previous == _COMPARISON:
                node, previous = self._infix(node, level), level
            elif level > looser:
                self.refuse()  # R has no a < b < c.
            else:
                break
            if not isinstance(node, tree.Binary):
                self._deepen()
        self._depth = depth
        return node

    def _value(self) -> Node:
        """An argument or a condition: any expression but an assignment with ``=``."""
        node = self._expression(_EQUALS)
        while self._token.kind == "?":
            node = self._infix(node, _EQUALS)
        return node

    def _infix(self, left: Node, level: int) -> Node:
        operator = self._take().kind
        right = self._expression(level - (operator in _RIGHT_TO_LEFT))
        if operator == "%>%" and isinstance(left, tree.Assign):  # %<>% assigns the whole chain.
            return replace(left, end=right.end, value=self._piped(left.value, right, "."))
        if operator in _PLACEHOLDERS:
            return self._piped(left, right, _PLACEHOLDERS[operator])
        if operator == "%<>%":
            return tree.Assign(left.start, right.end, left, self._piped(left, right, "."), False)
        if operator not in _ASSIGNMENTS:
            return tree.Binary(left.start, right.end, operator, left, right)
        target, value = (right, left) if operator.startswith("-") else (left, right)
        return tree.Assign(left.start, right.end, _as_name(target), value, len(operator) == 3)

    def _piped(self, value: Node, step: Node, placeholder: str) -> Node:
        """The call that a pipe stands for: `value` goes where the placeholder is, or else first."""
        if extraction := _with_target(step, placeholder, value):
            return extraction
        if not isinstance(step, tree.Call):
            if placeholder == "_":
                raise RSyntaxError("|> needs a call on its right", self._source, step.start)
            step = tree.Call(step.start, step.end, step, ())
        arguments = list(step.arguments)
        places = [at for at, each in enumerate(arguments) if tree.is_word(each.value, placeholder)]
        if places:
            # A second placeholder stays, and is refused: the value must be computed only once.
            arguments[places[0]] = replace(arguments[places[0]], value=value)
        else:
            first = tree.Dot if placeholder == "." else Argument
            arguments.insert(0, first(value.start, value.end, None, value))
        return tree.Call(value.start, step.end, step.function, tuple(arguments))

    def _postfix(self, target: Node) -> Node:
        kind = self._token.kind
        if kind in ("$", "@"):
            self._take()
            name = self._name("name", "text")
            return tree.Field(target.start, self._end, target, name, slot=kind == "@")
        self._open(kind)
        arguments = [self._argument()]
        while self._accept(","):
            arguments.append(self._argument())
        if kind == "[[":
            self._take("]")
        self._close(")" if kind == "(" else "]")
        if kind != "(":
            return tree.Index(target.start, self._end, target, tuple(arguments), kind == "[[")
        if len(arguments) == 1 and arguments[0].name is None and arguments[0].value is None:
            arguments = []
        return tree.Call(target.start, self._end, _as_name(target), tuple(arguments))

    def _argument(self, *, named: bool = False) -> Argument:
        if self._token.kind in (",", ")", "]"):
            return Argument(0, 0, None, None)
        value = self._value()
        if named or self._token.kind != "=":
            return Argument(value.start, value.end, None, value)
        name = _as_name(value)
        if not isinstance(name, tree.Name) or name.package or not name.name:
            self.refuse()
        self._take()
        given = self._argument(named=True).value
        return Argument(name.start, (given or name).end, name.name, given)

    def _name(self, *kinds: str) -> str:
        if self._source[self._token.start : self._token.end] in CONSTANTS:
            self.refuse()
        return self._take(*kinds).value

    def _operand(self) -> Node:
        kind, value, _, start, end = self._token
        if kind in _CONTROL:
            return self._control(kind, start)
        if kind == "(":
            self._open("(")
            inner = self._expression(0)
            self._close(")")
            return tree.Group(start, self._end, inner)
        if kind in PREFIX_PRECEDENCE:
            # A prefix may start any operand, however loosely it binds: `a + !b == c`, `2^-1`.
            self._take()
            operand = self._expression(PREFIX_PRECEDENCE[kind])
            return tree.Unary(start, self._end, kind, operand)
        self._take("name", "number", "text")
        if kind == "number":
            return tree.Number(start, end, value)
        is_constant = self._source[start:end] in CONSTANTS
        if self._token.kind in ("::", ":::") and not (is_constant or self._ends_line()):
            self._take()
            name = self._name("name", "text")
            return tree.Name(start, self._end, name, value, quoted=True)
        if kind == "text":
            return tree.Text(start, end, value)
        return tree.Name(start, end, value, quoted=self._source[start] == "`")

    def _control(self, keyword: str, start: int) -> Node:
        if keyword == "{":
            self._open("{")
            statements = self.statements("}")
            self._close("}")
            return tree.Block(start, self._end, statements)
        self._take()
        if keyword in ("break", "next"):
            return tree.Jump(start, self._end, keyword)
        if keyword == "repeat":
            always, body = tree.Name(start, self._end, "TRUE"), self._expression(_HELP)
            return tree.While(start, self._end, always, body)
        self._open("(")
        if keyword in ("function", "\\"):
            parameters, body = self._parameters(), self._body()
            return tree.Function(start, self._end, parameters, body)
        if keyword == "for":
            variable = self._name("name")
            self._take("in")
            sequence, body = self._value(), self._body()
            return tree.For(start, self._end, variable, sequence, body)
        condition, body = self._value(), self._body()
        if keyword == "while":
            return tree.While(start, self._end, condition, body)
        # Only within brackets may `else` start a line.
        may_go_on = self._opened[-1] or not self._ends_line()
        otherwise = self._expression(_HELP) if may_go_on and self._accept("else") else None
        return tree.If(start, self._end, condition, body, otherwise)

    def _body(self) -> Node:
        self._close(")")
        return self._expression(_HELP)

    def _parameters(self) -> tuple[Argument, ...]:
        parameters: dict[str, Argument] = {}
        while self._accept(",") if parameters else self._token.kind != ")":
            if self._token.value in parameters:
                self.refuse(f"the parameter {self._token.value} is repeated")
            start, name = self._token.start, self._name("name")
            default = self._value() if self._accept("=") else None
            parameters[name] = Argument(start, self._end, name, default)
        return tuple(parameters.values())


class _FormulaParser(_Parser):
    """Reads one expression of limited depth, on any number of lines, and no statement."""

    def whole(self) -> Node:
        self._opened = ["formula"]
        node = self._expression(0)
        self._take("end")
        return node

    def _unfinished(self) -> str:
        closing = {"(": ")", "[": "]", "[[": "]]"}.get(self._opened[-1])
        return f"{closing!r} is missing" if closing else "it ends too early"

    def _deepen(self) -> None:
        self._depth += 1
        FORMULA_NESTING.check(self._depth, "the formula")

    def _control(self, keyword: str, start: int) -> Node:
        self.refuse()

    def _infix(self, left: Node, level: int) -> Node:
        if self._token.kind in _ASSIGNMENTS:
            self.refuse()
        return super()._infix(left, level)


def _as_name(node: Node) -> Node:
    """R takes ``"x" <- 1`` to mean ``x <- 1``, and ``"f"(1)`` to mean ``f(1)``."""
    if isinstance(node, tree.Text):
        return tree.Name(node.start, node.end, node.value, quoted=True)
    return node


def _with_target(step: Node, placeholder: str, value: Node) -> Node | None:
    """`step` applied to `value`, if it takes a part of the placeholder, as ``_$x[1]`` does."""
    if not isinstance(step, tree.Field | tree.Index):
        return None
    is_head = tree.is_word(step.target, placeholder)
    target = value if is_head else _with_target(step.target, placeholder, value)
    return target and replace(step, start=value.start, target=target)
