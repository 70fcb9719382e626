"""One module for each map format made by another program."""
