"""What is done at the table and not in the fight: arrivals, new dice, real dice, and the game master's changes."""

import esper

from tactics.common.errors import InputError
from tactics.engine import changes, spawn
from tactics.engine.state.events import NewDice, Overruled
from tactics.engine.state.fighter import Body, Fighter
from tactics.engine.state.inputs import Reseeded, Ruled, Ruling, TableDice
from tactics.engine.state.setup import MAX_FIGHTERS
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, bodies_overlap


class RulingSystem(esper.Processor):
    def process(self, world: World) -> None:
        if world.awaited:
            spawn.bring_in_arrivals(world)
        for given in world.input_log.given(world.second):
            match given:
                case Reseeded():
                    world.dice.reseed(given.seed)
                    world.emit(NewDice(world.second, given.seed))
                case TableDice():
                    world.roll_at_the_table(given.fighters)
                case Ruled() if not given.ruling.afterwards:
                    apply_ruling(world, given.ruling)


class LateRulingSystem(esper.Processor):
    """Applies the rulings marked `afterwards`, just before the end of the fight is judged, and then runs `refresh`."""

    def __init__(self, *refresh: esper.Processor) -> None:
        self._refresh = refresh

    def process(self, world: World) -> None:
        for given in world.input_log.given(world.second):
            if isinstance(given, Ruled) and given.ruling.afterwards:
                world.emit_held_events()
                apply_ruling(world, given.ruling)
                for system in self._refresh:
                    system.process(world)


def apply_ruling(world: World, ruling: Ruling) -> None:
    """Carry out a ruling, or raise InputError if it cannot be."""
    check_ruling(world, ruling)
    if ruling.entry is not None:
        spawn.join(world, world.setup.newcomer(ruling.entry))
        return
    fighter = world.fighters[ruling.fighter]
    world.emit(Overruled(world.second, fighter.name, ruling.hp, ruling.states, ruling.at))
    if ruling.at:
        changes.let_go(world, fighter)
        changes.set_free(world, fighter)
        world.move(fighter, (fighter.at, ruling.at), "ruling")
        world.revision += 1  # not as a mere move, since he may have been lifted over a wall
    world.rules.overrule(world, fighter, ruling)
    world.alert(fighter)


def check_ruling(world: World, ruling: Ruling) -> None:
    fighter = world.fighters.get(ruling.fighter)
    if ruling.entry is not None:
        entrant = world.setup.newcomer(ruling.entry)
        names = [*world.fighters, *(each.name for each in world.awaited)]
        if entrant.name in names or len(names) >= MAX_FIGHTERS:
            raise InputError(f"{entrant.name} cannot join: his name is taken, or the fight is full")
        _check_room(world, entrant.recruit.body, entrant.at, None)
    elif fighter is None:
        raise InputError(f"there is no fighter named {ruling.fighter!r}")
    elif strays := [state for state in ruling.states if state not in world.rules.rulable_states]:
        raise InputError(f"{strays[0]!r} cannot be ruled; choose from {', '.join(world.rules.rulable_states)}")
    elif ruling.at:
        _check_room(world, fighter.body, ruling.at, fighter)


def _check_room(world: World, body: Body, at: Point, himself: Fighter | None) -> None:
    others = (each for each in world.crowd.standing if each is not himself)
    if not world.terrain.fits(at, body.body_ft) or any(
        bodies_overlap(at, body.body_ft, each.at, each.body.body_ft) for each in others
    ):
        raise InputError(f"there is no room for him at {list(at)}")
