"""R's text for a tree: its outline, its summary, its complexity table and its labels."""
