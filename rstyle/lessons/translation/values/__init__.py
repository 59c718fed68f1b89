"""Expressions. Importing a module registers its nodes with `context.expression`."""

from rstyle.lessons.translation.values import atoms, brackets, calls, operators

__all__ = ["atoms", "brackets", "calls", "operators"]
