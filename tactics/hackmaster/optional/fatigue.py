"""Fatigue: a low natural defense roll tires a man, and each time his penalty doubles."""

import math
from dataclasses import dataclass

import esper

from tactics.engine.state.components import Engaged, Out
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.character import gear
from tactics.hackmaster.character.abilities import Abilities
from tactics.hackmaster.character.catalog import Shield
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.components import Health, Surprised
from tactics.hackmaster.events import Tired
from tactics.hackmaster.optional.penalties import attacks_this_second, lift_penalty, set_penalty

FRESH_S, REST_S, FULL_REST_S = 10, 10, 300
MOST_PENALTY = 64
"""Ours: the penalty stops doubling here."""
_ARMOR = {"none": -1, "light": 0, "medium": 1, "heavy": 3}
_BADLY_HURT = 4


@dataclass(slots=True)
class Exertion:
    is_engaged: bool
    since: int
    """The second from which he has been engaged, or at rest."""
    penalty: int = 0


def factor_parts(sheet: Sheet, now: Abilities, shield: Shield | None, hp: int) -> dict[str, int]:
    """The parts of his fatigue factor: a natural defense roll at or under their sum tires him."""
    con = now.CON.whole
    parts = {
        "WIS": 3 - now.WIS.whole // 3,
        "CON": 5 - con // 2 if con < 10 else -math.ceil((con - 10) / 2),
        "no armor" if sheet.armor.weight == "none" else "armor": _ARMOR[sheet.armor.weight],
        "shield": shield.fatigue if shield else 0,
        sheet.load.name: sheet.load.fatigue,
        "wounds": _BADLY_HURT if 2 * hp <= sheet.hp else 0,
    }
    return {name: value for name, value in parts.items() if value}


class FatigueSystem(esper.Processor):
    switch = "fatigue"

    def process(self, world: World) -> None:
        for fighter in world.crowd.standing:
            self._keep_time(world, fighter)
        for attack in attacks_this_second(world):
            if attack.is_melee:
                self._check(world, world.fighters[attack.target], attack.defense_roll.natural)

    def _keep_time(self, world: World, fighter: Fighter) -> None:
        """Ours: he rests while no enemy engages him."""
        is_engaged = fighter.has(Engaged)
        exertion = fighter.get(Exertion) or fighter.add(Exertion(is_engaged, world.second))
        if exertion.is_engaged != is_engaged:
            exertion.is_engaged, exertion.since = is_engaged, world.second
        if exertion.penalty and not is_engaged:
            rested_s = world.second - exertion.since
            world.wake_at(world.second + REST_S - rested_s % REST_S)
            if rested_s and rested_s % REST_S == 0:
                self._set(world, fighter, 0 if rested_s >= FULL_REST_S else exertion.penalty - 1)

    def _check(self, world: World, fighter: Fighter, natural: int) -> None:
        if fighter.has(Out) or fighter.has(Surprised) or fighter[Sheet].who.undead:
            return
        exertion = fighter[Exertion]
        if not exertion.is_engaged or world.second - exertion.since < FRESH_S:
            return
        parts = factor_parts(fighter[Sheet], fighter[Abilities], gear.shield_of(fighter), fighter[Health].hp)
        if natural <= max(1, sum(parts.values())):
            penalty = min(MOST_PENALTY, max(1, 2 * exertion.penalty))
            world.emit(Tired(world.second, fighter.name, natural, parts, penalty))
            self._set(world, fighter, penalty)

    def _set(self, world: World, fighter: Fighter, penalty: int) -> None:
        fighter[Exertion].penalty = penalty
        if penalty:
            modifiers = {"attack": -penalty, "defense": -penalty, "damage": -penalty, "speed": penalty}
            set_penalty(world, fighter, "fatigue", modifiers)
        else:
            lift_penalty(world, fighter, "fatigue")
