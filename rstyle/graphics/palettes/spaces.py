"""Colours from their coordinates in a colour space, and back."""

import numpy as np

from rstyle.declarations import declare
from rstyle.graphics.colours import colours_of, hex_codes
from rstyle.graphics.parameters import Floats, columns_beside, texts_of
from rstyle.runtime.arguments import one_flag, one_number
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.cells import Cells
from rstyle.values.convert import names_of

# CIE's constants for daylight (D65), and the matrix from XYZ to linear sRGB.
_WHITE_U, _WHITE_V = 0.1978398, 0.4683363
_DARK_LUMINANCE, _DARK_SLOPE = 7.999592, 903.3
_XYZ_TO_RGB = np.array(
    [
        [3.240479, -1.537150, -0.498535],
        [-0.969256, 1.875992, 0.041556],
        [0.055648, -0.204043, 1.057311],
    ]
)


@declare("grDevices", pure=True)
def rgb(
    red: object,
    green: object = None,
    blue: object = None,
    alpha: object = None,
    names: object = None,
    maxColorValue: float = 1,
) -> Vector:
    """Colours from their amounts of red, green and blue.

    Args:
        red: The amounts of red, or a matrix whose three columns are red, green and blue.
        green: The amounts of green.
        blue: The amounts of blue.
        alpha: The opacities, if the colours are to have any.
        names: Names for the result.
        maxColorValue: The amount that means full strength, such as 255.

    Examples:
        >>> rgb(1, 0.5, 0, alpha=c(1, 0.2))
        [1] "#FF8000FF" "#FF800033"
    """
    if green is None and blue is None:
        if np.ndim(columns := np.asarray(red)) != 2 or columns.shape[1] < 3:
            raise ValueError("rgb() needs red, green and blue, or a matrix of three columns")
        red, green, blue = columns.T[:3]
    full = one_number(maxColorValue, "maxColorValue", above=0)
    rows = _side_by_side(red=red, green=green, blue=blue, alpha=alpha)
    codes = hex_codes(_checked((np.trunc(rows) if full == 255 else rows) / full))
    return codes if names is None else Vector(codes, texts_of(names, "names"))


@declare("grDevices", "gray", "grey", pure=True)
def gray(level: object, alpha: object = None) -> Vector:
    """Greys.

    Args:
        level: How light each is, from 0 for black to 1 for white.
        alpha: The opacities, from 0 to 1.

    Examples:
        >>> gray(c(0, 0.5))
        [1] "#000000" "#808080"
    """
    return rgb(level, level, level, alpha)


@declare("grDevices", pure=True)
def hsv(h: object = 1, s: object = 1, v: object = 1, alpha: object = None) -> Vector:
    """Colours from their hue, saturation and value, each from 0 to 1.

    Args:
        h: The hues: red at 0 and 1, green at 1/3 and blue at 2/3.
        s: The saturations.
        v: The values, or brightness.
        alpha: The opacities.

    Examples:
        >>> hsv(c(0, 0.5), 0.5)
        [1] "#FF8080" "#80FFFF"
    """
    from matplotlib.colors import hsv_to_rgb

    rows = _checked(_side_by_side(h=h, s=s, v=v, alpha=alpha))
    rows[:, :3] = hsv_to_rgb(rows[:, :3])
    return hex_codes(rows)


@declare("grDevices", pure=True)
def hcl(
    h: object = 0,
    c: object = 35,
    l: object = 85,  # noqa: E741
    alpha: object = None,
    fixup: bool = True,
) -> Vector:
    """Colours from their hue, chroma and luminance, in which equal steps look about equal.

    Args:
        h: The hues, as angles: red at 0, green at 120 and blue at 240.
        c: The chromas, from 0 for grey.
        l: The luminances, from 0 to 100.
        alpha: The opacities, from 0 to 1.
        fixup: Give the nearest colour, and not NA, for one that a screen cannot show.

    Examples:
        >>> hcl(c(15, 195), 100, 65)
        [1] "#F8766D" "#00BFC4"
    """
    rows = _side_by_side(h=h, c=c, l=l, alpha=alpha)
    if ((rows[:, 1] < 0) | (rows[:, 2] < 0) | (rows[:, 2] > 100)).any():
        raise ValueError("c must be at least 0, and l from 0 to 100")
    rows[:, :3] = _from_hcl(*rows.T[:3])
    if not one_flag(fixup, "fixup"):
        levels = np.trunc(255 * rows + 0.5)
        rows[(levels < 0) | (levels > 255)] = np.nan
    return hex_codes(rows.clip(0, 1))


