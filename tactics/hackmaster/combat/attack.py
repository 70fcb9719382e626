"""Decides whether a blow hits, strikes the shield or misses. Pure functions of the attack and defense rolls."""

from itertools import compress
from typing import NamedTuple

SHIELD_MARGIN = 10
RANGE_BANDS = (0, -4, -6, -8)


class Verdict(NamedTuple):
    """What an attack roll and a defense roll come to."""

    result: str
    """One of "hit", "shield" and "miss"."""
    margin: int
    critical: bool = False
    """The weapon's dice are rolled twice."""
    near_perfect: bool = False
    fumble: bool = False
    """The defender has a free attack next second."""
    perfect_defense: bool = False
    """The defender has a free attack at once."""
    near_perfect_defense: bool = False
    defense_fumble: bool = False
    """The attacker has a free attack next second."""

    @property
    def naturals(self) -> tuple[str, ...]:
        return tuple(compress(self._fields[2:], self[2:]))


def judge(
    attack: int,
    attack_natural: int,
    defense: int,
    defense_natural: int,
    *,
    shield: bool,
    near_perfect_from: int = 19,
    critical_from: int = 20,
) -> Verdict:
    wins = attack > defense
    hits = (wins or defense_natural != 20) if attack_natural == 20 else (wins and attack_natural != 1)
    if hits:
        return Verdict(
            "hit",
            margin=max(0, attack - defense),
            critical=attack_natural >= critical_from and wins,
            near_perfect=attack_natural == 19,
            defense_fumble=defense_natural == 1,
        )
    on_shield = shield and defense - attack <= SHIELD_MARGIN and attack_natural != 1 and defense_natural != 20
    return Verdict(
        "shield" if on_shield else "miss",
        margin=0,
        fumble=attack_natural == 1 and attack < defense,
        perfect_defense=defense_natural == 20,
        near_perfect_defense=near_perfect_from <= defense_natural <= 19,
    )


def strikes_first(reach_ft: float, foe_reach_ft: float) -> bool:
    return reach_ft > foe_reach_ft


def range_modifier(ranges: tuple[int, ...], feet: float) -> int | None:
    """The attack modifier for a shot of this many feet, or None beyond the weapon's last range band."""
    return next((modifier for limit, modifier in zip(ranges, RANGE_BANDS, strict=True) if feet <= limit), None)
