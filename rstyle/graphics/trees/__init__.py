"""The drawing of any tree.

A model gives its `nodes` as `blocks` of measured labels, and `layout` places them. Only then does
`drawing` turn to matplotlib. `dendrogram` is the plain picture of R's `plot` and `text`.
"""
