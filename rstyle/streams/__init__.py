"""R's random stream, and the functions that draw from it."""

__all__: list[str] = []
