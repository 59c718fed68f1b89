"""Loops over long vectors whose results must have R's bits. Short vectors never come here."""
