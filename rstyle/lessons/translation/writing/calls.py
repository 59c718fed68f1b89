"""Calls of rstyle's functions and of the lesson's own."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

from rstyle.declarations import TIDYVERSE, Declaration
from rstyle.language import tree
from rstyle.language.deparsing import deparse
from rstyle.language.from_python import R_FUNCTIONS, is_grouped_otherwise
from rstyle.language.names import python_name
from rstyle.language.source import grouping_key, keyword_key
from rstyle.lessons.translation import forms, ggplot2
from rstyle.lessons.translation.analysis.kinds import Kind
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
from rstyle.lessons.translation.writing import functions, ggplots
from rstyle.lessons.translation.writing.arguments import Given, in_order
from rstyle.lessons.translation.writing.atoms import formula_text, function_name
from rstyle.lessons.translation.writing.code import Caveat, Code, Level, Statement, Untranslatable
from rstyle.lessons.translation.writing.context import Context, expression, translated
from rstyle.lessons.translation.writing.refusals import note_use
from rstyle.runtime.arguments import did_you_mean

_RECEIVERS = ("METHOD", "FUN")


@translated.register
def _call(node: tree.Call, context: Context) -> Code:
    if declared := context.flow.declared(node):
        return _public_call(node, declared, context)
    if node.name == "return":
        raise Untranslatable("Python can return only by a statement of its own")
    if node.name == "missing" and node.arguments:
        return _missing(node, context)
    return _own_call(node, context)


def _own_call(call: tree.Call, context: Context) -> Code:
    function, callee = expression(call.function, context), _definition(call, context)
    parameters, given = parameters_in(callee) if callee else Parameters(), []
    for found, mark in _checked(call, match(call, parameters), parameters, context):
        name, value = found.argument.name, found.argument.value
        if callee and found.parameter and not found.is_extra:
            name = context.flow.parameter(callee, found.parameter).spelling
        elif name:
            name = _forwarded(name, call, context)
        write = _at_once if callee and found.is_extra else functions.argument
        text = write(value, context).text if value and not is_dots(value) else DOTS
        given.append(Given(found, name, text, mark))
        if callee and found.is_extra and value and _depends_on_timing(value, callee, context):
            caveat = "# R evaluates what goes into ... only when it is used, and Python at once."
            context.notes.append(Caveat(caveat, context.line_of(call)))
    if callee is None:
        _refuse_unsure_dots(call, context)
    keeps_names = callee is not None and _passes_names_as_data(callee, context)
    return Code(
        f"{function.within()}({', '.join(in_order(given, context, keeps_names=keeps_names))})"
    )


def _at_once(value: tree.Node, context: Context) -> Code:
    return expression(tree.ungrouped(value), context)


def _refuse_unsure_dots(call: tree.Call, context: Context) -> None:
    """What goes into ``...`` cannot wait, and keeps its order only for a function that is known."""
    has_dots = any(
        p.name == DOTS for f in context.flow.functions(call.function) for p in f.parameters
    )
    are_named = [bool(each.name) for each in call.arguments]
    waits = not context.lesson.promised.isdisjoint(forms.values_of(call))
    if has_dots and (waits or are_named != sorted(are_named)):
        raise Untranslatable("these arguments depend on which of several functions is called")


def _depends_on_timing(value: tree.Node, callee: tree.Function, context: Context) -> bool:
    """Whether it may show if an argument is evaluated before the function's body, or never."""
    if isinstance(value, tree.Name | tree.Function):
        return False
    own, body = map(context.lesson.effects.reach, (value, callee))
    if not any(map(is_dots, tree.walk(callee.body))):
        return own.is_random or own.has_output
    both_act = (own.is_random and body.is_random) or (own.has_output and body.has_output)
    return both_act or bool(own.read & body.assigned)


def _definition(call: tree.Call, context: Context) -> tree.Function | None:
    """The function whose parameters the call fills, if that can be told."""
    own, variable = context.flow.functions(call.function), context.flow.variable(call.function)
    if not own or len(own) < len(context.flow.held(call.function)):
        return None
    if variable and set(own) <= set(variable.sources):  # Of several definitions, the latest.
        return next((each for each in reversed(own) if each.start < call.start), own[0])
    headings = {tuple(context.lesson.scopes.of[each].parameters) for each in own}
    return own[0] if len(headings) == 1 else None


