"""Runs a lesson in R and in Python, and sets what they print side by side."""

from rstyle.lessons.comparison.page import page_text
from rstyle.lessons.comparison.pairing import compare
from rstyle.lessons.comparison.terminal import terminal_text

__all__ = ["compare", "page_text", "terminal_text"]
