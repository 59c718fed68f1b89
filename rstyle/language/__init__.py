"""R's syntax: expressions read and written, and the user's Python call written back as R."""
