"""Picture files within a document."""

from pathlib import Path
from urllib.parse import quote

from rstyle.declarations import declare
from rstyle.display.printing import r_text
from rstyle.formatting.printable import Printable
from rstyle.values.arrays import Vector
from rstyle.values.convert import text_cells


class _Images(Printable):
    r_classes = ("knit_image_paths", "knit_asis")

    def __init__(self, paths: list[str]) -> None:
        self._paths = paths

    def __str__(self) -> str:
        paths, classes = (r_text(Vector(list(texts))) for texts in (self._paths, self.r_classes))
        return f'{paths}\nattr(,"class")\n{classes}'

    def _repr_markdown_(self) -> str:
        links = (quote(path, safe=":/?&=%#" if _is_address(path) else "/") for path in self._paths)
        return " ".join(f"![]({link})" for link in links)


@declare("knitr", "include_graphics", ignores=("auto_pdf", "dpi", "rel_path"))
def include_graphics(path: object) -> Printable:
    """Picture files, which a notebook shows where this is a cell's value.

    Args:
        path: Their paths from the notebook's folder, or their web addresses.

    Examples:
        >>> include_graphics("https://example.org/tree.png")
        [1] "https://example.org/tree.png"
        attr(,"class")
        [1] "knit_image_paths" "knit_asis"
    """
    paths = [str(text) for text in text_cells(path, "path").values]
    for each in paths:
        if not (_is_address(each) or Path(each).is_file()):
            raise FileNotFoundError(f"there is no picture file {each!r}")
    return _Images(paths)


def _is_address(path: str) -> bool:
    return path.startswith(("http://", "https://"))
