"""One man's blow at another, worked out once with no ground around them, and then placed against any backdrop."""

from bisect import bisect_left
from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tactics.engine.orders.preview import Preview
from tactics.engine.orders.rough import Backdrop, Glance
from tactics.engine.spatial.cramping import ROOMY
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Engaged, Facing, Stance
from tactics.engine.state.world import World
from tactics.grid.course import Behind
from tactics.grid.geometry import toward
from tactics.hackmaster.combat import hits
from tactics.hackmaster.combat.blow import Swing
from tactics.hackmaster.combat.defense import RETREATS, retreat_ft
from tactics.hackmaster.combat.terms import terms_of
from tactics.hackmaster.components import Burdens, Health
from tactics.hackmaster.maneuvers import called_shot
from tactics.hackmaster.odds import inputs
from tactics.hackmaster.odds.rough.glances import Repertoire, glances
from tactics.hackmaster.odds.rough.likeness import likeness
from tactics.hackmaster.odds.rough.numbers import Numbers

_HIT_POINTS = (1, 2, 3, 4, 6, 8, 11, 14, 18, 24, 32, 42, 55, 72, 95, 125, 165, 220, 290, 380, 500)
_ROUNDED_UP_FROM = 0.87
_RUSHED_FT = 15
_NO_LABELS: dict[str, str] = {}


class Basis(NamedTuple):
    """A blow with neither man cramped or burdened, and no ground given."""

    title: str
    numbers: Numbers
    retreat_ft: int
    """How far the foe retreats if he has the room, or 0 if he would stand."""
    retreat_defense: int
    halved_by_retreat: bool
    wait_s: int
    aim_s: int
    repertoire: Repertoire | None
    """Only a normal blow has one."""

    def placed(self, backdrop: Backdrop, own_penalty: int, bonus: int) -> tuple[Numbers, Behind, bool]:
        """The blow's numbers, what is behind the foe once he has made any retreat, and whether he makes one."""
        attack = bonus - own_penalty
        if self.retreat_ft and (then := _after_a_retreat(backdrop, self.retreat_ft)):
            attack -= self.retreat_defense
            return self.numbers.shifted(attack, -own_penalty, halved=self.halved_by_retreat), then, True
        return self.numbers.shifted(attack, -own_penalty), backdrop.behind, False


@dataclass(frozen=True, slots=True, eq=False)
class _Shared:
    """Stands for all the bases that are equal to this one, and is quicker to look up by."""

    basis: Basis


_shared = lru_cache(maxsize=1024)(_Shared)


class Sketch(NamedTuple):
    shared: _Shared
    hp: int
    bonus: int
    """What the burdens of the two come to, as a bonus to the attack."""

    def odds(self, backdrop: Backdrop, own_penalty: int, foes_penalty: int) -> Preview:
        return _odds(self.shared, self.hp, backdrop, own_penalty, foes_penalty + self.bonus)

    def glances(self, backdrop: Backdrop, own_penalty: int, foes_penalty: int) -> list[Glance]:
        basis = self.shared.basis
        assert basis.repertoire is not None
        numbers, behind, retreats = basis.placed(backdrop, own_penalty, foes_penalty + self.bonus)
        by_an_edge = bool(behind.hazards) or any(each.drop and each.feet < _RUSHED_FT for each in behind.stops)
        return glances(numbers, self.hp, basis.repertoire, retreats, by_an_edge)


@lru_cache(maxsize=16_384)
def _odds(shared: _Shared, hp: int, backdrop: Backdrop, own_penalty: int, bonus: int) -> Preview:
    basis = shared.basis
    numbers, behind, _ = basis.placed(backdrop, own_penalty, bonus)
    knockback, slam, _, fall, pain, kill, wound, mean_slam, harm = numbers.figures(hp, behind.dangers())
    hit, wait = numbers.chance_to_hit(), basis.aim_s + basis.wait_s + own_penalty
    chances = {"hit": hit, "knockback": knockback, "slam": slam, "fall": fall, "pain": pain, "kill": kill}
    return Preview(basis.title, chances, _NO_LABELS, None, wound, mean_slam, harm, wait, dict, aim_s=basis.aim_s)


def sketch(world: World, swing: Swing, *, from_behind: bool) -> Sketch | None:
    """A swing's odds for any place. None for one that does something other than wound, or needs a run-up."""
    attacker, target, style = swing.attacker, swing.target, swing.style
    if style.lands is not hits.hurt or style.run_up_ft or style.backstab:
        return None
    must_aim = style.aim is not None and called_shot.must_aim_first(swing)
    alike = likeness(world, attacker, target)
    kept = _kept_for(alike, style, from_behind, must_aim) if alike else []
    if not kept:
        kept.append(_shared(basis_of(world, swing, from_behind=from_behind)))
    rounded = bisect_left(_HIT_POINTS, target[Health].hp * _ROUNDED_UP_FROM, hi=len(_HIT_POINTS) - 1)
    return Sketch(kept[0], _HIT_POINTS[rounded], sum(swing.carried.values()) - _to_defense(target[Burdens]))


@lru_cache(maxsize=4096)
def _kept_for(*key: Hashable) -> list[_Shared]:
    """The place in which the basis for this key is kept. It is empty until the first to ask has filled it."""
    return []


def basis_of(world: World, swing: Swing, *, from_behind: bool) -> Basis:
    attacker, target, style = swing.attacker, swing.target, swing.style
    stance = target.get(Stance)
    with WhatIf(world) as what_if:
        what_if.add(target, Facing(toward(attacker.at, target.at) if from_behind else toward(target.at, attacker.at)))
        what_if.drop(target, Engaged)
        what_if.add(attacker, ROOMY)
        what_if.add(target, ROOMY)
        terms = terms_of(world, swing, retreating=RETREATS.get(stance.name) if stance else None)
    retreat = terms.guard.retreat
    feet, defense = (retreat_ft(target, retreat), retreat.defense) if retreat else (0, 0)
    if retreat and style.halved_by_retreat:
        terms.halved_for = None
    numbers = Numbers.of(world, swing, terms)
    numbers = numbers.shifted(defense + _to_defense(target[Burdens]) - sum(swing.carried.values()))
    repertoire = Repertoire.of(world, swing, terms) if style.name in ("normal", "punch") else None
    wait_s, aim_s = inputs.wait_s(swing, terms), inputs.aim_s(swing)
    return Basis(style.label, numbers, feet, defense, style.halved_by_retreat, wait_s, aim_s, repertoire)


def _to_defense(burdens: Burdens) -> int:
    return sum(burdens.defense.values()) + sum(burdens.next_defense.values())


@lru_cache(maxsize=256)
def _after_a_retreat(backdrop: Backdrop, feet: int) -> Behind | None:
    """What is behind a man once he has gone back this far, or None if he has not the room."""
    behind = backdrop.behind
    if (behind.stops and behind.stops[0].feet < feet) or feet in dict(behind.hazards):
        return None
    stops = tuple(each._replace(feet=each.feet - feet) for each in behind.stops)
    return Behind(stops, behind.walls_slam, tuple((far - feet, kind) for far, kind in behind.hazards if far > feet))
