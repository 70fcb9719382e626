"""Fighters from outside a scenario: Foundry VTT actors, and the party that the character form edits."""
