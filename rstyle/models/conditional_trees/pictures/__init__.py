"""The picture of a conditional tree."""
