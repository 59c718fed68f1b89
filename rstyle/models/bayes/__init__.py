"""Naive Bayes, as in R's e1071."""

from rstyle.models.bayes import prediction  # noqa: F401 (importing it registers the method)
from rstyle.models.bayes.fitting import naiveBayes
from rstyle.models.bayes.model import NaiveBayes

__all__ = ["NaiveBayes", "naiveBayes"]
