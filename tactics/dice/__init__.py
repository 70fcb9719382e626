"""Dice: how they are written, rolled and added up. Nothing here knows of fighters or rules."""

from tactics.dice.cup import Cup
from tactics.dice.notation import Dice, Die
from tactics.dice.sums import Modifiers, Roll, Sum, written

__all__ = ["Cup", "Dice", "Die", "Modifiers", "Roll", "Sum", "written"]
