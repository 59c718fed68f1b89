"""R's base functions, a file for each topic."""
