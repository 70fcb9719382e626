"""What is drawn on the board to help a player decide: overlays, threats, plans and goals."""
