"""Calls of rstyle's functions and of the lesson's own."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rstyle.declarations import Declaration
from rstyle.language import tree
from rstyle.language.names import python_name
from rstyle.lessons.translation import forms, vocabulary
from rstyle.lessons.translation.matching import (
    DOTS,
    Match,
    Parameters,
    is_dots,
    match,
    parameter_names,
    parameters_in,
    parameters_of,
)
from rstyle.lessons.translation.writing import functions
from rstyle.lessons.translation.writing.atoms import formula_text, function_name
from rstyle.lessons.translation.writing.code import Code, Level, Statement, Untranslatable, quoted
from rstyle.lessons.translation.writing.context import Context, expression, translated
from rstyle.lessons.translation.writing.refusals import note_use
from rstyle.runtime.arguments import did_you_mean


class _Given(NamedTuple):
    """An argument in Python. Its `name` is a parameter's, or if it is an extra one any text."""

    found: Match
    name: str | None
    text: str
    mark: str


@translated.register
def _call(node: tree.Call, context: Context) -> Code:
    if declared := context.flow.declared(node):
        return _public_call(node, declared, context)
    if node.name == "return":
        raise Untranslatable("Python can return only by a statement of its own")
    if node.name == "missing" and node.arguments:
        return _missing(node, context)
    function = expression(node.function, context)
    held = context.flow.held(node.function)
    # Of several definitions under one name, a call at the top level gets the latest.
    own = context.flow.functions(node.function)
    if context.frame.scope.node is None and isinstance(node.function, tree.Name):
        own = [each for each in own if each.start < node.start] or own
    agree = len({tuple(p.name for p in each.parameters) for each in own}) == 1
    is_redefined = all(
        each in getattr(context.flow.variable(node.function), "sources", ()) for each in own
    )
    is_known = (
        own and all(isinstance(each, tree.Function) for each in held) and (agree or is_redefined)
    )
    callee = own[-1] if is_known else None
    parameters = parameters_in(callee) if callee else Parameters()
    given = []
    for found, mark in _checked(node, match(node, parameters), parameters, context):
        name = found.parameter
        if found.is_extra:
            name = found.argument.name and _forwarded(found.argument.name, context)
        elif callee and name:
            name = context.flow.parameter(callee, name).spelling
        value = found.argument.value
        text = DOTS if value is None or is_dots(value) else functions.argument(value, context).text
        given.append(_Given(found, name, text, mark))
    keeps_names = bool(callee) and _passes_names_as_data(own[-1], context)
    return Code(f"{function.within()}({', '.join(_texts(given, keeps_names, context))})")


def _public_call(node: tree.Call, declared: Declaration, context: Context) -> Code:
    parameters, given = parameters_of(declared), []
    matches = [
        m for m in context.flow.matches(node, declared) if _is_used(m, node, declared, context)
    ]
    for found, mark in _checked(node, matches, parameters, context):
        name = found.parameter
        if found.is_extra and (name := found.argument.name) and not parameters.keeps_names:
            name = _forwarded(name, context)
        given.append(_Given(found, name, _value(found, declared, context), mark))
    texts = _texts(given, parameters.keeps_names and bool(parameters.more_positional), context)
    if "load" in declared.r_names:
        if context.frame.scope.node is not None:
            raise Untranslatable("Python cannot load variables into a function")
        texts.append(f"envir={context.call('globals').text}")
    if declared.quotes:
        _keep_spellings(node, declared, context)
    note_use(declared, node, context)
    is_printed = context.frame.scope.node is None and node in context.lesson.effects.printed
    is_plain = is_printed or (
        "print" in declared.r_names and node in context.lesson.effects.dropped
    )
    name = context.name_of(declared) if is_plain else function_name(declared, context)
    return Code(f"{name}({', '.join(texts)})")


def _is_used(found: Match, call: tree.Call, declared: Declaration, context: Context) -> bool:
    """Whether to keep an argument. One that R ignores becomes a comment."""
    name = found.argument.name
    if name in declared.lacks:
        raise Untranslatable(f"{call.name}() has no argument {name} in rstyle")
    if found.parameter or not name or not declared.ignores_others:
        return True
    if any(lacking.startswith(name) for lacking in declared.lacks):
        return True
    note = f"# R ignores {call.name}()'s {python_name(name)}={_hint(name, declared)}"
    context.notes.append(Statement(note, context.line_of(call)))
    return False


def _hint(name: str, declared: Declaration) -> str:
    return did_you_mean(python_name(name), parameters_of(declared).named)


def _checked(
    call: tree.Call, matches: Sequence[Match], parameters: Parameters, context: Context
) -> Iterator[tuple[Match, str]]:
    """The arguments to write, each with its line mark."""
    function, previous = (
        f"{call.name or 'the function'}()",
        max(call.function.start, call.function.end - 1),
    )
    filled = [found.parameter for found in matches if not found.is_extra]
    if len(set(filled)) < len(filled):
        raise Untranslatable(f"{function} is given an argument twice")
    for found in matches:
        argument = found.argument
        if argument.value is None and not (argument.name and call.name == "switch"):
            if found.is_extra and parameters.keeps_names:
                raise Untranslatable(f"{function} has an empty argument")
            continue
        if found.parameter is None and argument.name:
            hint = did_you_mean(python_name(argument.name), parameters.named)
            raise Untranslatable(f"{function} has no argument {argument.name} in rstyle{hint}")
        if found.parameter is None:
            raise Untranslatable(f"{function} is given more unnamed arguments than it takes")
        yield found, context.line_mark(argument, after=previous)
        previous = max(previous, argument.start)


