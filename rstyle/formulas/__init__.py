"""Formula text to terms, model frames and arrays."""

__all__: list[str] = []
