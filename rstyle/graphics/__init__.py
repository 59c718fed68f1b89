"""Devices, axes and pictures of data. matplotlib is imported when the first one is drawn."""

# mypy: implicit-reexport
from rstyle.graphics import problems as _problems  # It registers a method.
from rstyle.graphics.additions import abline, lines, points, strwidth, text_default, title
from rstyle.graphics.bars import barplot
from rstyle.graphics.boxes import boxplot, boxplot_stats
from rstyle.graphics.conditional import cdplot
from rstyle.graphics.cumulative import ecdf
from rstyle.graphics.curves import curve, matlines, matplot, matpoints
from rstyle.graphics.densities import density
from rstyle.graphics.devices import (
    bmp,
    dev_copy,
    dev_cur,
    dev_list,
    dev_new,
    dev_off,
    graphics_off,
    identify,
    jpeg,
    locator,
    pdf,
    png,
    postscript,
    show_pictures,
    svg,
    tiff,
)
from rstyle.graphics.dots import dotchart, stripchart
from rstyle.graphics.generics import plot, text
from rstyle.graphics.ggplot_values import for_plotnine, not_drawn
from rstyle.graphics.ggplots.drawing import (
    arrangeGrob,
    ggsave,
    grid_arrange,
    last_plot,
    set_last_plot,
    textGrob,
)
from rstyle.graphics.ggplots.supplements import coord_polar, expansion, geom_contour
from rstyle.graphics.histograms import hist, pretty, truehist
from rstyle.graphics.legends import legend
from rstyle.graphics.margins import axis, box, grid, mtext, rug
from rstyle.graphics.pairs import pairs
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
from rstyle.graphics.panels import layout, par, plot_new, plot_window
from rstyle.graphics.perspective import persp, trans3d
from rstyle.graphics.pies import fourfoldplot, pie
from rstyle.graphics.profiles import heatmap, interaction_plot, parcoord
from rstyle.graphics.quantiles import qqline, qqnorm, qqplot
from rstyle.graphics.scatter import eqscplot, plot_default
from rstyle.graphics.shapes import arrows, polygon, rect, segments, symbols
from rstyle.graphics.shares import mosaicplot, spineplot
from rstyle.graphics.smoothing import lowess, panel_smooth, scatter_smooth
from rstyle.graphics.stems import stem
from rstyle.graphics.surfaces import contour, filled_contour, image
from rstyle.graphics.swatches import display_brewer_all, display_brewer_pal
