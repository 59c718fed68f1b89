"""The elections in which the trees' votes choose each row's class."""

import numpy as np

from rstyle.kernels.records import Floats, Integers, Rows
from rstyle.models.forests.kernels.draws import POSITION, contest
from rstyle.models.forests.kernels.records import Ballots
from rstyle.runtime.jit import kernel, spliced


@spliced
def add_votes(
    ballots: Ballots, predicted: Floats, leaves: Rows, rows: Rows, count: int, shares: Floats
) -> None:
    """Give the first `count` `rows` their leaves' votes, and foresee their elections."""
    for at in range(count):
        row = rows[at]
        ballots.votes[row, np.uint32(predicted[leaves[row]])] += 1
        ballots.times[row] += 1
        best, winner, draws, is_tied = 0.0, 0, 0, False
        for k in range(len(shares)):
            share = ballots.votes[row, k] / ballots.times[row] / ballots.cutoff[k]
            draws += share >= best
            is_tied = (share == best) | (is_tied & (share < best))
            winner = max(winner, k * (share > best))
            best = max(best, share)
        ballots.winners[row], ballots.draws[row] = winner, -1 if is_tied else draws


@spliced
def hold_elections(ballots: Ballots, tree: int, shares: Floats, twister: Integers) -> None:
    """Let every row with a vote elect its class, as R does after each tree, and tally the errors.

    Unless its best classes are tied, a row's election only uses up a known number of draws.
    """
    for row in range(len(ballots.times)):
        if ballots.draws[row] < 0:
            for k in range(len(shares)):
                shares[k] = ballots.votes[row, k] / ballots.times[row] / ballots.cutoff[k]
            ballots.winners[row] = contest(shares, len(shares), 0.0, twister, np.bool_(False))
        else:
            twister[POSITION] += ballots.draws[row]
        group, has_voted = ballots.groups[row], ballots.times[row] > 0
        ballots.counted[tree, group] += has_voted
        ballots.wrong[tree, group] += has_voted & (ballots.winners[row] != ballots.truth[row])


@kernel
def elect(shares: Floats, winners: Rows, twister: Integers) -> None:
    """Choose for each row the class with the largest share."""
    for row in range(len(shares)):
        winners[row] = contest(shares[row], shares.shape[1], 0.0, twister, np.bool_(False))
