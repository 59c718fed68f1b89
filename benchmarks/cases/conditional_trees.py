"""party's and partykit's ctree: growing, predicting and printing."""

from collections.abc import Iterator

import pandas as pd

from benchmarks.harness import Case, Group
from benchmarks.inputs import realistic_frame
from rstyle import as_party, data, predict, rpart
from rstyle.library import party, partykit

ROWS, COLUMNS = 20_000, 16


def groups() -> Iterator[Group]:
    yield _classroom("iris", "Species")
    yield _classroom("BostonHousing", "medv")
    for classes, factors, missing in [(3, 0, 0), (0, 0, 0), (2, 4, 0.05)]:
        d = realistic_frame(ROWS, COLUMNS, classes=classes, factors=factors, missing=missing)
        response = f"{classes} classes" if classes else "regression"
        size = f"{ROWS:,} x {COLUMNS}, {response}{', factors and gaps' * bool(factors)}"
        # No Python library has this method, so there is no peer.
        yield Group(size, _cases(d, "y ~ ."), {"d": d}, _setup("y ~ ."))


def _classroom(name: str, response: str) -> Group:
    d, formula = data(name), f"{response} ~ ."
    fit, kit, tree = party.ctree(formula, d), partykit.ctree(formula, d), rpart(formula, d)
    cases = [
        *_cases(d, formula),
        Case("print(party's)", lambda: print(fit), "print(fit)"),
        Case("print(partykit's)", lambda: print(kit), "print(kit)"),
        Case("as_party", lambda: as_party(tree), "partykit::as.party(tree)"),
    ]
    return Group(name, cases, {"d": d}, f"{_setup(formula)}; tree <- rpart::rpart({formula}, d)")


def _cases(d: pd.DataFrame, formula: str) -> list[Case]:
    fit, kit = party.ctree(formula, d), partykit.ctree(formula, d)
    return [
        Case("party's ctree", lambda: party.ctree(formula, d), f"party::ctree({formula}, d)"),
        Case(
            "partykit's ctree", lambda: partykit.ctree(formula, d), f"partykit::ctree({formula}, d)"
        ),
        Case("predict(party's)", lambda: predict(fit, d), "predict(fit, d)"),
        Case("predict(partykit's)", lambda: predict(kit, d), "predict(kit, d)"),
    ]


def _setup(formula: str) -> str:
    return f"fit <- party::ctree({formula}, d); kit <- partykit::ctree({formula}, d)"
