"""The notebook lessons, and the script that builds them. Not part of the installed package."""
