import numpy as np
import pytest

from oracle import recorded
from rstyle import as_numeric, read_csv
from rstyle.formatting.numerals import read_number, read_numbers

R = recorded(__file__, "numerals")
TEXTS = list(R.value("text"))


@pytest.mark.parametrize(
    "read",
    [
        lambda texts: [read_number(text) for text in texts],
        as_numeric,
        lambda texts: read_numbers(texts * 3)[: len(texts)],
        lambda texts: read_csv(text="\n".join(["x", *texts]), strip_white=True).x,
    ],
    ids=["one", "as_numeric", "many", "read_csv"],
)
def test_numerals_have_rs_bits(read):
    np.testing.assert_array_equal(np.asarray(read(TEXTS), dtype=float), R.value("numbers"))


def test_a_whole_number_past_64_bits_is_no_integer():
    assert read_csv(text="x\n18446744073709551617").x.tolist() == [2.0**64]


@pytest.mark.parametrize("text", R.value("not numbers"))
def test_other_text_is_no_number(text):
    with pytest.raises(ValueError, match="is not a number"):
        read_number(text)
