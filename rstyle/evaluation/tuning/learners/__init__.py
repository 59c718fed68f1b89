"""Ways to fit every candidate to every split.

`general` calls any function as R does. The others give the same errors sooner for our own models,
by working on arrays and leaving out what no prediction depends on.
"""