@declare("grDevices", pure=True)
def col2rgb(col: object, alpha: bool = False) -> Matrix:
    """The amounts of red, green and blue in colours, from 0 to 255.

    Args:
        col: The colours: names, ``"#RRGGBB"`` or numbers in the `palette`.
        alpha: Add a row for the opacity.

    Examples:
        >>> col2rgb(c(sky="steelblue3"))
              sky
        red    79
        green 148
        blue  205
    """
    channels = ["red", "green", "blue", "alpha"][: 3 + one_flag(alpha, "alpha")]
    rows = colours_of([label or "transparent" for label in texts_of(col, "col")])
    levels = np.rint(255 * rows.T[: len(channels)])
    return Matrix(Cells(levels, "integer"), channels, names_of(col))


@declare("grDevices", pure=True)
def adjustcolor(
    col: object, alpha_f: float = 1, red_f: float = 1, green_f: float = 1, blue_f: float = 1
) -> Vector:
    """Colours made partly transparent, or weaker in one of their parts.

    Args:
        col: The colours.
        alpha_f: What to multiply their opacity by.
        red_f: The same for their red.
        green_f: The same for their green.
        blue_f: The same for their blue.

    Examples:
        >>> adjustcolor("red", alpha_f=0.5)
        [1] "#FF000080"
    """
    given = {"red_f": red_f, "green_f": green_f, "blue_f": blue_f, "alpha_f": alpha_f}
    factors = [one_number(factor, name) for name, factor in given.items()]
    return hex_codes((colours_of(col) * factors).clip(0, 1))


def hues_of(rows: Floats) -> Floats:
    """The angle that `hcl` takes for each row of red, green and blue."""
    shares = rows[:, :3]
    linear = np.where(shares > 0.03928, ((shares + 0.055) / 1.055) ** 2.4, shares / 12.92)
    x, y, z = np.linalg.solve(_XYZ_TO_RGB, linear.T)
    total = (x + 15 * y + 3 * z).clip(1e-300)
    return np.asarray(np.degrees(np.arctan2(9 * y / total - _WHITE_V, 4 * x / total - _WHITE_U)))


def _side_by_side(alpha: object, **coordinates: object) -> Floats:
    return columns_beside(**coordinates, **({} if alpha is None else {"alpha": alpha}))


def _checked(shares: Floats) -> Floats:
    if len(outside := shares[~((shares >= 0) & (shares <= 1))]):
        raise ValueError(f"a colour's parts must be from 0 to 1 of full strength, not {outside[0]}")
    return shares


def _from_hcl(hue: Floats, chroma: Floats, luminance: Floats) -> Floats:
    """By way of CIE's LUV and XYZ. The result may lie outside 0 to 1."""
    y = np.where(
        luminance > _DARK_LUMINANCE, ((luminance + 16) / 116) ** 3, luminance / _DARK_SLOPE
    )
    saturation = chroma / (13 * np.where(luminance > 0, luminance, np.inf))
    u = saturation * np.cos(np.radians(hue)) + _WHITE_U
    v = saturation * np.sin(np.radians(hue)) + _WHITE_V
    x = 9 * y * u / (4 * v)
    linear = np.column_stack([x, y, -x / 3 - 5 * y + 3 * y / v]) @ _XYZ_TO_RGB.T
    bright = 1.055 * np.abs(linear) ** (1 / 2.4) - 0.055
    return np.asarray(np.where(linear > 0.00304, bright, 12.92 * linear))
