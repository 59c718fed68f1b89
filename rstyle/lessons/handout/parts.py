"""The side file of a notebook: Python, in named parts."""

import itertools
import re

_HEADING = "# %% "
_PREFACE = """\
# The code that the notebook beside this file runs without showing it, one part at a time.
# It uses the notebook's imports and variables. Whoever has this file can read it."""
PLACEHOLDER = re.compile(r"<<(inline-\d+)>>")


def placeholder(name: str) -> str:
    """What stands in a paragraph for the value of a part."""
    return f"<<{name}>>"


def side_file_text(parts: dict[str, str]) -> str:
    """The file for the code of `parts`, by their names."""
    texts = (
        # A comment of the lesson's own must not start a part.
        f"{_HEADING}{name}\n{re.sub(f'(?m)^{_HEADING}', f'#{_HEADING}', code)}"
        for name, code in parts.items()
    )
    return "\n\n".join([_PREFACE, *texts]) + "\n"


def part_of(text: str, name: str) -> str | None:
    """A part's code, after blank lines that keep the numbers of its lines."""
    lines = text.split("\n")
    if _HEADING + name not in lines:
        return None
    start = lines.index(_HEADING + name) + 1
    code = itertools.takewhile(lambda line: not line.startswith(_HEADING), lines[start:])
    return "\n" * start + "\n".join(code)
