"""Where the base functions leave R on purpose."""

import pytest

from rstyle import DiffersFromRWarning, c, data_frame, diag, matrix, prop_table, sapply, table

TRUE = c("a", "a", "b", "c", "c", "c")


@pytest.mark.parametrize("transform", [lambda counts: counts, lambda counts: counts.T])
def test_diag_pairs_equal_labels_when_a_class_is_never_predicted(transform):
    counts = transform(table(TRUE, c("a", "c", "a", "c", "c", "a")))
    with pytest.warns(DiffersFromRWarning, match="pairs the equal"):
        diagonal = diag(counts)
    assert dict(zip(diagonal.names, diagonal, strict=True)) == {"a": 1, "c": 2}


def test_diag_pairs_equal_labels_in_another_order_and_in_proportions():
    shares = prop_table(table(TRUE, TRUE).rloc[:, 3:1])
    with pytest.warns(DiffersFromRWarning):
        assert sum(diag(shares)) == pytest.approx(1)


@pytest.mark.parametrize(
    ("square", "expected"),
    [
        (table(TRUE, c("a", "a", "b", "b", "b", "b")), [2, 1]),
        (table(TRUE, c(1, 1, 2, 3, 3, 1)), [2, 1, 2]),
        (matrix(c(1, 2, 3, 4), 2, dimnames=[c("a", "b"), c("b", "a")]), [1, 4]),
    ],
    ids=["the last class missing", "no label shared", "a plain matrix"],
)
def test_diag_is_rs_and_silent_wherever_that_is_right(square, expected):
    assert diag(square).tolist() == expected


@pytest.mark.parametrize(
    ("rows", "columns", "expected"),
    [
        (c(0, 0, 1, 1, 1), c(1, 1, 2, 2, 1), [2, 2]),
        (c(-1, -1, 1, 1, 1), c(1, 1, 2, 2, 1), [2, 2]),
        (c(1, 2, 3, 3), c(0, 1, 2, 2), [1, 1, 2]),
    ],
)
def test_diag_is_rs_between_two_numberings_that_happen_to_overlap(rows, columns, expected):
    with pytest.warns(UserWarning, match="numbered differently"):
        assert diag(table(rows, columns)).tolist() == expected


@pytest.mark.parametrize(
    ("rows", "columns", "expected"),
    [
        (c(3, 4, 5, 5), c(4, 4, 5, 6), [1, 1]),
        (c(1, 2, 2, 2), c(2, 2, 2, 3), [2]),
        (c(0, 1, 2, 2), c(1, 1, 2, 2), [1, 2]),
        (c("a", "b", "b"), c("b", "b", "c"), [1]),
    ],
)
def test_diag_pairs_equal_labels_when_either_side_lacks_a_class(rows, columns, expected):
    with pytest.warns(DiffersFromRWarning):
        assert diag(table(rows, columns)).tolist() == expected


def test_a_column_named_after_a_function_warns():
    with pytest.warns(DiffersFromRWarning, match="function's text"):
        frame = data_frame(sapply(c(1, 2), lambda x: x * 2))
    assert frame.rloc[:, 1].tolist() == [2, 4]
