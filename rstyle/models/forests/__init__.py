"""Random forests, as in R's randomForest."""

# mypy: implicit-reexport
from rstyle.models.forests import margins as _margins  # ggplot2 has a `margin` too.
from rstyle.models.forests import prediction as _prediction  # Importing it registers the method.
from rstyle.models.forests import training as _training
from rstyle.models.forests.fit import randomForest
from rstyle.models.forests.imputation import na_roughfix
from rstyle.models.forests.inspection import getTree, importance, treesize, varUsed
from rstyle.models.forests.model import RandomForest
from rstyle.models.forests.partial_dependence import partialPlot
from rstyle.models.forests.pictures import plot_randomForest, varImpPlot
from rstyle.models.forests.proximities import MDSplot, rfImpute
from rstyle.models.forests.tuning import tune_randomForest, tuneRF
