"""What a place is worth: the next blows that the tactician, his foes and his friends would strike if he stood there.

The blows are previewed, so walls, drops and hazards count without being named here. Places with the same things behind
each man share one preview.
"""

from collections.abc import Hashable
from typing import NamedTuple

from tactics.ai.depth import Depth
from tactics.ai.duelling.duel import Duel, attackers_of
from tactics.ai.race import expected_blow, harm
from tactics.engine.orders.base import action_for
from tactics.engine.predict.blows import forecasts
from tactics.engine.spatial.pushes import course_of
from tactics.engine.spatial.queries import target_of
from tactics.engine.spatial.space import ROOM_BEHIND_FT, body_behind, cramped_penalty, gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import FULL_SPACE_FT, Engaged, Reach
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.cells import FLOOR
from tactics.grid.course import Behind, Course
from tactics.grid.geometry import Point, beyond_120_degrees, toward, within_45_degrees

_SEEN_BEHIND_FT = 25
_STEP_FT = 5
"""Pushes and retreats come in steps of this length, so distances within one step are alike."""
_NOT_NEXT = 0.35
"""The weight of a blow that comes so long after the next that he can move again first."""
_DRIVING = 0.25
"""How much a blow at the very wall or edge counts, as the blow that comes after a man has been driven there."""
_FRIENDS_GAP_FT = 10


class Exchange(NamedTuple):
    attacker: Fighter
    target: Fighter
    weight: float
    """Below 0 for an enemy's blow."""


class Places:
    """Judges places for one decision."""

    def __init__(self, duel: Duel, depth: Depth, *, both_count: bool = False) -> None:
        """With `both_count`, his next blow and his foe's count in full, whichever comes first."""
        self.duel, self.depth, self.world = duel, depth, duel.world
        fighter, foe = duel.fighter, duel.foe
        lead_s = 0 if duel.takes_turns or both_count else duel.foes_wait_s - duel.wait_s
        is_his_target = target_of(foe) in (fighter, None) or not attackers_of(self.world, foe, but=fighter)
        is_next = lead_s > -depth.footwork_s or duel.wait_s <= depth.footwork_s
        self.own = Exchange(fighter, foe, 1 if is_next else _NOT_NEXT)
        self.foes = Exchange(foe, fighter, -1 if lead_s < depth.footwork_s and is_his_target else -_NOT_NEXT)
        self.others = [Exchange(each, fighter, -self._urgency(each)) for each in duel.other_attackers]
        for friend in self.world.crowd.near(foe.at, 2 * _FRIENDS_GAP_FT):
            engaged = friend.get(Engaged)
            is_friend = friend.side == fighter.side and friend is not fighter
            if engaged and is_friend and gap_ft(friend, foe) <= _FRIENDS_GAP_FT:
                attackers = attackers_of(self.world, friend)
                self.others += [Exchange(each, friend, -self._urgency(each)) for each in attackers]
                self.others += [Exchange(friend, engaged.foe, self._urgency(friend))] * _needs_room(friend)
        self._harms = duel.harms

    def _urgency(self, attacker: Fighter) -> float:
        """A blow that falls after the fighter's own counts for a little less, since much may have changed by then."""
        return 1 if self.world.rules.seconds_until_due(self.world, attacker) <= self.duel.wait_s + 1 else 0.7

    def worth(self, at: Point, foe_at: Point | None = None) -> float:
        """The harm that his side would deal less what it would take, with him here and the foe there."""
        fighter, foe = self.duel.fighter, self.duel.foe
        before = fighter.at, foe.at
        fighter.at, foe.at = at, foe_at or foe.at  # as `WhatIf.place` would, but this is done many times a decision
        try:
            his_back, foes_back = self._course(fighter, foe), self._course(foe, fighter)
            worth = self._with_driving(self.own, foes_back, his_back)
            worth += self._with_driving(self.foes, his_back, foes_back)
            return worth + sum(each.weight * self._harm_among_others(each, foe_at is None) for each in self.others)
        finally:
            fighter.at, foe.at = before

    def _harm_among_others(self, exchange: Exchange, foe_stays: bool) -> float:
        """The harm of a blow by or on a third man. Between two others it is worked out once while he is not behind."""
        (attacker, target, _), fighter = exchange, self.duel.fighter
        is_aside = foe_stays and target is not fighter
        key = attacker, target
        is_aside = is_aside and not (_is_behind(fighter, target, attacker) or _is_behind(fighter, attacker, target))
        if is_aside and key in self._harms:
            return self._harms[key]
        own_back = self._course(attacker, target) if _needs_room(attacker) else None
        found = self._harm(attacker, target, self._course(target, attacker), own_back)
        return self._harms.setdefault(key, found) if is_aside else found

    def _course(self, fighter: Fighter, foe: Fighter) -> Course:
        return course_of(self.world, fighter, toward(foe.at, fighter.at), _SEEN_BEHIND_FT)

    def _with_driving(self, exchange: Exchange, targets_back: Course, own_back: Course) -> float:
        """An exchange's weighted harm, and a share of what it will be at the end of the target's room."""
        attacker, target, weight = exchange
        now, stops = self._harm(attacker, target, targets_back, own_back), targets_back.behind.stops
        if not stops or stops[0].by == "body":
            return weight * now
        key = attacker, stops[0].by
        if key not in self._harms:
            (dx, dy), (x, y) = toward(target.at, targets_back.end), attacker.at
            with WhatIf(self.world) as what_if:
                what_if.place(target, targets_back.end)
                if not self.world.terrain.fits((x + dx, y + dy), attacker.body.body_ft):
                    return weight * now
                what_if.place(attacker, (x + dx, y + dy))
                self._harms[key] = self._preview(attacker, target)
        return weight * (now + _DRIVING * self._harms[key] * _nearness(stops[0].feet))

    def _harm(self, attacker: Fighter, target: Fighter, targets_back: Course, own_back: Course | None) -> float:
        is_cramped = own_back is not None and _needs_room(attacker) and self._is_blocked(attacker, target, own_back)
        key = (
            attacker,
            target,
            is_cramped,
            _needs_room(target) and self._is_blocked(target, attacker, targets_back),
            _roughly(targets_back.behind),
            self._is_from_behind(attacker, target),
        )
        if key not in self._harms:
            self._harms[key] = self._preview(attacker, target)
        return self._harms[key]

    def _preview(self, attacker: Fighter, target: Fighter) -> float:
        world = self.world
        if self.depth.weighs_every_blow_at_each_place and (attacker, target) == self.own[:2]:
            attack = action_for(world, "attack")
            orders = [each for each in self.duel.attacks() if not attack.defense_change(attacker, each)]
            blows = (seen.blow for _, seen in forecasts(world, attacker, target, orders))
            return max((blow.harm - blow.risk for blow in blows if not blow.aim_s), default=0)
        blow = expected_blow(world, attacker, target)
        return harm(blow) - (blow.risk if blow else 0)

    def _is_blocked(self, fighter: Fighter, foe: Fighter, back: Course) -> bool:
        if back.behind.stops and back.behind.stops[0].feet < ROOM_BEHIND_FT:
            return True
        others = self.world.crowd.others_within(fighter.at, 2 * FULL_SPACE_FT, fighter, foe)
        return bool(others and body_behind(fighter, foe, others))

    def _is_from_behind(self, attacker: Fighter, target: Fighter) -> bool:
        engaged = target.get(Engaged)
        if engaged is None or engaged.foe is attacker:
            return False
        return beyond_120_degrees(toward(target.at, engaged.foe.at), toward(target.at, attacker.at))


