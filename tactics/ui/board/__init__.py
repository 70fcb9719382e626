"""The map, and all that is drawn on it at one instant."""
