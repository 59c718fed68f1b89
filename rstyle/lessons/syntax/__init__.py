"""R source text to a syntax tree."""
