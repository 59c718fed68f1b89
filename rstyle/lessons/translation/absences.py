"""Why rstyle lacks a function of R's, where there is more to say than that it does."""

_OUT_OF_SCOPE = {
    "clustering is": "kmeans hclust cutree rect.hclust pam clara agnes diana dbscan Mclust "
    "silhouette clusplot fviz_cluster fviz_nbclust NbClust as.dendrogram kcca",
    "time series are": "ts as.ts is.ts xts as.xts zoo time start end frequency window cycle "
    "decompose stl acf pacf arima Arima auto.arima ets forecast HoltWinters adf.test getSymbols",
    "neural networks are": "nnet neuralnet compute avNNet plotnet mlp keras_model_sequential "
    "h2o.deeplearning",
    "xgboost is": "xgboost xgb.train xgb.cv xgb.DMatrix xgb.importance xgb.plot.importance",
    "RWeka is": "J48 JRip OneR M5P M5Rules PART LMT IBk SMO AdaBoostM1 Weka_control "
    "evaluate_Weka_classifier",
    "lattice is": "xyplot densityplot histogram barchart stripplot splom levelplot wireframe cloud "
    "contourplot parallelplot featurePlot trellis.par.set",
}
_BY_NAME = (
    "Python cannot reach a variable by text that is made as it runs; keep the values in a list"
)
_AS_DATA = "Python cannot treat R's code as data"
_CAUSES = {
    **{f"{subject} out of scope": names for subject, names in _OUT_OF_SCOPE.items()},
    _BY_NAME: "assign get get0 mget exists ls list2env",
    _AS_DATA: "eval parse quote bquote substitute deparse match.call sys.call as.name as.symbol",
    "Python has none of R's environments": "new.env environment sys.frame parent.frame",
    "rstyle has one order of text and English dates, whatever the locale": "Sys.setlocale",
}
_CAUSE_OF = {name: cause for cause, names in _CAUSES.items() for name in names.split()}


def cause_of_absence(function: str) -> str | None:
    """The reason, for a function by its name in R."""
    return _CAUSE_OF.get(function)
