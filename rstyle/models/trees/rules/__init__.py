"""A tree as one rule for each leaf, in the text of R's ``rpart.rules``."""
