"""Finds the training rows that vote for each query, as R's `knn` does.

Training rows arrive in order into a shortlist, sorted by squared distance with the earlier first
among equals. A row is admitted if it is within `MARGIN` of the k-th place so far. The list has
2k - 1 places; on overflow its last entry is lost, unless that exactly equals the k-th, which adds
a place for good. Those left within the margin vote.
"""

import numpy as np

from rstyle.kernels.lanes import WIDTH, any_lane, load, spread, store
from rstyle.kernels.records import Floats, Integers, Record, Records, record
from rstyle.runtime.jit import inlined, kernel, subroutine

MARGIN = 1e-4
OUT_OF_ROOM = -1

# One query's shortlist: its entries, its places, and the largest distance that it admits.
SHORTLIST = record(length=np.int64, places=np.int64, reach=np.float64)
ENTRY = record(distance=np.float64, row=np.int64)

_UNDERFLOW = 1e-300  # More than all that products too small for a double can lose.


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
def find_voters(
    train: Floats,
    train_halves: Floats,
    queries: Floats,
    query_halves: Floats,
    own_row: int,
    k: int,
    tile: Floats,
    shortlists: Records,
    entries: Records,
    voters: Integers,
    counts: Integers,
) -> int:
    """List each query's voters, nearest first. Returns their total, or `OUT_OF_ROOM`.

    Half a squared distance is |t|²/2 - q·t + |q|²/2, which is quick to find for `WIDTH` queries at
    once but rounds otherwise than R's sum. So it only rules rows out: the halves are made smaller
    by more than its error, and every row that is left gets R's own distance.

    Args:
        train: The training rows.
        train_halves: Just under half the squared length of each.
        queries: The rows to find voters for.
        query_halves: The same for those.
        own_row: In leave-one-out, the training row that is the first query. Otherwise negative.
        k: The number of neighbours.
        tile: Room for `WIDTH` values of each column, and of three more.
        shortlists: Room for `WIDTH` of `SHORTLIST`.
        entries: A row of `ENTRY` for each of those.
        voters: Receives all the queries' voters, end to end.
        counts: Receives for each query their number, and how many of them are clearly nearer than
            the k-th.
    """
    rows, columns = train.shape
    bounds, estimates = columns * WIDTH, (columns + 1) * WIDTH
    total = 0
    for first in range(0, len(queries), WIDTH):
        lanes = min(WIDTH, len(queries) - first)
        for lane in range(WIDTH):
            shortlist = shortlists[lane]
            shortlist.length, shortlist.places, shortlist.reach = 0, 2 * k - 1, np.inf
            tile[bounds + lane] = np.inf if lane < lanes else -np.inf
            for column in range(columns):
                tile[column * WIDTH + lane] = queries[first + min(lane, lanes - 1), column]

        # Two rows at a time, as one sum alone would keep the processor waiting for itself.
        for one in range(0, rows, 2):
            other = min(one + 1, rows - 1)
            ones, others = spread(train_halves[one]), spread(train_halves[other])
            for column in range(columns):
                values = load(tile, column * WIDTH)
                ones = ones - values * train[one, column]
                others = others - values * train[other, column]
            bound = load(tile, bounds)
            if not (any_lane(bound >= ones) or any_lane(bound >= others)):
                continue
            store(tile, estimates, ones)
            store(tile, estimates + WIDTH, others)
            for slot in range((other - one + 1) * WIDTH):
                lane = slot & (WIDTH - 1)
                if tile[estimates + slot] > tile[bounds + lane]:
                    continue
                row, query, shortlist = one + slot // WIDTH, first + lane, shortlists[lane]
                distance = _squared_distance(queries, query, train, row)
                if distance > shortlist.reach or (own_row >= 0 and row == own_row + query):
                    continue
                if shortlist.length == entries.shape[1]:
                    return OUT_OF_ROOM
                _admit(shortlist, entries[lane], k, distance, row)
                tile[bounds + lane] = shortlist.reach / 2 - query_halves[query] + _UNDERFLOW

        for lane in range(lanes):
            near, clearly_nearer = entries[lane, k - 1].distance * (1 - MARGIN), 0
            for at in range(shortlists[lane].length):
                clearly_nearer += entries[lane, at].distance < near
                voters[total] = entries[lane, at].row
                total += 1
            counts[first + lane, 0] = shortlists[lane].length
            counts[first + lane, 1] = clearly_nearer
    return total
