"""R's brackets, for reading and assignment: `.rloc` is `[`, and `.r` is `$` and `[[`."""
