"""The loops of sampling, in which each draw depends on the one before."""
