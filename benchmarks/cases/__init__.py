"""One module for each package, with a function `groups` that yields its `Group`s."""
