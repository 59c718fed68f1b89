"""Names that are valid in R, and unique."""

from collections.abc import Sequence

from rstyle.base.kinds import is_character
from rstyle.declarations import declare
from rstyle.language.names import valid_name
from rstyle.runtime.arguments import shown
from rstyle.values.arrays import Vector
from rstyle.values.cells import character_cells
from rstyle.values.convert import text_cells
from rstyle.values.labels import unique_labels


@declare("base")
def make_names(names: object, unique: bool = False, allow_: bool = True) -> Vector:
    """Make the texts `names` valid as names in R, `unique` if asked, and without `allow_` dotted.

    Examples:
        >>> make_names(c("0", "a b", "a b"), unique=True)
        [1] "X0"    "a.b"   "a.b.1"
    """
    texts = text_cells(names, "names").values.tolist()
    if not allow_:
        texts = [text and text.replace("_", " ") for text in texts]
    valid = valid_names(texts, unique=unique)
    return Vector.of(character_cells(valid))


@declare("base")
def make_unique(names: object, sep: str = ".") -> Vector:
    """Number the repeats among `names`, with `sep` before each number.

    Examples:
        >>> make_unique(c("a", "a", "b", "a"))
        [1] "a"   "a.1" "b"   "a.2"
    """
    if not is_character(names):
        raise TypeError(f"names must be text, not {shown(names)}")
    distinct = unique_labels(text_cells(names, "names").values.tolist(), sep)
    return Vector.of(character_cells(distinct))


def valid_names(names: Sequence[str | None], *, unique: bool = False) -> list[str]:
    """R's `make.names`. Names that were valid already are the first to stay unnumbered."""
    valid = [valid_name("NA" if name is None else name) for name in names]
    if unique:
        order = sorted(range(len(valid)), key=lambda at: valid[at] != names[at])
        for at, name in zip(order, unique_labels([valid[at] for at in order]), strict=True):
            valid[at] = name
    return valid
