"""The fields that describe a machine's columns and their scaling, as R gives them."""

import itertools

from rstyle.formulas.design import Design
from rstyle.formulas.schema import Schema
from rstyle.models.support_vectors.engine.scaling import Scaling
from rstyle.values.arrays import Vector
from rstyle.values.lists import List

_PARTS = ("scaled:center", "scaled:scale")


def column_names_of(schema: Schema, design: Design) -> list[str]:
    """R's names for the columns that the machine sees."""
    if schema.matching == "name" or design.of_lone_factor.any():
        return design.names
    if schema.matching == "position":
        return [str(number) for number in range(1, design.width + 1)]
    return list(schema.names)


def x_scale_field(scaling: Scaling, column_names: list[str]) -> List | None:
    """The scaled columns' means and standard deviations."""
    scaled, centre, spread, _ = scaling
    if not scaled.any():
        return None
    names = list(itertools.compress(column_names, scaled)) if scaled.sum() > 1 else None
    return List.of([Vector(centre[scaled], names), Vector(spread[scaled], names)], _PARTS)


def y_scale_field(scaling: Scaling) -> List | None:
    """The response's mean and standard deviation, if it was scaled."""
    return None if scaling.response is None else List.of(scaling.response, _PARTS)
