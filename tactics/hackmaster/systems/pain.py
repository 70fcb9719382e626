"""Rolls a trauma check for each wound over a fighter's Threshold of Pain."""

from dataclasses import replace

import esper

from tactics.dice import Die
from tactics.engine import changes
from tactics.engine.state.components import Out
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.character.abilities import Abilities
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat import count, trauma
from tactics.hackmaster.combat.rolls import D6P, D20, roll
from tactics.hackmaster.components import FreshWounds, Unconscious
from tactics.hackmaster.events import Trauma
from tactics.hackmaster.talents import luck


class PainSystem(esper.Processor):
    def process(self, world: World) -> None:
        for fighter, hurt in world.having(FreshWounds):
            threshold = trauma.threshold_of(fighter[Sheet])
            unrolled = list(hurt.failed_unrolled)
            for wound in hurt.wounds:
                if wound in unrolled:
                    unrolled.remove(wound)
                elif trauma.calls_for_check(wound, threshold) and not fighter.has(Out):
                    self._check(world, fighter, wound)

    def _check(self, world: World, fighter: Fighter, wound: int) -> None:
        sheet = fighter[Sheet]
        die = Die(sheet.talents.trauma_die)
        rolled, needed = roll(world, fighter, "trauma", die).total, sheet.trauma_save(fighter[Abilities])
        is_out = trauma.knocks_out(rolled)
        lucky = rolled - needed
        if is_out or not luck.spends(world, fighter, lucky, "bear the pain", f"He fails a trauma check by {lucky}."):
            lucky = 0
        minutes = roll(world, fighter, "trauma", *[D6P] * 5) if is_out else None
        seconds = 60 * minutes.total if minutes else trauma.seconds_down(rolled - lucky, needed)
        check = Trauma(world.second, fighter.name, rolled, needed, seconds, is_out, wound, sheet.threshold, minutes)
        check = replace(check, modifiers={"luck": -lucky}) if lucky else check
        world.emit(check if die == D20 else replace(check, die=die.sides))
        until = world.second + seconds
        if minutes:
            changes.put_out(world, fighter, "unconscious")
            world.wake_at(fighter.add(Unconscious(until)).until)
        elif not trauma.bears_the_pain(rolled - lucky, needed):
            count.put_in_pain(world, fighter, until)
