"""What a place is worth: the next blows that the tactician, his foes and his friends would strike if he stood there.

The blows come from the rule set's odds, so walls, drops and hazards count without being named here. A rule set that has
no sketch of a blow is asked for a preview, which places with the same things behind each man then share.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tactics.ai.backs import SEEN_BEHIND_FT, STEP_FT, Back, back_of
from tactics.ai.depth import Depth
from tactics.ai.duelling.duel import Duel, attackers_of
from tactics.ai.estimates import expected_blow, is_from_behind, penalties, sketch_of
from tactics.engine.orders.preview import Preview
from tactics.engine.orders.rough import Sketch
from tactics.engine.spatial.pushes import course_of
from tactics.engine.spatial.queries import target_of
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Engaged
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.cells import FLOOR
from tactics.grid.geometry import Point, toward

_NOT_NEXT = 0.35
"""The weight of a blow that comes so long after the next that he can move again first."""
_DRIVING = 0.25
"""How much a blow at the very wall or edge counts, as the blow that comes after a man has been driven there."""
_FRIENDS_GAP_FT = 10


Matchup = tuple[Sketch | None, tuple[int, int], tuple[int, int]]
"""A blow's sketch, and the `penalties` of the attacker and of his target."""


class Exchange(NamedTuple):
    attacker: Fighter
    target: Fighter
    weight: float
    """Below 0 for an enemy's blow."""


class Outlook(NamedTuple):
    """The next blow each way, from one place."""

    mine: Preview | None
    his: Preview | None
    foes_back: Back


