"""Finds the complete rows that are nearest to a row with missing values."""

import math

from rstyle.kernels.lanes import WIDTH, any_lane, load, spread, store, where
from rstyle.kernels.records import Floats, Integers
from rstyle.runtime.jit import kernel


@kernel
def find_donors(
    tiles: Floats,
    ceilings: Floats,
    rows: Floats,
    squares: Floats,
    distances: Floats,
    donors: Integers,
) -> None:
    """For each of `rows` the nearest, in order, by the columns that it has. The earlier wins a tie.

    Args:
        tiles: The complete rows, `WIDTH` at a time, and each such tile column by column. NaN fills
            up the last.
        ceilings: The largest difference that counts in each column.
        rows: The incomplete rows.
        squares: Room for `WIDTH` values.
        distances: Infinities, which receive a row of distances for each of `rows`.
        donors: Receives the positions of the complete rows at those distances.
    """
    last = distances.shape[1] - 1
    for row in range(len(rows)):
        bound = math.inf
        for tile in range(len(tiles)):
            total = spread(0.0)
            for column in range(rows.shape[1]):
                if not math.isnan(rows[row, column]):
                    gaps = load(tiles[tile], column * WIDTH) - rows[row, column]
                    gaps = where(gaps > ceilings[column], ceilings[column], gaps)
                    total = total + gaps * gaps
            if not any_lane(total < bound):
                continue
            store(squares, 0, total)
            for lane in range(WIDTH):
                at, distance = last, math.sqrt(squares[lane])
                if not distance < distances[row, last]:
                    continue
                while at > 0 and distance < distances[row, at - 1]:
                    distances[row, at] = distances[row, at - 1]
                    donors[row, at] = donors[row, at - 1]
                    at -= 1
                distances[row, at], donors[row, at] = distance, tile * WIDTH + lane
            bound = distances[row, last] ** 2 * (1 + 1e-15)  # A root, squared, may fall short.
