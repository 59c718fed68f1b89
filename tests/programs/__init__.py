"""Generated R programs, which R and their translations must answer alike."""
