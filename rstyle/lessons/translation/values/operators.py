"""R's operators. pandas pairs by label and has no NA in comparisons, so some operands convert."""

from dataclasses import replace

from rstyle.formatting.numbers import number_text
from rstyle.lessons.syntax import tree
from rstyle.lessons.translation.code import Code, Level, Untranslatable, quoted
from rstyle.lessons.translation.context import Context, Use, expression
from rstyle.lessons.translation.kinds import Kind, Mode, Shape, either, scalar, vector
from rstyle.lessons.translation.values.atoms import number_of
from rstyle.lessons.translation.values.formulas import formula

_ARITHMETIC = {
    "+": ("+", Level.SUM),
    "-": ("-", Level.SUM),
    "*": ("*", Level.PRODUCT),
    "/": ("/", Level.PRODUCT),
    "%/%": ("//", Level.PRODUCT),
    "%%": ("%", Level.PRODUCT),
    "^": ("**", Level.POWER),
}
_COMPARISONS = {"==", "!=", "<", "<=", ">", ">="}
_LOGIC = {"&": ("and", Level.AND, Level.BITWISE_AND), "|": ("or", Level.OR, Level.BITWISE_OR)}


@expression.register
def _unary(node: tree.Unary, context: Context, use: Use = Use.WHOLE) -> Code:
    if node.operator == "~":
        return formula(node, context)
    if node.operator == "?":
        raise Untranslatable("this opens R's help")
    operand = expression(node.operand, context, _passed_on(use))
    if node.operator == "!":
        return _negation(operand, context)
    if operand.kind.mode is Mode.LOGICAL:
        operand = _as_array(operand, context)
    kind = replace(operand.kind, mode=Mode.NUMBER, python_type=None)
    return Code(node.operator + operand.within(Level.UNARY), kind, Level.UNARY)


def _negation(operand: Code, context: Context) -> Code:
    kind = operand.kind
    if kind.only(Shape.SCALAR) and kind.complete:
        return Code(f"not {operand.within(Level.NOT)}", scalar(Mode.LOGICAL), Level.NOT)
    # Python's ~True is -2, and pandas' ~ on numbers works bit by bit.
    if kind.may_be(Shape.SCALAR) or not kind.only(Mode.LOGICAL):
        operand = _as_array(operand, context)
    kind = replace(operand.kind, mode=Mode.LOGICAL, python_type=None)
    return Code(f"~{operand.within(Level.UNARY)}", kind, Level.UNARY)


def condition(node: tree.Node, context: Context) -> Code:
    """What `if`, `while`, ``&&`` or ``||`` tests, which R requires to be one value and not NA."""
    match node := tree.ungrouped(node):
        case tree.Unary(operator="!"):
            return _negation(condition(node.operand, context), context)
        case tree.Binary(operator="&" | "&&" | "|" | "||"):
            word, level, _ = _LOGIC[node.operator[0]]
            left = condition(node.left, context)
            with context.deferred():
                right = condition(node.right, context)
            either_mode = scalar(left.kind.mode | right.kind.mode)
            return _infix(node, left, word, right, level, context).of_kind(either_mode)
    test = expression(node, context, Use.FILTER)
    # pandas refuses to be true or false, even with one value.
    return without_index(test, context).of_kind(scalar(test.kind.mode))


@expression.register
def _binary(node: tree.Binary, context: Context, use: Use = Use.WHOLE) -> Code:
    operator = node.operator
    if operator == "~":
        return formula(node, context)
    if operator in ("&&", "||"):
        test = condition(node, context)  # Python's `and` gives an operand, whatever its type.
        is_logical = test.kind.only(Mode.LOGICAL)
        return test if is_logical else context.call("bool", test, kind=scalar(Mode.LOGICAL))
    if operator in _LOGIC:
        return _logic(node, context, use)
    if operator in _COMPARISONS:
        return _comparison(node, context, use)
    if operator in _ARITHMETIC:
        return _arithmetic(node, context, use)
    if operator == "%*%":
        return _matrix_product(node, context)
    if operator not in (":", "%in%"):
        raise Untranslatable(f"rstyle has no operator {operator}")
    left, right = (
        expression(tree.ungrouped(n), context, Use.CELLS) for n in (node.left, node.right)
    )
    if operator == ":":
        return context.call("seq", left, right, kind=vector(Mode.NUMBER))
    shape = left.kind.shape if left.kind.only(Shape.FLAT) else Shape.FLAT
    kind = Kind(shape | Shape.VECTOR, Mode.LOGICAL, True, False, left.kind.rows)
    return context.call("isin", left, right, kind=kind)


