"""R's random stream, and the draws that are made from it."""

from rstyle.streams.generator import RNGkind, set_seed

__all__ = ["RNGkind", "set_seed"]
