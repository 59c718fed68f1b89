"""Statements. Importing a module registers its nodes with `context.statement`."""

from rstyle.lessons.translation.flow import assignment, branches, commands, functions, loops

__all__ = ["assignment", "branches", "commands", "functions", "loops"]
