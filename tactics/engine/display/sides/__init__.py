"""A fight as one side knows it."""
