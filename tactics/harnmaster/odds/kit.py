"""What an AI takes a fighter's weapons and shield to be worth, since any of them may break in a block."""

from collections.abc import Iterable

from tactics.engine.state.fighter import Fighter
from tactics.harnmaster.character.catalog import Weapon
from tactics.harnmaster.character.sheet import Sheet
from tactics.harnmaster.combat.rolls import EML_A_POINT, clamp_eml
from tactics.harnmaster.components import Hands, Piece

_KIT_AS_HEALTH = 0.5
"""The share of his health that a man would give to keep a share of his kit, as tuned in the league's duels."""


def cost_of_breaking(fighter: Fighter, piece: Piece) -> float:
    """What a broken piece would cost a fighter, as a share of his health: the more, the less he has besides."""
    own = _worth(fighter[Sheet], piece.weapon)
    return _KIT_AS_HEALTH * own / (max(own, _kit_in_hand(fighter)) - own / 2)


def share_left(fighter: Fighter) -> float:
    """The worth of the weapons and shield that a fighter has now, beside that of those that he came with."""
    sheet = fighter[Sheet]
    return _kit_in_hand(fighter) / _kit(sheet, filter(None, (sheet.weapon, sheet.shield, *sheet.carried)))


def _kit_in_hand(fighter: Fighter) -> int:
    hands = fighter[Hands]
    return _kit(fighter[Sheet], (each.weapon for each in (hands.held, hands.shield, *hands.carried) if each))


def _kit(sheet: Sheet, weapons: Iterable[Weapon]) -> int:
    """The worth of these weapons, and of the bare hand that he would have left. A bow is no use in a melee."""
    return _worth(sheet, sheet.natural[0]) + sum(_worth(sheet, each) for each in weapons if each.impact)


def _worth(sheet: Sheet, weapon: Weapon) -> int:
    """An unhurt fighter's EML to attack with the weapon, times his EML to block with it."""
    attack, block = (
        clamp_eml(sum(parts(weapon, shielded=False).values()) - EML_A_POINT * sheet.encumbrance)
        for parts in (sheet.attack_with, sheet.block_with)
    )
    return attack * block
