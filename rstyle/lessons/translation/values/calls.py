"""Calls of rstyle's functions and of the lesson's own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from rstyle.language import tree
from rstyle.lessons.translation import results, vocabulary
from rstyle.lessons.translation.code import Code, Untranslatable, Use, identifier
from rstyle.lessons.translation.context import Context, expression
from rstyle.lessons.translation.kinds import NOTHING, UNKNOWN, Definition, Kind, Shape, either
from rstyle.lessons.translation.registry import Registry
from rstyle.lessons.translation.values.matching import Match, Parameters, match

# The package of the calls that the translation makes up, which no variable can hide.
OURS = "rstyle"

# The translations of calls that need more than their arguments matched.
_IDIOMS: Registry[Callable[[tree.Call, Context, Use], Code]] = Registry()
idiom = _IDIOMS.register


def our_call(name: str, *values: tree.Node, at: tree.Node) -> tree.Call:
    """A call of rstyle's function `name`, to translate in place of the node `at`."""
    call = tree.call_to(name, *values, at=at)
    return replace(call, function=tree.Name(at.start, at.start, name, OURS))


def r_function(call: tree.Call, context: Context) -> str | None:
    """The name of the function of R's that is called, or None if it is the lesson's own."""
    function = call.function
    if not isinstance(function, tree.Name):
        return None
    if function.package is not None:
        if function.package not in vocabulary.PACKAGES and function.package != OURS:
            raise Untranslatable(f"rstyle has nothing from the package {function.package}")
        return function.name
    # In a call, R passes over variables that are not functions.
    kind = context.lookup(function.name)
    if kind is not None and kind.shape is Shape.FUNCTION:
        return None
    if context.names.defines_function(function.name) and (kind or context.scope.node):
        return None
    is_known = function.name in _IDIOMS or vocabulary.python_name(function.name)
    return None if kind and kind.may_be(Shape.FUNCTION) and not is_known else function.name


@expression.register
def _call(node: tree.Call, context: Context, use: Use = Use.WHOLE) -> Code:
    name = r_function(node, context)
    if name is None:
        return _own_call(node, context)
    if name in _IDIOMS:
        return _IDIOMS[name](node, context, use)
    return public_call(node, context, use)


def public_name(call: tree.Call) -> str:
    """rstyle's name for the function that is called."""
    name = call.name or ""
    is_ours = isinstance(call.function, tree.Name) and call.function.package == OURS
    found = name if is_ours and vocabulary.is_public(name) else vocabulary.python_name(name)
    if found is None:
        raise Untranslatable(f"{name}() is not in rstyle")
    return found


def parameters_of(call: tree.Call) -> Parameters:
    """What rstyle's counterpart takes."""
    return Parameters.of_public(public_name(call))


def public_call(
    call: tree.Call,
    context: Context,
    use: Use,
    ready: Mapping[tree.Node, Code] | None = None,
    extra: Sequence[str] = (),
) -> Code:
    """A call of rstyle's counterpart.

    Args:
        call: The R call.
        context: The pass.
        use: What is seen of the result.
        ready: Arguments that are translated already.
        extra: Further keyword arguments.
    """
    name, parameters = public_name(call), parameters_of(call)
    matches = match(call, parameters)
    inner_use = results.use_of_arguments(name, use)
    values = [(ready or {}).get(m.value) or argument_value(m, context, inner_use) for m in matches]
    texts = _argument_texts(call, matches, values, parameters, context, identifier)
    keys = [found.parameter or identifier(found.argument.name or "") for found in matches]
    given = results.Arguments(
        name,
        [value.kind for value in values],
        {key: value.kind for key, value in zip(keys, values, strict=True) if key != "_"},
        {key: found.value for key, found in zip(keys, matches, strict=True)},
    )
    code = context.call(name, *texts, *extra, kind=results.result_of(given))
    owner = values[0].owner if values and name in results.MAY_RETURN_ARGUMENT else None
    return replace(code, visible=results.is_visible(name), owner=owner)


def argument_value(found: Match, context: Context, use: Use = Use.WHOLE) -> Code:
    """The Python for one argument."""
    if found.is_dots:
        return Code(f"*{context.use('args')}, **{context.use('kwargs')}")
    return expression(tree.ungrouped(found.value), context, use)


