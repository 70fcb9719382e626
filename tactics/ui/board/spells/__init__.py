"""Spells on the board: a casting, its going off, the effects and ground that it leaves, and a player's aim."""