def _operands(node: tree.Binary, context: Context, use: Use) -> tuple[Code, Code]:
    return expression(node.left, context, use), expression(node.right, context, use)


def _passed_on(use: Use) -> Use:
    return use if use >= Use.WHOLE else Use.CELLS


def _arithmetic(node: tree.Binary, context: Context, use: Use) -> Code:
    left, right = _operands(node, context, _passed_on(use))
    # To numpy, True + True is True, and True * True is no number either.
    modes = (
        left.kind.mode & right.kind.mode
        if node.operator == "+"
        else left.kind.mode | right.kind.mode
    )
    are_logical = Mode.LOGICAL in modes if node.operator == "+" else modes is Mode.LOGICAL
    if are_logical and not right.kind.only(Shape.VECTOR | Shape.ARRAY):
        left = _as_array(left, context)
    if node.operator in ("/", "%%", "%/%") and right.text == "0":
        left = _as_array(left, context)  # Python raises where R gives Inf.
    left, right = _paired(left, right, context, use)
    symbol, level = _ARITHMETIC[node.operator]
    kind = _result(left.kind, right.kind, Mode.NUMBER)
    return _infix(node, left, symbol, right, level, context).of_kind(kind)


def _logic(node: tree.Binary, context: Context, use: Use) -> Code:
    left, right = _operands(node, context, use)
    word, scalar_level, level = _LOGIC[node.operator]
    kind = _result(left.kind, right.kind, Mode.LOGICAL)
    is_logical = (left.kind.mode | right.kind.mode) is Mode.LOGICAL
    if kind.only(Shape.SCALAR) and is_logical and (kind.complete or use is Use.FILTER):
        return _infix(node, left, word, right, scalar_level, context).of_kind(kind)
    # Only rstyle's arrays take numbers and a lone NA as R does.
    if not is_logical or (kind.may_be(Shape.SCALAR) and not kind.complete):
        left, right = _as_array(left, context), without_index(right, context)
    left, right = _paired(left, right, context, use)
    kind = _result(left.kind, right.kind, Mode.LOGICAL)
    return _infix(node, left, node.operator, right, level, context).of_kind(kind)


def _comparison(node: tree.Binary, context: Context, use: Use) -> Code:
    left, right = _operands(node, context, _passed_on(use))
    if node.operator not in ("==", "!=") and left.kind.mode is right.kind.mode is Mode.TEXT:
        left, right = _operands(node, context, max(use, Use.CODES))  # Levels have their own order.
    left, right = _literal_like(node.left, left, right), _literal_like(node.right, right, left)
    if _needs_r_rules(node, left.kind, right.kind, use):
        kind = _result(_unindexed(left.kind), _unindexed(right.kind), Mode.LOGICAL)
        return context.call("compare", left, quoted(node.operator), right, kind=kind)
    left, right = _paired(left, right, context, use)
    kind = _result(left.kind, right.kind, Mode.LOGICAL)
    return _infix(node, left, node.operator, right, Level.COMPARISON, context).of_kind(kind)


def _needs_r_rules(node: tree.Binary, left: Kind, right: Kind, use: Use) -> bool:
    """Whether Python's operator could give another answer: for NA, mixed types or text's order."""
    # Python has False for NA, except that NA != x is True.
    ignores_missing = use is Use.FILTER and (
        node.operator != "!=" or (left.single and right.single)
    )
    if not (ignores_missing or (left.complete and right.complete)):
        return True
    if node.operator not in ("==", "!="):
        return left.may_be(Mode.LABELS) and right.may_be(Mode.LABELS)
    is_mixed = any(
        a.may_be(Mode.LABELS) and b.may_be(Mode.NUMERIC) for a, b in ((left, right), (right, left))
    )
    return is_mixed and not (_is_word(node.left) or _is_word(node.right))


def _literal_like(node: tree.Node, literal: Code, other: Code) -> Code:
    """The literal as R converts it for a comparison: ``Type == 1``, ``split == "TRUE"``."""
    if isinstance(node, tree.Number) and other.kind.mode and other.kind.only(Mode.LABELS):
        return Code(quoted(number_text(number_of(node))), scalar(Mode.TEXT))
    is_truth = isinstance(node, tree.Text) and node.value in ("TRUE", "FALSE")
    if is_truth and other.kind.mode is Mode.LOGICAL:
        return Code(literal.text.strip('"').capitalize(), scalar(Mode.LOGICAL))
    return literal


