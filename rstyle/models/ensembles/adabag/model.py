"""adabag's two models, with R's fields. R prints each as the list that it is."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from rstyle.display import summary
from rstyle.formulas.text import Formula
from rstyle.kernels.records import Floats, Integers, Rows
from rstyle.models.ensembles.adabag import voting
from rstyle.models.fields import fields_summary
from rstyle.models.model import Model
from rstyle.models.model_terms import ModelTerms, terms_field
from rstyle.models.predictions import Classes
from rstyle.models.rows import index_from, index_state
from rstyle.models.trees.model import Rpart
from rstyle.runtime.arguments import shown
from rstyle.runtime.saving import State
from rstyle.runtime.warnings import differs_from_r
from rstyle.values.arrays import Matrix, Vector
from rstyle.values.collation import text_order
from rstyle.values.convert import members_of
from rstyle.values.labelled import RFrame, RSeries
from rstyle.values.lists import List
from rstyle.values.marks import mark_names
from rstyle.values.numerics import sums

_PLAIN = ("formula_text", "members", "tree_weights", "bags", "training_votes", "sizes")


@dataclass(eq=False, repr=False, kw_only=True)
class Committee(Model):
    """Classification trees that vote.

    Attributes:
        members: The trees.
        tree_weights: The weight of each one's vote.
        bags: In bagging, tree by draw: the rows, from 0, that each was grown on.
        training_votes: The votes by training row and class.
        sizes: The training rows of each class, which settle ties.
        index: The rows' labels.
    """

    PREDICTS_INCOMPLETE_ROWS = True

    classes: Classes
    formula_text: str
    members: list[Rpart]
    tree_weights: Floats
    bags: Rows | None
    training_votes: Floats
    sizes: Integers
    index: pd.Index

    def field(self, name: str) -> Any:
        return self.class_ if name == "class" else super().field(name)

    def field_names(self) -> tuple[str, ...]:
        return self.FIELDS if self.call else self.FIELDS[:-1]

    @property
    def formula(self) -> Formula:
        """The formula."""
        return Formula(self.formula_text)

    @property
    def terms(self) -> ModelTerms | None:
        """The formula, with each term written out."""
        return terms_field(self.schema)

    @property
    def trees(self) -> List:
        """The trees, each a model as from `rpart`. They are not cross-validated."""
        if self.members[0].inputs.weights is not None:
            differs_from_r(
                "the weights of a tree's classes total less than 1: R takes each total for 1, and "
                "so gives its nodes other probabilities. Their classes are the same"
            )
        return List.of(self.members)

    @property
    def votes(self) -> RFrame:
        """The votes for each class, in the order of the levels, of each training row."""
        return voting.votes_matrix(self.training_votes, self.index)

    @property
    def prob(self) -> RFrame:
        """Those votes as shares."""
        return voting.votes_matrix(self.training_votes, self.index, as_shares=True)

    @property
    def class_(self) -> RSeries:
        """R's `class`: the class of each training row, as text."""
        codes = voting.winners(self.training_votes, self.sizes)
        return voting.class_texts(codes, self.classes, self.index)

    @cached_property
    def importance(self) -> RSeries:
        """Each predictor's share, in percent, of what the splits gain, weighted by the votes."""
        names, gains = self.schema.names, np.zeros(len(self.schema.names))
        for tree, weight in zip(self.members, self.tree_weights, strict=True):
            splits = tree.tree.primaries()
            gains += weight * np.bincount(splits["variable"], splits["improve"], len(names))
        order = text_order(names)
        shares = 100 * gains[order] / (sums.total(gains[order]) or 1)
        return mark_names(RSeries(shares, [names[at] for at in order]))

    @property
    def attributes(self) -> dict[str, Any]:
        return {"vardep.summary": Vector(self.sizes.copy(), self.classes.levels)}

    def __str__(self) -> str:
        return self.to_text()

    def to_text(self, digits: int | None = None) -> str:
        fields = members_of(self)
        fields.attributes = self.attributes | {"class": Vector(self.r_classes)}
        return fields.to_text(digits)

    def to_state(self) -> State:
        plain = {name: getattr(self, name) for name in _PLAIN}
        return super().to_state() | plain | {"index": index_state(self.index)}

    @classmethod
    def from_state(cls, state: State) -> Self:
        plain = {name: state[name] for name in _PLAIN}
        return cls(**cls.shared_from(state), **plain, index=index_from(state["index"]))


class Boosting(Committee, kind="boosting"):
    """A model from `boosting`.

    Examples:
        >>> set_seed(1)
        >>> rprint(boosting("Species ~ .", data("iris"), mfinal=3).weights)
        [1] 1.683648 1.372189 1.344342
    """

    FIELDS = (
        "formula", "trees", "weights", "votes", "prob", "class", "importance", "terms", "call",
    )  # fmt: skip
    r_classes = ("boosting",)

    @property
    def weights(self) -> Vector:
        """The weight of each tree's vote."""
        return Vector(self.tree_weights.copy())


class Bagging(Committee, kind="adabag::bagging"):
    """A model from adabag's `bagging`.

    Examples:
        >>> from rstyle.library.adabag import bagging
        >>> dim(bagging("Species ~ .", data("iris"), mfinal=3).samples)
        [1] 150   3
    """

    FIELDS = (
        "formula", "trees", "votes", "prob", "class", "samples", "importance", "terms", "call",
    )  # fmt: skip
    r_classes = ("bagging",)

    @property
    def samples(self) -> Matrix:
        """A column for each tree, of the rows, from 1, that it was grown on."""
        assert self.bags is not None
        return Matrix(self.bags.T + 1.0)


summary.register(Committee, fields_summary)


def require_committee(given: object, function: str) -> Committee:
    """`given`, if it is one of adabag's models."""
    if not isinstance(given, Committee):
        raise TypeError(
            f"{function}() needs a model from boosting or adabag's bagging, not {shown(given)}"
        )
    return given
