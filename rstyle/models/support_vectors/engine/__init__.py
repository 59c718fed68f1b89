"""Support vector machines on arrays: scaling, training, prediction and cross-validation."""
