"""The arguments of ggplot2's functions, as plotnine takes them."""

import re

from rstyle.declarations import Declaration
from rstyle.language import tree
from rstyle.lessons.translation import forms
from rstyle.lessons.translation.matching import Match
from rstyle.lessons.translation.writing.code import quoted
from rstyle.lessons.translation.writing.context import Context
from rstyle.lessons.translation.writing.ggplots.aesthetics import aesthetic_text, body_of
from rstyle.lessons.translation.writing.ggplots.keywords import (
    is_lacked,
    is_of_kind,
    keyword_for,
    repeats,
)
from rstyle.lessons.translation.writing.ggplots.settings import (
    SUMMARIES,
    can_be_set,
    constant_of,
    setting_text,
)

_AESTHETICS = re.compile(
    r"[xy](min|max|end)?|alpha|color|fill|group|label|linetype|sample|shape|size|weight"
)
_OPEN_SHAPES = (0, 1, 2, 5, 6)


def written(
    found: Match, call: tree.Call, declared: Declaration, context: Context
) -> tuple[Match, str | None, str]:
    """An argument's match, its name and its value."""
    argument = found.argument
    assert argument.value is not None
    name = keyword_for((argument.name if found.is_extra else found.parameter) or "", call)
    value = tree.ungrouped(argument.value)
    bare = _without_i(value)
    is_mapped = found.parameter in declared.among_columns
    if call.name == "qplot":  # It maps only aesthetics, and of those not what is in I().
        is_mapped = bool(_AESTHETICS.fullmatch(name)) and bare is body_of(value)
    if repeats(argument, call):
        return _not_drawn(found, context)
    if is_mapped:
        return found, name, aesthetic_text(argument, context)
    if is_lacked(name, call) or not can_be_set(bare, name, call):
        return _not_drawn(found, context)
    if name == "fontweight":
        return found, *_face(bare)
    text = setting_text(bare, name, call, context)
    if call.name == "qplot" and _AESTHETICS.fullmatch(name):
        is_literal = constant_of(bare) is not None
        text = quoted(f"I({text})") if is_literal else f'"I({{!r}})".format({text})'
    # `name` is not the first parameter of every scale of plotnine's.
    return found._replace(place=None) if name == "name" else found, name or None, text


def defaults(call: tree.Call) -> list[str]:
    """The arguments that say what ggplot2 does without them, and plotnine does not."""
    given = {keyword_for(each.name or "", call): each.value for each in call.arguments}
    if call.name == "qplot":
        axes = [each.name for each in call.arguments if each.name in (None, "x", "y")]
        if len(axes) != 1 or "geom" in given:
            return []
        # To choose a geom for a lone axis, plotnine would evaluate it by its own rules.
        return ['x="seq_len(nrow(_data))"' if axes == ["y"] else 'geom="histogram"']
    has_summary = any(name in given for name in (*SUMMARIES, "fun_data"))
    if is_of_kind(call, "summary|summary_bin") and not has_summary:
        return ['fun_data="mean_se"']
    shape = given.get("shape")
    is_open = isinstance(shape, tree.Number) and shape.value in _OPEN_SHAPES
    return ['fill="none"'] if is_open and call.name != "aes" and "fill" not in given else []


def _without_i(node: tree.Node) -> tree.Node:
    """The value in ``I(value)``, or else the argument as it was typed."""
    body = body_of(node)
    return forms.values_of(body)[0] if forms.is_call(body, "I") and body.arguments else body


def _not_drawn(found: Match, context: Context) -> tuple[Match, None, str]:
    warning = context.call("not_drawn", quoted(found.argument.name or ""))
    return found._replace(place=None), None, f"**{warning.text}"


def _face(value: tree.Node) -> tuple[str, str]:
    """R's one `fontface` is plotnine's weight or style."""
    face = constant_of(value)
    if face in ("italic", 3):
        return "fontstyle", '"italic"'
    return "fontweight", '"bold"' if face in ("bold", "bold.italic", 2, 4) else '"normal"'
