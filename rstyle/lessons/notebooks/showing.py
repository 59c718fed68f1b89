"""From knitr's chunk options to those of `Handout.options`."""

from dataclasses import asdict
from typing import Any

from rstyle.language import tree
from rstyle.lessons.documents.options import Options, items_of
from rstyle.lessons.handout.options import ChunkOptions

# These hide something, and do so too when only R can tell their value.
_HIDING = ("echo", "include", "results", "output", "fig.show")
_PAGE_WIDTH = 7


def shown_by(options: Options) -> ChunkOptions:
    """What knitr shows of a chunk's output, and at what size."""
    results, output = options.get("results", "markup"), options.get("output", True)
    if options.get("include", True) is not True or output not in (True, "asis"):
        return ChunkOptions(include=False)
    width, height = (_size(options.get(name)) for name in ("fig.width", "fig.height"))
    if len(both := items_of(options.get("fig.dim"))) == 2:
        width, height = map(_size, both)
    elif aspect := _size(options.get("fig.asp")):
        height = round((width or _PAGE_WIDTH) * aspect, 2)
    is_hidden = results in ("hide", False) or isinstance(results, tree.Node)
    show = options.get("fig.show")
    return ChunkOptions(
        results="hide" if is_hidden else "asis" if "asis" in (results, output) else "markup",
        pictures=not (
            show == "hide" or isinstance(show, tree.Node) or options.get("fig.keep") == "none"
        ),
        fig_width=width,
        fig_height=height,
        warning=options.get("warning") is not False,
        message=options.get("message") is not False,
    )


def keywords(options: ChunkOptions, defaults: ChunkOptions) -> list[str]:
    """The arguments that lead from `defaults` to `options`, as Python."""
    given = asdict(defaults)
    changed = {name: value for name, value in asdict(options).items() if value != given[name]}
    if not options.include:  # Then nothing else matters.
        changed = {"include": False}
    return [f"{name}={value!r}".replace("'", '"') for name, value in changed.items()]


def unknown_in(options: Options) -> list[str]:
    """The options that are taken to hide something, since only R can tell."""
    unknown = [name for name in _HIDING if isinstance(options.get(name), tree.Node)]
    return unknown + ["opts.label"] * ("opts.label" in options)


def _size(value: Any) -> float | None:
    if type(value) not in (int, float) or not 0 < value < float("inf"):
        return None
    return int(value) if value % 1 == 0 else float(value)
