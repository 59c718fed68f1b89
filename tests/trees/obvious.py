"""The slow, obvious splitter: exact fractions, every candidate, and no shortcut.

It knows nothing of R's order of operations, so it says how good the best split is, not which of
several equally good ones R takes.
"""

import itertools
import math
from collections import Counter
from fractions import Fraction

import pandas as pd


def mean(cases):
    return sum(y * weight for y, weight in cases) / sum(weight for _, weight in cases)


def impurity(cases, criterion):
    """The total impurity of (response, weight) pairs."""
    total = sum(weight for _, weight in cases)
    if criterion == "anova":
        centre = mean(cases)
        return sum((y - centre) ** 2 * weight for y, weight in cases)
    weights = Counter()
    for y, weight in cases:
        weights[y] += weight
    shares = [weight / total for weight in weights.values()]
    if criterion == "gini":
        return total * sum(share * (1 - share) for share in shares)
    return -total * sum(share * math.log(share) for share in shares)


def groupings(values, is_factor):
    """Each set of values that a split can put on one side."""
    distinct = sorted(set(values))
    if not is_factor:
        return [set(distinct[:size]) for size in range(1, len(distinct))]
    sizes = range(1, len(distinct))
    return [set(group) for size in sizes for group in itertools.combinations(distinct[1:], size)]


def best_improve(column, y, weights, criterion, minbucket):
    """The most impurity that any split of the column removes."""
    is_factor = isinstance(column.dtype, pd.CategoricalDtype)
    rows = [
        (value, (Fraction(response), Fraction(weight)))
        for value, response, weight in zip(column, y, weights, strict=True)
        if not pd.isna(value) and weight > 0
    ]
    if is_factor and criterion == "anova":  # R cuts the levels in order of their means.
        means = {level: mean([case for value, case in rows if value == level]) for level, _ in rows}
        rows, is_factor = [((means[value], value), case) for value, case in rows], False
    best = 0
    for group in groupings([value for value, _ in rows], is_factor):
        sides = [[case for value, case in rows if (value in group) == side] for side in (0, 1)]
        if min(map(len, sides)) >= minbucket:
            parent = impurity(sides[0] + sides[1], criterion)
            best = max(best, parent - sum(impurity(side, criterion) for side in sides))
    return float(best)


def best_agreement(column, goes_left):
    """The most rows that a cut of the column, with two on each side, sends the primary's way."""
    rows = [(value, left) for value, left in zip(column, goes_left, strict=True) if value == value]
    agreements = [0]
    for lower in groupings([value for value, _ in rows], is_factor=False):
        if 2 <= sum(value in lower for value, _ in rows) <= len(rows) - 2:
            same = sum((value in lower) == left for value, left in rows)
            agreements += [same, len(rows) - same]
    return max(agreements)


def r_order(values):
    """The positions of `values` after R's quicksort, written down as plainly as it can be."""
    items = [(value, position) for position, value in enumerate(values)]

    def sort(first, last):
        if last - first < 11:
            items[first : last + 1] = sorted(items[first : last + 1], key=lambda item: item[0])
            return
        pivot = sorted(items[at][0] for at in (first, (first + last) // 2, last))[1]
        low, high = first, last
        while low < high:
            while items[low][0] < pivot:
                low += 1
            while items[high][0] > pivot:
                high -= 1
            if low < high:
                if items[low][0] != items[high][0]:
                    items[low], items[high] = items[high], items[low]
                low, high = low + 1, high - 1
        while low > first and items[low][0] >= pivot:
            low -= 1
        while high < last and items[high][0] <= pivot:
            high += 1
        for part in sorted([(high, last), (first, low)], key=lambda part: part[1] - part[0]):
            sort(*part)

    sort(0, len(items) - 1)
    return [position for _, position in items]
