"""The men around a tactician as he foresees them at the end of this second, and the blows that they could strike."""

from itertools import islice, takewhile
from typing import NamedTuple

from tactics.ai import archery
from tactics.ai.backs import HEMMED_IN, back_of
from tactics.ai.depth import Depth
from tactics.ai.duelling.duel import A_JOG_FT, worth_to_his_side
from tactics.ai.estimates import expected_blow, expected_target, penalties
from tactics.ai.position.places import Matchup
from tactics.ai.race import harm
from tactics.engine.orders.base import action_for
from tactics.engine.orders.preview import Preview
from tactics.engine.ruleset import Hints
from tactics.engine.spatial.queries import can_get_at, held_fast
from tactics.engine.spatial.space import strike_distance_ft
from tactics.engine.state.components import Reach
from tactics.engine.state.crowd import distance_between
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import plain_attack
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, distance_ft

_SEEN_FT = 30


class Approach(NamedTuple):
    """Where one second of closing leaves a man."""

    at: Point
    reaches: bool


class Scene:
    """The men near a tactician, for one decision. Their places are read when asked for, so they may be supposed."""

    def __init__(self, world: World, fighter: Fighter, hints: Hints, depth: Depth) -> None:
        self.world, self.fighter, self.hints = world, fighter, hints
        rules, reach_ft = world.rules, fighter[Reach].reach_ft
        seen = takewhile(self._is_seen, world.crowd.enemies_by(fighter, distance_between))
        self.foes = list(islice((foe for foe in seen if can_get_at(world, fighter, foe, reach_ft)), depth.foes + 1))
        self.targets = {foe: target for foe in self.foes if (target := self._target_of(foe))}
        """The man on whom each foe will close in this second, of the foes who will."""
        near = (each for each in world.crowd.near(fighter.at, _SEEN_FT) if each.side == fighter.side)
        nearest = sorted(filter(self._is_seen, near), key=lambda each: distance_between(fighter, each))
        self.friends = [each for each in nearest if each is not fighter][: depth.foes]
        self.everyone = list(dict.fromkeys((fighter, *self.friends, *self.foes, *self.targets.values())))
        self.wait_s = {each: max(0, rules.seconds_until_due(world, each)) for each in self.everyone}
        self.worth = {each: worth_to_his_side(each, hints) for each in self.everyone}
        self.approaches = {foe: self.approach(foe, target) for foe, target in self.targets.items()}
        """Each of those foes' approach to his man, if that man stands still."""
        self._matchups: dict[tuple[Fighter, Fighter, bool], Matchup] = {}
        self._usual_harms: dict[tuple[Fighter, Fighter], float] = {}

    def _is_seen(self, other: Fighter) -> bool:
        return distance_ft(self.fighter.at, other.at) <= _SEEN_FT

    def _target_of(self, foe: Fighter) -> Fighter | None:
        closes = self.world.rules.can_act(foe) and not archery.shoots(foe)
        target = expected_target(self.world, foe) if closes else None
        return target if target and target.side == self.fighter.side else None

    def approach(self, man: Fighter, target: Fighter) -> Approach:
        """A second's jog straight at the target. What is in the way is ignored, unless he would end in it."""
        terrain, start, goal = self.world.terrain, man.at, target.at
        (x, y), apart_ft = start, distance_ft(start, goal)
        short_ft = apart_ft - striking_ft(man, target)
        if short_ft <= 0 or held_fast(man):
            return Approach(start, short_ft <= 0 and terrain.clear(start, goal))
        share = min(short_ft, A_JOG_FT) / apart_ft
        at = x + round((goal[0] - x) * share), y + round((goal[1] - y) * share)
        reaches = short_ft <= A_JOG_FT and terrain.clear(at, goal)
        return Approach(at if terrain.fits(at, man.body.body_ft) else start, reaches)

    def blow(self, attacker: Fighter, target: Fighter, *, from_behind: bool = False, bonus: int = 0) -> Preview | None:
        """A normal blow between the two where they now stand, with this bonus to the attack."""
        sketch, own, foes = self._matchup(attacker, target, from_behind)
        if sketch is None:
            return expected_blow(self.world, attacker, target)
        back = back_of(self.world, target, attacker, self.everyone)
        is_blocked = own[0] != own[1] and back_of(self.world, attacker, target, self.everyone).is_blocked
        return sketch.odds(back.backdrop, own[is_blocked], foes[back.is_blocked] + bonus)

    def usual_harm(self, attacker: Fighter, target: Fighter) -> float:
        """The harm of a normal blow that is too far off for place to count: with no wall, and no ground given."""
        if (attacker, target) not in self._usual_harms:
            sketch, own, foes = self._matchup(attacker, target, False)
            blow = sketch.odds(HEMMED_IN, own[0], foes[0]) if sketch else expected_blow(self.world, attacker, target)
            self._usual_harms[attacker, target] = harm(blow)
        return self._usual_harms[attacker, target]

    def usual_loss(self, attacker: Fighter, target: Fighter) -> float:
        """What the `usual_harm` of a blow costs the target's side."""
        return self.usual_harm(attacker, target) * self.worth[target]

    def _matchup(self, attacker: Fighter, target: Fighter, from_behind: bool) -> Matchup:
        key = attacker, target, from_behind
        if key not in self._matchups:
            world, order = self.world, plain_attack(target.name)
            sketch = action_for(world, order.do).sketch(world, attacker, order, from_behind=from_behind)
            self._matchups[key] = sketch, penalties(world, attacker), penalties(world, target)
        return self._matchups[key]


def striking_ft(attacker: Fighter, target: Fighter) -> int:
    return strike_distance_ft(attacker.body, target.body, attacker[Reach].reach_ft)


def short_of_reach_ft(attacker: Fighter, target: Fighter) -> int:
    """How much nearer the attacker must come to strike the target. 0 or less if he is near enough."""
    return distance_ft(attacker.at, target.at) - striking_ft(attacker, target)
