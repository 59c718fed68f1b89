"""Reads lessons: R scripts, R Markdown and Quarto.

A document is cut at its `fences`, and `knitting` goes through the pieces as knitr does, to find
from their `options` which code runs and which is hidden. `sourcing` writes out the scripts that
the code sources. None of the lesson's code is run for that.
"""

from rstyle.lessons.documents.knitting import INLINE_R, is_document, read_lesson
from rstyle.lessons.documents.lesson import Cell, Lesson, Report
from rstyle.lessons.documents.text import read_text

__all__ = ["INLINE_R", "Cell", "Lesson", "Report", "is_document", "read_lesson", "read_text"]
