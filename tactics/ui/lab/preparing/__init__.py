"""Preparing an encounter in the lab: a new map, its scale and walls, and who is in it."""
