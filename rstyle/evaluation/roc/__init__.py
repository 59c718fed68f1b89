"""ROCR's curves: how a scoring classifier does at each cutoff."""
