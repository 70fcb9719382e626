"""A thief's backstab, and his blow at a foe who flees."""

from functools import lru_cache
from typing import NamedTuple

from tactics.dice import Dice, Die
from tactics.engine.state.components import Facing, Fleeing
from tactics.engine.state.effects import Asleep
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.geometry import beyond_120_degrees, toward
from tactics.hackmaster.character.catalog import Weapon
from tactics.hackmaster.character.gear import melee_weapon
from tactics.hackmaster.combat.blow import Swing
from tactics.hackmaster.components import PastOpponents, Surprised

_LEVELS_A_DIE = 4


class Backstabber(NamedTuple):
    level: int

    @property
    def extra_dice(self) -> int:
        """One d4p at level 1, and another at 5, 9, 13 and 17."""
        return 1 + (self.level - 1) // _LEVELS_A_DIE


def can_backstab_with(weapon: Weapon) -> bool:
    return weapon.item.shape == "dagger" and not weapon.ranges


def is_unaware(victim: Fighter, thief: Fighter) -> bool:
    """Ours: the victim is surprised or asleep, or has his back to a thief with whom he has traded no blow."""
    if victim.has(Surprised) or victim.has(Asleep):
        return True
    is_behind = beyond_120_degrees(victim[Facing].toward, toward(victim.at, thief.at))
    return is_behind and thief.entity not in victim[PastOpponents].foes


def why_not(world: World, thief: Fighter, victim: Fighter) -> str | None:
    if not thief.has(Backstabber):
        return "he has no `backstab`"
    weapon = melee_weapon(thief)
    if weapon is None or not can_backstab_with(weapon):
        return "a backstab needs a dagger or a knife"
    return None if is_unaware(victim, thief) else f"{victim.name} is aware of him"


def dice_for(swing: Swing, dice: Dice) -> Dice:
    """The damage dice of a swing by a man who can backstab, given those that anyone else would roll."""
    style, thief = swing.style, swing.attacker
    if style.backstab and is_unaware(swing.target, thief):
        return deeper(dice, thief[Backstabber].extra_dice)
    return deeper(dice, 0) if swing.target.has(Fleeing) and style.penetrates and not style.missile else dice


@lru_cache(maxsize=64)
def deeper(dice: Dice, extra_dice: int) -> Dice:
    """These dice and so many d4, each penetrating on its top two faces. A d2 has no face to stop on, so keeps one."""
    all_sides = [*(die.sides for die in dice.dice), *[4] * extra_dice]
    return Dice(tuple(Die(sides, penetrates=True, top_faces=min(2, sides - 1)) for sides in all_sides), dice.plus)
