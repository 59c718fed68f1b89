"""The compiled loops of a conditional tree, each over the rows of one node."""
