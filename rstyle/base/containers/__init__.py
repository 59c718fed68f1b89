"""rstyle's vectors, matrices, tables and factors, and their passage to and from pandas."""
