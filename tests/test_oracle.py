"""The bridge to R loses nothing, and the recorded answers are R's."""

import numpy as np
import pandas as pd
import pytest

from oracle import record, run_r

pytestmark = pytest.mark.live_r


def test_a_frame_comes_back_from_r_unchanged():
    frame = pd.DataFrame(
        {
            "double": [0.1 + 0.2, np.nan, -np.inf],
            "an integer": [1, -2, 3],
            "logical": [True, False, True],
            "text": ["İzmir", None, 'a "b"'],
            "factor": pd.Categorical(["b", None, "a"], ["b", "a", "c"], ordered=True),
        },
        index=[7, 3, 5],
    )
    back = run_r('value("frame", frame)', frame=frame).value("frame")
    pd.testing.assert_frame_equal(back, frame, check_exact=True)


def test_nested_values_and_printouts():
    doubles = np.random.default_rng(1).normal(size=(200, 3)) * 1e-7
    answers = run_r(
        'value("v", cases[[1]]); printout("p", cases[[1]]$k); printout("c", cat("x"))',
        cases=[{"m": doubles, "k": 2, "none": None}],
    )
    assert np.array_equal(answers.value("v")["m"], doubles)
    assert answers.value("v")["none"] is None
    assert (answers.text("p"), answers.text("c")) == ("[1] 2\n", "x")


@pytest.mark.parametrize("script", record.scripts(), ids=lambda p: f"{p.parents[1].name}/{p.stem}")
def test_recorded_answers_are_what_r_gives(script):
    assert record.answers_of(script) == script.with_suffix(".txt").read_text(encoding="utf-8")
