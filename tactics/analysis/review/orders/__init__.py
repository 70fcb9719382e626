"""Judging the orders of a fight: what else might have been done, and what each would have come to."""
