"""R to Python, line for line, by syntax.

`rewriting` reduces R's many forms to a few. `analysis` finds what each name refers to, and where a
shorter form of Python is as right as the general one. `writing` writes and lays out the Python.
What rstyle offers is read from its declarations, in `vocabulary`.
"""

from rstyle.lessons.translation.script import Problem, Translation, translate

__all__ = ["Problem", "Translation", "translate"]
