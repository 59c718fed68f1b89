"""Carries a stated reason for a difference to the statements that it can explain.

A warning comes from fitting a model, and the difference from printing the model, or something
made from it, afterwards.
"""

import ast
from collections.abc import Iterable
from dataclasses import replace

from rstyle.lessons.comparison.results import Outcome


def with_inherited_notes(outcomes: list[Outcome]) -> list[Outcome]:
    """Python's outcomes, each also with the notes on the variables that it reads."""
    notes_on: dict[str, tuple[str, ...]] = {}
    read_by: dict[str, set[str]] = {}  # A function reads its variables when it is called.
    noted = []
    for outcome in outcomes:
        shown = list(outcome.notes)
        statements = ast.parse(outcome.code).body
        for statement in statements:
            read = sorted(_reached(_read(statement), read_by))
            inherited = [note for name in read for note in notes_on.get(name, ())]
            # In ``y = x; print(z)``, a note on x says nothing of what the line prints.
            if statement is statements[-1] or not isinstance(statement, ast.Assign):
                shown += inherited
            if name := _function_name(statement):
                notes_on[name], read_by[name] = (), _read(statement)
                continue
            for name in _assigned(statement):
                notes_on[name], read_by[name] = (
                    (*dict.fromkeys([*outcome.notes, *inherited]),),
                    set(),
                )
        noted.append(replace(outcome, notes=(*dict.fromkeys(shown),)))
    return noted


def _reached(names: set[str], read_by: dict[str, set[str]]) -> set[str]:
    while more := {inner for name in names for inner in read_by.get(name, ())} - names:
        names = names | more
    return names


def _function_name(statement: ast.stmt) -> str | None:
    match statement:
        case ast.FunctionDef(name=name) | ast.Assign([ast.Name(id=name)], ast.Lambda()):
            return name
    return None


def _read(statement: ast.stmt) -> set[str]:
    """The variables that it reads, other than those of a function that it defines."""
    nodes = list(ast.walk(statement))
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    if isinstance(statement, ast.FunctionDef):
        own |= _names(nodes, ast.Store)
    updated = (node.target for node in nodes if isinstance(node, ast.AugAssign))
    return (_names(nodes, ast.Load) | _names(updated, ast.Store)) - own


def _assigned(statement: ast.stmt) -> set[str]:
    """The variables that it gives a value, or a part of whose value it changes."""
    names = set()
    for node in ast.walk(statement):
        if isinstance(getattr(node, "ctx", None), ast.Store):
            while isinstance(node, ast.Attribute | ast.Subscript):
                node = node.value
            names |= {node.id} if isinstance(node, ast.Name) else set()
    return names


def _names(nodes: Iterable[ast.AST], use: type) -> set[str]:
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}
