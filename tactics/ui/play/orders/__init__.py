"""A player's turn: the order bar, the odds beside it, and the clicks and keys that give an order."""
