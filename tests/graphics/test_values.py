"""What R's functions for colours and pictures return and print."""

import pytest

import rstyle
from oracle import recorded, run_r
from rstyle.graphics.colours import colour_table
from rstyle.runtime.warnings import RWarning
from tests.programs.judging import Answer, Verdict, judged, r_answer, trial_of

ANSWERS = recorded(__file__, "values")


@pytest.mark.parametrize("source", ANSWERS.names)
def test_answers_as_r_does(source):
    trial = trial_of(source, r_answer(ANSWERS.text(source)))
    assert trial.verdict is Verdict.EQUAL, str(trial)
    assert not trial.python.notes


@pytest.mark.parametrize(
    "call",
    ['legend("top", legend = "a")', "grid()", "axis(1)", "plot(iris$Species)", "plot(fit)"],
)
def test_numbers_that_only_r_has_are_not_printed_in_silence(call):
    source = f"library(rpart); fit <- rpart(Species ~ ., iris); plot(1:3); x <- {call}; x"
    assert trial_of(source, Answer("some numbers")).verdict is Verdict.LOUD


def test_a_brewer_palette_has_a_least_and_a_most():
    with pytest.warns(RWarning, match="Set1 has 3 to 9 colours"):
        assert [len(rstyle.brewer_pal(n, "Set1")) for n in (2, 12)] == [3, 9]


@pytest.mark.live_r
def test_every_palette_is_rs():
    ranges = ["rainbow", "heat.colors", "terrain.colors", "topo.colors", "cm.colors", "gray.colors"]
    paths = [row["name"] for name in ("hcl", "hcl-two-armed") for row in colour_table(name)]
    answers = run_r(
        """
        for (name in ranges) printout(name, cat(unlist(lapply(1:130, name))))
        for (name in unique(paths)) printout(name, cat(unlist(lapply(1:20, hcl.colors, name))))
        printout("ramp", cat(unlist(lapply(1:130, colorRampPalette(colors()[1:7 * 50])))))
        """,
        ranges=ranges,
        paths=paths,
    )
    ramp = rstyle.colorRampPalette(list(rstyle.colors())[49:350:50])
    functions = {name: getattr(rstyle, name.replace(".", "_")) for name in ranges} | {"ramp": ramp}
    ours = {name: [each(n) for n in range(1, 131)] for name, each in functions.items()}
    ours |= {name: [rstyle.hcl_colors(n, name) for n in range(1, 21)] for name in paths}
    texts = {name: [str(code) for each in found for code in each] for name, found in ours.items()}
    assert [name for name in texts if texts[name] != answers.text(name).split()] == []


@pytest.mark.live_r
def test_stems_and_breaks_of_generated_numbers():
    programs = [
        f"set.seed({seed}); x <- round(rnorm(sample(c(3, 20, 60, 150), 1), sample(-3:9, 1)), 2)"
        " * sample(c(0.01, 0.3, 1, 7, 500), 1); stem(x, sample(c(0.5, 1, 2), 1));"
        "hist(x, sample(2:30, 1), plot = FALSE)[1:2]; boxplot.stats(x)"
        for seed in range(40)
    ]
    assert [str(each) for each in judged(programs) if each.verdict is not Verdict.EQUAL] == []
