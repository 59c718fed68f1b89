"""What is found out about a whole lesson before any of it is written."""
