"""caret's confusion matrix and its statistics."""
