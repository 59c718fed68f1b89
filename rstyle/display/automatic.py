"""R's printing at the top level, for the translated lines where only the run can tell."""

from typing import Any

from rstyle.base.control import hidden_result, invisible
from rstyle.declarations import OUR_OWN, declare
from rstyle.display.printing import rprint
from rstyle.display.summaries import summary


@declare(OUR_OWN)
def autoprint(x: object) -> None:
    """Print `x`, unless it is what `invisible` gave last, and `visible` has not run since.

    Examples:
        >>> autoprint(invisible(1))
        >>> autoprint(visible(2))
        [1] 2
    """
    if not (hidden_result and hidden_result.pop() is x):
        rprint(x)


@declare(OUR_OWN)
def visible(x: object) -> Any:
    """`x` itself, as a result that `autoprint` prints.

    Examples:
        >>> autoprint(visible("a"))
        [1] "a"
    """
    hidden_result.clear()
    return x


@declare(OUR_OWN)
def printed(x: object, *args: Any, **kwargs: Any) -> Any:
    """Print `x` as `rprint` does with `args` and `kwargs`, and return it as R's `print` does.

    Examples:
        >>> printed(2) + 1
        [1] 2
        3
    """
    rprint(x, *args, **kwargs)
    return invisible(x)


@declare(OUR_OWN)
def summarised(object: Any, *args: Any, **kwargs: Any) -> Any:
    """`summary` of `object`, with `args` and `kwargs`.

    Where R prints a model's summary at once and returns the model, so does this.

    Examples:
        >>> summarised(c(True, False))
           Mode   FALSE    TRUE
        logical       1       1
    """
    result = summary(object, *args, **kwargs)
    if not getattr(object, "SUMMARY_PRINTS_ITSELF", False):
        return visible(result)
    rprint(result)
    return invisible(object)
