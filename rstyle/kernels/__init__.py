"""The numba pieces that any package may use: vector lanes, sorts, descent and extended sums."""
