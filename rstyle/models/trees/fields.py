"""Builds the tabular fields of R's fitted tree from the arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rstyle.base import Matrix, Vector
from rstyle.formulas.schema import Schema, Variable
from rstyle.kernels.records import Floats, Integers
from rstyle.models.predictions import Classes, row_matrix
from rstyle.models.trees.engine.problem import ClassTotals, Parms
from rstyle.models.trees.engine.tree import Tree
from rstyle.models.trees.splits import describe_splits
from rstyle.values.collation import sorted_text
from rstyle.values.labelled import RFrame
from rstyle.values.labels import numbered_index, numbered_labels
from rstyle.values.marks import mark_matrix, mark_matrix_column
from rstyle.values.numerics import sums

LEAF = "<leaf>"
TABLE_COLUMNS = ("CP", "nsplit", "rel error", "xerror", "xstd")


def frame(tree: Tree, schema: Schema, yval2: Floats | None) -> pd.DataFrame:
    """R's `frame`. Its matrix `yval2` is spread into the columns that R prints."""
    nodes = tree.nodes
    variables = np.full(len(nodes), LEAF, dtype=object)
    variables[tree.is_split()] = np.array(schema.names, dtype=object)[tree.primaries()["variable"]]
    columns = {
        "var": variables,
        "n": nodes["rows"],
        "wt": nodes["weight"],
        "dev": nodes["risk"],
        "yval": nodes["value"] + (yval2 is not None),
        "complexity": nodes["complexity"],
        "ncompete": nodes["competitors"],
        "nsurrogate": nodes["surrogates"],
    }
    if yval2 is None:
        return pd.DataFrame(columns, index=nodes["number"].copy(), copy=True)
    parts = dict.fromkeys(numbered_labels(yval2.shape[1] - 1, "yval2.V"), "")
    parts["yval2.nodeprob"] = "nodeprob"
    columns.update(zip(parts, yval2.T, strict=True))
    table = pd.DataFrame(columns, index=nodes["number"].copy(), copy=True)
    mark_matrix_column(table, "yval2", parts)
    return table


def cptable(table: Floats) -> RFrame:
    """R's `cptable`."""
    columns = list(TABLE_COLUMNS[: table.shape[1]])
    return mark_matrix(RFrame(table, numbered_index(len(table)), columns, copy=True))


def splits(tree: Tree, schema: Schema, was_cut: bool) -> RFrame:
    """R's `splits`. `ncat` is a factor's number of levels, or the side of the lower values."""
    records = tree.splits
    levels = np.array([len(each.levels) for each in schema.predictors])[records["variable"]]
    index = records["cut"].copy()
    by_level = _csplit_order(tree, schema, was_cut)
    index[by_level] = np.arange(1, len(by_level) + 1)
    ncat = np.where(levels > 0, levels, records["lower"])
    values = np.column_stack(
        [records["count"], ncat, records["improve"], index, records["adjusted"]]
    )
    names = np.array(schema.names, dtype=object)[records["variable"]]
    return mark_matrix(RFrame(values, names, ["count", "ncat", "improve", "index", "adj"]))


def csplit(tree: Tree, schema: Schema, was_cut: bool, width: int) -> Matrix | None:
    """R's `csplit`."""
    described = describe_splits(tree, tree.splits[_csplit_order(tree, schema, was_cut)], schema)
    if not described:
        return None
    sides = np.zeros((len(described), width), np.int64)
    for row, split in zip(sides, described, strict=True):
        row[: len(split.sides)] = split.sides
    return Matrix(sides + 2)


def csplit_width(tree: Tree, schema: Schema) -> int:
    """R makes room for every unordered factor, and for every ordered one if any has a split."""
    ordered = [at for at, each in enumerate(schema.predictors) if each.ordered]
    with_ordered = bool(ordered) and np.isin(tree.splits["variable"], ordered).any()
    counted = [each for each in schema.predictors if with_ordered or not each.ordered]
    return max((len(each.levels) for each in counted), default=0)


def _csplit_order(tree: Tree, schema: Schema, was_cut: bool) -> Integers:
    """The splits on factors. In a tree as grown, R lists those on ordered factors last."""
    kinds = np.array([(each.kind == "factor") + each.ordered for each in schema.predictors])
    kinds = kinds[tree.splits["variable"]]
    order = np.flatnonzero(kinds)
    return order if was_cut else order[kinds[order].argsort(kind="stable")]


def importance(tree: Tree, names: Sequence[str], *, anova: bool) -> dict[str, float]:
    """Each variable's gains as a primary split and as a surrogate, in descending order."""
    nodes, primaries = tree.nodes[tree.is_split()], tree.primaries()
    gains = primaries["improve"] * nodes["risk"] if anova else primaries["improve"]
    surrogates = tree.splits[tree.splits["adjusted"] > 0]
    gains = np.concatenate([gains, gains.repeat(nodes["surrogates"]) * surrogates["adjusted"]])
    variables = np.concatenate([primaries["variable"], surrogates["variable"]])
    totals = {names[at]: sums.total(gains[variables == at]) for at in np.unique(variables)}
    ranked = sorted(sorted_text(list(totals)), key=lambda name: -totals[name])
    return {name: totals[name] for name in ranked}


def parms(totals: ClassTotals, given: Parms) -> dict[str, Any]:
    """R's `parms`, in which the default priors are named by their positions."""
    names = numbered_labels(len(totals.prior)) if given.prior is None else None
    prior, loss = Vector(totals.prior.copy(), names), Matrix(totals.loss.copy())
    return {"prior": prior, "loss": loss, "split": 1 + given.information}


def predictor_matrix(schema: Schema, columns: Sequence[NDArray[Any]], index: pd.Index) -> RFrame:
    """R's `x`, in which a factor is its code from 1."""
    numbers = [
        np.where(values < 0, np.nan, values + 1) if variable.kind == "factor" else values
        for variable, values in zip(schema.predictors, columns, strict=True)
    ]
    return row_matrix(np.column_stack(numbers), index, list(schema.names))


def model_frame(
    schema: Schema,
    classes: Classes | None,
    y: Floats,
    columns: Sequence[NDArray[Any]],
    index: pd.Index,
) -> pd.DataFrame:
    """R's `model`."""
    assert schema.response is not None
    response = (
        y if classes is None else classes.predictions(y.astype(int), index, named=False).array
    )
    arrays = {schema.response.name: response}
    arrays.update(zip(schema.names, map(_restored, schema.predictors, columns), strict=True))
    return pd.DataFrame(arrays, index, copy=True)


def _restored(variable: Variable, values: NDArray[Any]) -> Any:
    if variable.kind == "factor":
        return pd.Categorical.from_codes(values, list(variable.levels), variable.ordered)
    if variable.kind == "date":
        return pd.to_datetime(values, unit="D").round("us").array
    dtype = {"logical": "boolean", "integer": "Int64"}.get(variable.kind)
    return values if dtype is None else pd.array(values, dtype=dtype)
