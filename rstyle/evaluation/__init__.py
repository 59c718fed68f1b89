"""Judging and tuning models: metrics, splits, confusion matrices, ROC curves and `tune`."""

# mypy: implicit-reexport
from rstyle.evaluation.components import biplot, prcomp, screeplot
from rstyle.evaluation.confusion.agreement import classAgreement
from rstyle.evaluation.confusion.cross_table import CrossTable
from rstyle.evaluation.confusion.matrix import confusionMatrix
from rstyle.evaluation.confusion.rates import (
    F_meas,
    negPredValue,
    posPredValue,
    sensitivity,
    specificity,
)
from rstyle.evaluation.hypotheses.correlations import cor_test
from rstyle.evaluation.hypotheses.counts import chisq_test, mcnemar_test
from rstyle.evaluation.hypotheses.fisher import fisher_test
from rstyle.evaluation.hypotheses.groups import bartlett_test, kruskal_test, var_test
from rstyle.evaluation.hypotheses.means import t_test
from rstyle.evaluation.hypotheses.normality import shapiro_test
from rstyle.evaluation.hypotheses.pairwise import pairwise_t_test
from rstyle.evaluation.hypotheses.proportions import binom_test, prop_test
from rstyle.evaluation.hypotheses.smirnov import ks_test
from rstyle.evaluation.hypotheses.wilcoxon import wilcox_test
from rstyle.evaluation.metrics.caret import MAE, R2, RMSE, postResample
from rstyle.evaluation.metrics.classification import (
    accuracy,
    class_eval,
    error_rate,
    f_measure,
    precision,
    recall,
    utility,
)
from rstyle.evaluation.metrics.mlmetrics import (
    AUC,
    MAPE,
    MSE,
    PRAUC,
    RAE,
    RMSLE,
    RRSE,
    Accuracy,
    ConfusionMatrix,
    F1_Score,
    FBeta_Score,
    LogLoss,
    MedianAE,
    MultiLogLoss,
    Precision,
    R2_Score,
    Recall,
    Sensitivity,
    Specificity,
)
from rstyle.evaluation.metrics.regression import mae, mape, mse, nmae, nmse, regr_eval, rmse
from rstyle.evaluation.roc.performance import performance
from rstyle.evaluation.roc.pictures import plot_performance
from rstyle.evaluation.roc.prediction import prediction
from rstyle.evaluation.roc.proc.coordinates import coords
from rstyle.evaluation.roc.proc.delong import roc_test
from rstyle.evaluation.roc.proc.functions import auc, ci_auc, lines_roc, plot_roc, roc
from rstyle.evaluation.roc.proc.ggplots import ggroc
from rstyle.evaluation.roc.proc.multiclass import multiclass_roc
from rstyle.evaluation.splits.balancing import downSample, upSample
from rstyle.evaluation.splits.mask import sample_split
from rstyle.evaluation.splits.partitions import createDataPartition, createFolds
from rstyle.evaluation.splits.schedules import (
    createMultiFolds,
    createResample,
    createTimeSlices,
    groupKFold,
)
from rstyle.evaluation.training import prediction as _prediction  # It registers methods.
from rstyle.evaluation.training.choosing import oneSE
from rstyle.evaluation.training.class_summaries import mnLogLoss, multiClassSummary, prSummary
from rstyle.evaluation.training.comparison import modelCor, resamples
from rstyle.evaluation.training.constants import checkConditionalX, checkResamples, nearZeroVar
from rstyle.evaluation.training.control import trainControl
from rstyle.evaluation.training.differences import compare_models
from rstyle.evaluation.training.dummies import class2ind, dummyVars
from rstyle.evaluation.training.filters import colAUC, filterVarImp
from rstyle.evaluation.training.importance import varImp
from rstyle.evaluation.training.pictures import bwplot, dotplot, plot_train, plot_varImp_train
from rstyle.evaluation.training.preprocessing import preProcess
from rstyle.evaluation.training.redundancy import findCorrelation, findLinearCombos
from rstyle.evaluation.training.result import getTrainPerf, modelLookup
from rstyle.evaluation.training.summaries import defaultSummary, twoClassSummary
from rstyle.evaluation.training.train import train
from rstyle.evaluation.tuning.control import tune_control
from rstyle.evaluation.tuning.pictures import plot_tune
from rstyle.evaluation.tuning.tune import best_tune, tune
