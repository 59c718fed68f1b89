"""`persp`: a surface seen from the side."""

import itertools
from typing import Any

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics import pages
from rstyle.graphics.colours import colour_of, colours_of
from rstyle.graphics.frames import fix_limits, set_titles
from rstyle.graphics.histograms import round_edges
from rstyle.graphics.lettering import literal
from rstyle.graphics.pages import Axes
from rstyle.graphics.parameters import Floats, columns_beside, numbers_of, pass_over, text_of
from rstyle.graphics.results import DrawnMatrix
from rstyle.graphics.surfaces import Surface, surface_of
from rstyle.language.calls import typed_arguments
from rstyle.runtime.arguments import match_arg, one_flag, one_integer, one_number
from rstyle.values.arrays import Vector
from rstyle.values.lists import List

_CUBE = np.array(list(itertools.product((0, 1), repeat=3)))
_EDGES = [(a, b) for a, b in itertools.combinations(range(8), 2) if (a ^ b).bit_count() == 1]


@declare("graphics", visible=False, picture="starts", quotes=True, lacks=("scale",))
def persp(
    x: object = None,
    y: object = None,
    z: object = None,
    xlim: object = None,
    ylim: object = None,
    zlim: object = None,
    xlab: object = None,
    ylab: object = None,
    zlab: object = None,
    main: object = None,
    sub: object = None,
    theta: float = 0,
    phi: float = 15,
    r: float = 3**0.5,
    d: float = 1,
    *,
    expand: float = 1,
    col: object = "white",
    border: object = 1,
    ltheta: float = -135,
    lphi: float = 0,
    shade: object = None,
    box: bool = True,
    nticks: int = 5,
    ticktype: str = "simple",
    ax: Axes | None = None,
    **graphical: Any,
) -> DrawnMatrix:
    """Draw a surface in perspective.

    Args:
        x: As in `contour`, like `y` and `z`.
        xlim: The ends of the box around it. `ylim` and `zlim` are alike.
        xlab: The name along that edge of the box. `ylab` and `zlab` are alike.
        main: The title. `sub` and `ax` are as in `plot_default`.
        theta: The degrees by which the eye goes around it.
        phi: The degrees by which the eye is raised.
        r: The distance of the eye.
        d: Above 1, it weakens the perspective.
        expand: The height of the box, for a width of 1.
        col: The colour of each facet.
        border: The colour of their edges, or NA for none.
        ltheta: As `theta`, for the light. `lphi` is alike.
        shade: How much darker the facets that face away from it are, such as 0.75.
        box: Whether to draw the box.
        nticks: About how many numbers an edge gets.
        ticktype: ``"detailed"`` for those numbers, or ``"simple"`` for an arrow.
        **graphical: R's graphical parameters; see `par`.

    Returns:
        R's matrix of the projection, for `trans3d`. It has the attributes of the Axes too.

    Examples:
        >>> dim(persp(data("volcano"), theta=30, phi=20))
        [1] 4 4
    """
    from matplotlib.collections import PolyCollection

    pass_over(persp, graphical)
    surface = surface_of(x, y, z)
    given = ((surface.x, xlim), (surface.y, ylim), (surface.z_range(zlim), None))
    spans = (own if ends is None else numbers_of(ends, "the limits") for own, ends in given)
    ends = np.array([(min(span), max(span)) for span in spans]).T
    if not (ends[1] > ends[0]).all():
        raise ValueError("x, y and z must each have a range: give xlim, ylim or zlim")
    to_cube = _moved(-ends.mean(axis=0)) @ np.diag(
        [*(2 / (ends[1] - ends[0]) * (1, 1, one_number(expand, "expand", above=0))), 1]
    )
    d = one_number(d, "d", above=0)
    lens = np.eye(4)
    lens[2, 3] = -1 / d
    turn = _turned(0, -90) @ _turned(1, -one_number(theta, "theta"))
    turn = turn @ _turned(0, one_number(phi, "phi"))
    view = to_cube @ turn @ _moved(np.array([0, 0, -one_number(r, "r") - d])) @ lens

    facets = _facets(surface)
    fills = colours_of(col, count=len(facets))
    if shade is not None and np.isfinite(power := numbers_of(shade, "shade")[0]):
        light = (np.array([0, -1, 0, 1]) @ _turned(0, -lphi) @ _turned(2, ltheta))[:3]
        fills[:, :3] *= _brightness(_projected(facets, to_cube), light)[:, np.newaxis] ** power
    seen = _projected(facets, view)
    # The far ones first, by their distance over the ground.
    depths = _projected(facets.mean(axis=1) * (1, 1, 0) + (0, 0, ends[0, 2]), view)[:, 2]
    order = np.argsort(depths)[: np.isfinite(depths).sum()]
    ax = pages.bare_axes(ax)
    ax.set_aspect(1)
    look: dict[str, Any] = {
        "edgecolor": colour_of(border, "border"),
        "linewidth": 0.4,
        "zorder": 1.5,
    }
    ax.add_collection(PolyCollection(list(seen[order, :, :2]), facecolors=fills[order], **look))
    corners = np.where(_CUBE, ends[1], ends[0])
    ax.update_datalim(_projected(corners, view)[:, :2])
    if one_flag(box, "box"):
        typed = typed_arguments("persp", ("x", "y", "z"))
        names = [
            typed.get(name, name.upper()) if label is None else text_of(label, f"{name}lab")
            for name, label in zip("xyz", (xlab, ylab, zlab), strict=True)
        ]
        is_detailed = match_arg(ticktype, ["simple", "detailed"], "ticktype") == "detailed"
        _draw_box(ax, corners, view, names, is_detailed * one_integer(nticks, "nticks", at_least=1))
    fix_limits(ax)
    set_titles(ax, main, sub=sub)
    return DrawnMatrix(view).on(ax)


