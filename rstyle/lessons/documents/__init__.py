"""Lessons as files: R scripts, R Markdown and Quarto in; Python scripts and notebooks out.

A document is cut at its `fences`, and `knitting` goes through the pieces as knitr does, to find
from their `options` which code runs. None of the lesson's code is run for that.
"""

from rstyle.lessons.documents.knitting import read_lesson
from rstyle.lessons.documents.lesson import Lesson, Report
from rstyle.lessons.documents.notebooks import cell_code, notebook_text
from rstyle.lessons.documents.text import read_text

__all__ = ["Lesson", "Report", "cell_code", "notebook_text", "read_lesson", "read_text"]
