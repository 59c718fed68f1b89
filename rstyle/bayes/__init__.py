"""Naive Bayes, as in R's e1071."""

from rstyle.bayes import prediction  # noqa: F401 (importing it registers the method)
from rstyle.bayes.fitting import naiveBayes
from rstyle.bayes.model import NaiveBayes

__all__ = ["NaiveBayes", "naiveBayes"]
