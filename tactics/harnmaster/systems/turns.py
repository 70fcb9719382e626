"""Rounds and turns: each 10-second round is sorted by Initiative, and its turns are spread over those seconds."""

from collections.abc import Sequence

import esper

from tactics.engine import changes
from tactics.engine.spatial.routes import Heading
from tactics.engine.state.components import Alerted, Busy, Doing, Out, Stride
from tactics.engine.state.effects import from_effects
from tactics.engine.state.events import Due
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.harnmaster.character.condition import can_act, is_out_for, physical, put_out, riding
from tactics.harnmaster.character.sheet import Sheet
from tactics.harnmaster.combat import morale
from tactics.harnmaster.combat.injury import passes_shock
from tactics.harnmaster.combat.rolls import EML_A_POINT, eml_of
from tactics.harnmaster.components import ROUND_S, Acting, Advantage, Emboldened, Mounted, TurnOrder
from tactics.harnmaster.events import Round
from tactics.harnmaster.maneuvers import gaits, unhorsing


def initiative_eml(fighter: Fighter) -> int:
    own = riding(fighter) if fighter.has(Mounted) else {"Initiative": fighter[Sheet].initiative, **physical(fighter)}
    return eml_of(own | from_effects(fighter, "speed", -EML_A_POINT))


def next_round_begins(second: int) -> int:
    """The first second, from this one on, at which a round begins."""
    return second + (1 - second) % ROUND_S


class TurnSystem(esper.Processor):
    """Runs the systems of one action for each action that falls in this second, one after another."""

    def __init__(self, action: Sequence[esper.Processor]) -> None:
        self._action = action

    def process(self, world: World) -> None:
        if next_round_begins(world.second) == world.second:
            self._sort(world)
        due = [fighter for fighter, rank in world.having(TurnOrder) if rank.due == world.second]
        for fighter in sorted(due, key=lambda each: each[TurnOrder].place):
            if _takes_turns(fighter) and _goes_on(world):
                self._turn(world, fighter)
        if not world.beat:
            self._play(world)  # for stances, orders given out of turn, and whatever a ruling has changed
        world.beat = 0

    def _sort(self, world: World) -> None:
        fighters = world.by_lot([each for each in world.fighters.values() if _takes_turns(each)])
        emls = {each.name: initiative_eml(each) for each in fighters}
        fighters.sort(key=lambda each: -emls[each.name])
        world.emit(Round(world.second, world.second // ROUND_S + 1, {each.name: emls[each.name] for each in fighters}))
        world.wake_at(world.second + ROUND_S)
        for place, fighter in enumerate(fighters):
            rank, due = fighter[TurnOrder], world.second + ROUND_S * place // len(fighters)
            if due != rank.due:
                world.emit(Due(world.second, fighter.name, due))
            rank.due, rank.place = due, place
            world.wake_at(due)

    def _turn(self, world: World, fighter: Fighter) -> None:
        fighter[TurnOrder].due += ROUND_S
        fighter[TurnOrder].turns_begun += 1
        if fighter.has(Out):
            _try_to_wake(world, fighter)
        elif _steed_is_hurt(fighter) and not unhorsing.commands(world, fighter, "hurt"):
            self._play(world)  # the fall takes his turn
        elif can_act(fighter):
            morale.begin_turn(world, fighter)
            self._act(world, fighter, "has his turn")
        while winner := next((each for each, won in world.having(Advantage) if not won.used), None):
            winner[Advantage].used = True
            self._act(world, winner, "has a tactical advantage")
        for winner, _ in world.having(Advantage):
            winner.drop(Advantage)
        world.leave(fighter, Emboldened)
        world.emit(Due(world.second, fighter.name, fighter[TurnOrder].due))

    def _act(self, world: World, fighter: Fighter, prompt: str) -> None:
        fighter.drop(Stride)
        fighter.drop(Busy)
        acting = fighter.add(Acting())
        if (doing := fighter.get(Doing)) and not doing.seconds:
            fighter.pop(Alerted, None)  # he was given it out of turn, for this very moment
        else:
            _prompt(world, fighter, prompt)
        self._play(world)
        if acting.stepped:
            _prompt(world, fighter, "has stepped, and may attack")
            self._play(world)
        fighter.drop(Acting)
        fighter.drop(Heading)
        if mounted := fighter.get(Mounted):
            mounted.command = None
            gaits.end_turn(world, fighter)
        if doing := fighter.get(Doing):
            doing.seconds += 1

    def _play(self, world: World) -> None:
        for system in self._action:
            system.process(world)
        world.emit_held_events()
        world.beat += 1


def _takes_turns(fighter: Fighter) -> bool:
    return not fighter.has(Out) or is_out_for(fighter, "unconscious")


def _steed_is_hurt(fighter: Fighter) -> bool:
    return fighter.has(Mounted) and fighter[Mounted].steed_is_hurt and can_act(fighter)


def _goes_on(world: World) -> bool:
    return len(world.sides_left()) > 1


def _prompt(world: World, fighter: Fighter, prompt: str) -> None:
    world.alert(fighter)
    fighter[Alerted].prompt = prompt


def _try_to_wake(world: World, fighter: Fighter) -> None:
    if not passes_shock(world, fighter, "waking"):
        return
    if passes_shock(world, fighter, "recovery"):
        changes.wake(world, fighter)
    else:
        put_out(world, fighter, "shock")
