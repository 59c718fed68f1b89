"""Deviance trees, as R's package tree grows, prunes and prints them."""

# mypy: implicit-reexport
from rstyle.models.deviance_trees import summaries
from rstyle.models.deviance_trees.fit import tree, tree_control
from rstyle.models.deviance_trees.model import DevianceTree
from rstyle.models.deviance_trees.partitions import partition_tree
from rstyle.models.deviance_trees.pictures import plot_tree, plot_tree_sequence, text_tree
from rstyle.models.deviance_trees.prediction import misclass_tree
from rstyle.models.deviance_trees.pruning import cv_tree, prune_misclass, prune_tree, snip_tree