class Places:
    """Judges places for one decision."""

    def __init__(
        self, duel: Duel, depth: Depth, *, both_count: bool = False, striking_now: Sequence[Fighter] = ()
    ) -> None:
        """With `both_count`, his next blow and his foe's count in full, whichever comes first.

        If some foes are `striking_now`, theirs are the blows that count, since he can move again before the rest.
        """
        self.duel, self.world = duel, duel.world
        fighter, foe = duel.fighter, duel.foe
        self._is_struck_now = bool(striking_now)
        if striking_now:
            self._own_weight = 1 if duel.wait_s <= 1 else _NOT_NEXT
            self._foes_weight = 1 if foe in striking_now else _NOT_NEXT * (target_of(foe) is fighter)
            weights = dict.fromkeys(duel.other_attackers, _NOT_NEXT) | dict.fromkeys(striking_now, 1.0)
            self._others = [Exchange(each, fighter, -weight) for each, weight in weights.items() if each is not foe]
        else:
            lead_s = 0 if duel.takes_turns or both_count else duel.foes_wait_s - duel.wait_s
            is_his_target = target_of(foe) in (fighter, None) or not attackers_of(self.world, foe, but=fighter)
            is_next = lead_s > -depth.footwork_s or duel.wait_s <= depth.footwork_s
            self._own_weight = 1 if is_next else _NOT_NEXT
            self._foes_weight = 1 if lead_s < depth.footwork_s and is_his_target else _NOT_NEXT
            self._others = [Exchange(each, fighter, -self._urgency(each)) for each in duel.other_attackers]
        self._near = self.world.crowd.others_within(foe.at, SEEN_BEHIND_FT, foe, foe) if duel.is_crowded else ()
        for friend in self._near:
            engaged = friend.get(Engaged)
            is_friend = friend.side == fighter.side and friend is not fighter
            if engaged and is_friend and gap_ft(friend, foe) <= _FRIENDS_GAP_FT:
                attackers = attackers_of(self.world, friend)
                self._others += [Exchange(each, friend, -self._urgency(each)) for each in attackers]
                self._others.append(Exchange(friend, engaged.foe, self._urgency(friend)))
        self._near = [*self._near, foe] if self._near else ()
        self._matchups: dict[tuple[Fighter, Fighter, bool], Matchup] = {}
        self._worths: dict[tuple[Back, Back, bool, int], float] = {}

    def _urgency(self, attacker: Fighter) -> float:
        """A blow that falls after the fighter's own counts for a little less, since much may have changed by then."""
        return 1 if self.world.rules.seconds_until_due(self.world, attacker) <= self.duel.wait_s + 1 else 0.7

    def worth(self, at: Point, foe_at: Point | None = None, points: int = 0) -> float:
        """The harm that his side would deal less what it would take, with him here and the foe there.

        `points` are the penalty to his attack and defense for getting there.
        """
        duel, world = self.duel, self.world
        fighter, foe = duel.fighter, duel.foe
        before = fighter.at, foe.at
        to_defense = int(points == 1) if self._is_struck_now else points  # a withdrawal's points are off attack alone
        fighter.at, foe.at = at, foe_at or foe.at  # as `WhatIf.place` would, but this is done many times a decision
        try:
            his_back, foes_back = back_of(world, fighter, foe, self._near), back_of(world, foe, fighter, self._near)
            key = his_back, foes_back, duel.is_crowded and is_from_behind(fighter, foe), points
            if (worth := self._worths.get(key)) is None:
                is_struck_first = self._is_struck_now or duel.foes_wait_s < duel.wait_s
                exposure = to_defense * is_struck_first  # his own blow ends the penalty to his defense
                dealt = self._with_driving(fighter, foe, foes_back, his_back, -points)
                taken = self._with_driving(foe, fighter, his_back, foes_back, exposure)
                worth = self._own_weight * dealt - self._foes_weight * taken
                if points and self._own_weight < 1:  # he can change his place before his blow, but not shed the penalty
                    worth -= (1 - self._own_weight) * (self._with_driving(fighter, foe, foes_back, his_back, 0) - dealt)
                self._worths[key] = worth
            for attacker, target, weight in self._others:
                backs = back_of(world, target, attacker, self._near), back_of(world, attacker, target, self._near)
                worth += weight * _net(self._odds(attacker, target, *backs, to_defense * (target is fighter)))
            return worth
        finally:
            fighter.at, foe.at = before

    def outlook(self, at: Point) -> Outlook:
        fighter, foe = self.duel.fighter, self.duel.foe
        with WhatIf(self.world) as what_if:
            what_if.place(fighter, at)
            his, foes = back_of(self.world, fighter, foe, self._near), back_of(self.world, foe, fighter, self._near)
            return Outlook(self._odds(fighter, foe, foes, his, 0), self._odds(foe, fighter, his, foes, 0), foes)

    def _with_driving(self, attacker: Fighter, target: Fighter, back: Back, own_back: Back, bonus: int) -> float:
        """A blow's harm, and a share of what it will be at the end of the target's room."""
        now = _net(self._odds(attacker, target, back, own_back, bonus))
        if back.at_the_end is None:
            return now
        sketch, own, foes = self._matchup(attacker, target)
        then = sketch.odds(back.at_the_end, own[0], foes[1]) if sketch else self._at_the_end(attacker, target, back)
        left = 1 - back.room_ft / SEEN_BEHIND_FT
        return now + _DRIVING * _net(then) * left * left

    def _odds(self, attacker: Fighter, target: Fighter, back: Back, own_back: Back, bonus: int) -> Preview | None:
        """A normal blow, with this bonus, at a man who has this `back`."""
        sketch, own, foes = self._matchup(attacker, target)
        if sketch:
            return sketch.odds(back.backdrop, own[own_back.is_blocked], foes[back.is_blocked] + bonus)
        from_behind, previewed = is_from_behind(attacker, target), self.duel.previewed
        key = attacker, target, own[own_back.is_blocked], foes[back.is_blocked], back.backdrop, from_behind
        if key not in previewed:
            previewed[key] = expected_blow(self.world, attacker, target)
        return previewed[key]

    def _matchup(self, attacker: Fighter, target: Fighter) -> Matchup:
        key = attacker, target, self.duel.is_crowded and is_from_behind(attacker, target)
        if key not in self._matchups:
            world = self.world
            sketch = sketch_of(world, attacker, target)
            self._matchups[key] = sketch, penalties(world, attacker), penalties(world, target)
        return self._matchups[key]

    def _at_the_end(self, attacker: Fighter, target: Fighter, back: Back) -> Preview | None:
        """A preview of the blow once the target has been driven as far as he can go."""
        world, key, previewed = self.world, (attacker, back.at_the_end), self.duel.previewed
        if key not in previewed:
            end = course_of(world, target, toward(attacker.at, target.at), SEEN_BEHIND_FT).end
            (dx, dy), (x, y) = toward(target.at, end), attacker.at
            if not world.terrain.fits((x + dx, y + dy), attacker.body.body_ft):
                return None
            with WhatIf(world) as what_if:
                what_if.place(target, end)
                what_if.place(attacker, (x + dx, y + dy))
                previewed[key] = expected_blow(world, attacker, target)
        return previewed[key]


def _net(blow: Preview | None) -> float:
    return blow.harm - blow.risk if blow else 0


def is_open_ground(world: World, fighter: Fighter) -> bool:
    """Whether there is nothing but bare floor and one other fighter near this one, so that all places are alike."""
    (x, y), feet = fighter.at, SEEN_BEHIND_FT + 2 * STEP_FT
    if len(world.crowd.standing) > 2 or min(x, y, world.terrain.plan.width - x, world.terrain.plan.height - y) < feet:
        return False
    return not any(row[x - feet : x + feet].strip(FLOOR) for row in world.terrain.rows[y - feet : y + feet])
