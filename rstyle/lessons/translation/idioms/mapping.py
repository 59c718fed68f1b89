"""Functions that call functions: `sapply` and its family, `replicate` and `do.call`."""

import functools
from dataclasses import replace

from rstyle.language import tree
from rstyle.lessons.translation import results
from rstyle.lessons.translation.code import Code, Untranslatable, Use, identifier
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.flow.functions import anonymous
from rstyle.lessons.translation.flow.loops import items_of
from rstyle.lessons.translation.kinds import UNKNOWN, Kind, Mode, Shape, vector
from rstyle.lessons.translation.values.calls import (
    called,
    idiom,
    our_call,
    own_function,
    parameters_of,
    public_call,
    public_name,
    r_function,
)
from rstyle.lessons.translation.values.formulas import is_formula
from rstyle.lessons.translation.values.matching import arguments_of, match

_NOT_IN_AGGREGATE = {"drop", "na.action", "simplify", "subset"}


@idiom("sapply", "lapply", "apply", "tapply")
def _apply(call: tree.Call, context: Context, use: Use) -> Code:
    call = _with_bracket_as_function(call)
    matches = match(call, parameters_of(call))
    given = {found.parameter: found.value for found in matches}
    if "X" not in given or "FUN" not in given:
        raise Untranslatable(f"{call.name}() needs its arguments X and FUN")
    x = expression(tree.ungrouped(given["X"]), context)
    item = items_of(x.kind) if call.name in ("sapply", "lapply") else _slices_of(x.kind, call.name)
    function, result = _function(given["FUN"], item, context, alone=None not in given)
    code = public_call(call, context, use, {given["X"]: x, given["FUN"]: function})
    if call.name == "lapply":
        return code.of_kind(_list_like(x.kind, result.detached()))
    if result.single and "simplify" not in given:
        shape = Shape.VECTOR if call.name == "sapply" else Shape.VECTOR | Shape.ARRAY
        mode = result.mode & ~Mode.FACTOR | Mode.ANY.when(result.may_be(Mode.FACTOR))
        named = x.kind.named or x.kind.may_be(Mode.TEXT) or result.named or call.name == "tapply"
        return code.of_kind(Kind(shape, mode, result.complete and call.name != "tapply", named))
    if call.name == "apply" and result.only(Shape.FLAT):
        return code.of_kind(Kind(Shape.VECTOR | Shape.ARRAY, result.mode, result.complete))
    return code


def _with_bracket_as_function(call: tree.Call) -> tree.Call:
    """``sapply(x, "[", 1)`` as ``sapply(x, function(item) item[1])``."""
    match call.arguments:
        case (x, function, tree.Argument(name=None, value=tree.Number() | tree.Text()) as key):
            bracket = getattr(function.value, "value", None) or getattr(function.value, "name", "")
            if bracket in ("[", "[["):
                return replace(call, arguments=(x, replace(function, value=_picker(key, bracket))))
    return call


@functools.lru_cache(maxsize=256)  # Each pass must meet the same function.
def _picker(key: tree.Argument, bracket: str) -> tree.Function:
    place = key.start, key.end
    body = tree.Index(*place, tree.Name(*place, "item"), (key,), double=bracket == "[[")
    return tree.Function(*place, (tree.Argument(*place, "item", None),), body)


@idiom("aggregate")
def _aggregate(call: tree.Call, context: Context, use: Use) -> Code:
    """After a formula, R's second parameter is `data`."""
    has_formula = any(is_formula(argument.value) for argument in call.arguments)
    given = arguments_of(call, "x", "data" if has_formula else "by", "FUN", "...", required=3)
    if unknown := {argument.name for argument in call.arguments} & _NOT_IN_AGGREGATE:
        raise Untranslatable(f"aggregate() has no argument {min(map(str, unknown))} in rstyle")
    if has_formula and not _is_of_columns(given["x"]):
        raise Untranslatable("aggregate() is translated only for a formula such as y ~ a + b")
    if any(argument.name == "data" for argument in call.arguments):
        named = (replace(a, name="FUN") if a.value is given["FUN"] else a for a in call.arguments)
        call = replace(call, arguments=tuple(named))
    values = Kind(Shape.VECTOR | Shape.SERIES, named=False)
    function, _ = _function(given["FUN"], values, context, alone=None not in given)
    return public_call(call, context, use, {given["FUN"]: function}).of_kind(Kind(Shape.FRAME))