def _public_call(call: tree.Call, declared: Declaration, context: Context) -> Code:
    parameters, given = parameters_of(declared), []
    if declared.quotes:
        _refuse_lost_labels(call, declared, context)
    if declared.quotes or (declared.package in TIDYVERSE and "named" in declared.among_columns):
        _keep_spellings(call, declared, context)
    used = [m for m in context.flow.matches(call, declared) if _is_used(m, call, declared, context)]
    for found, mark in _checked(call, used, parameters, context):
        if declared in ggplot2.FUNCTIONS:
            given.append(Given(*ggplots.written(found, call, declared, context), mark))
            continue
        name = found.argument.name if found.is_extra else found.parameter
        if name and found.is_extra and (declared.picture or found.parameter == "graphical"):
            name = python_name(name)  # Such as cex.axis, which is in no function's signature.
        elif name and found.is_extra and not parameters.keeps_names:
            name = _forwarded(name, call, context)
        _refuse_hidden_function(found.argument.value, call, declared, context)
        given.append(Given(found, name, _value(found, declared, context), mark))
    if _records_call(declared):
        _keep_abbreviations(call, declared, context)
        _keep_groupings(call, declared, context)
    keeps_names = parameters.keeps_names and bool(parameters.more_positional)
    texts = in_order(given, context, keeps_names=keeps_names)
    if declared in ggplot2.FUNCTIONS:
        texts += ggplots.defaults(call)
    if "load" in declared.r_names:
        if context.frame.scope.node is not None:
            raise Untranslatable("Python cannot load variables into a function")
        texts.append(f"envir={context.call('globals').text}")
    note_use(declared, call, context)
    unused = (
        context.visibility.dropped if "print" in declared.r_names else context.visibility.printed
    )
    name = context.name_of(declared) if call in unused else function_name(declared, context)
    return Code(f"{name}({', '.join(texts)})")


def _is_used(found: Match, call: tree.Call, declared: Declaration, context: Context) -> bool:
    """Whether to keep an argument. One that R ignores becomes a comment."""
    name = found.argument.name
    if name in declared.lacks:
        raise Untranslatable(f"{call.name}() has no argument {name} in rstyle")
    if name and found.is_extra and (method := _receiver(call, declared, context)):
        declared = method
        found = match(replace(call, arguments=(found.argument,)), parameters_of(method))[0]
    if not name or (found.parameter and not found.is_extra):
        return True
    if name not in declared.ignores:
        if found.parameter or not declared.ignores_others:
            return True
        meant = [p for p in parameters_of(declared).named if p.startswith(python_name(name))]
        if len(meant) > 1:
            raise Untranslatable(f"in {call.name}(), {name} may be {' or '.join(meant)}")
    hint = did_you_mean(python_name(name), parameters_of(declared).named)
    note = f"# R ignores {call.name}()'s {python_name(name)}={hint}"
    context.notes.append(Statement(note, context.line_of(call)))
    return False


def _receiver(call: tree.Call, declared: Declaration, context: Context) -> Declaration | None:
    """The function of rstyle's that `tune` or `apply` passes other arguments to, if it is named."""
    matches = context.flow.matches(call, declared)
    method = next((each.argument.value for each in matches if each.parameter in _RECEIVERS), None)
    return context.flow.declared(replace(call, function=method)) if method else None


def _checked(
    call: tree.Call, matches: Sequence[Match], parameters: Parameters, context: Context
) -> Iterator[tuple[Match, str]]:
    """The arguments to write, each with its line mark."""
    function = f"{call.name or 'the function'}()"
    previous = max(call.function.start, call.function.end - 1)
    filled = [found.parameter for found in matches if not found.is_extra]
    if len(set(filled)) < len(filled):
        raise Untranslatable(f"{function} is given an argument twice")
    for found in matches:
        argument = found.argument
        if argument.value is None and not (argument.name and call.name == "switch"):
            if found.is_extra and parameters.keeps_names:
                raise Untranslatable(f"{function} has an empty argument")
            continue
        if argument.name and is_dots(argument.value):
            raise Untranslatable("... cannot be given a name")
        if found.parameter is None and argument.name:
            hint = did_you_mean(python_name(argument.name), parameters.named)
            raise Untranslatable(f"{function} has no argument {argument.name} in rstyle{hint}")
        if found.parameter is None:
            raise Untranslatable(f"{function} is given more unnamed arguments than it takes")
        yield found, context.line_mark(argument, after=previous)
        previous = max(previous, argument.start)


def _refuse_hidden_function(
    value: tree.Node | None, call: tree.Call, declared: Declaration, context: Context
) -> None:
    """Given a function's name, only `sapply` and its kin look past a variable of that name."""
    if not isinstance(value, forms.Callee):
        return
    has_groups = any(forms.is_call(each, "list") for each in forms.values_of(call))
    looks_past = declared.package == "base" or (call.name == "aggregate" and has_groups)
    _, nearest_first = context.lesson.scopes.candidates.get(value, (None, []))
    is_hidden = nearest_first and nearest_first[0] is not context.flow.variable(value)
    is_quoted = context.script.text_of(value).startswith(("'", '"'))
    if not is_hidden or is_quoted:
        return
    # They take a variable's text for the function's name.
    is_text = any(context.kinds.of(each) is Kind.STR for each in nearest_first[0].sources)
    if is_text or call.name == "do.call" or not looks_past:
        raise Untranslatable(f"the variable {value.name} hides that function from {call.name}()")


def _value(found: Match, declared: Declaration, context: Context) -> str:
    """One argument of a function of rstyle's."""
    match node := found.argument.value and tree.ungrouped(found.argument.value):
        case None | tree.Name(name="..."):  # An empty branch of `switch` is Python's Ellipsis.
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


