"""R's conditions beside Python's own errors and warnings."""

import pickle

import pytest

from rstyle import (
    DiffersFromRWarning,
    as_numeric,
    c,
    conditionMessage,
    diag,
    log,
    message,
    paste,
    rlist,
    stop,
    suppressMessages,
    suppressWarnings,
    t,
    table,
    try_,
    tryCatch,
    warning,
)


def test_stop_raises_an_error_that_python_can_catch_and_send():
    with pytest.raises(RuntimeError, match=r"^only 2 rows$") as raised:
        stop("only ", 2, " rows")
    assert str(pickle.loads(pickle.dumps(raised.value))) == "only 2 rows"


def test_a_warning_that_nothing_catches_is_pythons():
    with pytest.warns(UserWarning, match="^few rows$"):
        assert warning("few ", "rows") == "few rows"


def test_a_handler_catches_r_warnings_and_not_advice():
    assert tryCatch(lambda: as_numeric("x"), warning=lambda w: "caught") == "caught"
    with pytest.warns(UserWarning, match="past the end"):
        assert tryCatch(lambda: [c(1).rloc[2], "ran"][1], warning=lambda w: "caught") == "ran"


def test_a_difference_from_r_is_neither_caught_nor_suppressed():
    def differs():
        return diag(table(c("a", "b"), c("b", "b"))).size

    with pytest.warns(DiffersFromRWarning):
        assert tryCatch(differs, warning=lambda w: 0) == 1
    with pytest.warns(DiffersFromRWarning):
        suppressWarnings(differs)


def test_what_only_r_can_do_is_no_error_to_catch():
    with pytest.raises(NotImplementedError, match="matrices of lists"):
        try_(lambda: t(rlist(c(1, 2), 3)))


def test_words_that_are_not_rs_are_flagged():
    assert tryCatch(lambda: log("a"), error=conditionMessage) == (
        "non-numeric argument to mathematical function"
    )
    with pytest.warns(DiffersFromRWarning, match="other words"):
        assert "'z'" in tryCatch(lambda: rlist(a=1)["z"], error=conditionMessage)


def test_a_condition_names_the_call_that_it_came_from():
    def check(x):
        stop("bad")

    error = tryCatch(lambda: check(1), error=lambda e: e)
    assert str(error) == "<simpleError in check(1): bad>"
    assert paste(error) == "Error in check(1): bad\n"


def test_finally_runs_after_an_error_that_is_not_caught():
    steps = []
    with pytest.raises(ZeroDivisionError):
        tryCatch(lambda: 1 / 0, warning=steps.append, finally_=lambda: steps.append("last"))
    assert steps == ["last"]


def test_a_misspelt_handler_is_refused():
    with pytest.raises(TypeError, match="did you mean 'error'"):
        tryCatch(lambda: 1, eror=print)


def test_errors_and_messages_go_to_the_error_stream_unless_silenced(capsys):
    try_(lambda: stop("loud"))
    try_(lambda: stop("quiet"), silent=True)
    message("fold ", 1)
    suppressMessages(lambda: message("fold ", 2))
    assert capsys.readouterr() == ("", "Error : loud\nfold 1\n")
