"""Translates and runs R code, for the tests."""

from pathlib import Path

from rstyle.lessons.comparison.in_python import run_in_python
from rstyle.lessons.translation import translate

SCRIPTS = Path(__file__).parent / "scripts"
SETUP = """d <- iris; aq <- airquality; x <- c(1, 2); i <- 2
fit <- rpart(Species ~ ., d); cm <- table(d$Species, d$Species)
"""


def python_for(source):
    """The translation without its header. All of it must have been translated."""
    translation = translate(source)
    assert translation.problems == []
    return "\n".join(step.python for step in translation.steps)


def output_of(source):
    """What the translation prints. It must run without an error."""
    translation = translate(source)
    assert translation.problems == []
    outcomes = run_in_python(translation.text, SCRIPTS)
    assert [(outcome.code, outcome.errors) for outcome in outcomes if outcome.errors] == []
    return "".join(outcome.output for outcome in outcomes)
