"""Naive Bayes, as in R's e1071."""

# mypy: implicit-reexport
from rstyle.models.bayes import prediction as _prediction  # Importing it registers the method.
from rstyle.models.bayes.fit import naiveBayes
from rstyle.models.bayes.model import NaiveBayes
