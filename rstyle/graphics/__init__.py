"""Pictures of data and models. matplotlib is imported when the first one is drawn."""

# mypy: implicit-reexport
from rstyle.graphics.additions import abline, lines, points, text_default, title
from rstyle.graphics.bars import barplot
from rstyle.graphics.curves import plot_performance
from rstyle.graphics.devices import dev_off, graphics_off, jpeg, pdf, png, show_pictures, svg
from rstyle.graphics.distributions import boxplot, hist
from rstyle.graphics.generics import plot, text
from rstyle.graphics.legends import legend
from rstyle.graphics.panels import par
from rstyle.graphics.regions import plot_svm
from rstyle.graphics.rules import rpart_rules
from rstyle.graphics.scatter import pairs, plot_default
from rstyle.graphics.trees.complexity import plotcp, rsq_rpart
from rstyle.graphics.trees.dendrogram import plot_rpart, text_rpart
from rstyle.graphics.trees.presets import fancyRpartPlot, rpart_plot
from rstyle.graphics.trees.prp import prp
from rstyle.graphics.tuning import plot_tune