def _is_of_columns(formula: tree.Node) -> bool:
    return is_formula(formula) and all(
        isinstance(part, tree.Name)
        or (isinstance(part, tree.Argument) and part.name is None)
        or (isinstance(part, tree.Call) and part.name == "cbind")
        or (isinstance(part, tree.Binary) and part.operator in ("~", "+"))
        for part in tree.walk(formula)
    )


@idiom("vapply")
def _checked_apply(call: tree.Call, context: Context, use: Use) -> Code:
    """Where R's check of the results passes, `vapply` is `sapply`."""
    template = arguments_of(call, "X", "FUN", "FUN.VALUE", "...", required=3)["FUN_VALUE"]
    arguments = tuple(argument for argument in call.arguments if argument.value is not template)
    return _apply(replace(our_call("sapply", at=call), arguments=arguments), context, use)


def _slices_of(kind: Kind, function: str | None) -> Kind:
    cells = kind.cells()
    if function == "tapply":
        return Kind(Shape.VECTOR | Shape.SERIES, cells.mode, cells.complete, kind.named)
    mode = cells.mode if cells.only(Mode.NUMERIC) else ~Mode.FACTOR
    return Kind(Shape.VECTOR | Shape.ARRAY, mode, cells.complete)


def _list_like(x: Kind, item: Kind) -> Kind:
    """`lapply` gives a dict for what has names."""
    if x.only(Shape.FRAME | Shape.DICT) or (x.only(Shape.LIST) and x.named):
        return Kind(Shape.DICT, item=item)
    return Kind(Shape.LISTS if x.named else Shape.LIST, named=x.named, item=item)


def _function(node: tree.Node, item: Kind, context: Context, *, alone: bool) -> tuple[Code, Kind]:
    """The function that is applied to `item`, `alone` or with more arguments, and its result."""
    node = tree.ungrouped(node)
    if isinstance(node, tree.Text):
        node = tree.Name(node.start, node.end, node.value)
    if isinstance(node, tree.Function):
        function = anonymous(node, context, runs_at_once=True)
        definition = function.kind.definition
    elif r_function(call := tree.Call(node.start, node.end, node, ()), context) is None:
        function, definition = own_function(node, context)
    else:  # No variable hides it: R looks for a function here.
        name = public_name(call)
        result = results.result_of(results.Arguments(name, [item]))
        return Code(context.use(name)), result if alone or result.single else UNKNOWN
    if definition is None or not definition.node.parameters:
        return function, UNKNOWN
    given = {definition.node.parameters[0].name or "": item}
    return function, called(definition, given, context, passes_dots=not alone)


@idiom("replicate")
def _replicate(call: tree.Call, context: Context, use: Use) -> Code:
    body = arguments_of(call, "n", "expr", "simplify", required=2)["expr"]
    node = tree.Function(body.start, body.end, (), body)
    function = anonymous(node, context, runs_at_once=True)
    code = public_call(call, context, use, {body: function})
    result = function.kind.definition.result if function.kind.definition else UNKNOWN
    if result.single and result.only(Mode.NUMERIC) and len(call.arguments) == 2:
        return code.of_kind(vector(result.mode, complete=result.complete, named=result.named))
    return code


@idiom("do.call")
def _do_call(call: tree.Call, context: Context, use: Use) -> Code:
    given = arguments_of(call, "what", "args", required=2)
    what, items = given["what"], expression(given["args"], context)
    name = what.value if isinstance(what, tree.Text) else getattr(what, "name", None)
    if name not in ("rbind", "cbind", "c") or items.kind.shape not in (Shape.LIST, Shape.DICT):
        raise Untranslatable("do.call() is translated only for rbind, cbind or c, on a plain list")
    stars = "**" if items.kind.shape is Shape.DICT else "*"
    item = items.kind.member()
    item = replace(item, shape=item.shape & ~Shape.NULL)
    kind = results.result_of(results.Arguments(name, [item], {"": item}))
    return context.call(identifier(name), f"{stars}{items.within()}", kind=kind)
