"""How fast a fighter may go."""

import math
from collections.abc import Sequence

from tactics.engine.spatial.queries import stride_in, target_of
from tactics.engine.spatial.routes import Heading, length_ft
from tactics.engine.state.components import Doing, Engaged, Facing, Out, Prone
from tactics.engine.state.effects import Casting, EffectModifiers, SpellFatigued, from_effects
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, toward, within_45_degrees
from tactics.hackmaster.character.abilities import Abilities
from tactics.hackmaster.character.sheet import WALKS, Sheet
from tactics.hackmaster.components import Burdens, Hobbled, Lamed, Sprinted

WITHDRAWAL = -2


def walk_ft(fighter: Fighter) -> float:
    """His walk in feet a second, with his timed effects, which never bring it below 1."""
    feet = fighter[Sheet].walk_ft
    if fighter.has(EffectModifiers):
        feet = max(1, feet + sum(from_effects(fighter, "walk").values())) / (2 if fighter.has(SpellFatigued) else 1)
        if hobbled := fighter.get(Hobbled):
            feet = max(min(feet, 1), feet * hobbled.share)
    return feet


def feet_a_second(fighter: Fighter, pace: str) -> float:
    return walk_ft(fighter) * fighter[Sheet].walks[pace]


def slowest(pace: str, other: str) -> str:
    return pace if WALKS[pace] <= WALKS[other] else other


def top_pace(fighter: Fighter) -> str:
    """The fastest pace that his posture, wounds, wind, load and casting allow."""
    if fighter.has(Prone):
        return "crawl"
    lamed, sprinted = fighter.get(Lamed), fighter.get(Sprinted)
    winded = (sprinted.seconds if sprinted else 0) >= fighter[Abilities].CON.whole // 2
    top = lamed.top_pace if lamed else "run" if winded else "sprint"
    top = slowest(top, fighter[Sheet].load.top_pace)
    return slowest(top, "walk") if fighter.has(Casting) else top


def pace_for(world: World, fighter: Fighter, heading: Heading) -> str:
    pace = _full_pace(fighter, heading.pace, fighter[Doing].order.to)
    return pace if stride_in(fighter, world.second - 1) else slowest(pace, "jog")


def _full_pace(fighter: Fighter, wanted: str | None, to: Point | None) -> str:
    engaged = fighter.has(Engaged)
    pace = slowest(wanted or ("walk" if engaged else "jog"), top_pace(fighter))
    return slowest(pace, "walk") if engaged and to and not is_closing(fighter, fighter.at, to) else pace


def seconds_to_move(world: World, fighter: Fighter, wanted: str | None, path: Sequence[Point]) -> tuple[int, int]:
    """The seconds of a move that are spent on the way, and those spent opening doors."""
    pace = _full_pace(fighter, wanted, path[-1])
    later_ft = length_ft(world, fighter, path) - feet_a_second(fighter, slowest(pace, "jog"))
    doors = {door for step in path for door in world.terrain.doors_in_the_way(step, fighter.body.body_ft)}
    return 1 + max(0, math.ceil(later_ft / feet_a_second(fighter, pace) - 1e-9)), len(doors)


def cost_of_moving(world: World, fighter: Fighter, wanted: str | None, path: Sequence[Point]) -> str:
    """A move's length, time and penalties in words, if nobody blocks it and he stays engaged or free as he is."""
    pace, feet = _full_pace(fighter, wanted, path[-1]), length_ft(world, fighter, path)
    seconds, at_doors = seconds_to_move(world, fighter, wanted, path)
    words = [f"{feet:.0f} ft at a {pace}", f"{seconds + at_doors} s"]
    if fighter.has(Engaged):
        before, after = fighter[Burdens], burdens_after_moving(fighter, fighter.at, path[-1])
        if after.defense != before.defense:
            words.append(f"{-seconds} attack and defense")
        elif "withdrew" in after.attack:
            words.append(f"{WITHDRAWAL} on his next attack")
    return " · ".join(words)


def is_closing(fighter: Fighter, start: Point, end: Point) -> bool:
    """Whether a move is within 45 degrees of straight at his target (or the foe he faces), and does not pass him."""
    target = target_of(fighter)
    if target is None or target.has(Out):
        target = fighter[Engaged].foe
    return closes_on(target.at, start, end)


def closes_on(at: Point, start: Point, end: Point) -> bool:
    """Whether a move is within 45 degrees of straight at this point, and does not pass it."""
    ahead, left = toward(start, at), toward(end, at)
    return within_45_degrees(toward(start, end), ahead) and ahead[0] * left[0] + ahead[1] * left[1] >= 0


def burdens_after_moving(fighter: Fighter, start: Point, end: Point) -> Burdens:
    """An engaged man's `Burdens` after one second of moving from `start` to `end`."""
    before = fighter[Burdens]
    if within_45_degrees(toward(end, start), fighter[Facing].toward):
        return _burdened(before, {"withdrew": WITHDRAWAL}, {})
    if is_closing(fighter, start, end):
        return before
    moved = {"moved": before.attack.get("moved", 0) - 1}
    return _burdened(before, moved, moved)


def _burdened(before: Burdens, attack: dict[str, int], defense: dict[str, int]) -> Burdens:
    return Burdens(
        before.attack | attack,
        before.defense | defense,
        before.next_defense,
        before.style,
        before.no_dex_until,
        before.has_defended,
    )
