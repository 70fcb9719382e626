"""A fighter's character sheet: his combat numbers, each kept as the named modifiers that add up to it."""

import math
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property

from tactics.dice import Dice, Modifiers, Sum
from tactics.dice.odds import mean_of
from tactics.engine.state.effects import EffectParts
from tactics.engine.state.order import PACES
from tactics.hackmaster.character import stat_block
from tactics.hackmaster.character.abilities import Abilities, Score
from tactics.hackmaster.character.catalog import PROFICIENCY_STEPS, SHORTEST_WAIT, Catalog, Weapon
from tactics.hackmaster.character.entry import Character, Column, Specialization
from tactics.hackmaster.character.fields import SIZES
from tactics.hackmaster.character.load import load_of
from tactics.hackmaster.talents.combined import Learned, Talents
from tactics.hackmaster.talents.talent import Talent, TalentTaken

WALKS: Mapping[str, float] = {"crawl": 0.5, "walk": 1, "jog": 2, "run": 3, "sprint": 4}
"""Each pace of an unburdened man, as a multiple of his walk."""
_LOWER_IS_BETTER = ("speed", "initiative")
_DICE = (3, 4, 6, 8, 10, 12, 20)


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


def suits(talent: Talent, weapon: Weapon) -> bool:
    return talent.per_weapon != ("melee" if weapon.ranges else "missile")


def _together(parts: Modifiers, more: Modifiers) -> dict[str, int]:
    return {**parts, **{name: parts.get(name, 0) + amount for name, amount in more.items()}}


