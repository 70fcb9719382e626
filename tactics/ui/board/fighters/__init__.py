"""The fighters on the board: where each is at an instant, his token, and the labels round him."""
