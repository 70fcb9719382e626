"""Playing, as against watching: orders, the game master's table, saving and the end of a fight."""
