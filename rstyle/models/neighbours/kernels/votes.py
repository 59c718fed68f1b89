"""What the voters decide: a class, with R's draws, or the mean of their responses."""

from rstyle.kernels.records import Floats, Integers
from rstyle.runtime.jit import inlined, kernel


@inlined
def _keep_k_voters(ballots: Integers, k: int, nearer: int, uniforms: Floats, used: int) -> int:
    """Let voters tied with the k-th replace some of the first k. Returns the draws used so far.

    A fair choice would draw for a single open place too, and would count places from `nearer`,
    not from twice that. R's seeded results depend on its own way.
    """
    open_places = k - nearer
    for at in range(k, len(ballots) if open_places > 1 else k):
        used += 1
        if (at - nearer + 1) * uniforms[used - 1] < open_places:
            place = 2 * nearer + int(uniforms[used] * open_places)
            used += 1
            if place < k:
                ballots[place] = ballots[at]
    return used


@kernel
def elect(
    ballots: Integers,
    counts: Integers,
    k: int,
    least: int,
    use_all: bool,
    uniforms: Floats,
    votes: Integers,
    outcomes: Integers,
) -> int:
    """Choose each query's class, and return how many of the `uniforms` that took.

    Args:
        ballots: The voters' classes, end to end.
        counts: As `find_voters` gives them.
        k: The number of neighbours.
        least: `knn`'s `l`.
        use_all: Whether all who tie with the k-th vote.
        uniforms: At least one for each cell of `votes`, and two for each voter past the k-th.
        votes: Zeros, which receive each query's votes for each class.
        outcomes: Receives the winner or -1, the leading count, and the number who voted.
    """
    start = used = 0
    for query in range(len(counts)):
        voters = counts[query, 0]
        own = ballots[start : start + voters]
        start += voters
        if not use_all:
            used = _keep_k_voters(own, k, counts[query, 1], uniforms, used)
            voters = k
        for at in range(voters):
            votes[query, own[at]] += 1

        # Classes without a vote equal the first lead of 0, and so draw though there is no tie.
        winner, rivals, lead = -1, 1, least - 1 + voters - k if least > 0 else 0
        for level in range(votes.shape[1]):
            count = votes[query, level]
            if count > lead:
                winner, rivals, lead = level, 1, count
            elif count == lead and count >= least:
                rivals += 1
                used += 1
                if rivals * uniforms[used - 1] < 1:
                    winner = level
        outcomes[query, 0], outcomes[query, 1], outcomes[query, 2] = winner, lead, voters
    return used


@kernel
def average(responses: Floats, counts: Integers, means: Floats) -> None:
    """Each query's mean of its voters' `responses`, which lie end to end, summed in order."""
    start = 0
    for query in range(len(counts)):
        total, voters = 0.0, counts[query, 0]
        for at in range(start, start + voters):
            total += responses[at]
        means[query] = total / voters
        start += voters
