"""The fighting styles: what each needs in a man's hands, and what it does to his numbers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tactics.dice import Die, Modifiers
from tactics.engine.state.effects import EffectParts
from tactics.hackmaster.character.catalog import Shield, Weapon
from tactics.hackmaster.character.sheet import Arm, Sheet

OFF_HAND_DAMAGE = -2


class FightingStyle(NamedTuple):
    name: str
    weapons: int
    shields: int
    speed: int = 0
    grip_damage: int = 0
    """What a second hand adds to a one-handed weapon. Neither this nor `speed` applies to a two-handed one."""
    defense: int = 0
    is_ready: bool = False
    """Whether he has a ready defense: no -4 against the first melee attack after each of his own."""
    die: Die | None = None
    """The defense die, in place of d20p - 4."""
    two_counts: bool = False

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").replace("two handed", "two-handed")


TWO_WEAPONS = FightingStyle("two_weapons", 2, 0, speed=2, die=Die(10, penetrates=True), two_counts=True)
FIGHTING_STYLES: Mapping[str, FightingStyle] = {
    style.name: style
    for style in (
        FightingStyle("weapon_and_shield", 1, 1),
        FightingStyle("one_weapon", 1, 0, speed=-1),
        FightingStyle("two_handed", 1, 0, speed=2, grip_damage=3, is_ready=True),
        TWO_WEAPONS,
        FightingStyle("two_weapons_defending", 2, 0, is_ready=True),
        FightingStyle("shield_only", 0, 1, defense=1),
        FightingStyle("two_shields", 0, 2),
    )
}


class Holding(NamedTuple):
    """What a man has to fight with. His style decides which of these are in use."""

    weapon: Weapon | None
    offhand: Weapon | None
    shield: Shield | None
    second_shield: Shield | None
    has_both_arms: bool = True


@dataclass(frozen=True, eq=False)
class Grip:
    """The fighting style that a fighter is using. One who has none, or lacks what his needs, has no `Grip`."""

    style: FightingStyle
    off_arm: Arm | None
    defense: Modifiers
    """What the style adds to a proper defense, apart from a ready one."""
    is_always_ready: bool


def style_of(sheet: Sheet) -> FightingStyle | None:
    """The style in which he starts a fight."""
    who = sheet.who
    return FIGHTING_STYLES[who.fighting_style] if who.fighting_style else TWO_WEAPONS if who.offhand else None


def lacks(style: FightingStyle, holding: Holding) -> str | None:
    """What a man needs for this style and does not have, or None. A weapon that it does not use is no hindrance."""
    weapon = holding.weapon
    if style.weapons and (weapon is None or weapon.ranges or (weapon.natural and not style.shields)):
        return "a melee weapon in his hand"
    if style.weapons and weapon and weapon.hands == 2 and not style.grip_damage:
        return "a one-handed weapon"
    if style.weapons == 2 and holding.offhand is None:
        return "an `offhand` weapon"
    if style.shields and holding.shield is None:
        return "a `shield`"
    if style.shields == 2 and holding.second_shield is None:
        return "a `second_shield`"
    takes_both = style.shields or style.weapons == 2 or style.grip_damage
    return "two sound arms" if takes_both and not holding.has_both_arms else None


def in_use(style: FightingStyle | None, holding: Holding) -> FightingStyle | None:
    """His style, if what he now holds suits it."""
    return None if style is None or lacks(style, holding) or (holding.weapon and not style.weapons) else style


def main_hand_parts(style: FightingStyle | None, weapon: Weapon) -> EffectParts:
    if style is None or weapon.hands == 2:
        return ()
    parts = (("speed", style.label, style.speed), ("damage", style.label, style.grip_damage))
    return tuple(part for part in parts if part[2])


def off_hand_parts(sheet: Sheet, style: FightingStyle, weapon: Weapon) -> EffectParts:
    damage = {"off hand": OFF_HAND_DAMAGE, **sheet.talents.relief("off_hand", OFF_HAND_DAMAGE, weapon.name)}
    return (*main_hand_parts(style, weapon), *(("damage", name, by) for name, by in damage.items()))


def grip_for(style: FightingStyle, weapon: Weapon | None, off_arm: Arm | None, fist_arm: Arm) -> Grip:
    """Ours: a weapon's own defense bonus is whatever he defends better with it than with his fists."""
    defense = {style.label: style.defense}
    if off_arm and not style.two_counts:
        own_bonus = sum(off_arm.defense.values()) - sum(fist_arm.defense.values())
        defense[f"off-hand {off_arm.weapon.name}"] = max(0, own_bonus)
    return Grip(style, off_arm, defense, bool(style.is_ready and weapon and weapon.full_defense))
