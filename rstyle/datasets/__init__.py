"""The data sets, and the readers of text files and R's files."""

from rstyle.datasets.catalogue import data

__all__ = ["data"]
