"""R's pictures, on matplotlib."""

__all__: list[str] = []
