"""What the path to each leaf says of each variable."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from rstyle.formatting.numbers import format_numbers
from rstyle.formulas.schema import Variable
from rstyle.graphics.trees.nodes import Node
from rstyle.models.trees.pictures.names import Names
from rstyle.models.trees.pictures.nodes import Tree
from rstyle.models.trees.pictures.numbers import shown_cut
from rstyle.runtime.arguments import match_arg


class Bounds(NamedTuple):
    """The values that a variable may have: some levels, or from `lower` to below `upper`."""

    lower: float | None = None
    upper: float | None = None
    levels: Sequence[str] = ()


Path: TypeAlias = dict[str, Bounds]


class Clause(NamedTuple):
    """The words of one condition. A range has both `low` and `high`, and any other has one."""

    variable: str = ""
    relation: str = ""
    low: str = ""
    high: str = ""

    def words(self) -> list[str]:
        """The five columns of the printout."""
        return [self.variable, self.relation, self.low, "to" if self.is_range else "", self.high]

    def sentence(self) -> str:
        return " ".join(word.strip() for word in self.words() if word)

    @property
    def is_range(self) -> bool:
        return bool(self.low and self.high)


def paths_below(tree: Tree, node: Node, path: Path) -> Iterator[tuple[Node, Path]]:
    """Each leaf, with the bounds that its rows satisfy."""
    if not node.children:
        yield node, path
        return
    split = tree.split_of(node)
    known = path.get(split.variable.name, Bounds())
    if split.cut is None:
        sides = [Bounds(levels=split.left_levels), Bounds(levels=split.right_levels)]
    else:
        sides = [known._replace(upper=split.cut), known._replace(lower=split.cut)]
        sides = sides if split.lower_goes_left else sides[::-1]
    for child, bounds in zip(node.children, sides, strict=True):
        yield from paths_below(tree, child, path | {split.variable.name: bounds})


def by_importance(paths: Iterable[Path], candidates: list[str], first: list[str]) -> list[str]:
    """The variables: those that `first` names or abbreviates, then by their number of rules."""
    counts = Counter(variable for path in paths for variable in path)
    ranked = sorted(filter(counts.get, candidates), key=lambda variable: -counts[variable])
    chosen = [match_arg(name, ranked, "varorder") for name in first]
    return list(dict.fromkeys(chosen + ranked))


@dataclass(frozen=True)
class Phrasing:
    """Writes clauses. The fields are the arguments of `rpart_rules`."""

    tree: Tree
    names: Names
    digits: int
    roundint: bool
    clip_facs: bool
    facsep: str
    eq: str
    lt: str
    ge: str

    def clauses(self, variable: Variable, paths: Sequence[Path]) -> list[Clause]:
        """What each path says of the variable. All its numbers get the same decimals."""
        bounds = [path.get(variable.name) for path in paths]
        cuts = list({cut for each in bounds if each for cut in each[:2] if cut is not None})
        whole = self.tree.is_whole(variable, self.roundint)
        texts = format_numbers([shown_cut(cut, whole) for cut in cuts], self.digits)
        # R takes only one space off a padded number.
        written = {cut: text.removeprefix(" ") for cut, text in zip(cuts, texts, strict=True)}
        return [self._clause(variable, each, written) if each else Clause() for each in bounds]

    def _clause(self, variable: Variable, bounds: Bounds, written: dict[float, str]) -> Clause:
        name = self.names.variables[variable.name]
        if bounds.levels:
            levels = self.names.levels(variable.name, bounds.levels, self.facsep)
            return Clause(low=levels) if self.clip_facs else Clause(name, self.eq, levels)
        if self.tree.is_yes_or_no(variable, self.roundint):
            is_yes = bounds.upper is None
            if self.clip_facs:
                return Clause(low=name if is_yes else f"not {name}")
            return Clause(name, self.eq, str(int(is_yes)))
        lower, upper = ("" if cut is None else written[cut] for cut in (bounds.lower, bounds.upper))
        if lower and upper:
            return Clause(name, self.eq, lower, upper)
        return Clause(name, self.ge, high=lower) if lower else Clause(name, self.lt, low=upper)
