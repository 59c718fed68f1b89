"""Seeded vectors of every type, rich in the cases on which a layout can go wrong."""

import numpy as np

ALPHABETS = ["abcXYZ019._", "ab c-", "aéñßø", "a中文字한", 'ab"\\\n\t', "ae\u0301😀"]


def doubles(rng, size):
    match rng.integers(7):
        case 0:
            values = rng.normal(size=size) * 10.0 ** rng.integers(-12, 16)
        case 1:
            values = np.round(rng.normal(size=size) * 10.0 ** rng.integers(6), rng.integers(-2, 6))
        case 2:
            values = rng.normal(size=size) * 10.0 ** rng.integers(-6, 7, size)
        case 3:
            values = rng.integers(-2, 20, size) * 10.0 ** rng.integers(-7, 9)
        case 4:  # Just below a power of ten, so that rounding adds a digit.
            values = (1 - 0.7 * 10.0 ** -rng.integers(2, 12, size)) * 10.0 ** rng.integers(-5, 9)
        case 5:
            values = rng.integers(1, 99, size) * 10.0 ** rng.integers(-120, 120, size)
        case _:
            values = rng.integers(0, 50, size) / rng.choice([2, 3, 8, 16, 150])
    if rng.random() < 0.3:
        odd = rng.random(size) < 0.2
        values[odd] = rng.choice([np.nan, np.nan, np.inf, -np.inf, 0], odd.sum())
    return values


def words(rng, size, longest=None):
    letters = list(rng.choice(ALPHABETS, p=[0.6, 0.1, 0.1, 0.1, 0.05, 0.05]))
    longest = longest or rng.choice([2, 5, 12, 30])
    texts = ["".join(rng.choice(letters, rng.integers(1, longest + 1))) for _ in range(size)]
    return np.array(texts, dtype=object)


def distinct_words(rng, size):
    return np.array([f"{word}_{at}" for at, word in enumerate(words(rng, size))], dtype=object)


def cells(rng, size):
    """Doubles, integers, logicals or text."""
    match rng.integers(6):
        case 0:
            return rng.integers(-5, 10 ** rng.integers(1, 9), size)
        case 1:
            return rng.random(size) < 0.6
        case 2:
            texts = words(rng, size)
            texts[1:][rng.random(size)[1:] < 0.1] = None
            return texts
        case _:
            return doubles(rng, size)
