"""Classification and regression trees, as R's rpart grows, prunes and prints them."""

from rstyle.trees.control import rpart_control
from rstyle.trees.fit import na_rpart, rpart, rpartXse
from rstyle.trees.model import Rpart
from rstyle.trees.prediction import xpred_rpart
from rstyle.trees.printing import labels, path_rpart, printcp
from rstyle.trees.pruning import prune, prune_rpart, rt_prune, snip_rpart

__all__ = [
    "Rpart",
    "labels",
    "na_rpart",
    "path_rpart",
    "printcp",
    "prune",
    "prune_rpart",
    "rpart",
    "rpartXse",
    "rpart_control",
    "rt_prune",
    "snip_rpart",
    "xpred_rpart",
]
