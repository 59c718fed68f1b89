"""The data sets that a lesson can reach. Several packages have sets of one name."""

from collections.abc import Sequence

import pandas as pd

from rstyle.datasets import algae
from rstyle.datasets.catalogue import Entry, catalogue, data
from rstyle.language import tree
from rstyle.lessons.translation.forms import base_call, values_of, word_of

# These packages' sets need a call of `data`. The others' come with `library`.
_ONLY_ON_REQUEST = frozenset(["caret", "kernlab", "mlbench", "randomForest", "ROCR"])
# Among a frame's columns such a name is taken for one, unless the lesson uses it as a frame.
COMMON_COLUMNS = frozenset(["mpg"])


class DataSets:
    """The sets of R itself, and of the packages that a lesson loads or names.

    The package that was loaded last hides the others, so a name's meaning depends on its place,
    `at`, in the lesson's text.
    """

    def __init__(self, nodes: Sequence[tree.Node], loads: list[tuple[int, str]]) -> None:
        # A package may also be loaded through a vector of names.
        quoted = [node.value for node in nodes if isinstance(node, tree.Text)]
        self._places = dict.fromkeys(quoted, -1) | {name: at for at, name in loads}
        self._places["datasets"] = -2
        self._names = [node for node in nodes if isinstance(node, tree.Name)]
        self._namesakes: dict[str, list[Entry]] = {}
        for entry in catalogue():
            if entry.package in self._places and entry.package not in _ONLY_ON_REQUEST:
                self._namesakes.setdefault(entry.name, []).append(entry)

    def at_hand(self, name: str, package: str | None = None, at: int = 0) -> Entry | None:
        """The set that a name stands for without a call of `data`, as in `iris` or `MASS::cats`."""
        if package is None:
            return self._nearest(self._namesakes.get(name, []), at)
        return next((e for e in self.loaded_by(name, package, at) if e.name == name), None)

    def loaded_by(self, name: str, package: str | None, at: int) -> list[Entry]:
        """The sets that `data(name, package=package)` assigns."""
        packages = ["DMwR2" if package == "DMwR" else package] if package else self._places
        found = [e for e in catalogue() if e.package in packages and name in (e.name, e.loaded_as)]
        nearest = self._nearest(found, at)
        return [entry for entry in found if nearest and entry.package == nearest.package]

    def replaced_by(self, call: tree.Call) -> list[Entry]:
        """The sets that a call of `library` puts in place of namesakes that the lesson has used."""
        used = {node.name for node in self._names if node.start < call.start}
        after = filter(None, (self.at_hand(name, at=call.end) for name in sorted(used)))
        return [entry for entry in after if entry != self.at_hand(entry.name, at=call.start)]

    def _nearest(self, entries: list[Entry], at: int) -> Entry | None:
        """That of the package loaded last before `at`, or failing that, first after it."""

        def distance(entry: Entry) -> tuple[bool, int]:
            place = self._places.get(entry.package, at)
            return place >= at, abs(place - at)

        return min(entries, key=distance, default=None)


def loading(entry: Entry, at: tree.Node) -> tree.Call:
    """The call of `data` that gives a set. It names the package only if it must."""
    default = next(each for each in catalogue() if each.name == entry.name)
    words = [entry.name] if default == entry else [entry.name, entry.package]
    return base_call("data", *(tree.Text(at.start, at.start, word) for word in words), at=at)


def gives_frame(call: tree.Call) -> bool:
    """Whether such a call gives a frame. That of algae does, and is not worth a download."""
    name, *package = (str(word_of(value)) for value in values_of(call))
    return name in algae.NAMES or isinstance(data(name, *package), pd.DataFrame)
