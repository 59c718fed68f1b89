"""Conditional inference trees, as R's party and partykit grow, print and draw them."""

# mypy: implicit-reexport
from rstyle.models.conditional_trees.party.fit import ctree, ctree_control
from rstyle.models.conditional_trees.party.model import BinaryTree
from rstyle.models.conditional_trees.party.prediction import Predict, nodes, treeresponse, where
