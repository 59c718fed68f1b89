import string

import numpy as np
import pytest
from pyuca import Collator

from oracle import run_r
from rstyle.values.collation import sorted_text

PRINTABLE = string.ascii_letters + string.digits + string.punctuation + " "


def words(alphabet, count):
    generator = np.random.default_rng(3)
    made = ("".join(generator.choice(list(alphabet), generator.integers(5))) for _ in range(count))
    return list(dict.fromkeys(made))


def test_r_does_not_sort_by_code_point():
    assert sorted_text(["B", "b", "A", "a", "9", "10", "_c"]) == [
        "_c",
        "10",
        "9",
        "a",
        "A",
        "b",
        "B",
    ]
    assert sorted_text(["Zonguldak", "Çorum", "Ankara"]) == ["Ankara", "Çorum", "Zonguldak"]


@pytest.mark.parametrize("alphabet", [PRINTABLE, "aAbB _"])
def test_the_ascii_shortcut_is_the_unicode_order(alphabet):
    texts = words(alphabet, 3000)
    assert sorted_text(texts) == sorted(texts, key=Collator().sort_key)


@pytest.mark.live_r
@pytest.mark.parametrize("alphabet", [PRINTABLE, "aAcCçÇiIıİoöÖsşŞéÉß αβ中文-1"])
def test_against_r(alphabet):
    texts = words(alphabet, 3000)
    answers = run_r('value("sorted", sort(texts))', texts=np.array(texts))
    assert sorted_text(texts) == answers.value("sorted").tolist()
