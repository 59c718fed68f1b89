"""What the models share: R's generics, the training rows and labelled predictions."""

from rstyle.models.generics import coef, fitted, predict, residuals

__all__ = ["coef", "fitted", "predict", "residuals"]
