"""The words of trees' pictures and rules are R's."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from oracle import recorded, run_r
from rstyle import plot, prp, rpart, rpart_plot, rpart_rules, text
from tests.graphics.fits import fit_named
from tests.graphics.pictures import same_words, words

ANSWERS = recorded(__file__, "wording")
HERE = str(Path(__file__).parent / "recorded")

pytestmark = pytest.mark.filterwarnings("ignore:extra=.* shows only the second")


def cases(function):
    parts = (name.split(" ", 2) for name in ANSWERS.names)
    return [
        pytest.param(fit, json.loads(options), " ".join((what, fit, options)), id=fit + options)
        for what, fit, options in parts
        if what == function
    ]


def prp_words(fit, options):
    return words(prp(fit, yesno=0, **options))


@pytest.mark.parametrize(("fit", "options", "answer"), cases("prp"))
def test_prp(fit, options, answer):
    assert same_words(prp_words(fit_named(fit), options), ANSWERS.value(answer))


@pytest.mark.parametrize(("fit", "options", "answer"), cases("rpart_plot"))
def test_rpart_plot(fit, options, answer):
    drawn = words(rpart_plot(fit_named(fit), yesno=0, box_palette=0))
    assert same_words(drawn, ANSWERS.value(answer))


@pytest.mark.parametrize(("fit", "options", "answer"), cases("text"))
def test_text(fit, options, answer):
    plot(fit_named(fit))
    assert same_words(words(text(fit_named(fit), **options)), ANSWERS.value(answer))


@pytest.mark.parametrize(("fit", "options", "answer"), cases("rules"))
def test_rules(fit, options, answer):
    assert f"{rpart_rules(fit_named(fit), **options)}\n" == ANSWERS.text(answer)


def test_lines_and_spaces_are_also_rs():
    expected = ANSWERS.value('prp iris {"digits":4,"type":1,"extra":101}')
    drawn = prp_words(fit_named("iris"), {"digits": 4, "type": 1, "extra": 101})
    assert sorted(drawn) == sorted(expected)


def test_rules_as_a_frame():
    frame = rpart_rules(fit_named("iris"), nn=True).to_pandas()
    assert frame.index.tolist() == [2, 6, 7]
    assert frame["Species"].tolist() == ["setosa", "versicolor", "virginica"]


def test_varorder_takes_abbreviations():
    last_rule = str(rpart_rules(fit_named("iris"), varorder="Petal.W")).splitlines()[-1]
    assert last_rule.endswith("when Petal.Width >= 1.8 & Petal.Length >= 2.5")


def generated_frame(seed):
    generator = np.random.default_rng(seed)
    rows = 150
    towns = ["Ankara", "Antalya", "Bursa", "New York", "New Haven", "izmir"]
    frame = pd.DataFrame(
        {
            "measurement.one": generator.normal(size=rows) * 10.0 ** generator.integers(-4, 7),
            "measurement.two": generator.random(rows).round(2) + 0.01,
            "count": generator.integers(1, 10 ** generator.integers(1, 6), rows),
            "flag": generator.integers(0, 2, rows),
            "town": pd.Categorical(generator.choice(towns, rows)),
        }
    )
    signal = generator.normal(size=rows) + frame.flag + frame["count"].rank(pct=True)
    if classes := seed % 4:
        return frame.assign(y=pd.qcut(signal, classes + 1, labels=towns[: classes + 1]).astype(str))
    return frame.assign(y=signal * 10.0 ** generator.integers(-4, 7))


@pytest.mark.live_r
def test_generated_trees_against_a_live_r():
    frames = [generated_frame(seed) for seed in range(60)]
    options = [
        {"type": seed % 6, "extra": [101, 1, 104, 109][seed % 4], "digits": 1 + seed % 5}
        | {"varlen": seed % 9 - 4, "faclen": seed % 7 - 3}
        for seed in range(len(frames))
    ]
    code = """
        source(file.path(here, "_drawn.R"))
        for (i in seq_along(frames)) {
          fit <- rpart(y ~ ., frames[[i]], xval = 0, model = TRUE)
          value(paste("prp", i), prp_labels(fit, options[[i]]))
          printout(paste("rules", i), rules_of(fit, list(cover = TRUE)))
        }"""
    answers = run_r(code, here=HERE, frames=frames, options=options)
    for number, (frame, chosen) in enumerate(zip(frames, options, strict=True), start=1):
        fit = rpart("y ~ .", frame, xval=0)
        assert same_words(prp_words(fit, chosen), answers.value(f"prp {number}"))
        assert f"{rpart_rules(fit, cover=True)}\n" == answers.text(f"rules {number}")
