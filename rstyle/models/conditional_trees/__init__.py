"""Conditional inference trees, as R's party and partykit grow, print and draw them."""

# mypy: implicit-reexport
from rstyle.models.conditional_trees import training as _training
from rstyle.models.conditional_trees.party.fit import ctree, ctree_control
from rstyle.models.conditional_trees.party.model import BinaryTree
from rstyle.models.conditional_trees.party.prediction import Predict, nodes, treeresponse, where
from rstyle.models.conditional_trees.partykit import fit as _fit
from rstyle.models.conditional_trees.partykit import prediction as _prediction
from rstyle.models.conditional_trees.partykit.conversion import as_party
from rstyle.models.conditional_trees.partykit.inspection import depth, nodeids, width
from rstyle.models.conditional_trees.partykit.model import Party
from rstyle.models.conditional_trees.pictures.panels import (
    gpar,
    node_barplot,
    node_boxplot,
    node_density,
    node_hist,
    node_inner,
    node_terminal,
)
from rstyle.models.conditional_trees.pictures.plotting import plot_party
