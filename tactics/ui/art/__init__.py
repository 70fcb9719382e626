"""Everything on the board is drawn by code. Looks have their own seeded dice, never the fight's."""
