"""Writes a translation as a Jupyter notebook that can be handed out.

`building` lays out the cells. The code that knitr hides goes in a side file, which the notebook
runs with `rstyle.lessons.handout`.
"""

from rstyle.lessons.notebooks.building import Notebook, first_cell_code, notebook_of
from rstyle.lessons.notebooks.values import cell_code

__all__ = ["Notebook", "cell_code", "first_cell_code", "notebook_of"]
