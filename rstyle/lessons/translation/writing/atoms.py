"""Literals, names and formulas."""

import math

from rstyle.declarations import Declaration
from rstyle.formulas.functions import pure_functions
from rstyle.language import tree
from rstyle.language.names import python_name
from rstyle.language.parser import on_one_line
from rstyle.lessons.translation import forms, vocabulary
from rstyle.lessons.translation.absences import cause_of_absence
from rstyle.lessons.translation.analysis.kinds import Kind
from rstyle.lessons.translation.analysis.scopes import Variable
from rstyle.lessons.translation.data_sets import loading
from rstyle.lessons.translation.matching import DOTS
from rstyle.lessons.translation.writing.code import Code, Level, Untranslatable, quoted
from rstyle.lessons.translation.writing.context import Context, Shared, expression, translated
from rstyle.lessons.translation.writing.refusals import note_call, note_use


@translated.register
def _number(node: tree.Number, context: Context) -> Code:
    value = node.value
    if isinstance(value, complex):
        raise Untranslatable("rstyle has no complex numbers")
    if isinstance(value, int):
        return context.call("Integer", str(value))
    if math.isinf(value):
        return Code(context.use("Inf"))
    if context.kinds.of(node) is Kind.INT:
        return Code(str(int(value)), Level.NUMBER)
    typed = f"0{node.spelling}" if node.spelling.startswith(".") else node.spelling
    # R reads about one decimal in 4,000 a bit away from the nearest double, which Python takes.
    is_same = not (typed.isdigit() or set(typed) & set("xXL")) and float(typed) == value
    return Code(typed if is_same else repr(value), Level.NUMBER)


@translated.register
def _text(node: tree.Text, context: Context) -> Code:
    return Code(quoted(node.value))


@translated.register
def _name(node: tree.Name, context: Context) -> Code:
    lesson = context.lesson
    if node.name == DOTS:
        raise Untranslatable("... is translated only as an argument of a call")
    if variable := context.flow.variable(node):
        name = read(node, variable, context)
        if variable in lesson.promised:
            return context.call("force", name)
        is_counter = lesson.scopes.loops.get(node) in lesson.counting.loops
        if is_counter and node not in lesson.counting.bare:
            return context.call("Integer", name)
        return Code(name)
    if declared := context.flow.declared(node):
        note_use(declared, node, context)
        return _unless_column(node, function_name(declared, context), context)
    if not isinstance(node, forms.Callee):
        if constant := vocabulary.constant(node.name):
            if node.name in ("T", "F") and node in context.shown:
                constant = node.name
                context.imports[constant] = "rstyle.library.base", constant
            return _unless_column(node, context.use(constant), context)
        if data_set := context.lesson.data_sets.at_hand(node.name, node.package, node.start):
            return translated(loading(data_set, node), context)
    name = f"{node.package}::{node.name}" if node.package else node.name
    if isinstance(node, forms.Callee) and not name.startswith("%"):
        name = f"{name.removesuffix('<-')}(x) <- value" if name.endswith("<-") else f"{name}()"
    cause = isinstance(node, forms.Callee) and cause_of_absence(node.name)
    raise Untranslatable(f"{name} is not in rstyle" + (f": {cause}" if cause else ""))


def _unless_column(node: tree.Name, name: str, context: Context) -> Code:
    """One of R's own names, where only the data can tell whether a column hides it."""
    if node not in context.lesson.scopes.maybe_columns:
        return Code(name)
    column = f"{python_name(node.name).removesuffix('_')}_"
    return Code(f"{context.call('globals').text}.get({quoted(column)}, {name})")


def function_name(declared: Declaration, context: Context) -> str:
    """The name of one of rstyle's functions, where R's value of its call is needed."""
    if "print" in declared.r_names:
        return context.use("printed")
    if "summary" in declared.r_names and context.visibility.has_printing_summary:
        return context.use("summarised")
    return context.name_of(declared)


def read(node: tree.Name, variable: Variable, context: Context) -> str:
    """The Python name of a variable whose value is needed here."""
    scopes = context.lesson.scopes
    if variable.is_foreign and node not in scopes.among_columns:
        context.need(Shared.ATTACHED)
    is_given = variable.is_foreign or variable.inherited or variable.scope.node
    if not is_given and (node in scopes.unassigned or not variable.sources):
        raise Untranslatable(f"{node.name} is not assigned in this lesson, nor in rstyle")
    context.need(variable)
    for function in context.flow.held(node):
        if isinstance(function, tree.Function):
            note_call(function, node, context)
        else:
            note_use(function, node, context)
    is_found = variable.spelling.removeprefix(python_name(node.name)) in ("", "_")
    is_inside = isinstance(variable.scope.node, forms.AmongColumns)
    if node in scopes.among_columns and not (is_found or is_inside):
        raise Untranslatable(f"too many variables are spelt like {node.name} in Python")
    return variable.spelling


@translated.register
def _group(node: tree.Group, context: Context) -> Code:
    inner = expression(node.inner, context)
    return Code(inner.within(Level.NUMBER), max(inner.level, Level.NUMBER))


@translated.register
def _formula(node: forms.Formula, context: Context) -> Code:
    return context.call("as_formula", formula_text(node, context))


def formula_text(node: forms.Formula, context: Context) -> Code:
    """The formula as it was typed. rstyle reads it, and finds its variables by their names."""
    for name in node.names:
        if variable := context.flow.variable(name):
            read(name, variable, context)
        elif isinstance(name, forms.Callee) and name.name not in pure_functions():
            raise Untranslatable(f"a formula of rstyle's cannot call {name.name}()")
    return Code(quoted(on_one_line(context.script.text_of(node)).strip()))


@translated.register
def _refused(node: forms.Refused, context: Context) -> Code:
    raise Untranslatable(node.reason)
