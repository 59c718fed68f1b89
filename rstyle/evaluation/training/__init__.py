"""caret's `train`, and what goes with it: preprocessing, importance and comparisons.

From the top down: `train` reads the arguments, `inputs` turns the data into `predictors`, `schemes`
draws the resamples, `trials` fits a `methods.Method` to each, and `scores` picks the winner.
"""
