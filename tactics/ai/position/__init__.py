"""Where the tactician stands: around his foe, on the way to better ground, and in a doorway."""
