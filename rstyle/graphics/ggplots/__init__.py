"""ggplot2's pictures, drawn by plotnine on rstyle's devices.

The modules that import plotnine are imported only when a picture needs them.
"""

from rstyle.graphics.ggplots.drawing import draw_ggplot, is_ggplot
from rstyle.graphics.ggplots.results import own_ggplot

__all__ = ["draw_ggplot", "is_ggplot", "own_ggplot"]
