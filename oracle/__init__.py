"""The bridge to R, for tests and benchmarks. It is not part of the installed package.

R code reports through two functions of prelude.R: ``printout(name, expr)`` for what R prints, and
``value(name, x)`` for data, with every bit of each double. `run_r` runs such code now; `recorded`
reads what ``python -m oracle.record`` saved of a script in a ``recorded/`` folder.
"""

from oracle.answers import Answers, recorded
from oracle.session import have_r, run_r

__all__ = ["Answers", "have_r", "recorded", "run_r"]
