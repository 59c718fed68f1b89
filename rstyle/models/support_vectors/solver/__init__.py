"""Solves one quadratic problem of a support vector machine, along the path that R takes."""
