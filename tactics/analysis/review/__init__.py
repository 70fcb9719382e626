"""The review of a fight that has been fought: each side's chance to win, its luck, and the orders that cost most."""
