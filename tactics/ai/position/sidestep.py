"""Against several, the tactician's step in the very second in which a blow falls on him, to where it will do least.

Unlike his footwork, it need not keep him within reach of his own foe.
"""

from collections.abc import Iterator

from tactics.ai.depth import Depth
from tactics.ai.duelling.duel import A_JOG_FT, Duel
from tactics.ai.estimates import expected_target
from tactics.ai.position.footwork import around
from tactics.ai.position.places import Places
from tactics.ai.race import Choice, best, harm, rate
from tactics.engine.orders import legality
from tactics.engine.spatial.queries import held_fast, still_reeling
from tactics.engine.spatial.routes import length_ft, open_steps
from tactics.engine.spatial.space import gap_ft
from tactics.engine.state.components import Engaged, Reach
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import order_to
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, toward

_STEP_FT, _WATCHED_FT = 5, 20
_WORTH_A_STEP = 0.005
_NEVER_STRUCK = 0.1
"""The chance that a blow which he puts off for the step is never struck."""


def best_step(duel: Duel, depth: Depth) -> Choice | None:
    world, fighter, foe = duel.world, duel.fighter, duel.foe
    if held_fast(fighter) or still_reeling(fighter) or not (attackers := _about_to_strike(world, fighter)):
        return None
    places, strides = Places(duel, depth, striking_now=attackers), duel.hints.strides(fighter)
    delay = 0 if duel.wait_s else rate(duel.now.mine) + _NEVER_STRUCK * harm(duel.now.mine)
    to_beat, why = places.worth(fighter.at) + _WORTH_A_STEP + delay, f"he makes room for {attackers[0].name}'s blow"
    choices = []
    for at in dict.fromkeys(steps_from(world, fighter, depth.bearings, short_ones=True)):
        _, points = strides(toward(foe.at, fighter.at), toward(foe.at, at), 0) or (None, 0)
        if (gain := places.worth(at, points=points * fighter.has(Engaged)) - to_beat) > 0:
            choices.append(Choice(gain, order_to("move", to=at), why))
    choice = best(choices)
    return choice if choice and not legality.refusal(world, fighter, choice.order) else None


def _about_to_strike(world: World, fighter: Fighter) -> list[Fighter]:
    """The foes who are due, can reach him in this second, and are likely to choose him."""
    rules = world.rules
    found = (
        foe
        for foe in world.crowd.near(fighter.at, _WATCHED_FT)
        if foe.side != fighter.side
        and rules.seconds_until_due(world, foe) <= 0
        and rules.can_act(foe)
        and gap_ft(foe, fighter) <= foe[Reach].reach_ft + A_JOG_FT
        and expected_target(world, foe) is fighter
    )
    return sorted(found, key=lambda foe: foe.entity)


def steps_from(world: World, fighter: Fighter, bearings: int, *, short_ones: bool) -> Iterator[Point]:
    """In each direction a full step, and perhaps a short one, unless they end on a hazard."""
    x, y = fighter.at
    for dx, dy in around(_STEP_FT, bearings):
        way = list(open_steps(world, fighter, (x + dx, y + dy)))
        while way and length_ft(world, fighter, way) > _STEP_FT:
            way.pop()
        ends = way[1:2] * short_ones + way[-1:]
        yield from (at for at in ends if not world.terrain.hazard_under(at, fighter.body.body_ft))
