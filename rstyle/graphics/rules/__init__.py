"""A tree as one rule for each leaf, in the text of R's ``rpart.rules``."""

from rstyle.graphics.rules.rpart_rules import rpart_rules

__all__ = ["rpart_rules"]
