"""The arithmetic of damage, pain, breakage, knock-back and slams. Pure functions of the numbers rolled."""

from collections.abc import Sequence
from typing import TypeVar

from tactics.dice import Modifiers, Roll, Sum

T = TypeVar("T")

KNOCKBACK_STEPS = {
    "tiny": 5,
    "small": 10,
    "medium": 15,
    "large": 20,
    "huge": 25,
    "gigantic": 30,
    "enormous": 40,
    "colossal": 75,
}
FEET_A_STEP = 5
STEPS_THAT_FELL = 2
SLAM_DICE_PLUS = -4
SAVE_MODIFIERS = (6, 0, -6, -12)
"""An item's modifier to its save, by the break step that the damage reaches.

A shield has no save at the last step; a weapon has one [ours].
"""
SHATTERS_BELOW = -4


def margin_bonus(margin: int) -> int:
    return margin // 5


def final_damage(total: int, *, halved: bool) -> int:
    """The damage once every modifier is in `total`: halved if need be, and never below 0."""
    return max(0, total // 2 if halved else total)


def final_sum(damage: Sum, halved_for: str | None) -> Sum:
    """`final_damage` for a written-out sum, which gains a part that explains any change."""
    if damage.total >= 0 and not halved_for:
        return damage
    why = f"halved, {halved_for}" if halved_for and damage.total > 0 else "to reach 0"
    return damage.brought_to(final_damage(damage.total, halved=bool(halved_for)), why)


def on_a_shield(dice_total: int) -> int:
    return dice_total // 2


def armor_dr(dr: int, ignored: int) -> int:
    return max(0, dr - ignored) if dr >= 5 else dr


def two_groups(dice: Sequence[T]) -> tuple[tuple[T, ...], tuple[T, ...]]:
    """Split dice into what the rules call a weapon's "two dice".

    More than two are split in order into two groups, and a lone die counts as both [ours].
    """
    middle = (len(dice) + 1) // 2
    return tuple(dice[:middle]), tuple(dice[middle:] or dice)


def lower_and_higher(values: Sequence[int]) -> tuple[int, int]:
    lower, higher = sorted(map(sum, two_groups(values)))
    return lower, higher


def penetration(rolls: Sequence[Roll]) -> int:
    """How much penetration added to these rolls, beyond their first faces."""
    return sum(roll.value - roll.natural for roll in rolls)


def save_step(damage: int, steps: Sequence[int]) -> int | None:
    """The index of the highest break step that this damage reaches, or None if it reaches none."""
    reached = [number for number, step in enumerate(steps) if damage >= step]
    return reached[-1] if reached else None


def quality_lost(lost_by: int) -> int:
    return 1 + lost_by // 5


def knockback_ft(force: int, step: int) -> int:
    return force // step * FEET_A_STEP


def slam_bonus(force: int, step: int, feet_traveled: int) -> Modifiers:
    return {"force": force, "step": -step, "ft flown": -feet_traveled}


def slam_against(force: int) -> int:
    return force // 2
