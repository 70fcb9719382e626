"""Spells, powers and timed effects. The engine says who is touched and when, and a rule set says how much."""
