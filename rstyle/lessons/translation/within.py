"""The assignments in the body of `within`, as the keywords that rstyle's function takes."""

from collections.abc import Callable
from dataclasses import replace

from rstyle.language import tree
from rstyle.lessons.translation.forms import Refused, is_call, values_of, word_of


def with_keywords(call: tree.Call, simplified: Callable[[tree.Assign], tree.Node]) -> tree.Node:
    """``within(d, {a <- 1; a[i] <- 2})`` as ``within(d, a = 1, a = replace(a, i, 2))``.

    `simplified` takes an assignment to a part one step towards one to its variable.
    """
    data, body = call.arguments
    keywords = []
    for step in tree.statements_of(body.value or call):
        at = step.start, step.end
        while isinstance(step, tree.Assign) and not word_of(step.target):
            step = simplified(step)
        if isinstance(step, tree.Assign) and not step.outer:
            keywords.append(tree.Argument(*at, word_of(step.target), step.value))
        elif isinstance(step, tree.Call) and is_call(step, "rm"):
            null = tree.Name(*at, "NULL")
            keywords += [tree.Argument(*at, word_of(x), replace(null)) for x in values_of(step)]
        else:
            return Refused(call.start, call.end, "within() is translated only for assignments")
    return replace(call, arguments=(data, *keywords))