def _argument_texts(
    call: tree.Call,
    matches: Sequence[Match],
    values: Sequence[Code],
    parameters: Parameters,
    context: Context,
    spelling: Callable[[str], str],
) -> list[str]:
    """The arguments in R's order, each named if it was, or if Python needs it to be."""
    extras = [found for found in matches if found.parameter is None and not found.argument.name]
    places = {name: place for place, name in enumerate(parameters.positional)}
    pairs = list(zip(matches, values, strict=True))
    has_extras = any(not found.is_dots for found in extras)
    if has_extras:  # Python takes all that precedes *args by position.
        pairs.sort(
            key=lambda p: places.get(p[0].parameter or "", len(places) + (p[0] not in extras))
        )
    texts: list[str] = []
    any_named, previous = False, call.function.end - 1
    for place, (found, value) in enumerate(pairs):
        is_in_place = not any_named and places.get(found.parameter or "") == place
        is_bare = found in extras or (is_in_place and (not found.argument.name or has_extras))
        name = found.parameter or identifier(found.argument.name or "")
        any_named = any_named or not is_bare
        mark = context.line_mark(found.argument, after=previous)
        texts.append(mark + (value.text if is_bare else f"{spelling(name)}={value.text}"))
        previous = max(previous, found.argument.start)
    return texts


def _own_call(call: tree.Call, context: Context) -> Code:
    function, definition = own_function(call.function, context)
    if definition is None:
        parameters = Parameters([], more_positional=True, more_named=True)
        declared = {}
    else:
        declared = {identifier(p.name or ""): p.name or "" for p in definition.node.parameters}
        parameters = Parameters.of_r(*(p.name or "" for p in definition.node.parameters))
    matches = match(call, parameters)
    values = [argument_value(found, context) for found in matches]

    def spelling(name: str) -> str:
        return context.names.spelling(declared[name]) if name in declared else name

    texts = _argument_texts(call, matches, values, parameters, context, spelling)
    text = f"{function.within()}({', '.join(texts)})"
    if definition is None:
        # A recursive function is not known at first, and prints as its other paths do.
        name = call.name or ""
        is_pending = context.names.defines_function(name) and name not in context.known.definitions
        return Code(text, visible=is_pending or None)
    given = {
        declared[m.parameter]: v.kind for m, v in zip(matches, values, strict=True) if m.parameter
    }
    result = called(definition, given, context, passes_dots=any(m.is_dots for m in matches))
    owners = [value.owner for value in values if value.owner]
    changed = [owner for owner in owners if owner in context.names.changed]
    owner = next(iter([*changed, *owners, ""])) if definition.shares else None
    return Code(text, result, owner=owner, visible=definition.visible)


def own_function(node: tree.Node, context: Context) -> tuple[Code, Definition | None]:
    """One of the lesson's functions, for a caller who will tell `called` what it is given."""
    if not isinstance(node, tree.Name):
        return expression(node, context), None
    kind = context.lookup(node.name)
    definition = kind.definition if kind else None
    if definition is None and not context.names.defines_function(node.name):
        return expression(node, context), None
    if kind is not None and kind.lost_at is not None:
        raise Untranslatable(f"it needs {node.name}, from line {kind.lost_at}")
    function = Code(context.names.spelling(node.name, function=True), Kind(Shape.FUNCTION))
    return function, definition or context.known.definitions.get(node.name)


def called(
    definition: Definition,
    given: Mapping[str, Kind],
    context: Context,
    *,
    passes_dots: bool = False,
) -> Kind:
    """Note what a function is given, for the next pass, and tell what it returns."""
    arguments = context.learnt.arguments
    for parameter in definition.node.parameters:
        key = definition.node, parameter.name or ""
        kind = given.get(key[1], UNKNOWN if passes_dots else NOTHING)
        arguments[key] = either(arguments.get(key, NOTHING), kind.detached())
    if definition.result.lost_at is not None:
        line = definition.result.lost_at
        raise Untranslatable(f"it needs the function's result, from line {line}")
    return definition.result
