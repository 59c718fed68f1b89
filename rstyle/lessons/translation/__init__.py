"""R to Python, line for line.

The stages: `syntax` parses; `names` spells; `values`, `idioms` and `flow` write each statement,
guided by the `kinds` that they infer on the way; `layout` puts back the lines and the comments.
"""

from rstyle.lessons.translation.script import Problem, Translation, translate

__all__ = ["Problem", "Translation", "translate"]
