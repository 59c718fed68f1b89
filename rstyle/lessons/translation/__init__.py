"""R to Python, line for line, by syntax.

`rewriting` reduces R's many forms to a few. `analysis` finds what each name refers to, and where a
shorter form of Python is as right as the general one. `writing` writes and lays out the Python.
What rstyle offers is read from its declarations, in `vocabulary`.
"""

from rstyle.lessons.translation.script import Problem, Step, Translation, translate
from rstyle.lessons.translation.writing.layout import REFUSAL

__all__ = ["REFUSAL", "Problem", "Step", "Translation", "translate"]
