"""Trees, for classification and regression, as R's rpart grows, prunes and prints them."""

# mypy: implicit-reexport
from rstyle.models.trees import training as _training  # It registers methods.
from rstyle.models.trees.control import rpart_control
from rstyle.models.trees.fit import na_rpart, rpart, rpartXse
from rstyle.models.trees.model import Rpart
from rstyle.models.trees.pictures.complexity import meanvar, plotcp, rsq_rpart
from rstyle.models.trees.pictures.dendrogram import plot_rpart, text_rpart
from rstyle.models.trees.pictures.presets import fancyRpartPlot, post, rpart_plot
from rstyle.models.trees.pictures.prp import prp
from rstyle.models.trees.prediction import xpred_rpart
from rstyle.models.trees.printing import labels, path_rpart, printcp
from rstyle.models.trees.pruning import prune, prune_rpart, rt_prune, snip_rpart
from rstyle.models.trees.rules.rules import rpart_rules
from rstyle.models.trees.tuning import tune_rpart
