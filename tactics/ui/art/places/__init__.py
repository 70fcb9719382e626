"""Floors, walls, edges and all that stands on a map."""
