"""e1071's `tune`: a grid search whose errors are estimated by resampling."""
