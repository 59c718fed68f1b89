"""Grows and consults forests, on arrays alone."""
