"""Calls that fit a model, whose formula, `subset` and `weights` name columns of its data."""

from dataclasses import replace

from rstyle import Rpart
from rstyle.evaluation.tuning.result import Tuning
from rstyle.language import tree
from rstyle.lessons.translation.code import Code, Untranslatable, Use, keyword_argument
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.idioms.frames import as_mask
from rstyle.lessons.translation.kinds import NULL, UNKNOWN, Kind, Mode, Shape
from rstyle.lessons.translation.values.atoms import is_constant, variable
from rstyle.lessons.translation.values.calls import idiom, parameters_of, public_call
from rstyle.lessons.translation.values.formulas import formula, is_formula, variables_in
from rstyle.lessons.translation.values.matching import Match, arguments_of, match

_FITS = ("rpart", "rpartXse", "naiveBayes", "svm", "tune", "tune.svm", "tune.rpart")


@idiom(*_FITS)
def _fit(call: tree.Call, context: Context, use: Use) -> Code:
    call = _with_data_named(call)
    matches = match(call, parameters_of(call))
    given = {found.parameter or found.argument.name: found.value for found in matches}
    written = next((found for found in matches if is_formula(found.value)), None)
    data_node = given.get("data") or _after(written, matches)
    ready: dict[tree.Node, Code] = {}
    extra: list[str] = []
    data = Code("")
    if data_node is not None:
        data = ready[data_node] = expression(tree.ungrouped(data_node), context)
    elif written is not None:
        data = _data_for(written.value, context)
        extra = [f"data={data.text}"]
    if written is not None:
        ready[written.value] = formula(written.value, context, data_node)
        _check_columns(written.value, data.kind, context)
    for node in (given[name] for name in ("subset", "weights") if name in given and data_node):
        if data_node is not None and not _is_plain_variable(node, data.kind, context):
            data = ready[data_node] = as_mask(data_node, data, context)
            with context.masked_by(data):
                ready[node] = expression(tree.ungrouped(node), context, Use.CELLS)
    code = public_call(call, context, use, ready, extra)
    if written is None and "y" in given:
        response = context.peek(given["y"])
    else:
        response = _response(written.value, data.kind) if written else UNKNOWN
    return code.of_kind(replace(code.kind, item=Kind(mode=response.mode)))


def _with_data_named(call: tree.Call) -> tree.Call:
    """In ``svm(formula = y ~ ., d)``, d is the data, and not svm's first parameter."""
    names = [argument.name for argument in call.arguments]
    if "formula" not in names or "data" in names or None not in names:
        return call
    arguments = list(call.arguments)
    arguments[names.index(None)] = replace(arguments[names.index(None)], name="data")
    return replace(call, arguments=tuple(arguments))


@idiom("summary")
def _summary(call: tree.Call, context: Context, use: Use) -> Code:
    """R prints a tree's summary as it makes it, within a loop or a function too."""
    node = arguments_of(call, "object", "...")["object"]
    subject = expression(tree.ungrouped(node), context)
    code = public_call(call, context, use, {node: subject})
    if subject.kind.python_type is Tuning:  # Its summary has all of its fields.
        return code.of_kind(subject.kind)
    if subject.kind.python_type is not Rpart:
        return code
    return replace(context.call("rprint", code, kind=NULL), visible=False)


@idiom("slot")
def _slot(call: tree.Call, context: Context, use: Use) -> Code:
    given = arguments_of(call, "object", "name", required=2)
    if not isinstance(name := given["name"], tree.Text):
        raise Untranslatable("slot() is translated only for a name that is written out")
    return expression(tree.Field(call.start, call.end, given["object"], name.value), context, use)


@idiom("class", "length", "names", "str")
def _inspection(call: tree.Call, context: Context, use: Use) -> Code:
    subject = call.arguments[0].value if call.arguments else None
    if subject is None:
        return public_call(call, context, use)
    value = expression(tree.ungrouped(subject), context)
    if value.kind.shape is Shape.OBJECT:
        raise Untranslatable(f"{call.name}() of a model describes how R stores it")
    return public_call(call, context, use, {subject: value})


def _after(written: Match | None, matches: list[Match]) -> tree.Node | None:
    """The data that follow a formula without a name, as in ``svm(y ~ ., d)``."""
    unnamed = (m.value for m in matches if m is not written and m.argument.name is None)
    later = (node for node in unnamed if written and node.start > written.value.start)
    return next(later, None)


def _data_for(written: tree.Node, context: Context) -> Code:
    """A frame for a formula that R would evaluate among the variables."""
    names = variables_in(written)
    frames = [*context.masks[-1:], *(expression(node, context) for node in context.attached[-1:])]
    if frames and not any(context.lookup(node.name) for node in names):
        return frames[0]
    values = {node.name: expression(node, context) for node in names}
    if not all(value.kind.only(Shape.FLAT) for value in values.values()):
        raise Untranslatable("a formula without data= is translated only for plain vectors")
    kind = Kind(Shape.FRAME, members={name: v.kind for name, v in values.items()}, closed=True)
    columns = (keyword_argument(name, value.text) for name, value in values.items())
    return context.call("data_frame", *columns, kind=kind)


def _check_columns(written: tree.Node, data: Kind, context: Context) -> None:
    for node in variables_in(written):
        is_absent = data.closed and data.only(Shape.FRAME) and node.name not in data.members
        if is_absent and not is_constant(node, ".") and context.lookup(node.name):
            raise Untranslatable(
                f"the formula's {node.name} must be a column of the data in rstyle"
            )


def _is_plain_variable(node: tree.Node, data: Kind, context: Context) -> bool:
    """Whether this is the usual ``subset = train``, which the model's call should show as typed."""
    if not isinstance(node, tree.Name) or node.name in data.members:
        return False
    return variable(node.name, context) is not None


def _response(written: tree.Node, data: Kind) -> Kind:
    match written:
        case tree.Binary(left=tree.Name(name=name) | tree.Field(name=name)):
            return data.member(name) if data.only(Shape.FRAME) else UNKNOWN
        case tree.Binary(left=tree.Call(name="factor" | "as.factor")):
            return Kind(mode=Mode.FACTOR)
    return UNKNOWN
