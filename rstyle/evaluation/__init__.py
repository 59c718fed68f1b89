"""Judging and tuning models: metrics, splits, confusion matrices, ROC curves and `tune`."""

# mypy: implicit-reexport
from rstyle.evaluation.confusion.matrix import confusionMatrix
from rstyle.evaluation.metrics.caret import postResample
from rstyle.evaluation.metrics.classification import (
    accuracy,
    class_eval,
    error_rate,
    f_measure,
    precision,
    recall,
    utility,
)
from rstyle.evaluation.metrics.regression import mae, mape, mse, nmae, nmse, regr_eval, rmse
from rstyle.evaluation.roc.performance import performance
from rstyle.evaluation.roc.pictures import plot_performance
from rstyle.evaluation.roc.prediction import prediction
from rstyle.evaluation.splits.mask import sample_split
from rstyle.evaluation.splits.partitions import createDataPartition, createFolds
from rstyle.evaluation.tuning.control import tune_control
from rstyle.evaluation.tuning.pictures import plot_tune
from rstyle.evaluation.tuning.tune import tune
