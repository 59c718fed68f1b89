"""Nearest neighbours on arrays: the search for voters, a batch at a time, and what they decide."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rstyle.kernels.lanes import WIDTH
from rstyle.kernels.records import Floats, Integers
from rstyle.models.neighbours.kernels.screen import DEPTH
from rstyle.models.neighbours.kernels.search import (
    ENTRY,
    OUT_OF_ROOM,
    SHORTLIST,
    coarsen,
    find_voters,
)
from rstyle.models.neighbours.kernels.votes import average, elect
from rstyle.runtime.jit import read_only
from rstyle.runtime.jobs import map_jobs, thread_count
from rstyle.runtime.progress import Progress
from rstyle.runtime.warnings import RWarning, warn
from rstyle.streams.generator import as_uniforms, held

# Every training row may tie, so the pairs of rows in a batch also bound its memory.
_PAIRS_PER_JOB = 1 << 21
_JOBS_PER_THREAD = 8
_MOST_QUERIES_PER_JOB = 64 * WIDTH
_ROOM_FOR_TIES = 32


class Voters(NamedTuple):
    """The training rows that vote for a batch of queries.

    Attributes:
        queries: Which queries these are.
        rows: Their voters, end to end, and each query's nearest first.
        counts: For each query the number of voters, and of those clearly nearer than the k-th.
    """

    queries: slice
    rows: Integers
    counts: Integers


class Election(NamedTuple):
    """Each query's class or -1, its share of the votes, and if asked for every class's share."""

    winners: NDArray[np.int64]
    winning_shares: Floats
    shares: Floats | None


class Search:
    """The `k` nearest training rows of each query, or without queries of each training row."""

    def __init__(self, train: Floats, queries: Floats | None, k: int) -> None:
        self._leaves_one_out = queries is None
        available = len(train) - self._leaves_one_out
        if available < 1:
            raise ValueError("there are no training rows to be the neighbours")
        if k > available:
            warn(f"k = {k} exceeds number {available} of patterns", RWarning)
        self.k = min(k, available)
        self._train = read_only(train, np.float64)
        self._queries = self._train if queries is None else read_only(queries, np.float64)
        rows, columns = train.shape
        centre = np.einsum("ij->j", self._train) / rows
        coarse = np.zeros((rows + -rows % DEPTH, columns + 1), np.float32)
        self._screen = coarse, centre, coarsen(self._train, centre, coarse)

    def __len__(self) -> int:
        return len(self._queries)

    def batches(self) -> Iterator[Voters]:
        """The voters, in the order of the queries."""
        tiles = max(_PAIRS_PER_JOB // (len(self._train) * WIDTH), 1)
        size = min(tiles * WIDTH, _MOST_QUERIES_PER_JOB)
        if len(self) <= size:
            yield self._voters(slice(0, len(self)))
            return
        blocks = [slice(start, start + size) for start in range(0, len(self), size)]
        step = _JOBS_PER_THREAD * thread_count()
        with Progress("knn", len(blocks)) as progress:
            for first in range(0, len(blocks), step):
                yield from map_jobs(self._voters, blocks[first : first + step], threaded=True)
                progress.advance(step)

    def _voters(self, block: slice) -> Voters:
        train, queries = self._train, self._queries[block]
        own_row = block.start if self._leaves_one_out else -1
        problem = (train, *self._screen, queries, own_row, self.k)
        tile, shortlists = (
            np.empty((train.shape[1] + 1, WIDTH), np.float32),
            np.empty(WIDTH, SHORTLIST),
        )
        counts = np.empty((len(queries), 2), np.int64)
        room = 2 * self.k + _ROOM_FOR_TIES
        while True:
            room = min(room, len(train))
            entries, rows = np.empty((WIDTH, room), ENTRY), np.empty(len(queries) * room, np.int64)
            total = find_voters(*problem, tile, shortlists, entries, rows, counts)
            if total != OUT_OF_ROOM:
                return Voters(block, rows[:total], counts)
            room *= 16


def hold_election(
    search: Search,
    classes: NDArray[np.integer],
    *,
    least: int = 0,
    use_all: bool = True,
    with_shares: bool = False,
) -> Election:
    """Let the voters choose among the training rows' `classes`, with the draws of R's `knn`."""
    codes, levels = classes.astype(np.int64), int(classes.max()) + 1
    outcomes = np.empty((len(search), 3), np.int64)
    shares = np.empty((len(search), levels)) if with_shares else None
    for queries, rows, counts in search.batches():
        votes = np.zeros((len(counts), levels), np.int64)
        with held() as stream:
            uniforms = as_uniforms(stream.peek(votes.size + (0 if use_all else 2 * len(rows))))
            rules = search.k, least, use_all
            stream.skip(elect(codes[rows], counts, *rules, uniforms, votes, outcomes[queries]))
        if shares is not None:
            shares[queries] = votes / outcomes[queries, 2:]
    return Election(outcomes[:, 0], outcomes[:, 1] / outcomes[:, 2], shares)


def voters_means(search: Search, responses: Floats) -> Floats:
    """The mean response of each query's voters."""
    means = np.empty(len(search))
    for queries, rows, counts in search.batches():
        average(responses[rows], counts, means[queries])
    return means
