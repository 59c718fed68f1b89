"""Devices, axes and pictures of data. matplotlib is imported when the first one is drawn."""

# mypy: implicit-reexport
from rstyle.graphics.additions import abline, lines, points, text_default, title
from rstyle.graphics.bars import barplot
from rstyle.graphics.densities import density
from rstyle.graphics.devices import (
    dev_new,
    dev_off,
    graphics_off,
    jpeg,
    pdf,
    png,
    show_pictures,
    svg,
)
from rstyle.graphics.distributions import boxplot, hist
from rstyle.graphics.generics import plot, text
from rstyle.graphics.ggplot_values import for_plotnine
from rstyle.graphics.ggplots import ggsave, grid_arrange
from rstyle.graphics.legends import legend
from rstyle.graphics.palettes.named import brewer_pal, colors, hcl_colors, palette
from rstyle.graphics.palettes.ranges import (
    cm_colors,
    colorRampPalette,
    gray_colors,
    heat_colors,
    rainbow,
    terrain_colors,
    topo_colors,
)
from rstyle.graphics.palettes.spaces import adjustcolor, col2rgb, gray, hcl, hsv, rgb
from rstyle.graphics.panels import par
from rstyle.graphics.quantiles import qqline, qqnorm
from rstyle.graphics.scatter import pairs, plot_default
from rstyle.graphics.smoothing import lowess
