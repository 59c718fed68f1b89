"""Calls that are statements in Python, or that Python has no need of."""

from rstyle.language import tree
from rstyle.lessons.translation import vocabulary
from rstyle.lessons.translation.code import Code, Untranslatable, Use, quoted
from rstyle.lessons.translation.context import Context, Ending, expression, statement
from rstyle.lessons.translation.flow.commands import command, keep_as_comment
from rstyle.lessons.translation.idioms.builtins import message_of
from rstyle.lessons.translation.kinds import Mode, scalar
from rstyle.lessons.translation.values.calls import idiom, public_call
from rstyle.lessons.translation.values.matching import arguments_of


def _word(node: tree.Node | None, call: tree.Call) -> str:
    """A name that R takes with quotes or without."""
    match node:
        case tree.Name(name=word) | tree.Text(value=word):
            return word
    raise Untranslatable(f"{call.name}() is translated only for a name that is written out")


@command("library", "require")
def _library(call: tree.Call, context: Context, ending: Ending) -> None:
    _check_package(call)
    keep_as_comment(call, context)


def _check_package(call: tree.Call) -> None:
    package = _word(arguments_of(call, "package", "...")["package"], call)
    if package not in vocabulary.PACKAGES:
        raise Untranslatable(f"rstyle has nothing from the package {package}")


@idiom("require", "requireNamespace")
def _is_installed(call: tree.Call, context: Context, use: Use) -> Code:
    _check_package(call)
    return Code("True", scalar(Mode.LOGICAL))


@command("help", "install.packages", "View")
def _not_needed(call: tree.Call, context: Context, ending: Ending) -> None:
    keep_as_comment(call, context)


@command("suppressWarnings", "suppressMessages", "suppressPackageStartupMessages")
def _unwrapped(call: tree.Call, context: Context, ending: Ending) -> None:
    statement(arguments_of(call, "expr")["expr"], context, ending)


@command("data")
def _data(call: tree.Call, context: Context, ending: Ending) -> None:
    names = [_word(argument.value, call) for argument in call.arguments if argument.name is None]
    if not names:
        raise Untranslatable("data() is translated only for a name that is written out")
    root = context.scope.root
    for name in names:
        kind = vocabulary.data_set(name)
        if kind is None:
            context.lose(name, call)
            raise Untranslatable(f"rstyle has no data set {name}")
        spelling = context.names.spelling(name)
        if context.scope is not root:
            context.scope.declarations.add(f"global {spelling}")
        context.emit(f"{spelling} = {context.call('data', quoted(name)).text}", call)
        context.bind(name, kind, call, root)


@command("load")
def _load(call: tree.Call, context: Context, ending: Ending) -> None:
    if context.scope.node is not None:
        raise Untranslatable("Python cannot load variables into a function")
    into_variables = f"envir={context.call('globals').text}"
    context.emit(public_call(call, context, Use.WHOLE, extra=[into_variables]).text, call)
    context.has_loaded = True


@command("attach")
def _attach(call: tree.Call, context: Context, ending: Ending) -> None:
    frame = arguments_of(call, "what", "...")["what"]
    if not isinstance(frame, tree.Name) or context.scope.node is not None:
        raise Untranslatable("attach() is translated only for a variable, outside functions")
    value = expression(frame, context)
    # R attaches a copy, which later changes to the frame do not reach.
    if context.is_assigned_after(frame.name, call):
        copy = tree.Name(call.start, call.end, f"attached {frame.name}")
        context.emit(f"{context.names.spelling(copy.name)} = {value.within()}.copy()", call)
        context.bind(copy.name, value.kind, call)
        frame = copy
    else:
        keep_as_comment(call, context)
    context.attached.append(frame)


@command("detach")
def _detach(call: tree.Call, context: Context, ending: Ending) -> None:
    node = arguments_of(call, "name", "...", required=0).get("name")
    name = None if node is None else _word(node, call)
    for frame in reversed(context.attached):
        if name is None or frame.name in (name, f"attached {name}"):
            context.attached.remove(frame)
            break
    keep_as_comment(call, context)


@command("rm", "remove")
def _remove(call: tree.Call, context: Context, ending: Ending) -> None:
    variables = context.scope.variables
    match call.arguments:
        case (tree.Argument(name="list", value=tree.Call(name="ls")),):
            # Nothing that is left can be used by mistake: the translation refuses such a line.
            names = [name for name in variables if not name.startswith("attached ")]
        case _ if all(argument.name is None for argument in call.arguments):
            names = [_word(argument.value, call) for argument in call.arguments]
        case _:
            raise Untranslatable("rm() is translated only for names that are written out")
    reloaded = [name for name in names if name in variables and vocabulary.data_set(name)]
    for name in names:
        variables.pop(name, None)
    keep_as_comment(call, context)
    for name in reloaded:  # R's own copy shows through again.
        _data(tree.call_to("data", tree.Name(call.start, call.end, name), at=call), context, ending)


@command("setwd")
def _set_folder(call: tree.Call, context: Context, ending: Ending) -> None:
    folder = expression(arguments_of(call, "dir")["dir"], context, Use.CELLS).text
    os = context.use("os")
    context.emit(
        f"{os}.chdir({os}.path.expanduser({folder}))" if "~" in folder else f"{os}.chdir({folder})",
        call,
    )


@command("stop")
def _stop(call: tree.Call, context: Context, ending: Ending) -> None:
    context.emit(f"raise {context.call('ValueError', message_of(call, context)).text}", call)


@command("stopifnot")
def _stop_if_not(call: tree.Call, context: Context, ending: Ending) -> None:
    for argument in call.arguments:
        if argument.value is not None:
            test = expression(tree.ungrouped(argument.value), context, Use.CELLS)
            test = test if test.kind.single else context.call("rall", test)
            context.emit(f"assert {test.text}", argument)
