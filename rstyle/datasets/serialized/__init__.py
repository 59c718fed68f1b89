"""R's own file format, as the manual "R Internals" and the files that R writes show it.

Reading goes from bytes to a tree of `nodes` by `parsing`, and on to rstyle's values by `objects`
and `times`. `encoding` goes from values straight to bytes.
"""