def _is_word(node: tree.Node) -> bool:
    """Whether `node` is text that no number or logical converts to."""
    if not isinstance(node, tree.Text):
        return False
    return node.value not in ("TRUE", "FALSE", "Inf", "-Inf") and not node.value[-1:].isdigit()


def _paired(left: Code, right: Code, context: Context, use: Use) -> tuple[Code, Code]:
    """The operands in a form that combines by position, and keeps the names that R keeps."""
    a, b = left.kind, right.kind
    if a.only(Shape.SCALAR) or b.only(Shape.SCALAR):
        return left, right
    if not (a.may_be(Shape.PANDAS) and b.may_be(Shape.PANDAS)):
        return left, right
    takes_right_names = use >= Use.WHOLE and b.named and not a.named
    are_columns = not (a.may_be(Shape.TABULAR) or b.may_be(Shape.TABULAR))
    if a.shares_rows(b) and are_columns and not takes_right_names:
        return left, right
    if (takes_right_names and a.only(Shape.FLAT)) or (
        b.only(Shape.FRAME) and not a.may_be(Shape.FRAME)
    ):
        return without_index(left, context), right
    return left, without_index(right, context)


def without_index(value: Code, context: Context) -> Code:
    """`value` as one of rstyle's arrays, if it may be one of pandas' objects."""
    return _as_array(value, context) if value.kind.may_be(Shape.PANDAS) else value


def _as_array(value: Code, context: Context) -> Code:
    kind = _unindexed(value.kind)
    if value.kind.only(Shape.VECTOR | Shape.ARRAY):
        return value
    kind = (
        replace(kind, shape=kind.shape & Shape.ARRAY | Shape.VECTOR)
        if kind.may_be(Shape.SCALAR)
        else kind
    )
    return context.call("c" if kind.only(Shape.VECTOR) else "as_array", value, kind=kind)


def _unindexed(kind: Kind) -> Kind:
    """What a value is once pandas' containers have become rstyle's."""
    shape = kind.shape & (Shape.SCALAR | Shape.VECTOR | Shape.ARRAY)
    shape |= Shape.VECTOR if kind.may_be(Shape.SERIES | Shape.NULL) else Shape(0)
    shape |= Shape.ARRAY if kind.may_be(Shape.TABULAR) else Shape(0)
    return Kind(shape, kind.mode, kind.complete, kind.named, single=kind.single)


def _matrix_product(node: tree.Binary, context: Context) -> Code:
    left, right = _operands(node, context, Use.WHOLE)
    if not right.kind.only(Shape.VECTOR | Shape.ARRAY):
        left = without_index(left, context)
    product = _infix(node, left, "@", right, Level.PRODUCT, context)
    return product.of_kind(Kind(Shape.ARRAY, Mode.NUMBER))


def _result(left: Kind, right: Kind, mode: Mode) -> Kind:
    """The larger operand gives the shape, and a pandas object lends its index."""
    shape = Shape(0)
    for ours, theirs in ((left, right), (right, left)):
        shape |= ours.shape & Shape.TABULAR
        absorbed = Shape.SCALAR
        for option in (Shape.SCALAR, Shape.VECTOR, Shape.SERIES, Shape.ARRAY):
            absorbed |= option
            shape |= ours.shape & option if theirs.may_be(absorbed) else Shape(0)
    if (left.shape | right.shape) & Shape.NULL:
        shape |= Shape.VECTOR
    if mode is Mode.LOGICAL and Shape.FRAME in shape:
        shape |= Shape.GRID
    indexed = [kind for kind in (left, right) if kind.may_be(Shape.PANDAS)]
    rows = either(indexed[0], indexed[-1]).rows if indexed else None
    complete, named = left.complete and right.complete, left.named or right.named
    return Kind(shape, mode, complete, named, rows, single=left.single and right.single)


def _infix(
    node: tree.Binary, left: Code, symbol: str, right: Code, level: Level, context: Context
) -> Code:
    if level is Level.POWER:
        operands = left.within(Level.NUMBER), right.within(Level.UNARY)
    else:  # Python would chain two comparisons.
        operands = left.within(level + (level is Level.COMPARISON)), right.within(level + 1)
    space = context.line_mark(node.right, after=node.left.end - 1)
    return Code(f"{operands[0]} {symbol} {space}{operands[1]}", level=level)