def _forwarded(name: str, call: tree.Call, context: Context) -> str:
    """A name that goes through ``...``, to end as some function's parameter or else as data."""
    for value in (call.function, *forms.values_of(call)):
        for scope in (context.lesson.scopes.of[each] for each in context.flow.functions(value)):
            if name in scope.parameters:
                return scope.variables[name].spelling
    spelling = python_name(name)
    return spelling if spelling in parameter_names() or name in context.lesson.parameters else name


def _passes_names_as_data(function: tree.Function, context: Context) -> bool:
    calls = (n for n in tree.walk(function) if isinstance(n, tree.Call))
    receivers = (context.flow.declared(c) for c in calls if any(map(is_dots, forms.values_of(c))))
    return all(declared and parameters_of(declared).keeps_names for declared in receivers)


def _refuse_lost_labels(call: tree.Call, declared: Declaration, context: Context) -> None:
    """Labels are read from the Python call, which lacks the text of some of R's arguments."""
    unnamed = [each.value for each in call.arguments if not each.name]
    if parameters_of(declared).keeps_names and any(map(is_dots, unnamed)):
        raise Untranslatable(f"{call.name}() takes labels from the text of what ... passes on")
    parts = (node for each in call.arguments if not each.name for node in tree.walk(each))
    values = (part.value for part in parts if isinstance(part, tree.Argument))
    has_frame = any(context.kinds.of(each) & Kind.FRAME for each in forms.values_of(call))
    makes_frame = "data.frame" in (call.name or "") or (call.name == "cbind" and has_frame)
    if makes_frame and any(isinstance(each, tree.Group) for each in values):
        raise Untranslatable("R puts these parentheses in a column's name: give the column one")


def _keep_spellings(call: tree.Call, declared: Declaration, context: Context) -> None:
    """R shows the text of these arguments, in a heading, a label or a `Call:` line."""
    scopes = context.lesson.scopes
    is_whole = not (parameters_of(declared).keeps_names or declared.picture)
    shown = [each for each in call.arguments if is_whole or each.name in (None, "x", "y")]
    # A table's heading is only ever a bare name.
    parts = (each.children if call.name == "table" else tree.walk(each) for each in shown)
    for node in itertools.chain.from_iterable(parts):
        context.shown.add(node)
        if isinstance(node, forms.Callee) and (inner := context.flow.declared(node)):
            _keep_synonym(node.name, inner, context)
        variable = scopes.variables.get(node)
        if not variable or (variable.is_foreign and node in scopes.among_columns):
            continue
        if variable.spelling != variable.name != DOTS and node not in scopes.in_formulas:
            context.r_names[variable.spelling] = variable.name


def _keep_synonym(name: str, declared: Declaration, context: Context) -> None:
    """A function shows under its first name, unless the lesson has only another, such as resid."""
    spelling = declared.function.__name__
    if (first := R_FUNCTIONS.get(spelling, name)) != name and first not in context.lesson.words:
        context.r_names[spelling] = name


def _records_call(declared: Declaration) -> bool:
    result = declared.function.__annotations__.get("return")
    fields = (getattr(kind, "FIELDS", None) for kind in get_args(result) or [result])
    return any(isinstance(names, tuple) and "call" in names for names in fields)


def _keep_abbreviations(call: tree.Call, declared: Declaration, context: Context) -> None:
    """A `Call:` line may show an argument's name as it was typed."""

    def typed_in(each: tree.Call) -> dict[str, str]:
        named = (m for m in context.flow.matches(each, declared) if m.parameter and not m.is_extra)
        return {str(m.parameter): m.argument.name for m in named if m.argument.name}

    for parameter, name in typed_in(call).items():
        if python_name(name) == parameter:
            continue
        calls = (each for each in context.lesson.nodes if isinstance(each, tree.Call))
        others = (typed_in(each) for each in calls if context.flow.declared(each) is declared)
        if all(typed.get(parameter, name) == name for typed in others):
            context.r_names[keyword_key(declared.function.__name__, parameter)] = name
        else:
            note = f"# R may print this call with {name}=, as it was typed."
            context.notes.append(Statement(note, context.line_of(call)))


def _keep_groupings(call: tree.Call, declared: Declaration, context: Context) -> None:
    """A `Call:` line shows parentheses as they were typed, needed or not."""
    typed = context.lesson.typed_calls.get((call.start, call.end))
    for value in forms.values_of(typed) if typed else ():
        if is_grouped_otherwise(value):
            text = deparse(value)
            context.r_names[grouping_key(declared.function.__name__, text)] = text


def _missing(call: tree.Call, context: Context) -> Code:
    function, name = context.frame.scope.node, forms.word_of(call.arguments[0].value)
    for parameter in function.parameters if function else ():
        if parameter.name == name != DOTS:
            spelling = context.frame.scope.variables[str(name)].spelling
            if parameter.value:
                return Code(f"{spelling}_is_missing")
            return Code(f"{spelling} is {functions.ABSENT}", Level.COMPARISON)
    raise Untranslatable("missing() is translated only for a parameter of its own function")
