"""What all models share, and a folder for each."""

# mypy: implicit-reexport
from rstyle.models.generics import coef, fitted, predict, residuals
