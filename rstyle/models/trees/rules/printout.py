"""The rules as a table, or as paragraphs."""

from dataclasses import dataclass

import pandas as pd

from rstyle.formatting.printable import Printable
from rstyle.formatting.text import display_width, pad_all
from rstyle.models.trees.rules.clauses import Clause


@dataclass(frozen=True, repr=False)
class Rules(Printable):
    """What `rpart_rules` returns. Each list has an item for each rule, or is empty.

    Attributes:
        numbers: The leaves' node numbers.
        fitted: Their fitted values.
        chances: Their probabilities of all classes, under `chances_heading`.
        clauses: For each variable, its clause in each rule.
        covers: Their shares of the rows.
    """

    response: str
    numbers: list[int]
    fitted: list[str]
    chances: list[str]
    chances_heading: str
    clauses: list[list[Clause]]
    covers: list[str]
    style: str
    nn: bool
    eq: str
    and_: str
    when: str

    def __str__(self) -> str:
        if self.style != "wide":
            return self._paragraphs()
        columns = [pad_all([name, *cells], justify="right") for name, cells in self._columns()]
        return "\n".join(" " + " ".join(row) for row in zip(*columns, strict=True))

    def __len__(self) -> int:
        return len(self.numbers)

    def to_pandas(self) -> pd.DataFrame:
        """R's data frame: a row for each leaf, by its number, and a column for each word."""
        names, cells = zip(*self._columns(), strict=True)
        return pd.DataFrame(list(zip(*cells, strict=True)), self.numbers, list(names))

    def _columns(self) -> list[tuple[str, list[str]]]:
        columns = [
            ("nn", [str(number) for number in self.numbers if self.nn]),
            (self.response, self.fitted),
            (self.chances_heading, self.chances),
            ("", [self.when] * len(self)),
        ]
        begun = [False] * len(self)
        for clauses in self.clauses:
            said = list(zip(begun, map(any, clauses), strict=True))
            columns.append(("", [self.and_ if before and now else "" for before, now in said]))
            columns += [("", list(cells)) for cells in zip(*_aligned(clauses), strict=True)]
            begun = list(map(any, said))
        columns.append(("  cover", self.covers))
        return [(name, cells) for name, cells in columns if any(cells)]

    def _paragraphs(self) -> str:
        numbers = pad_all([f"[{number}] " if self.nn else "" for number in self.numbers])
        fitted = pad_all(self.fitted) if self.chances else pad_all(self.fitted, justify="right")
        paragraphs = []
        for rule, (number, value) in enumerate(zip(numbers, fitted, strict=True)):
            opening = f"{number}{self.response} {self.eq} {value} "
            lines = [" " * display_width(opening) + " " + self.chances_heading]
            lines = lines if self.chances and not rule else []
            opening += f"{self.chances[rule]} " if self.chances else ""
            cover = f"with cover {self.covers[rule].strip()} " if self.covers else ""
            indent = display_width(opening) if self.style == "tallw" else len(number) + 4
            clauses = [each[rule] for each in self.clauses if any(each[rule])]
            lines.append(opening + cover + self.when)
            lines += [" " * indent + clause.sentence() for clause in clauses]
            paragraphs.append("\n".join(lines if clauses else [*lines, " " * (indent - 1)]))
        return "\n\n".join(paragraphs)


def _aligned(clauses: list[Clause]) -> list[list[str]]:
    """The words of a variable's clauses. Without a range among them, one column has the values."""
    if not any(clause.is_range for clause in clauses):
        clauses = [clause._replace(low=clause.low or clause.high, high="") for clause in clauses]
    return [[{"<": "< "}.get(word, word) for word in clause.words()] for clause in clauses]