@declare("grDevices", pure=True)
def trans3d(x: object, y: object, z: object, pmat: object) -> List:
    """Where points in space are in the picture of `persp`, for `points` and `lines`.

    Args:
        x: Their x. `y` and `z` are alike.
        pmat: What `persp` returned.

    Examples:
        >>> view = persp(data("volcano"))
        >>> ax = points(trans3d(0.5, 0.5, 195, view), col="red")
    """
    seen = _projected(columns_beside(x=x, y=y, z=z), np.asarray(pmat, dtype=float))
    return List([Vector(seen[:, 0]), Vector(seen[:, 1])], ("x", "y"))


def _moved(shift: Floats) -> Floats:
    matrix = np.eye(4)
    matrix[3, :3] = shift
    return matrix


def _turned(axis: int, degrees: float) -> Floats:
    """A rotation about an axis, for points that are rows."""
    matrix, plane = np.eye(4), [(axis + 1) % 3, (axis + 2) % 3]
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    matrix[np.ix_(plane, plane)] = [[cosine, sine], [-sine, cosine]]
    return matrix


def _projected(points: Floats, matrix: Floats) -> Floats:
    """Across, up, and a third coordinate that grows towards the eye."""
    moved = points @ matrix[:3] + matrix[3]
    return np.asarray(moved[..., :3] / moved[..., 3:])


def _facets(surface: Surface) -> Floats:
    """The four corners of each cell of the grid, with x changing fastest as in R's colours."""
    grid = np.dstack([*np.meshgrid(surface.x, surface.y), surface.z.T])
    corners = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    return np.stack(corners, axis=2).reshape(-1, 4, 3)


def _brightness(facets: Floats, light: Floats) -> Floats:
    normals = np.cross(facets[:, 2] - facets[:, 0], facets[:, 3] - facets[:, 1])
    return np.asarray(np.nan_to_num(normals @ light / np.linalg.norm(normals, axis=1) + 1) / 2)


def _draw_box(ax: Axes, corners: Floats, view: Floats, names: list[str], ticks: int) -> None:
    """The edges are behind the surface, but for those at the nearest corner, which are dotted."""
    seen = _projected(corners, view)
    for edge in _EDGES:
        is_near = seen[:, 2].argmax() in edge
        look: dict[str, Any] = {
            "linestyle": "dotted" if is_near else "solid",
            "zorder": 2 if is_near else 1,
        }
        ax.plot(*seen[list(edge), :2].T, color="black", linewidth=0.7, **look)
    for axis, name in enumerate(names):
        along = [list(edge) for edge in _EDGES if _CUBE[edge[0], axis] != _CUBE[edge[1], axis]]
        # x and y are named along their lowest edges, and z along its leftmost.
        outermost = seen[along, 0 if axis == 2 else 1].sum(axis=1).argmin()
        _label_edge(ax, corners[along[outermost]], axis, view, name, ticks)


def _label_edge(ax: Axes, ends: Floats, axis: int, view: Floats, name: str, ticks: int) -> None:
    start, end = _projected(ends, view)[:, :2]
    step, middle = end - start, (start + end) / 2
    outwards = np.array([-step[1], step[0]]) / (np.hypot(*step) or 1)
    outwards *= np.sign(outwards @ middle)

    def write(text: str, at: Floats, points: float, **look: Any) -> None:
        look |= {"textcoords": "offset points", "ha": "center", "va": "center", **literal(text)}
        ax.annotate(text, tuple(at), tuple(outwards * points), annotation_clip=False, **look)

    slope = (np.degrees(np.arctan2(step[1], step[0])) + 90) % 180 - 90
    write(name, middle, 34 if ticks else 18, rotation=slope)
    if not ticks:
        tail, head = (tuple(start + share * step + 0.012 * outwards) for share in (0.15, 0.85))
        ax.annotate("", head, tail, arrowprops={"arrowstyle": "->"}, annotation_clip=False)
        return
    values = round_edges(ends[0, axis], ends[1, axis], ticks)
    for value in values[(values >= ends[0, axis]) & (values <= ends[1, axis])]:
        place = np.where(np.arange(3) == axis, value, ends[0])
        write(f"{value:g}", _projected(place, view)[:2], 14, size=8)
