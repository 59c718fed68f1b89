"""Draws the pictures of gallery.md from the code that it shows: python docs/gallery/draw.py"""

import re
import runpy
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from rstyle.graphics.pages import collect_pictures

FOLDER = Path(__file__).parent
_EXAMPLE = re.compile(r"```python\n(.*?)```\n\n!\[.*?\]\(gallery/(.*?)\)", flags=re.DOTALL)


def examples() -> Iterator[tuple[str, str]]:
    """Each block of code that a picture follows, and that picture's file name."""
    for found in _EXAMPLE.finditer((FOLDER.parent / "gallery.md").read_text(encoding="utf-8")):
        yield found[1], found[2]


def draw(code: str, path: Path) -> None:
    """Run the code, and save its one page in few colours, which keeps the file small."""
    with tempfile.TemporaryDirectory() as scratch, collect_pictures() as pages:
        script = Path(scratch, "example.py")
        script.write_text(f"from rstyle import *\n{code}", encoding="utf-8")
        runpy.run_path(str(script))
    [page] = pages
    page.savefig(path, dpi=90)
    with Image.open(path) as picture:
        small = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE)
    small.save(path, optimize=True)


if __name__ == "__main__":
    for code, name in examples():
        draw(code, FOLDER / name)
