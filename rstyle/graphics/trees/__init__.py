"""Pictures of trees.

A fit becomes nodes (`nodes`), words (`wording`), blocks of measured labels (`blocks`, `diagrams`),
and positions (`layout`). Only then does `drawing` turn to matplotlib.
"""