def is_open_ground(world: World, fighter: Fighter) -> bool:
    """Whether there is nothing but bare floor and one other fighter near this one, so that all places are alike."""
    (x, y), feet = fighter.at, _SEEN_BEHIND_FT + 2 * _STEP_FT
    if len(world.crowd.standing) > 2 or min(x, y, world.terrain.plan.width - x, world.terrain.plan.height - y) < feet:
        return False
    return not any(row[x - feet : x + feet].strip(FLOOR) for row in world.terrain.rows[y - feet : y + feet])


def _nearness(feet: int) -> float:
    """How much something this far behind a man counts: 1 at his very back, and 0 where it is out of sight."""
    left = 1 - feet / _SEEN_BEHIND_FT
    return left * left


def _roughly(behind: Behind) -> Hashable:
    """What is behind a man, with the distances to it in whole steps."""
    stop = [(each.feet // _STEP_FT, each.by, each.breaks_at, each.drop) for each in behind.stops[:1]]
    return *stop, *(each for each in behind.hazards if each[0] % _STEP_FT == 0)


def _is_behind(fighter: Fighter, man: Fighter, foe: Fighter) -> bool:
    """Whether the fighter is close behind a man who faces this foe, and so may cramp him or bar his retreat."""
    is_close = gap_ft(fighter, man) <= _STEP_FT // 2
    return is_close and within_45_degrees(toward(foe.at, man.at), toward(man.at, fighter.at))


def _needs_room(fighter: Fighter) -> bool:
    """Whether his weapon is so long that a blocked back cramps it."""
    return cramped_penalty(fighter[Reach].weapon_ft, FULL_SPACE_FT) > 0
