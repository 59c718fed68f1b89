"""R's operators and brackets. An operand that may be one of Python's own values gets `as_r`."""

from collections.abc import Iterable

from rstyle.language import tree
from rstyle.language.names import python_name
from rstyle.lessons.translation import forms
from rstyle.lessons.translation.analysis.kinds import Kind, is_field
from rstyle.lessons.translation.analysis.scopes import Variable
from rstyle.lessons.translation.writing.code import Code, Level, Untranslatable, quoted
from rstyle.lessons.translation.writing.context import Context, expression, translated
from rstyle.lessons.translation.writing.functions import delayed

_LEVELS = dict.fromkeys(forms.COMPARISONS, Level.COMPARISON)
_LEVELS |= {"|": Level.BITWISE_OR, "&": Level.BITWISE_AND, "+": Level.SUM, "-": Level.SUM}
_LEVELS |= dict.fromkeys(["*", "/", "%%", "%/%", "%*%"], Level.PRODUCT) | {"^": Level.POWER}
_SIGNS = {"^": "**", "%%": "%", "%/%": "//", "%*%": "@", "!": "~"}
_LOGIC = {"&&": ("and", Level.AND), "||": ("or", Level.OR)}
_TESTS = ("any", "all", "%in%", "grepl", "startsWith", "endsWith", "nzchar", "xor", "logical")


def _operand(node: tree.Node, context: Context, *, wrap: bool) -> Code:
    if wrap:
        return context.call("as_r", expression(tree.ungrouped(node), context))
    return expression(node, context)


@translated.register
def _unary(node: tree.Unary, context: Context) -> Code:
    if node.operator == "?":
        raise Untranslatable("R's help has no value")
    if node.operator == "!" and context.kinds.of(node.operand) is Kind.BOOL:
        return condition(node, context)
    operand = _operand(node.operand, context, wrap=not context.kinds.is_bare(node))
    return Code(_SIGNS.get(node.operator, node.operator) + operand.within(Level.UNARY), Level.UNARY)


@translated.register
def _binary(node: tree.Binary, context: Context) -> Code:
    if node.operator == ":":
        ends = (expression(tree.ungrouped(end), context) for end in (node.left, node.right))
        return context.call("seq", *ends)
    if node.operator in _LOGIC:
        are_truths = context.kinds.of(node).within(Kind.BOOL)
        return condition(node, context) if are_truths else _with_missing(node, context)
    sign, level = _SIGNS.get(node.operator, node.operator), _LEVELS[node.operator]
    wrap_left, wrap_right = context.kinds.operation(node).wraps
    if sign == "+":  # Only between two of R's strings can it tell that Python's + is not meant.
        wrap_left |= _may_be_plain_text(node.left, context)
        wrap_right |= _may_be_plain_text(node.right, context)
    left = _operand(node.left, context, wrap=wrap_left)
    right = _operand(node.right, context, wrap=wrap_right)
    may_overflow = context.kinds.of(node.left) & Kind.FLOAT and not (wrap_left or wrap_right)
    if sign == "**" and may_overflow and forms.is_square(node):  # Python's ** would raise.
        return Code(f"{left.text} * {left.text}", Level.PRODUCT)
    # Comparisons would chain, and ** groups from the right.
    left_level = level + 1 if level in (Level.COMPARISON, Level.POWER) else level
    right_level = Level.UNARY if level is Level.POWER else level + 1
    mark = context.line_mark(node.right, after=node.left.end - 1)
    return Code(f"{left.within(left_level)} {sign} {mark}{right.within(right_level)}", level)


def _may_be_plain_text(node: tree.Node, context: Context) -> bool:
    kind = context.kinds.of(node)
    return kind != Kind.ANY and bool(kind & Kind.STR)


def _with_missing(node: tree.Binary, context: Context) -> Code:
    """``&&`` and ``||`` in full: NA on the left still leaves the answer to the right."""
    left = expression(tree.ungrouped(node.left), context)
    right = delayed(tree.ungrouped(node.right), "test", context)
    return context.call(f"{_LOGIC[node.operator][0]}_", left, right)


def condition(node: tree.Node, context: Context) -> Code:
    """The Python for what `if` or `while` tests, which stops at NA as R does."""
    match inner := tree.ungrouped(node):
        case tree.Unary(operator="!"):
            return Code(f"not {condition(inner.operand, context).within(Level.NOT)}", Level.NOT)
        case tree.Binary(operator="&&" | "||" as sign):
            word, level = _LOGIC[sign]
            if _is_never_missing(inner.left, context):
                left, right = condition(inner.left, context), condition(inner.right, context)
                mark = context.line_mark(inner.right, after=inner.left.end - 1)
                return Code(f"{left.within(level)} {word} {mark}{right.within(level)}", level)
            if not _is_only_arithmetic(inner.right) or not _is_only_arithmetic(inner.left):
                return _with_missing(inner, context)
            left, right = (_as_operand(side, context) for side in (inner.left, inner.right))
            level = _LEVELS[sign[0]]
            return Code(f"{left.within(level)} {sign[0]} {right.within(level + 1)}", level)
    code = expression(inner, context)
    return code if _is_truth(inner, context, set()) else context.call("as_condition", code)


