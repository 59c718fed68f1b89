"""What each public function is in R, said once, where the function is defined.

The translator, formulas, `rstyle.library` and the reference all read these declarations.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, cast

from rstyle.conventions import Function, with_conventions
from rstyle.language.from_python import FORMULA_FUNCTIONS, R_FUNCTIONS
from rstyle.language.tree import Call

OUR_OWN = "rstyle"  # The package of a function that R does not have.
TIDYVERSE_CORE = ("dplyr", "forcats", "lubridate", "purrr", "readr", "stringr", "tibble", "tidyr")
# These packages' names have underscores, and are too common for `from rstyle import *`.
TIDYVERSE = frozenset([*TIDYVERSE_CORE, "broom", "modelr", "scales"])


# Results whose class depends on the arguments. The translator reads what can be said of them.
Single = Annotated[Any, "Single"]  # One value without a name.
Atomic = Annotated[Any, "Atomic"]  # A single value, a vector, a factor or a matrix.
Simplified = Annotated[Any, "Simplified"]  # One of those, or a list.
Alike = Annotated[Any, "Alike"]  # A frame, a list or NULL only if the first argument is one.
Doubles = Annotated[Any, "Doubles"]  # The same, and no single value is an int to Python.


@dataclass(frozen=True, eq=False)
class Declaration:
    """A public function.

    Attributes:
        function: The function as users call it.
        package: The R package that it comes from, or `OUR_OWN`.
        r_names: Its names there.
        also_in: Other packages that have it.
        visible: Whether R prints its result at the top level.
        visible_if: For one that is not `visible`: whether R prints the result of a given call.
        picture: Whether it starts a picture, or adds to the current one.
        may_draw: Whether an argument can make it draw, though that is not its job.
        random: Whether it may draw from the random stream.
        among_columns: The arguments that R evaluates among the columns of the data. The
            function reads each with `formulas.among_columns`.
        selects: Those of them in which a minus sign or a ! leaves columns out.
        frame_method: The arguments of R's method for a data frame, if it has one beside that for
            vectors: the frame, and then those that are evaluated among its columns.
        pairs: Whether R's arguments ``a ~ b`` are two arguments each here.
        bare_names: The arguments in which R takes a variable's name for text.
        of_x: The arguments that are expressions in ``x`` in R, and functions of it here.
        lazy: The arguments that R may evaluate later, often or never. Each takes a function
            without arguments.
        returns: The arguments whose value, or whose result, it returns as it is.
        quotes: Whether its result shows the text of its arguments, as a heading or a label.
        forwards: Gives the functions that it passes its other keywords on to.
        ignores_others: Whether R ignores the keywords that it does not have.
        ignores: Keywords that it does not have, and that change no result in R.
        lacks: The arguments that R uses and it does not have, if it would accept their names.
        pure: Whether it has no side effects, so that a formula may call it. That is assumed of
            the visible functions of `rstyle.base`, and of no others.
        for_python: Whether it does without the `conventions`, because its result goes to another
            library, or because Python's operators need it at each step of a loop.
        learns: For a function whose result depends on all the rows, as `scale`'s does. From a
            result it gives the arguments, after the first, that do the same to new rows.
    """

    function: Callable[..., Any]
    package: str
    r_names: tuple[str, ...]
    also_in: tuple[str, ...] = ()
    visible: bool = True
    visible_if: Callable[[Call], bool] | None = None
    picture: Literal["starts", "adds"] | None = None
    may_draw: bool = False
    random: bool = False
    among_columns: tuple[str, ...] = ()
    selects: tuple[str, ...] = ()
    frame_method: tuple[str, ...] = ()
    pairs: bool = False
    bare_names: tuple[str, ...] = ()
    of_x: tuple[str, ...] = ()
    lazy: tuple[str, ...] = ()
    returns: tuple[str, ...] = ()
    quotes: bool = False
    forwards: Callable[[], Iterable[Callable[..., Any]]] | None = None
    ignores_others: bool = False
    ignores: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    pure: bool = False
    for_python: bool = False
    learns: Callable[[Any], dict[str, object]] | None = None

    @property
    def gives_axes(self) -> bool:
        """Whether it is a picture that returns only its Axes, where R's gives NULL."""
        return bool(self.picture) and self.function.__annotations__.get("return") in (Any, "Axes")


DECLARATIONS: list[Declaration] = []


def declare(package: str, *r_names: str, **facts: Any) -> Callable[[Function], Function]:
    """Make a function public: ``@declare("stats", "residuals", "resid")``.

    Without `r_names` its name in R is its own, with dots outside the `TIDYVERSE`. The `facts` are
    the further fields of `Declaration`.
    """

    def declared(function: Function) -> Function:
        public = function if facts.get("for_python") else with_conventions(function, package, facts)
        names = r_names or (function.__name__.replace("_", "_" if package in TIDYVERSE else "."),)
        is_basic = function.__module__.startswith("rstyle.base.") and facts.get("visible", True)
        DECLARATIONS.append(Declaration(public, package, names, **{"pure": is_basic, **facts}))
        # R's own packages come first, and keep a name such as as_factor that another has too.
        R_FUNCTIONS.setdefault(function.__name__, min(names, key=lambda name: name.endswith("<-")))
        if package != "base" and "as.formula" not in names:
            FORMULA_FUNCTIONS.add(function.__name__)
        return cast(Function, public)

    return declared
