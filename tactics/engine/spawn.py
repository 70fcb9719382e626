"""Bringing fighters into the world."""

from collections.abc import Sequence
from dataclasses import replace

from tactics.engine import changes
from tactics.engine.state.components import CameLate, Facing, Given, Out, Script
from tactics.engine.state.crowd import distance_between
from tactics.engine.state.events import Entered, Joined
from tactics.engine.state.setup import Entrant
from tactics.engine.state.sight import Hidden, SeenBy, Waiting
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
    lurkers = {fighter for fighter, each in zip(fighters, entrants, strict=True) if each.entry.hidden}
    lurkers.update(fighter for fighter, _ in world.having(Hidden))
    for entrant, fighter in zip(entrants, fighters, strict=True):
        fighter.add(Given())
        fighter.add(Facing((1, 0)))
        if entrant.entry.control == "script":
            fighter.add(Script(tuple(entrant.entry.orders)))
        if world.setup.fog:
            fighter.add(SeenBy(set()))
        for state in [Hidden()] * entrant.entry.hidden + [Waiting()] * entrant.entry.waits:
            world.enter(fighter, state)
            world.has_secrets = True
        foes = (foe for foe in world.crowd.enemies_by(fighter, distance_between) if foe not in lurkers)
        if nearest := next((f for f in foes if not world.setup.fog or world.terrain.clear(fighter.at, f.at)), None):
            changes.face(world, fighter, toward(fighter.at, nearest.at), None)
        world.rules.equip(world, fighter, entrant.recruit)
        world.wake_for(world.controllers[fighter.name].next_call(fighter))


def join(world: World, entrant: Entrant) -> None:
    """Bring a fighter into a fight that is under way."""
    entrant = rolled(world, entrant)
    world.emit(Joined(world.second, entrant.name, entered(entrant)))
    bring_in(world, [entrant])
    for other in world.crowd.standing:
        world.alert(other)


def bring_in_arrivals(world: World) -> None:
    """Bring in those whose second has come, each at the free point nearest to his own. Ours: with none, he waits."""
    for entrant in [each for each in world.awaited if each.entry.arrives <= world.second]:
        if free := changes.nearest_free_point(world, entrant.at, entrant.recruit.body.body_ft):
            world.awaited = tuple(each for each in world.awaited if each is not entrant)
            join(world, replace(entrant, at=free))
            missed = (each.name for each in world.combatants() if each.side == entrant.side and each.has(Out))
            world.fighters[entrant.name].add(CameLate(frozenset(missed)))
