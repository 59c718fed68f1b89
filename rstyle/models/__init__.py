"""What the models share: R's generics, the training rows and labelled predictions."""

# mypy: implicit-reexport
from rstyle.models.generics import coef, fitted, predict, residuals