def _is_truth(node: tree.Node | Variable, context: Context, seen: set[Variable]) -> bool:
    """Whether it is sure to be no text, list or None, on which Python's `if` would not stop."""
    if isinstance(node, Variable):
        if node in seen:
            return True
        seen.add(node)
        given = [*node.sources, *node.parts]
        return bool(given) and not node.is_foreign and _are_truths(given, context, seen)
    if context.kinds.of(node).within(Kind.NUMBER | Kind.BOOL | Kind.COUNT):
        return True
    if node in context.lesson.scopes.among_columns:
        return False
    if (origins := context.flow.origins(node)) != [node]:
        return _are_truths(origins, context, seen)
    match node:
        case tree.Index(target=whole) | tree.For(sequence=whole):
            return _is_truth(whole, context, seen)
        case tree.Call(name="c" | "rep") if node.arguments and context.flow.declared(node):
            return _are_truths(forms.values_of(node), context, seen)
        case tree.Call(name=str(name)) if context.flow.declared(node):
            return name.startswith("is.") or name in _TESTS
    return isinstance(node, tree.Binary | tree.Unary) or tree.is_word(node, "NA")


def _are_truths(
    nodes: Iterable[tree.Node | Variable], context: Context, seen: set[Variable]
) -> bool:
    return all(_is_truth(node, context, seen) for node in nodes)


def _as_operand(node: tree.Node, context: Context) -> Code:
    """One side of ``&&`` for Python's ``&``, which on Python's own numbers works on their bits."""
    return _operand(node, context, wrap=not context.kinds.of(node).within(Kind.ATOMIC | Kind.BOOL))


def _is_never_missing(node: tree.Node, context: Context) -> bool:
    match inner := tree.ungrouped(node):
        case tree.Unary(operator="!"):
            return _is_never_missing(inner.operand, context)
        case tree.Binary(operator="&&" | "||"):
            return _is_never_missing(inner.left, context) and _is_never_missing(
                inner.right, context
            )
    is_sure = context.kinds.of(inner).within(Kind.BOOL | Kind.INT | Kind.COUNT)
    return is_sure or forms.is_call(inner, "is.na", "is.finite")


def _is_only_arithmetic(node: tree.Node) -> bool:
    """Whether it does no harm to evaluate `node` where R would not."""
    harmless = tree.Name | tree.Number | tree.Text | tree.Binary | tree.Unary | tree.Group
    return all(isinstance(part, harmless) for part in tree.walk(node))


@translated.register
def _field(node: tree.Field, context: Context) -> Code:
    name = node.name
    # A frame may have both `a.b` and `a_b`, but to a model they are one field.
    is_models = context.kinds.of(node.target) is Kind.MODEL and is_field(name)
    if is_models and node not in context.shown:
        name = name.replace(".", "_")
    is_plain = python_name(name) == name and not name.startswith("_")
    part = f".{name}" if is_plain else f"[{quoted(node.name)}]"
    return Code(f"{_whole(node, context)}.r{part}")


@translated.register
def _index(node: tree.Index, context: Context) -> Code:
    whole, subscripts, options = _whole(node, context), [], ""
    previous = node.target.end - 1
    for argument in node.arguments:
        if argument.name == "drop" and argument.value and not node.double:
            options = f"(drop={expression(argument.value, context).text})"
        elif argument.name in ("drop", "exact"):
            raise Untranslatable(f"rstyle's [[ ]] has no argument {argument.name}")
        else:
            mark = context.line_mark(argument, after=previous)
            subscripts.append(mark + _subscript(argument.value, context))
            previous = max(previous, argument.start)
    if not subscripts or (node.double and ":" in subscripts):
        raise Untranslatable("these brackets have no subscript")
    if len(subscripts) == 2 and subscripts[1] == ":":
        subscripts[1] = ""  # As in R.
    return Code(f"{whole}.{'r' if node.double else 'rloc'}{options}[{', '.join(subscripts)}]")


def _whole(node: tree.Field | tree.Index, context: Context) -> str:
    """What a part is taken from."""
    kind = context.kinds.of(node.target)
    if isinstance(node, tree.Field):  # R has no `$` on a number or on text either.
        wrap = kind != Kind.ANY and bool(kind & Kind.NONE)
    else:  # What may be anything is taken for a frame or a matrix, if it has two subscripts.
        is_unknown = kind in (Kind.ANY, Kind.ITEM | Kind.NONE)
        wrap = bool(kind & Kind.PYTHONS) and (not is_unknown or len(node.arguments) == 1)
    return _operand(node.target, context, wrap=wrap).within()


def _subscript(node: tree.Node | None, context: Context) -> str:
    match node and tree.ungrouped(node):
        case tree.Binary(operator=":", left=tree.Number() as first, right=tree.Number() as last):
            ends = first.spelling, last.spelling
            if "".join(ends).isdigit() and 0 < int(ends[0]) <= int(ends[1]):
                return f"{int(ends[0])}:{int(ends[1])}"
    return ":" if node is None else expression(tree.ungrouped(node), context).text
