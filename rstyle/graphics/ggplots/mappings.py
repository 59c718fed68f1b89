"""The expressions of a picture's aesthetics and facets, evaluated and labelled as in R."""

import ast
import functools
import re
from collections import ChainMap
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rstyle.base.coercion import as_character
from rstyle.formulas.among_columns import among_columns, spellings_of
from rstyle.graphics.coordinates import formula_variables
from rstyle.language.deparsing import deparse
from rstyle.language.from_python import in_r
from rstyle.language.names import python_name
from rstyle.values.cells import Cells
from rstyle.values.columns import as_column
from rstyle.values.convert import flat_cells, is_dated

_R_NAME = re.compile(r"(?!.*\.r\.)[^\W\d][\w.]*")  # With ``.r.`` it is rstyle's ``$``.
_COLUMN = re.compile(r'_data(?:\$([\w.]+)|\[\["([^"]*)"\]\])')
_CALLED = re.compile(r"(\w+)\(")
_ONE_TEXT = re.compile(r'"[^"]*"')


def follow_r_in_mappings(plot: Any) -> None:
    """Have the picture read its data and its expressions by R's rules."""
    plot.environment = _Variables(plot.environment).with_outer_namespace({"_text": as_character})
    plot.facet.environment = plot.environment
    panels = [name for part in ("vars", "rows", "cols") for name in getattr(plot.facet, part, ())]
    plot.data = _plain_frame(plot.data, panels)
    for layer in plot.layers:
        layer._data = _plain_frame(layer._data, panels)
    sources = [plot.data, *(layer._data for layer in plot.layers)]
    frames = [each for each in sources if isinstance(each, pd.DataFrame)]
    for expression in panels:
        _add_panel_column(frames, expression)
    dtypes = {name: kind for frame in frames for name, kind in frame.dtypes.items()}
    for mapping in [plot.mapping, *(layer.mapping for layer in plot.layers)]:
        texts = {aesthetic: text for aesthetic, text in mapping.items() if isinstance(text, str)}
        for aesthetic, text in texts.items():
            if getattr(plot.labels, aesthetic, "") in (None, text):
                setattr(plot.labels, aesthetic, _label(aesthetic, text, dtypes))
            mapping[aesthetic] = _read_by_rstyle(aesthetic, text, dtypes)


def layer_values(layer: Any, plot: Any, aesthetic: str) -> pd.Series:
    """What a layer has for an aesthetic before its stat: nothing, if it is not mapped."""
    mapping = {**plot.mapping, **layer.mapping} if layer.inherit_aes else layer.mapping
    frame = plot.data if layer._data is None else layer._data
    frame = frame if isinstance(frame, pd.DataFrame) else pd.DataFrame()
    if not isinstance(text := mapping.get(aesthetic), str):
        return pd.Series(text if np.isscalar(text) else [], dtype=float)
    return pd.Series(frame[text] if text in frame else plot.environment.eval(text, frame))


def _label(aesthetic: str, text: str, dtypes: dict[str, Any]) -> str:
    """The title of an axis or a legend: the expression as R writes it."""
    if text in dtypes or _R_NAME.fullmatch(text):
        return text
    if _ONE_TEXT.fullmatch(text):
        return aesthetic.replace("color", "colour")
    try:
        label = deparse(in_r(ast.parse(text.strip(), mode="eval").body))
    except SyntaxError:  # Evaluating it gives the error.
        return text
    if text.startswith("r_expression("):
        return str(ast.literal_eval(text.removeprefix("r_expression")))
    label, spellings = _COLUMN.sub(r"\1\2", label), spellings_of(map(str, dtypes))
    return re.sub(r"\w+", lambda word: spellings.get(word[0], word[0]), label)


def _read_by_rstyle(aesthetic: str, text: str, dtypes: dict[str, Any]) -> str:
    """plotnine reads a bare column itself. As an expression, it gets R's order and labels."""
    expression = f"_data.r[{text!r}]" if text in dtypes else _as_python(text)
    if aesthetic == "label":
        return f"_text({expression})"  # 26, and not 26.0.
    return expression if text in dtypes and dtypes[text].kind in "bO" else text


def _as_python(text: str) -> str:
    """An aesthetic's text, in which a name that stands alone may have R's dots."""
    return python_name(text) if _R_NAME.fullmatch(text) else text


def _plain_frame(x: Any, panels: list[str]) -> Any:
    """A frame with the dtypes and the index that plotnine expects. Anything else as it is.

    The columns that make the `panels` get R's titles: no ".0" after whole numbers, and TRUE.
    """
    if not isinstance(x, pd.DataFrame):
        return x
    frame = pd.DataFrame(x).reset_index(drop=True)
    frame = frame.astype({name: float for name, kind in frame.dtypes.items() if kind == "Int64"})
    for name, column in frame.filter(panels).items():
        if column.dtype.kind in "bO":
            frame[name] = _categories(as_column(column))
        elif column.dtype.kind == "f" and (column % 1 == 0).all():
            frame[name] = column.astype(int)
    return frame


def _add_panel_column(frames: list[pd.DataFrame], expression: str) -> None:
    """A facet's term is R's text, as in any formula. Its value becomes a column of that name."""
    if not _R_NAME.fullmatch(expression) and not any(expression in frame for frame in frames):
        for frame in frames[:1]:
            frame[expression] = _categories(as_column(_value_in_r(expression, frame)))


def _value_in_r(code: str, frame: pd.DataFrame) -> Any:
    """An expression in R's own syntax, among the columns."""
    (variable,) = formula_variables(f"~ I({code})", frame)
    is_factor = variable.column.kind == "factor"
    return _categories(variable.column) if is_factor else variable.column.for_pandas()


def _plain_column(x: Any) -> Any:
    """The value of an aesthetic: one value, or an array or a Categorical without an index."""
    if is_dated(x):
        return np.asarray(x)
    cells = flat_cells(x) if getattr(x, "ndim", 1) > 1 else as_column(x)
    values = cells.values
    if cells.kind in ("factor", "logical") or (cells.kind == "character" and _sorts_apart(cells)):
        values = _categories(cells)
    return values[0] if len(values) == 1 else values


def _sorts_apart(texts: Cells) -> bool:
    """Whether R's order of these texts is not plotnine's, which puts capitals first."""
    levels = list(texts.as_factor().levels)
    return levels != sorted(levels)


def _categories(cells: Cells) -> pd.Categorical:
    factor = cells.as_factor()
    return pd.Categorical.from_codes(factor.values, factor.levels, factor.ordered)


class _Variables:
    """Stands in for the environment in which plotnine evaluates what is not a column's name."""

    def __init__(self, environment: Any) -> None:
        self._environment = environment

    def with_outer_namespace(self, namespace: Mapping[str, Any]) -> "_Variables":
        return _Variables(self._environment.with_outer_namespace(namespace))

    def to_patsy_env(self) -> Any:
        return self._environment.to_patsy_env()

    def eval(self, expression: str, inner_namespace: pd.DataFrame) -> Any:
        frame = pd.DataFrame(inner_namespace)
        own = {"_data": frame, "r_expression": functools.partial(_value_in_r, frame=frame)}
        variables = dict(ChainMap(own, *self._environment.namespaces))
        for name in set(frame).difference(_CALLED.findall(expression)):
            variables.pop(name, None)  # In ``count * 2``, no function hides a stat's column.
        # The expression is the author's own Python, which plotnine would evaluate too.
        function = eval(f"lambda: ({_as_python(expression)})", variables)
        return _plain_column(among_columns(function, frame))
