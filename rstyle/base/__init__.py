"""Vectors, factors, tables, R's bracket, and R's functions on them."""

__all__: list[str] = []
