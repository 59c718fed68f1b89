"""R's functions that Python has too, with the same name or as syntax."""

from dataclasses import replace

from rstyle.base import Table
from rstyle.language import tree
from rstyle.lessons.translation.code import Code, Level, Untranslatable, Use
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.kinds import Mode, Shape, scalar
from rstyle.lessons.translation.values.atoms import is_constant, whole_number
from rstyle.lessons.translation.values.calls import idiom, our_call, public_call
from rstyle.lessons.translation.values.integers import as_int
from rstyle.lessons.translation.values.matching import arguments_of


@idiom("mean", "median", "quantile", "range", "sd")
def _statistic(call: tree.Call, context: Context, use: Use) -> Code:
    """An NA in a mask selects an NA, which ``na.rm = TRUE`` removes again: `which` does both."""
    removes = any(a.name == "na.rm" and is_constant(a.value, "TRUE", "T") for a in call.arguments)
    if removes and (first := call.arguments[0]).value is not None:
        first = replace(first, value=where_true(first.value, context))
        call = replace(call, arguments=(first, *call.arguments[1:]))
    return public_call(call, context, use)


def where_true(node: tree.Node, context: Context) -> tree.Node:
    """``x[mask]``, ``d[mask, j]`` or ``d[mask, ]$x``, without the rows where the mask is NA."""
    match node:
        case tree.Field(target=tree.Index() as rows):
            return replace(node, target=where_true(rows, context))
        case tree.Index(arguments=(tree.Argument(value=tree.Binary() as mask) as first, *rest)):
            kind = context.peek(mask)
            if kind.mode is Mode.LOGICAL and kind.only(Shape.FLAT) and not kind.complete:
                first = replace(first, value=our_call("which", mask, at=mask))
                return replace(node, arguments=(first, *rest))
    return node


@idiom("sum", "max", "min")
def _total(call: tree.Call, context: Context, use: Use) -> Code:
    """Python's own where it is exact: for counts, with nothing missing."""
    match call.arguments:
        case (tree.Argument(name=None, value=tree.Node() as node),):
            x = expression(tree.ungrouped(node), context, Use.CELLS)
            kind = x.kind
            is_count = kind.python_type is Table or (
                kind.mode is Mode.LOGICAL and call.name == "sum"
            )
            if is_count and kind.complete and kind.only(Shape.VECTOR | Shape.SERIES | Shape.ARRAY):
                return context.call(str(call.name), x, kind=scalar(Mode.NUMBER))
            return public_call(call, context, use, {node: x})
    return _statistic(call, context, use)


@idiom("round")
def _round(call: tree.Call, context: Context, use: Use) -> Code:
    """Python's own for rstyle's arrays, which it rounds as R does."""
    match call.arguments:
        case (tree.Argument(name=None, value=tree.Node() as node), *rest) if len(rest) < 2:
            x = expression(tree.ungrouped(node), context, max(use, Use.CELLS))
            digits = [whole_number(argument.value) for argument in rest]
            if x.kind.only(Shape.VECTOR | Shape.ARRAY) and None not in digits:
                kind = replace(x.kind, mode=Mode.NUMBER)
                return context.call("round", x, *map(str, digits), kind=kind)
            return public_call(call, context, use, {node: x})
    return public_call(call, context, use)


@idiom("print")
def _print(call: tree.Call, context: Context, use: Use) -> Code:
    node = arguments_of(call, "x", "...")["x"]
    x = expression(tree.ungrouped(node), context, Use.PRINTED)
    if x.visible is False and isinstance(node, tree.Call) and node.name in ("summary", "printcp"):
        # These print by themselves, and return the tree or its table, which is printed next.
        context.hoist(x.text, call)
        tree_fit = arguments_of(node, "x", "...")["x"]
        part = (
            tree_fit
            if node.name == "summary"
            else tree.Field(node.start, node.end, tree_fit, "cptable")
        )
        x = expression(part, context)
    if x.kind.shape is Shape.FUNCTION:
        raise Untranslatable("this prints a function's R source")
    return public_call(call, context, use, {node: x})


@idiom("invisible")
def _invisible(call: tree.Call, context: Context, use: Use) -> Code:
    node = arguments_of(call, "x", required=0).get("x", tree.Name(call.start, call.end, "NULL"))
    return replace(expression(node, context, min(use, Use.WHOLE)), visible=False)


@idiom("suppressWarnings", "suppressMessages", "suppressPackageStartupMessages", "identity")
def _unwrapped(call: tree.Call, context: Context, use: Use) -> Code:
    return expression(arguments_of(call, "expr")["expr"], context, use)


@idiom("is.null")
def _is_null(call: tree.Call, context: Context, use: Use) -> Code:
    node = arguments_of(call, "x")["x"]
    x = expression(node, context)
    if isinstance(node, tree.Name) and node.name in context.known.grown:
        return Code(
            f"{context.call('length', x).text} == 0", scalar(Mode.LOGICAL), Level.COMPARISON
        )
    text = x.within(Level.BITWISE_OR)
    if isinstance(node, tree.Field | tree.Index) and text.endswith('"]'):
        holder, _, key = text[:-1].rpartition("[")
        if (
            expression(node.target, context).text == holder
        ):  # R's lists give NULL for what they lack.
            text = f"{holder}.get({key})"
    return Code(f"{text} is None", scalar(Mode.LOGICAL), Level.COMPARISON)


@idiom("warning")
def _warning(call: tree.Call, context: Context, use: Use) -> Code:
    text = f"{context.use('warnings')}.warn({message_of(call, context).text})"
    return Code(text, visible=False)


def message_of(call: tree.Call, context: Context) -> Code:
    """The text of `stop` or `warning`, whose unnamed arguments are joined."""
    parts = [a.value for a in call.arguments if a.name is None and a.value is not None]
    if len(parts) == 1 and isinstance(parts[0], tree.Text):
        return expression(parts[0], context)
    return expression(our_call("paste0", *parts, at=call), context, Use.CELLS)


@idiom("isFALSE")
def _is_false(call: tree.Call, context: Context, use: Use) -> Code:
    negation = tree.Unary(call.start, call.end, "!", arguments_of(call, "x")["x"])
    return expression(our_call("isTRUE", negation, at=call), context)


@idiom("toString")
def _listed(call: tree.Call, context: Context, use: Use) -> Code:
    x = expression(arguments_of(call, "x")["x"], context, Use.CELLS)
    return context.call("paste", x, 'collapse=", "', kind=scalar(Mode.TEXT))


@idiom("strrep")
def _repeated(call: tree.Call, context: Context, use: Use) -> Code:
    given = arguments_of(call, "x", "times", required=2)
    text, times = (expression(given[name], context, Use.CELLS) for name in ("x", "times"))
    if not (isinstance(given["x"], tree.Text) and times.kind.only(Shape.SCALAR)):
        raise Untranslatable("strrep() is translated only for one text and one count")
    count = as_int(given["times"], times, context).within(Level.UNARY)
    return Code(f"{text.text} * {count}", scalar(Mode.TEXT), Level.PRODUCT)


@idiom("NROW")
def _row_count(call: tree.Call, context: Context, use: Use) -> Code:
    node = arguments_of(call, "x")["x"]
    kind = context.peek(node)
    if not (kind.only(Shape.TABULAR) or kind.only(Shape.FLAT | Shape.LISTS | Shape.NULL)):
        raise Untranslatable("NROW() may mean nrow() or length() here")
    function = "nrow" if kind.only(Shape.TABULAR) else "length"
    return expression(our_call(function, node, at=call), context, use)
