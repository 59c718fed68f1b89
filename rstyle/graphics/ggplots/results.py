"""``ggplot(result)``, for a result that has a picture of its own."""

import functools
from typing import Any


@functools.singledispatch
def own_ggplot(data: object) -> Any:
    """The picture that R's ``ggplot(result)`` makes, for a class that registers one.

    plotnine accepts such a result as data if it has a method `to_pandas`.
    """
    return None


def add_own_parts(plot: Any) -> None:
    """Put the picture of a result under whatever the user has added to it."""
    if (own := own_ggplot(plot.data)) is None:
        return
    plot.data, plot.mapping = own.data, type(own.mapping)(**{**own.mapping, **plot.mapping})
    plot.layers[:0] = own.layers
    plot.labels.add_defaults(own.labels)
    if type(own.coordinates).__name__ == "coord_flip":
        plot.coordinates = own.coordinates
    if type(plot.facet).__name__ == "facet_null":
        plot.facet = own.facet
