"""The data sets, and the readers of text files and R's files."""

__all__: list[str] = []
