"""The records that describe one blow: its `Style`, the `Swing` ordered, its `Terms`, and the `Blow` that lands."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tactics.dice import Dice, Die, Modifiers
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.geometry import Point
from tactics.hackmaster.character.catalog import Shield
from tactics.hackmaster.character.gear import weapon_arm
from tactics.hackmaster.character.sheet import Arm
from tactics.hackmaster.combat.attack import Verdict

Need = Callable[[World, Fighter, Fighter], str | None]
"""Given the attacker and his target, says why a style cannot be used, or None."""


class Force(NamedTuple):
    """How a blow's damage becomes its force."""

    times: int = 1
    feats: bool = False
    """Whether the attacker's Feat of Strength is added to the force and the target's is subtracted."""

    def parts(self, damage: int, his_feat: int, foes_feat: int) -> dict[str, int]:
        parts = {"damage": damage, "doubled": damage * (self.times - 1)} if self.times != 1 else {"damage": damage}
        return parts | {"his feat": his_feat, "foe's feat": -foes_feat} if self.feats else parts


AS_ITS_DAMAGE = Force()


@dataclass(frozen=True, eq=False)
class Style:
    """What one way of attacking changes. Everything left out is as for a normal attack."""

    name: str
    lands: Callable[[Blow], None]
    """Applies the blow once it has hit the foe or his shield."""
    manner: str = ""
    """The log's words for the style, where `name` is not enough."""
    level: int | None = None
    aim: str | None = None
    power: bool = False
    switches: tuple[str, ...] = ()
    needs: tuple[Need, ...] = ()
    arm: Callable[[Fighter], Arm] = weapon_arm
    motion: str | None = None

    attack: int = 0
    defense: int = 0
    """A modifier to the attacker's defense until his next attack."""
    next_defense: int = 0
    """A modifier to the attacker's next defense roll only."""
    overextends: bool = False
    """Until his next attack the attacker cannot parry, give ground or scamper."""
    no_dex_seconds: int = 0
    """For how long after the blow the attacker has no DEX bonus to defense."""
    foe_defense: int = 0
    """A bonus to the target's defense against this blow."""
    shieldless: bool = False
    """The foe defends as if he had no shield."""
    allows_retreat: bool = True

    either_reach: bool = False
    """The blow may be struck from as far as the foe's reach, if that is longer than the attacker's."""
    run_up_ft: int = 0
    wards: bool = False
    """While the attacker waits to strike, his target is stopped on coming into reach."""
    provokes: bool = True
    """If the attacker holds no weapon, an armed target has a free attack first."""
    jab_speed: bool = False
    wait_on_hit: int | None = None
    """The seconds until the attacker's next attack after a hit, in place of his speed."""
    missile: bool = False
    either_hand: bool = False
    """Whether a man with two weapons may strike it with his off hand."""
    off_hand: bool = False
    backstab: bool = False

    sum_needed: int | None = None
    """For an unarmed maneuver, the special results sum that it needs against a foe of the attacker's size."""
    imagined: Callable[[WhatIf, Fighter, Fighter], None] | None = None
    """Applies the maneuver's lasting effect to a `WhatIf`, for an AI's look-ahead."""
    lasts_s: float = math.inf
    """About how long an AI can count on that effect."""
    wounds: Callable[[Arm], bool] = lambda arm: True

    jab_dice: bool = False
    penetrates: bool = True
    extra_dice_sets: int = 0
    power_die: bool = False
    halved_by_retreat: bool = False
    force: Callable[[Fighter, str], Force] = lambda attacker, result: AS_ITS_DAMAGE

    @cached_property
    def label(self) -> str:
        return self.manner or self.name.replace("_", " ")


@dataclass(slots=True)
class Swing:
    """An attack that is about to be rolled."""

    attacker: Fighter
    target: Fighter
    style: Style
    free: bool = False
    ordered: bool = False
    """True for the blow that the attacker's order called for, as against one that the situation gave him."""
    carried: Modifiers = field(default_factory=dict)
    """The attack modifiers that the attacker brings from earlier moves and retreats."""


@dataclass(frozen=True, slots=True)
class Retreat:
    name: str
    label: str
    walks: int
    """How far the retreat takes the defender, in seconds of walking."""
    next_attack: int
    defense: int = 5


@dataclass(slots=True)
class Guard:
    """The die and modifiers with which a defender meets one swing, and any retreat that he makes from it."""

    die: Die
    modifiers: Modifiers
    shield: Shield | None = None
    retreat: Retreat | None = None
    retreats_to: Point | None = None


@dataclass(slots=True)
class Terms:
    """Every die and modifier of a swing, before any is rolled."""

    arm: Arm
    attack: Modifiers
    guard: Guard
    dice: Dice
    power_die: Die | None
    damage: Modifiers
    halved_for: str | None
    dr: Modifiers
    wait: int
    """The seconds until the attacker's next attack."""
    critical_from: int = 20
    """The lowest natural attack roll that is a critical hit if it wins."""

    @property
    def armor_dr(self) -> int:
        return sum(self.dr.values())


@dataclass(slots=True)
class Blow:
    """A swing that has hit the foe or his shield."""

    world: World
    attacker: Fighter
    target: Fighter
    style: Style
    terms: Terms
    verdict: Verdict
    afterwards: list[Callable[[], object]]
    """Changes to gear and states wait here until every blow of the second has landed."""
