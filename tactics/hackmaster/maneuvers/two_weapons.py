"""Two weapons on two counts: which hand strikes, and when each is next due."""

import math
from collections.abc import Iterable

from tactics.engine.spatial.queries import can_get_at, can_strike, penalty_of
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.character import gear
from tactics.hackmaster.character.fields import SIZES
from tactics.hackmaster.character.fighting_styles import Grip
from tactics.hackmaster.character.sheet import Arm, Sheet
from tactics.hackmaster.combat import count
from tactics.hackmaster.combat.blow import Style, Swing
from tactics.hackmaster.components import TwoCounts
from tactics.hackmaster.maneuvers import styles

_OFF_HAND_FOLLOWS_S = 2


def has_two_counts(fighter: Fighter) -> bool:
    grip = fighter.get(Grip)
    return grip is not None and grip.style.two_counts


def off_hand_is_next(world: World, fighter: Fighter) -> bool:
    """Whether his off hand is due before his main hand. When both are due, the main hand goes first."""
    both = fighter.get(TwoCounts)
    return both is not None and both.main > max(both.off, world.second) and has_two_counts(fighter)


def off_hand_style(fighter: Fighter, ordered: Style) -> Style:
    """Ours: the off hand strikes in the style that was ordered if it can, and otherwise normally."""
    can = ordered.either_hand and (not ordered.jab_speed or gear.off_arm(fighter).weapon.jab_speed)
    return styles.with_off_hand(ordered if can else styles.NORMAL)


def off_hand_swing(world: World, fighter: Fighter, foe: Fighter, style: Style, *, ordered: bool) -> Swing | None:
    """The off hand's blow, if it reaches. It is not struck in the run-up to a charge."""
    if style.run_up_ft or not can_strike(world, fighter, foe, gear.off_arm(fighter).reach_ft):
        return None
    return Swing(fighter, foe, off_hand_style(fighter, style), ordered=ordered and style.either_hand)


def second_blows(world: World, swings: Iterable[Swing]) -> list[Swing]:
    """The off-hand blows of those who have just struck with the main hand, and have both due in this second."""
    found = (
        off_hand_swing(world, swing.attacker, swing.target, swing.style, ordered=False)
        for swing in swings
        if (both := swing.attacker.get(TwoCounts)) and both.off <= world.second
    )
    return [swing for swing in found if swing]


def closing_reach_ft(world: World, fighter: Fighter, foe: Fighter, reach_ft: float) -> float:
    """Ours: he closes until both weapons reach, where the walls let him."""
    shorter_ft = min(reach_ft, gear.off_arm(fighter).reach_ft)
    return shorter_ft if can_get_at(world, fighter, foe, shorter_ft) else reach_ft


def spend(world: World, swing: Swing, due: int) -> None:
    """Set the count of the hand that struck. Ours: if both were kept waiting, the off hand follows as at the start."""
    fighter, now = swing.attacker, world.second
    both = fighter.get(TwoCounts)
    if both and swing.style.off_hand:
        both = TwoCounts(both.main, due)
    elif both and max(both.main, both.off) >= now:
        both = TwoCounts(due, both.off)
    else:
        both = TwoCounts(due, now + math.ceil(fighter[Arm].weapon.speed / 2) + _OFF_HAND_FOLLOWS_S)
    count.set_both(world, fighter, both)


def mean_wait(swing: Swing, own_wait: int) -> int:
    """The mean seconds between one blow and the next by either hand, given the wait of the hand that strikes."""
    fighter = swing.attacker
    own, other = fighter[Arm], gear.off_arm(fighter)
    if swing.style.off_hand:
        own, other = other, own
    share = (other.speed + penalty_of(fighter)) / (own.speed + other.speed + 2 * penalty_of(fighter))
    return max(1, math.ceil(own_wait * share))


def counters_with_off_hand(fighter: Fighter) -> bool:
    """Whether a near-perfect defense earns a blow with his off-hand weapon, which must be smaller than he is."""
    grip, sizes = fighter.get(Grip), list(SIZES)
    return bool(grip and grip.off_arm and sizes.index(grip.off_arm.weapon.size) < sizes.index(fighter[Sheet].size))
