import numpy as np
import pytest

from oracle import run_r
from rstyle.language.deparsing import deparse, source_of
from rstyle.language.parser import parse_formula


def random_expression(generator, depth):
    def name():
        return "x" * generator.integers(1, 12)

    def inner():
        return random_expression(generator, depth - 1)

    match generator.integers(7) if depth else 0:
        case 0 | 1:
            return generator.choice(
                [name(), f"`{name()} ş`", "1e5", "0.250", "TRUE"], p=[0.8, *[0.05] * 4]
            )
        case 2:
            return f"'{name()}'"
        case 3:
            return inner() + generator.choice([*"+-*/&|:^", "%in%", "%%"]) + inner()
        case 4:
            return f"(-{inner()}=={name()})"
    arguments = [
        f"{name()}=" * generator.integers(2) + inner() for _ in range(generator.integers(1, 4))
    ]
    return f"{name()}({','.join(arguments)})"


CALLS = [f"f(y~{random_expression(np.random.default_rng(seed), 5)})" for seed in range(300)]


def test_the_exact_text_parses_back_to_the_same_tree():
    texts = [source_of(parse_formula(call)) for call in CALLS]
    assert [source_of(parse_formula(text)) for text in texts] == texts
    assert [deparse(parse_formula(text)) for text in texts] == [
        deparse(parse_formula(call)) for call in CALLS
    ]


@pytest.mark.live_r
@pytest.mark.parametrize("cutoff", [60, 64])
def test_spacing_and_wrapping_are_rs(cutoff):
    code = (
        'value("texts", sapply(calls, \\(x) paste(deparse(str2lang(x), cutoff), collapse = "\n")))'
    )
    expected = run_r(code, calls=CALLS, cutoff=cutoff).value("texts")
    assert [deparse(parse_formula(call), cutoff) for call in CALLS] == expected.tolist()
