"""Grows a conditional tree and finds its leaves, on arrays alone."""
