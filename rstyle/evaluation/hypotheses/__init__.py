"""Hypothesis tests: of means, ranks, correlations and tables of counts."""
