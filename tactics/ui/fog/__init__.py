"""The window under fog: what one side knows of a fight, and how that is drawn."""