def _value(found: Match, declared: Declaration, context: Context) -> str:
    """One argument of a function of rstyle's."""
    match node := found.argument.value and tree.ungrouped(found.argument.value):
        case None:
            return "..."
        case tree.Name(name="..."):
            return DOTS
        case tree.Name(name="NULL", quoted=False):
            return "None"
        case forms.Formula() if declared.package != "base" or declared.picture:
            return formula_text(node, context).text
        case tree.Function():
            word = found.argument.name if found.is_extra else found.parameter
            word = python_name(word or "branch").lower().strip("_")
            is_handler = found.is_extra or word == "finally"
            return functions.as_function(node, f"on_{word}" if is_handler else word, context).text
    return expression(node, context).text


def _forwarded(name: str, context: Context) -> str:
    """A name that goes through ``...``, to end as some function's parameter or else as data."""
    spelling = python_name(name)
    return spelling if spelling in parameter_names() or name in context.lesson.parameters else name


def _passes_names_as_data(function: tree.Function, context: Context) -> bool:
    calls = (n for n in tree.walk(function) if isinstance(n, tree.Call))
    receivers = (context.flow.declared(c) for c in calls if any(map(is_dots, forms.values_of(c))))
    return all(declared and parameters_of(declared).keeps_names for declared in receivers)


def _texts(given: list[_Given], keeps_names: bool, context: Context) -> list[str]:
    """The arguments in an order that Python allows: R's, but with the keywords last."""
    unnamed = [each for each in given if each.found.is_extra and not each.name]
    if any(each.text != DOTS for each in unnamed):  # All that precedes *args goes by position.
        given = sorted(
            given,
            key=lambda each: len(given) + 99 if each.found.place is None else each.found.place,
        )
    # Names that are data keep their places, which Python allows only within `named`.
    data = [each for each in given if each.found.is_extra] if keeps_names else []
    names = [each.name for each in data]
    in_place = [at for at, name in enumerate(names) if not name or name in names[:at]]
    wrapped = data[: in_place[-1] + 1] if in_place else []
    first: list[str] = []
    keywords: list[_Given] = []
    group: list[_Given] = []
    for at, each in enumerate(given):
        is_wrapped = bool(each.name) and any(each is other for other in wrapped)
        if group and (not is_wrapped or each.name in [other.name for other in group]):
            first.append(context.call("named", *_keywords(group)).text)
            group = []
        if is_wrapped:
            group.append(each)
        elif each.text == DOTS and not each.name:
            args, kwargs = f"*{context.use('args')}", f"**{context.use('kwargs')}"
            is_last = not data or each is wrapped[-1]
            first += [each.mark + args, *([] if is_last else [context.call("named", kwargs).text])]
            keywords += [each._replace(text=kwargs, mark="")] if is_last else []
        elif not each.name or (
            each.found.place == at == len(first) and not (each.found.argument.name and not unnamed)
        ):
            first.append(each.mark + each.text)
        else:
            keywords.append(each)
    if group:
        first.append(context.call("named", *_keywords(group)).text)
    return [*first, *_keywords(keywords)]


def _keywords(given: list[_Given]) -> list[str]:
    """``name=value`` for each, with one dict for the run of those that Python cannot spell."""
    texts = [f"{each.mark}{each.name}={each.text}" if each.name else each.text for each in given]
    odd = [at for at, each in enumerate(given) if each.name and python_name(each.name) != each.name]
    if odd:
        run = given[odd[0] : odd[-1] + 1]
        entries = [f"{e.mark}{quoted(e.name)}: {e.text}" if e.name else e.text for e in run]
        entries[0] = entries[0].removeprefix(run[0].mark)
        texts[odd[0] : odd[-1] + 1] = [f"{run[0].mark}**{{{', '.join(entries)}}}"]
    return texts


def _keep_spellings(call: tree.Call, declared: Declaration, context: Context) -> None:
    """R shows the text of these arguments, in a heading, a label or a `Call:` line."""
    scopes = context.lesson.scopes
    is_whole = not (parameters_of(declared).keeps_names or declared.picture)
    shown = [each for each in call.arguments if is_whole or each.name in (None, "x", "y")]
    # A table's heading is only ever a bare name.
    parts = (each.children if call.name == "table" else tree.walk(each) for each in shown)
    for node in itertools.chain.from_iterable(parts):
        variable = scopes.variables.get(node)
        is_column = node in scopes.in_formulas or (
            node in scopes.among_columns and variable and variable.is_foreign
        )
        if variable and variable.spelling != variable.name != DOTS and not is_column:
            context.r_names[variable.spelling] = variable.name


def _missing(call: tree.Call, context: Context) -> Code:
    function, name = context.frame.scope.node, vocabulary.word_of(call.arguments[0].value)
    for parameter in function.parameters if function else ():
        if parameter.name == name != DOTS:
            spelling = context.frame.scope.variables[str(name)].spelling
            if parameter.value:
                return Code(f"{spelling}_is_missing")
            return Code(f"{spelling} is {functions.ABSENT}", Level.COMPARISON)
    raise Untranslatable("missing() is translated only for a parameter of its own function")
