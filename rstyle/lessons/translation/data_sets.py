"""The data sets that a lesson can reach. Several packages have sets of one name."""

from collections.abc import Iterable

import pandas as pd

from rstyle.datasets import algae
from rstyle.datasets.catalogue import Entry, catalogue, data
from rstyle.language import tree
from rstyle.lessons.translation.forms import base_call, values_of
from rstyle.lessons.translation.vocabulary import word_of

# These packages' sets need a call of `data`. The others' come with `library`.
_ONLY_ON_REQUEST = frozenset(["caret", "kernlab", "mlbench", "randomForest", "ROCR"])
# Among a frame's columns such a name is taken for one, unless the lesson uses it as a frame.
COMMON_COLUMNS = frozenset(["mpg"])


class DataSets:
    """The sets of R itself, and of the packages that a lesson loads or names."""

    def __init__(self, nodes: Iterable[tree.Node], loaded: list[str]) -> None:
        # A package may also be loaded through a vector of names.
        quoted = [node.value for node in nodes if isinstance(node, tree.Text)]
        ranks = {package: rank for rank, package in enumerate(["datasets", *quoted, *loaded])}
        reached = [entry for entry in catalogue() if entry.package in ranks]
        # The package that was loaded last hides the others.
        self._reached = sorted(reached, key=lambda entry: -ranks[entry.package])
        self._at_hand = {
            entry.name: entry
            for entry in reversed(self._reached)
            if entry.package not in _ONLY_ON_REQUEST
        }

    def at_hand(self, name: str, package: str | None = None) -> Entry | None:
        """The set that a name stands for without a call of `data`, as in `iris` or `MASS::cats`."""
        if package is None:
            return self._at_hand.get(name)
        return next((entry for entry in self.loaded_by(name, package) if entry.name == name), None)

    def loaded_by(self, name: str, package: str | None) -> list[Entry]:
        """The sets that `data(name, package=package)` assigns."""
        package = "DMwR2" if package == "DMwR" else package
        offered = [e for e in catalogue() if e.package == package] if package else self._reached
        found = [entry for entry in offered if name in (entry.name, entry.loaded_as)]
        return [entry for entry in found if entry.package == found[0].package]


def loading(entry: Entry, at: tree.Node) -> tree.Call:
    """The call of `data` that gives a set. It names the package only if it must."""
    default = next(each for each in catalogue() if each.name == entry.name)
    words = [entry.name] if default == entry else [entry.name, entry.package]
    return base_call("data", *(tree.Text(at.start, at.start, word) for word in words), at=at)


def gives_frame(call: tree.Call) -> bool:
    """Whether such a call gives a frame. That of algae does, and is not worth a download."""
    name, *package = (str(word_of(value)) for value in values_of(call))
    return name in algae.NAMES or isinstance(data(name, *package), pd.DataFrame)
