"""Bringing fighters into the world."""

from collections.abc import Sequence
from dataclasses import replace

from tactics.engine import changes
from tactics.engine.state.components import Facing, Given, Script
from tactics.engine.state.crowd import distance_between
from tactics.engine.state.events import Entered
from tactics.engine.state.setup import Entrant
from tactics.engine.state.world import World
from tactics.grid.geometry import toward


def rolled(world: World, entrant: Entrant) -> Entrant:
    """The entrant with any of his numbers that are dice rolled for this fight."""
    roll = entrant.recruit.roll
    return replace(entrant, recruit=roll(world.dice, entrant.name)) if roll else entrant


def entered(entrant: Entrant) -> Entered:
    recruit, body, figure = entrant.recruit, entrant.recruit.body, entrant.entry.figure
    hp, full_hp, notes = recruit.hp, recruit.full_hp, entrant.entry.notes
    return Entered(entrant.name, entrant.side, entrant.at, body.body_ft, body.token_ft, figure, hp, full_hp, notes)


def bring_in(world: World, entrants: Sequence[Entrant]) -> None:
    fighters = [world.enlist(each.name, each.side, each.recruit.body, each.at) for each in entrants]
    for entrant, fighter in zip(entrants, fighters, strict=True):
        fighter.add(Given())
        fighter.add(Facing((1, 0)))
        if entrant.entry.control == "script":
            fighter.add(Script(tuple(entrant.entry.orders)))
        if nearest := next(world.crowd.enemies_by(fighter, distance_between), None):
            changes.face(world, fighter, toward(fighter.at, nearest.at), None)
        world.rules.equip(world, fighter, entrant.recruit)
        world.wake_for(world.controllers[fighter.name].next_call(fighter))
