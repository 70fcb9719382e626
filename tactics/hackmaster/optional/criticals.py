"""Applies what the critical table does to a man, beyond its damage."""

import esper

from tactics.dice import Die
from tactics.engine import changes
from tactics.engine.state.components import Out
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.character import gear
from tactics.hackmaster.character.sheet import Arm
from tactics.hackmaster.combat import count
from tactics.hackmaster.combat.rolls import roll
from tactics.hackmaster.combat.trauma import SECONDS_A_POINT
from tactics.hackmaster.combat.wounds import lose_an_arm
from tactics.hackmaster.components import Aiming, Bleeding, FreshWounds, Hobbled, Lamed, LastingEffects
from tactics.hackmaster.events import PutDown
from tactics.hackmaster.optional.critical_table import PendingCritical, PendingCriticals
from tactics.hackmaster.optional.penalties import add_penalty

_PACES = {"half_pace": 0.5, "quarter_pace": 0.25, "immobile": 0.25}
_BLEEDS_EVERY_S = 10
_USELESS_ARM = 11
"""The severity of the wound effect as which a severed arm is carried into later fights."""


class CriticalSystem(esper.Processor):
    switch = "critical_tables"

    def process(self, world: World) -> None:
        for fighter, pending in world.having(PendingCriticals):
            fighter.drop(PendingCriticals)
            for hit in pending.hits if not fighter.has(Out) else ():
                self._penalize(world, fighter, hit)
                for result in hit.result.results:
                    self._suffer(world, fighter, hit, result)

    def _penalize(self, world: World, fighter: Fighter, hit: PendingCritical) -> None:
        arm = ("defense",) if hit.is_off_side else ("attack",)
        numbers = {"legs": ("defense",), "arms": arm}.get(hit.place, ("attack", "defense"))
        if hit.result.penalty or (hit.place == "legs" and hit.result.results):
            modifiers = dict.fromkeys(numbers, hit.result.penalty) if hit.result.penalty else {}
            add_penalty(world, fighter, f"injured {hit.place}", modifiers)

    def _suffer(self, world: World, fighter: Fighter, hit: PendingCritical, result: str) -> None:
        if share := _PACES.get(result):
            before = fighter.get(Hobbled)
            fighter.add(Hobbled(min(share, before.share) if before else share))
        match result:
            case "jolt":
                world.leave(fighter, Aiming)
                count.set_due(world, fighter, max(count.main_due(fighter), world.second + fighter[Arm].speed))
                gear.drop_weapon(world, fighter, "wound")
            case "down":
                rolled = roll(world, fighter, "critical", Die(10))
                seconds = SECONDS_A_POINT * rolled.total
                world.emit(PutDown(world.second, fighter.name, seconds, rolled))
                count.put_in_pain(world, fighter, world.second + seconds)
                if fresh := fighter.get(FreshWounds):
                    fresh.failed_unrolled += (hit.wound,)
            case "bleeds":
                bleeding = fighter.get(Bleeding) or world.enter(fighter, Bleeding([]))
                bleeding.wounds.append((world.second, _BLEEDS_EVERY_S))
            case "immobile":
                fighter.add(Lamed("crawl"))
                changes.fall(world, fighter)
            case "severed":
                gear.drop_off_hand_weapon(world, fighter, "wound")
                if not hit.is_off_side or fighter[Arm].weapon.hands == 2:
                    gear.drop_weapon(world, fighter, "wound")
                lose_an_arm(fighter)
                fighter[LastingEffects].effects.append(("arms", _USELESS_ARM))
                gear.refit(world, fighter)
