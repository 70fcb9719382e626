"""The Threshold of Pain and the trauma check. The fight rolls this check, and the odds sum over its faces."""

from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat.rolls import D20

SECONDS_A_POINT = 5


def threshold_of(sheet: Sheet) -> int | None:
    """A fighter's Threshold of Pain, or None for the undead and others who feel none."""
    return sheet.threshold if sheet.feels_pain else None


def calls_for_check(wound: int, threshold: int | None) -> bool:
    """Each wound is compared alone: a blow and the slam that follows it are not added up."""
    return threshold is not None and wound > threshold


def knocks_out(rolled: int) -> bool:
    return rolled == D20.sides


def bears_the_pain(rolled: int, needed: int) -> bool:
    return rolled <= needed and not knocks_out(rolled)


def seconds_down(rolled: int, needed: int) -> int:
    return SECONDS_A_POINT * max(0, rolled - needed)


def chance_to_bear(wound: int, threshold: int | None, needed: int, sides: int = D20.sides) -> float:
    """The chance that a man stays up after this wound: 1 if it calls for no check."""
    if not calls_for_check(wound, threshold):
        return 1.0
    return sum(bears_the_pain(face, needed) for face in range(1, sides + 1)) / sides