class Sheet:
    def __init__(self, who: Character, catalog: Catalog) -> None:
        self.who = who
        self.catalog = catalog
        self.race = catalog.races[who.race]
        self.armor = catalog.armor[who.armor]
        self.profession = catalog.classes[who.profession] if who.profession else None
        shields = [catalog.shields[name] for name in (who.shield, who.second_shield) if name]
        shields.sort(key=lambda shield: (-shield.defense, -shield.dr))  # ours: the better takes the shield hits
        self.shield = shields[0] if shields else None
        self.second_shield = shields[1] if len(shields) > 1 else None
        self.size = who.size or self.race.size
        self.abilities = Abilities(
            who.strength, who.dexterity, Score(who.constitution), Score(who.intelligence), Score(who.wisdom)
        )
        self._take_up_weapons()
        self.talents = Talents([self._learned(each) for each in who.talents])
        self.load = load_of(who.load, who.strength)
        sizes = list(SIZES)
        larger = sizes.index(who.knockback_size or who.size or self.race.knockback_size)
        larger += sum(self.talents.parts("knockback_size").values())
        self.knockback_size = sizes[min(max(0, larger), len(sizes) - 1)]
        self.walk_ft = who.walk or (who.movement[1] if who.movement else self.race.walk)
        self.walks = self._walks_by_pace()
        self.dr, self.has_dr_by_type = self.own_dr(None), isinstance(who.dr, stat_block.DrByType)
        self.further_dr = self.extras("dr") | ({self.load.name: self.load.dr} if self.load.dr else {})
        """What his bonuses, talents and load add to the DR of his armor or hide."""
        self.hp_roll: Sum | None = None
        self._count_hit_points()
        self._arms: dict[tuple[str, int, Abilities, EffectParts], Arm] = {}
        self._feats: dict[tuple[str, Abilities], int] = {}

    def _take_up_weapons(self) -> None:
        who, fists = self.who, self.catalog.fists
        first = who.routine[0] if who.routine else who.weapon
        own = {name: self.catalog.weapons[name] for name in filter(None, (first, *who.routine))}
        if who.damage_dice and not first:
            first = who.weapon_name
            own[first] = stat_block.own_weapon(who, self.size)
        own = {name: stat_block.as_the_block_has_it(who, each) for name, each in own.items() if each is not fists}
        self.weapon_named: Mapping[str, Weapon] = self.catalog.weapons | own
        """The catalog's weapons, with his own as his stat block has them."""
        self.weapon = own.get(first or "")
        self.offhand = self.weapon_named[who.offhand] if who.offhand else None
        owned = dict.fromkeys((*own, *filter(None, [who.offhand]), *who.carried))
        self.weapons = [self.weapon_named[name] for name in owned if name != fists.name]
        listed = who.proficient
        self.proficient = (
            self.weapons if listed is None else [self.weapon_named[name] for name in dict.fromkeys(listed)]
        )
        self.columns = dict(who.columns)
        if first and who.damage_dice:
            given = {"dice": who.damage_dice, "damage": 0, "speed": who.speed, "reach": who.reach}
            finished = {key: value for key, value in given.items() if value is not None}
            self.columns[first] = who.columns.get(first, Column()).model_copy(update=finished)

    def _learned(self, taken: TalentTaken) -> Learned:
        """A talent for one weapon that names none is for the first of his that suits it, from the one in hand."""
        talent = self.catalog.talents[taken.name]
        if taken.weapon or not talent.per_weapon:
            return Learned(talent, taken.weapon)
        suitable = (each for each in self.weapons if suits(talent, each))
        return Learned(talent, next(suitable, self.weapon or self.catalog.fists).name)

    def _walks_by_pace(self) -> dict[str, float]:
        """Each pace as a multiple of his walk. Ours: of his armor and his load, the one that slows him more counts."""
        movement, fast_move = self.who.movement, self.armor.fast_move
        free = {pace: feet / movement[1] for pace, feet in zip(PACES, movement, strict=True)} if movement else WALKS
        walks = {**free, "run": free["run"] * fast_move, "sprint": free["sprint"] * fast_move}
        for pace, laden in zip(("jog", "run", "sprint"), self.load.walks, strict=True):
            walks[pace] = min(walks[pace], free[pace] * laden / WALKS[pace])
        return walks

    def extras(self, number: str, weapon: str | None = None) -> dict[str, int]:
        """What his bonuses and talents add to a number, by name. With a `weapon`, those for others are left out."""
        parts = self.talents.parts(number, weapon)
        for name, bonus in self.who.bonus.items():
            if getattr(bonus, number) and (weapon is None or bonus.weapon in (None, weapon)):
                parts[name] = parts.get(name, 0) + getattr(bonus, number)
        return parts

    def own_dr(self, damage_type: str | None) -> int:
        """The DR of his armor or hide against a type of damage, or with None, against harm of no type."""
        given = self.who.dr
        return self.armor.dr if given is None else given if isinstance(given, int) else given.against(damage_type)

    def with_hp_rolled(self, rolled: Sum) -> "Sheet":
        """The sheet of one copy of a creature whose hit points are dice."""
        sheet = copy(self)
        sheet.hp_roll = rolled
        sheet._count_hit_points()
        return sheet

    def _count_hit_points(self) -> None:
        self.hp = max(1, sum(self.hp_parts().values()))
        self.threshold = max(0, sum(self.threshold_parts().values()))

    def hp_parts(self) -> Modifiers:
        given, profession = self.who.hp, self.profession
        if isinstance(given, Dice):
            mean = math.ceil(round(mean_of(given), 6))
            parts = {"rolled": self.hp_roll.total} if self.hp_roll else {f"{given} at its mean": mean}
        elif given is not None:
            parts = {"given": given}
        else:
            parts = {self.race.name: self.race.hp, "CON": self.who.constitution}
            if profession and profession.hit_die:
                count = profession.hit_dice[self.who.level - 1]
                parts[f"{count}d{profession.hit_die} at their mean"] = math.ceil(count * (profession.hit_die + 1) / 2)
        return _together(parts, self.extras("hp"))

    def threshold_parts(self) -> Modifiers:
        given, percent = self.who.threshold, self.threshold_percent()
        parts = {f"{percent}% of {self.hp}": self.hp * percent // 100} if given is None else {"given": given}
        percent = percent if given is None else 0
        for name, more in self.talents.parts("threshold_percent").items():  # the percentages add up before rounding
            parts[name], percent = self.hp * (percent + more) // 100 - self.hp * percent // 100, percent + more
        return _together(parts, self.extras("threshold"))

    @cached_property
    def initiative_die(self) -> int:
        """The sides of his initiative die, made better or worse by his class and talents."""
        sides, steps = self.who.initiative_die, sum(self.talents.parts("initiative_die").values())
        if self.profession and self.profession.initiative_die:
            steps += self.profession.initiative_die[self.who.level - 1]
        for _ in range(abs(steps)):
            better, worse = [each for each in _DICE if each < sides], [each for each in _DICE if each > sides]
            sides = max(better, default=sides) if steps > 0 else min(worse, default=sides)
        return sides

    def shots(self) -> dict[str, int]:
        """His ammunition by weapon. A bare number is for his first bow or sling, or else his first thrown weapon."""
        ammo = self.who.ammo
        if not isinstance(ammo, int):
            return ammo or {}
        missiles = sorted((each for each in self.weapons if each.ranges), key=lambda each: each.thrown)
        return {each.name: ammo for each in missiles[:1]}

    def full_spell_points(self) -> int | None:
        """The spell points of his class and level, or None for a class that pays none."""
        table = self.profession.spell_points if self.profession else ()
        return table[self.who.level - 1] if table else None

    def spell_points(self) -> int | None:
        """The spell points that he starts the fight with, or None if he pays none for his spells."""
        return self.full_spell_points() if self.who.spell_points is None else self.who.spell_points

    def threshold_percent(self) -> int:
        return 30 + self.profession.threshold_percent_a_level * self.who.level if self.profession else 40

    @cached_property
    def feels_pain(self) -> bool:
        return not self.who.undead and self.who.trauma_save != stat_block.NEVER

    def trauma_save(self, now: Abilities) -> int:
        whole, given = self.abilities.CON.whole // 2, self.who.trauma_save
        return (given if isinstance(given, int) else whole) + now.CON.whole // 2 - whole

    def feat(self, number: str, now: Abilities) -> int:
        """His modifier for "feat_of_strength", "feat_of_agility" or (STR alone) "damage", with abilities `now`."""
        feat = self._feats.get((number, now))
        if feat is None:
            given = getattr(self.who, number)
            whole = given if isinstance(given, int) else sum(self.abilities.modifiers(number).values())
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
        column = self.columns.get(weapon.name, Column())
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
        reach |= self.extras("reach", weapon.name)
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
        if (worse := parts.get("armor", 0)) and (worse > 0) == (number in _LOWER_IS_BETTER):
            parts |= self.talents.relief(f"armor_{number}", worse, weapon.name)
        parts = _together(parts | {self.load.name: getattr(self.load, number, 0)}, self.extras(number, weapon.name))
        return {name: value for name, value in parts.items() if value}

    def _own_parts(self, number: str, weapon: Weapon) -> dict[str, int]:
        """The modifiers from abilities, class, race and armor, or the finished number that his file gives instead."""
        given = getattr(self.who, number)
        if isinstance(given, int) and number != "speed":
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
