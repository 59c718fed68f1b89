"""Makes Jupyter show a cell's last value as R would print it."""

import ast
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np
import pandas as pd

from rstyle.declarations import DECLARATIONS, OUR_OWN
from rstyle.display import r_text, rprint
from rstyle.values.protocols import Value

# Models, tables and R's other objects already show R's text.
_VALUES = (bool, int, float, str, list, tuple, dict, np.generic, np.float64, np.ndarray, Value)
_VALUES_OF_PANDAS = (pd.DataFrame, pd.Series, pd.Categorical, pd.Timestamp, pd.Timedelta)
_callbacks: dict[tuple[str, str], Callable[..., None]] = {}


def show_as_r() -> None:
    """From now on, show numbers, text and data frames at the end of a cell in R's text."""
    formatter = shell().display_formatter
    plain = formatter.formatters["text/plain"]  # Its own rules would come before ours.
    for kind in (*_VALUES, *_VALUES_OF_PANDAS):
        formatter.mimebundle_formatter.for_type(kind, lambda x: {"text/plain": r_text(x)})
        plain.type_printers.pop(kind, None)
    for truth in (True, False):
        plain.singleton_printers.pop(id(truth), None)
    formatter.formatters["text/html"].for_type(pd.DataFrame, lambda frame: None)
    formatter.ipython_display_formatter.for_type_by_name("plotnine.ggplot", "ggplot", rprint)
    call_at("post_run_cell", _show_null)


def shell() -> Any:
    """The running IPython."""
    if (running := import_module("IPython").get_ipython()) is None:
        raise RuntimeError("this code is a notebook's: run it in Jupyter")
    return running


def show_markdown(text: str) -> None:
    """Show `text` formatted, below the running cell."""
    bundle = {"text/markdown": text, "text/plain": text}
    import_module("IPython.display").display(bundle, raw=True)


def call_at(event: str, callback: Callable[..., None]) -> None:
    """Have IPython call `callback`, in place of its namesake from an earlier run of the cell."""
    events, key = shell().events, (event, callback.__name__)
    if _callbacks.get(key) in events.callbacks[event]:
        events.unregister(event, _callbacks[key])
    _callbacks[key] = callback
    events.register(event, callback)


def _show_null(run: Any) -> None:
    """Jupyter shows nothing for None, which is R's NULL in a variable or from R's functions."""
    if run is None or not run.success or run.result is not None:
        return
    running = shell()
    code = running.transform_cell(run.info.raw_cell)
    match ast.parse(code).body:
        case [*_, ast.Expr(ast.Call(func=ast.Name(id=name)))]:
            function = running.user_ns.get(name)
            printing = (d for d in DECLARATIONS if d.visible and d.package != OUR_OWN)
            is_null = any(declared.function is function for declared in printing)
        case [*_, ast.Expr(ast.Name() | ast.Attribute() | ast.Subscript() | ast.Constant())]:
            is_null = True
        case _:
            is_null = False
    if is_null and not running.displayhook.semicolon_at_end_of_expression(code):
        rprint(None)
