"""A fighter's count: the second at which he may next attack, and the states that keep him from acting."""

from tactics.engine import changes
from tactics.engine.spatial.queries import penalty_of
from tactics.engine.state.components import Out
from tactics.engine.state.effects import Helpless, SpellFatigued
from tactics.engine.state.events import Due
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.character.sheet import Arm
from tactics.hackmaster.components import Count, InPain, Surprised, TwoCounts

STARTLED_SECONDS = 2


def can_act(fighter: Fighter) -> bool:
    """False while he is surprised, down in pain, helpless or out."""
    return not (
        Surprised in fighter or InPain in fighter or Out in fighter or Helpless in fighter
    )  # quicker than `has`


def is_due(world: World, fighter: Fighter) -> bool:
    return fighter[Count].due <= world.second and not fighter.has(SpellFatigued)


def speed_of(fighter: Fighter) -> int:
    """The seconds that he waits after a normal attack, cramped penalty included."""
    return fighter[Arm].speed + penalty_of(fighter)


def set_due(world: World, fighter: Fighter, second: int, *, reloading: bool = False) -> None:
    """Set his count. Ours: with two weapons both start afresh, and a delay never brings the main hand sooner."""
    count = fighter[Count]
    if fighter.has(TwoCounts):
        second = max(second, main_due(fighter)) if second > count.due else second
        fighter.drop(TwoCounts)
        count.shown = 0
    count.due, count.reloading = second, reloading
    announce(world, fighter)


def main_due(fighter: Fighter) -> int:
    """The second at which the weapon in his main hand is due."""
    both = fighter.get(TwoCounts)
    return both.main if both else fighter[Count].due


def set_both(world: World, fighter: Fighter, both: TwoCounts) -> None:
    count = fighter[Count]
    count.due, count.reloading, count.shown = min(both.main, both.off), False, 0
    fighter.add(both)
    world.wake_at(max(both.main, both.off))
    announce(world, fighter)


def keep_one_count(world: World, fighter: Fighter) -> None:
    """End the count of his off hand, if it has one."""
    if fighter.has(TwoCounts):
        set_due(world, fighter, main_due(fighter))


def announce(world: World, fighter: Fighter) -> None:
    """Emit a `Due` event if the second at which he can next attack has changed, and have the fight stop there."""
    count = fighter[Count]
    latest = count.due
    world.wake_at(latest)
    for state in (fighter.get(Surprised), fighter.get(InPain), fighter.get(Helpless)):
        if state:
            world.wake_at(state.until)
            latest = max(latest, state.until)
    if latest != count.shown:
        count.shown = latest
        both = fighter.get(TwoCounts)
        later = max(both.main, both.off) if both else 0
        world.emit(Due(world.second, fighter.name, latest, later if later > latest else 0))


def surprise(world: World, fighter: Fighter, until: int) -> None:
    already = fighter.get(Surprised)
    world.enter(fighter, Surprised(max(until, already.until) if already else until))
    announce(world, fighter)


def put_in_pain(world: World, fighter: Fighter, until: int) -> None:
    already = fighter.get(InPain)
    world.enter(fighter, InPain(max(until, already.until) if already else until))
    changes.let_go(world, fighter)
    announce(world, fighter)


def startle(world: World, fighter: Fighter, by_second: int) -> None:
    """Cut short his surprise, if any, so that he may act by `by_second`, but no sooner than next second."""
    if surprised := fighter.get(Surprised):
        surprised.until = max(world.second + 1, min(surprised.until, by_second))
        announce(world, fighter)
