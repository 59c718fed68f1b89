"""R's `summary`, with a method for each kind of data. Models register their own."""

from rstyle.display.summaries.generic import summary

__all__ = ["summary"]
