"""A game master's tools in the window: real dice, rulings, and the aftermath."""
