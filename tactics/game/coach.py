"""The first fight's coach. Its advice follows from how things stand, so nothing that the player does can lose it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tactics.ai.stops import LEAD_S
from tactics.engine.orders import legality
from tactics.engine.predict.blows import forecast
from tactics.engine.spatial.queries import can_strike
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state import events as ev
from tactics.engine.state.components import Engaged
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, distance_ft

_LIKELY_SLAM = 0.35
_FARTHEST_STEP_FT = 14
_SLAM_WORTH_A_FOOT = 0.015


@dataclass(frozen=True, slots=True)
class Tip:
    words: str
    order: Order | None = None
    """The order to point out: a button, or for a move a place on the floor."""


def lessons(events: Sequence[ev.Event], name: str) -> dict[str, bool]:
    """The four things to learn, in order, each with whether this fighter has done it."""
    own = [each for each in events if isinstance(each, ev.FighterEvent) and each.fighter == name]
    return {
        "Strike": any(each.type == "attack" for each in own),
        "Step": any(isinstance(each, ev.Moved) and each.cause in ("move", "step") for each in own),
        "Slam": any(isinstance(each, ev.Slam) and each.fighter != name for each in events),
        "Press": any(isinstance(each, ev.StateChanged) and each.state == "pressing" for each in own),
    }


def tip_for(world: World, fighter: Fighter, foe: Fighter) -> Tip:
    """One sentence on what to do now, and a legal order that does it."""
    done, attack = lessons(world.events, fighter.name), order_to("attack", target=foe.name, style="normal")
    for tip in _tips(world, fighter, foe, done):
        if tip.order and not legality.refusal(world, fighter, tip.order):
            return tip
    return Tip("Choose any order that is not dimmed.", None if legality.refusal(world, fighter, attack) else attack)


def _tips(world: World, fighter: Fighter, foe: Fighter, done: dict[str, bool]) -> Iterator[Tip]:
    attack, power = (order_to("attack", target=foe.name, style=style) for style in ("normal", "power"))
    yield Tip("You are down. Click Stand up.", order_to("stand"))
    yield Tip("He has hit the wall! Click Press to pin him there.", order_to("press", target=foe.name))
    if not done["Strike"]:
        yield Tip(f"Click Attack to strike {foe.name}. Each button shows its odds.", attack)
    if fighter.has(Engaged) and world.rules.seconds_until_due(world, fighter) > LEAD_S:
        yield Tip("Your next blow is not ready. Click Wait.", order_to("wait", repeat=True))
    if all(done.values()):
        yield Tip("A long weapon is no use at the wall. Finish him with any blow.", power)
    is_lined_up = _slam_chance(world, fighter, power) >= _LIKELY_SLAM
    if not (is_lined_up and done["Step"]) and (to := _best_place(world, fighter, foe, power)):
        yield Tip("Click the ring on the floor, to put the wall behind him.", order_to("move", to=to))
    if is_lined_up:
        again = " again" * done["Slam"]
        yield Tip(f"The wall is behind him. Click Power to slam him into it{again}.", power)
    yield Tip("Click Power to drive him toward a wall.", power)
    yield Tip("Click Attack.", attack)


def _slam_chance(world: World, fighter: Fighter, blow: Order) -> float:
    if legality.refusal(world, fighter, blow):
        return 0
    seen = forecast(world, fighter, blow, quickly=True, answered=False)
    return seen.blow.chances["slam"] if seen else 0


def _best_place(world: World, fighter: Fighter, foe: Fighter, blow: Order) -> Point | None:
    """A place nearby from which this blow would probably slam the foe, or None.

    One that is square to the walls is preferred, since there a newcomer can see why it works.
    """
    start, span, worths = fighter.at, range(-_FARTHEST_STEP_FT, _FARTHEST_STEP_FT + 1), {}
    for to in ((start[0] + dx, start[1] + dy) for dx in span for dy in span if abs(dx) + abs(dy) > 1):
        with WhatIf(world) as what_if:
            what_if.place(fighter, to)
            fits = world.terrain.fits(to, fighter.body.body_ft) and gap_ft(fighter, foe) >= 0
            slam = _slam_chance(world, fighter, blow) if fits and can_strike(world, fighter, foe) else 0
        if slam >= _LIKELY_SLAM + 0.1 and not legality.refusal(world, fighter, order_to("move", to=to)):
            squareness = max(abs(to[0] - foe.at[0]), abs(to[1] - foe.at[1])) / distance_ft(to, foe.at)
            worths[to] = slam + squareness - _SLAM_WORTH_A_FOOT * distance_ft(start, to)
    return max(worths, key=worths.__getitem__, default=None)
