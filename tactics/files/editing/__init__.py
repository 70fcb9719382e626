"""A scenario that is being edited in the lab, and writing it back with the comments of its author."""
