"""What the user's call of `train` looks like in R, and the final model's."""

import re

from rstyle.declarations import DECLARATIONS
from rstyle.evaluation.training.methods import Method
from rstyle.language.calls import CALL_CUTOFF, argument_text, call_text
from rstyle.language.deparsing import deparse
from rstyle.language.parser import parse_formula
from rstyle.runtime.arguments import positional_names
from rstyle.runtime.warnings import differs_from_r

_FORMULA_ORDER = ("form", "data", "...", "weights", "subset", "na_action")
_ARRAY_ORDER = (
    "x", "y", "method", "preProcess", "...", "weights", "metric", "maximize", "trControl",
    "tuneGrid", "tuneLength",
)  # fmt: skip
_CONSTANT = re.compile(r'\d[\w.+-]*|"[^"]*"|TRUE|FALSE|NULL')


def own_call(has_formula: bool, names_formula: bool) -> str | None:
    """The call of `train`, if its source is to be found."""
    if not has_formula:
        return call_text("train", _ARRAY_ORDER[:4], _ARRAY_ORDER, r_function="train.default")
    positional = ("form", "data", "method")[names_formula:]
    return call_text("train", positional, _FORMULA_ORDER, r_function="train.formula")


def final_call(method: Method, function: str, arguments: dict[str, str]) -> str:
    """The final model's call. R shows the user's options as ..1, ..2, unless they are constants."""
    for number, name in enumerate(method.options, 1):
        typed = argument_text("train", (), name) or ""
        arguments[name] = typed if _CONSTANT.fullmatch(typed) else f"..{number}"
    order = [*positional_names(type(method).FUNCTION), *arguments]
    order.insert(1, "")  # An argument without a name is the second.
    listed = (
        f"{name.replace('_', '.')}{' = ' * bool(name)}{arguments[name]}"
        for name in sorted(arguments, key=order.index)
    )
    return deparse(parse_formula(f"{function}({', '.join(listed)})"), CALL_CUTOFF)


def warn_of_early_draws() -> None:
    """Python evaluates every argument before the call, and R these after `train`'s first draw."""
    for name in ("trControl", "tuneGrid"):
        called = set(re.findall(r"(\w+)\(", argument_text("train", (), name) or ""))
        if called and any(
            each.random and called & {x.split(".")[-1] for x in each.r_names}
            for each in DECLARATIONS
        ):
            differs_from_r(
                f"{name} draws its random numbers before train does, and in R after. On a line of "
                "its own, it gives the same in both"
            )
