"""Finds the training rows that vote for each query, as R's `knn` does.

Training rows arrive in order into a shortlist, sorted by squared distance with the earlier first
among equals. A row is admitted if it is within `MARGIN` of the k-th place so far. The list has
2k - 1 places; on overflow its last entry is lost, unless that exactly equals the k-th, which adds
a place for good. Those left within the margin vote.
"""

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.lanes import WIDTH
from rstyle.kernels.records import Floats, Integers, Record, Records, record
from rstyle.models.neighbours.kernels.screen import DEPTH, ROUNDING, lowest_bit, passing_pairs
from rstyle.runtime.jit import inlined, kernel, subroutine

Singles = NDArray[np.float32]

MARGIN = 1e-4
OUT_OF_ROOM = -1

# One query's shortlist: its entries, its places, the largest distance that it admits, and the
# query's half for the screen.
SHORTLIST = record(length=np.int64, places=np.int64, reach=np.float64, half=np.float64)
ENTRY = record(distance=np.float64, row=np.int64)

# With these, the screen also allows for all that underflows, in its own sums and in R's.
_LEAST_SPREAD = 1e-100
_UNDERFLOW = 1e-30


@inlined
def _under_half(square: float, columns: int) -> float:
    """Half of a squared length, less the most that it can add to the screen's error."""
    return square * (0.5 - (columns + 4) * ROUNDING) - _UNDERFLOW


@inlined
def _squared_distance(a: Floats, i: int, b: Floats, j: int) -> float:
    total = 0.0
    for column in range(a.shape[1]):
        gap = a[i, column] - b[j, column]
        total += gap * gap
    return total


@subroutine
def _admit(shortlist: Record, entries: Records, k: int, distance: float, row: int) -> None:
    at = length = shortlist.length
    while at > 0 and distance < entries[at - 1].distance:
        entries[at].distance, entries[at].row = entries[at - 1].distance, entries[at - 1].row
        at -= 1
    entries[at].distance, entries[at].row = distance, row
    length += 1
    if length >= k:
        kth = entries[k - 1].distance
        if length > shortlist.places and entries[length - 1].distance == kth:
            shortlist.places += 1
        length = min(length, shortlist.places)
        shortlist.reach = kth * (1 + MARGIN)
        # The reach only falls, so an entry beyond it will never vote.
        while entries[length - 1].distance > shortlist.reach:
            length -= 1
    shortlist.length = length


@kernel
def coarsen(train: Floats, centre: Floats, coarse: Singles) -> float:
    """Write the rows that the screen reads, and return the factor that they were scaled by.

    They are centred and scaled to at most 1, so that single precision loses least.
    """
    rows, columns = train.shape
    largest = _LEAST_SPREAD
    for row in range(rows):
        for column in range(columns):
            largest = max(largest, abs(train[row, column] - centre[column]))
    scale = 1 / largest
    for row in range(rows):
        square = 0.0
        for column in range(columns):
            value = (train[row, column] - centre[column]) * scale
            coarse[row, column] = value
            square += value * value
        coarse[row, columns] = _under_half(square, columns)
    return scale


@kernel
def find_voters(
    train: Floats,
    coarse: Singles,
    centre: Floats,
    scale: float,
    queries: Floats,
    own_row: int,
    k: int,
    tile: Singles,
    shortlists: Records,
    entries: Records,
    voters: Integers,
    counts: Integers,
) -> int:
    """List each query's voters, nearest first. Returns their total, or `OUT_OF_ROOM`.

    Args:
        train: The training rows.
        coarse: What `coarsen` made of them, with rows to spare up to a multiple of `DEPTH`.
        centre: What it took from each column.
        scale: What it multiplied them by.
        queries: The rows to find voters for.
        own_row: In leave-one-out, the training row that is the first query. Otherwise negative.
        k: The number of neighbours.
        tile: Room for a row of `WIDTH` for each column, and for one more.
        shortlists: Room for `WIDTH` of `SHORTLIST`.
        entries: A row of `ENTRY` for each of those.
        voters: Receives all the queries' voters, end to end.
        counts: Receives for each query their number, and how many of them are clearly nearer than
            the k-th.
    """
    rows, columns = train.shape
    total = 0
    for first in range(0, len(queries), WIDTH):
        lanes = min(WIDTH, len(queries) - first)
        for lane in range(WIDTH):
            square = 0.0
            for column in range(columns):
                value = (queries[first + min(lane, lanes - 1), column] - centre[column]) * scale
                tile[column, lane] = -value
                square += value * value
            tile[columns, lane] = np.inf if lane < lanes else -np.inf
            shortlist = shortlists[lane]
            shortlist.length, shortlist.places, shortlist.reach = 0, 2 * k - 1, np.inf
            shortlist.half = _under_half(square, columns)

        for top in range(0, rows, DEPTH):
            pairs = passing_pairs(tile, coarse, top)
            while pairs:
                pair = lowest_bit(pairs)
                pairs &= pairs - 1
                row, lane = top + pair // WIDTH, pair % WIDTH
                if row >= rows or lane >= lanes or 0 <= own_row == row - first - lane:
                    continue
                shortlist = shortlists[lane]
                distance = _squared_distance(queries, first + lane, train, row)
                if distance > shortlist.reach:
                    continue
                if shortlist.length == entries.shape[1]:
                    return OUT_OF_ROOM
                _admit(shortlist, entries[lane], k, distance, row)
                tile[columns, lane] = shortlist.reach * scale * scale / 2 - shortlist.half

        for lane in range(lanes):
            near, clearly_nearer = entries[lane, k - 1].distance * (1 - MARGIN), 0
            for at in range(shortlists[lane].length):
                clearly_nearer += entries[lane, at].distance < near
                voters[total] = entries[lane, at].row
                total += 1
            counts[first + lane, 0] = shortlists[lane].length
            counts[first + lane, 1] = clearly_nearer
    return total
