"""A fighter's character sheet: his combat numbers, each kept as the named modifiers that add up to it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from tactics.dice import Dice, Modifiers
from tactics.engine.state.effects import EffectParts
from tactics.hackmaster.character.abilities import Abilities, Score
from tactics.hackmaster.character.catalog import PROFICIENCY_STEPS, SHORTEST_WAIT, Catalog, Weapon
from tactics.hackmaster.character.entry import Character, Column, Specialization

_LOWER_IS_BETTER = ("speed", "initiative")


@dataclass(frozen=True, eq=False)
class Arm:
    """A fighter's combat numbers when he uses one particular weapon, shield or fist."""

    weapon: Weapon
    dice: Dice
    attack: Modifiers
    defense: Modifiers
    initiative: Modifiers
    damage: Modifiers
    speed_parts: Modifiers
    reach_parts: Mapping[str, float]
    speed: int
    reach_ft: float

    @cached_property
    def damage_text(self) -> str:
        return str(Dice(self.dice.dice, self.dice.plus + sum(self.damage.values())))


class Sheet:
    def __init__(self, who: Character, catalog: Catalog) -> None:
        self.who = who
        self.catalog = catalog
        self.race = catalog.races[who.race]
        self.armor = catalog.armor[who.armor]
        self.profession = catalog.classes[who.profession] if who.profession else None
        self.shield = catalog.shields[who.shield] if who.shield else None
        first = who.routine[0] if who.routine else who.weapon
        self.weapon = catalog.weapons[first] if first and first != catalog.fists.name else None
        self.abilities = Abilities(
            who.strength, who.dexterity, Score(who.constitution), Score(who.intelligence), Score(who.wisdom)
        )
        owned = dict.fromkeys(filter(None, (first, *who.routine, *who.carried)))
        self.weapons = [catalog.weapons[name] for name in owned if name != catalog.fists.name]
        listed = who.proficient
        self.proficient = self.weapons if listed is None else [catalog.weapons[name] for name in dict.fromkeys(listed)]
        self.size = who.size or self.race.size
        self.knockback_size = who.knockback_size or who.size or self.race.knockback_size
        self.walk_ft = who.walk or self.race.walk
        self.dr = self.armor.dr if who.dr is None else who.dr
        self.hp = sum(self.hp_parts().values())
        self.threshold = self.hp * self.threshold_percent() // 100 if who.threshold is None else who.threshold
        self._arms: dict[tuple[str, int, Abilities, EffectParts], Arm] = {}
        self._feats: dict[tuple[str, Abilities], int] = {}

    def hp_parts(self) -> Modifiers:
        if self.who.hp is not None:
            return {"given": self.who.hp}
        parts = {self.race.name: self.race.hp, "CON": self.who.constitution}
        if profession := self.profession:
            count = profession.hit_dice[self.who.level - 1]
            parts[f"{count}d{profession.hit_die} at their mean"] = math.ceil(count * (profession.hit_die + 1) / 2)
        return parts

    def full_spell_points(self) -> int | None:
        """The spell points of his class and level, or None for a class that pays none."""
        table = self.profession.spell_points if self.profession else ()
        return table[self.who.level - 1] if table else None

    def spell_points(self) -> int | None:
        """The spell points that he starts the fight with, or None if he pays none for his spells."""
        return self.full_spell_points() if self.who.spell_points is None else self.who.spell_points

    def threshold_percent(self) -> int:
        return 30 + self.profession.threshold_percent_a_level * self.who.level if self.profession else 40

    def trauma_save(self, now: Abilities) -> int:
        whole = self.abilities.CON.whole // 2
        return (whole if self.who.trauma_save is None else self.who.trauma_save) + now.CON.whole // 2 - whole

    def feat(self, number: str, now: Abilities) -> int:
        """His modifier for "feat_of_strength", "feat_of_agility" or (STR alone) "damage", with abilities `now`."""
        feat = self._feats.get((number, now))
        if feat is None:
            given: int | None = getattr(self.who, number)
            whole = sum(self.abilities.modifiers(number).values()) if given is None else given
            feat = self._feats[number, now] = whole + self._change_from_wounds(number, now)
        return feat

    def starting_quality(self, weapon: Weapon) -> int:
        if self.shield and weapon is self.shield.as_weapon:
            return self.who.shield_quality
        return self.who.weapon_quality if weapon is self.weapon else 0

    def arm(self, weapon: Weapon, quality: int, now: Abilities, effects: EffectParts = ()) -> Arm:
        key = weapon.name, quality, now, effects
        if key not in self._arms:
            self._arms[key] = self._work_out(weapon, quality, now, effects)
        return self._arms[key]

    def needs_no_proficiency(self, weapon: Weapon) -> bool:
        """True for a weapon that he uses without penalty although he never bought proficiency in it."""
        inborn = weapon.natural or weapon is self.catalog.fists or weapon.name not in self.catalog.weapons
        return inborn or bool(weapon.skill == "minimal" and self.profession and self.profession.minimal_weapons_free)

    def _work_out(self, weapon: Weapon, quality: int, now: Abilities, effects: EffectParts) -> Arm:
        column = self.who.columns.get(weapon.name, Column())
        attack, defense, initiative, damage, speed = (
            self._parts(number, weapon, column, quality, now) | {name: by for to, name, by in effects if to == number}
            for number in ("attack", "defense", "initiative", "damage", "speed")
        )
        fastest = 1 if column.speed else SHORTEST_WAIT[weapon.size]
        if sum(speed.values()) < fastest:
            speed[f"to the least for a {weapon.size} weapon"] = fastest - sum(speed.values())
        reach: dict[str, float] = {"weapon": weapon.reach, self.race.name: self.race.reach}
        if weapon.ranges:
            reach["weapon"] = 0
        if column.reach is not None:
            reach = {"sheet": column.reach}
        dice = column.dice or weapon.damage
        return Arm(
            weapon, dice, attack, defense, initiative, damage, speed, reach, sum(speed.values()), sum(reach.values())
        )

    def _parts(self, number: str, weapon: Weapon, column: Column, quality: int, now: Abilities) -> dict[str, int]:
        by_muscle = number != "damage" or not weapon.ranges or weapon.thrown
        final: int | None = getattr(column, number)
        if final is None:
            parts = self._own_parts(number, weapon) if by_muscle else {}
            parts |= self._training(number, weapon)
        else:
            parts = {"sheet": final}
        if number in ("attack", "damage"):
            parts["quality"] = quality if final is None else quality - self.starting_quality(weapon)
        if by_muscle:
            parts["wounds"] = self._change_from_wounds(number, now)
        for name, bonus in self.who.bonus.items():
            parts[name] = parts.get(name, 0) + getattr(bonus, number)
        return {name: value for name, value in parts.items() if value}

    def _own_parts(self, number: str, weapon: Weapon) -> dict[str, int]:
        """The modifiers from abilities, class, race and armor, or the finished number that his file gives instead."""
        given: int | None = getattr(self.who, number, None)
        if given is not None:
            return {"sheet": given}
        parts = {"weapon": weapon.speed} if number == "speed" else self.abilities.modifiers(number)
        if by_level := getattr(self.profession, number, None):
            parts["class"] = by_level[self.who.level - 1]
        parts["armor" if self.armor.name != "none" else "no armor"] = getattr(self.armor, number, 0)
        if number == "defense":
            parts[self.race.name] = self.race.defense
        return parts

    def _training(self, number: str, weapon: Weapon) -> dict[str, int]:
        better = -1 if number in _LOWER_IS_BETTER else 1
        parts = {"specialization": better * getattr(self.who.specialization.get(weapon.name, Specialization()), number)}
        if number != "initiative" and weapon not in self.proficient and not self.needs_no_proficiency(weapon):
            parts["not proficient"] = -better * PROFICIENCY_STEPS[weapon.skill]
        return parts

    def _change_from_wounds(self, number: str, now: Abilities) -> int:
        if now is self.abilities:
            return 0
        return sum(now.modifiers(number).values()) - sum(self.abilities.modifiers(number).values())
