"""A fighter and his foe as a race, and what a supposed order does to that race."""

from collections.abc import Hashable, Iterator
from functools import cached_property

from tactics.ai.estimates import expected_blow, normal_blow
from tactics.ai.race import Race, Standing, harm, rate
from tactics.ai.timeline import Hits
from tactics.engine.orders import legality
from tactics.engine.orders.base import action_for, actions_that
from tactics.engine.orders.preview import Preview
from tactics.engine.ruleset import Hints
from tactics.engine.spatial.queries import target_of
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Doing, Engaged
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, plain_attack
from tactics.engine.state.world import World

A_JOG_FT = 10
A_POINT = 0.06
"""About the share of a blow's harm that one point of attack is worth."""
_AT_HIS_LAST = 0.4
"""What a man who is nearly finished is worth to his side, beside one who is unhurt."""
_TRUST_IN_A_GUARD = 0.65
"""How much the harm counts that a guard saves, or that a style lets in. The race alone overrates both."""
_STILL_AT_THE_EDGE = 1.1
"""The harm added to a maneuver for each unit of its chance of a fall, as tuned in the league. A foe who does not go
over is left at the edge with the fighter upon him, which the race does not see."""
_A_SURER_HIT = 0.5
"""In a melee, how much more it counts that a blow is surer to hit than a normal one. It was tuned in the league."""
_STILL_STRUCK = 0.3
"""In a melee, how much it counts that a style lays a fighter open. His attacker is often felled or drawn off first."""
_STILL_FIRST = 0.5
"""In a duel, how much it counts that he puts off his blow, if he still strikes before his foe does."""
_TURNS_ON_HIM = 0.25
"""The chance that a foe who is fighting somebody else strikes at the fighter instead."""


class Duel:
    """A fighter and the foe whom he has chosen, for the length of one decision."""

    def __init__(self, world: World, fighter: Fighter, foe: Fighter, hints: Hints) -> None:
        self.world, self.fighter, self.foe = world, fighter, foe
        self.wait_s = max(0, world.rules.seconds_until_due(world, fighter))
        self.hints = hints
        self.takes_turns = hints.due_at is None
        """True under rules in which nobody moves during another's turn."""
        self.is_crowded = len(world.crowd.standing) > 2
        self.is_melee = is_melee(world, fighter, hints)
        self.foes_wait_s = max(0, world.rules.seconds_until_due(world, foe))
        self.previewed: dict[Hashable, Preview | None] = {}
        """Each blow that has been previewed in judging places, under rules that have no sketches."""

    @cached_property
    def now(self) -> Standing:
        """The blows expected as things are. This and `race` must first be read while nothing is supposed."""
        return Standing.of(self.world, self.fighter, self.foe)

    @cached_property
    def race(self) -> Race:
        return self._race_of(self.now)

    @cached_property
    def _keeps_time(self) -> bool:
        """Whether the fight can be followed blow by blow. An aimed blow lands when the dice say, so it cannot."""
        aims = any(doing and doing.order.aim for doing in (self.fighter.get(Doing), self.foe.get(Doing)))
        return not (self.is_crowded or self.takes_turns or aims)

    @cached_property
    def other_attackers(self) -> list[Fighter]:
        return attackers_of(self.world, self.fighter, but=self.foe)

    @cached_property
    def _besides(self) -> tuple[float, float]:
        """The harm each second that others do to the foe, and to the fighter."""
        helpers = attackers_of(self.world, self.foe, but=self.fighter)
        helped = sum(rate(normal_blow(self.world, each, self.foe)) for each in helpers)
        return helped, sum(rate(blow) for _, blow in self._other_blows)

    @cached_property
    def _other_blows(self) -> list[tuple[int, Preview | None]]:
        """For each other attacker: the seconds until he is due, and his blow at the fighter."""
        world = self.world
        return [
            (world.rules.seconds_until_due(world, each), expected_blow(world, each, self.fighter))
            for each in self.other_attackers
        ]

    def harm_within(self, seconds: int, foe_stays_up: float = 1) -> float:
        """The harm of all the blows that will fall on the fighter in so many seconds, starting with this one."""
        his, is_his_mark = self.now.his, target_of(self.foe) in (self.fighter, None)
        at_once = harm(his) if his and not self.foes_wait_s + his.aim_s else 0
        foes = at_once + foe_stays_up * (_harm_of_blows(self.foes_wait_s, his, seconds) - at_once)
        others = sum(_harm_of_blows(due_s, blow, seconds) for due_s, blow in self._other_blows)
        return others + foes * (1 if is_his_mark or not self.is_crowded else _TURNS_ON_HIM)

    def cost_of_striking_in(self, seconds: int) -> float:
        """The harm that the fighter gives up if his next blow comes no sooner than so many seconds from now."""
        is_still_first = seconds < self.foes_wait_s and not self.is_crowded
        return max(0, seconds - self.wait_s) * rate(self.now.mine) * (_STILL_FIRST if is_still_first else 1)

    def _race_of(self, standing: Standing) -> Race:
        mine, his = standing.race((self.wait_s, self.foes_wait_s), self._besides)
        if self._keeps_time:
            own_hits, foes_hits = Hits.of(standing.mine), Hits.of(standing.his)
            mine = mine._replace(next_hits=own_hits, later_hits=own_hits)
            his = his._replace(next_hits=foes_hits, later_hits=foes_hits)
        if not self.is_melee:
            return Race(mine, his)
        own, foes = (worth_to_his_side(each, self.hints) for each in (self.fighter, self.foe))
        return Race(mine._replace(victims_worth=foes), his._replace(victims_worth=own))

    def attacks(self) -> list[Order]:
        """Every legal attack on the foe that the fighter would think of."""
        return list(self.legal(self.fighter, "attack", self.foe))

    def struck(self, order: Order, blow: Preview) -> Race:
        """The race with this blow in place of his next normal one."""
        world, fighter, now, (mine, his) = self.world, self.fighter, self.now, self.race
        action = action_for(world, order.do)
        dealt = blow.harm + (_STILL_AT_THE_EDGE * blow.chances["fall"] if blow.works else 0)
        if now.mine and self.is_melee and not order.aim and (usual_hit := now.mine.chances["hit"]):
            dealt += _A_SURER_HIT * now.mine.harm * (blow.chances["hit"] / usual_hit - 1)
        mine = mine._replace(next_harm=mine.next_harm - harm(now.mine) + dealt, next_wait_s=blow.wait - blow.aim_s)
        if usual_hits := mine.next_hits:
            hits = Hits.of(blow)
            mine = mine._replace(next_hits=hits.with_the_excess_outright(usual_hits) if order.aim else hits)
        his = his._replace(next_harm=his.next_harm + blow.risk - (now.mine.risk if now.mine else 0))
        if now.his and action.keeps_off(fighter, order):
            gets_past = max(0.1, now.his.chances["hit"])
            his = his.delayed(blow.chances["hit"] * (1 + now.his.wait * (1 - gets_past) / gets_past))
        return Race(mine.delayed(blow.aim_s), his)

    def exposed(self, race: Race, blow: Preview, times: float) -> Race:
        """The race if the blows that fall on him before his next attack do so many times their usual harm."""
        his, stays_up = race.his, 1 - blow.chances["kill"] - blow.chances.get("pain", 0)
        trust = self.stake if times < 1 else _STILL_STRUCK if self.is_melee else _TRUST_IN_A_GUARD
        usual = self.harm_within(blow.wait, stays_up) * trust
        return Race(race.mine, his._replace(next_harm=his.next_harm + (times - 1) * usual))

    @cached_property
    def stake(self) -> float:
        """How much his own safety counts. Among friends, a badly hurt man does more good by striking."""
        has_friends = self.world.crowd.sides[self.fighter.side] > 1 and not self.is_melee
        return _TRUST_IN_A_GUARD * (self.hints.health(self.fighter) if has_friends else 1)

    @cached_property
    def harm_after_a_normal_blow(self) -> float:
        return self.harm_after(plain_attack(self.foe.name))

    def harm_after(self, order: Order) -> float:
        """The harm of the foe's blow once the fighter has carried out this order."""
        world = self.world
        with WhatIf(world) as what_if:
            action_for(world, order.do).suppose(what_if, self.fighter, order)
            return harm(expected_blow(world, self.foe, self.fighter))

    def lasts(self, order: Order) -> float:
        """The share of the rest of the fight for which the order's effect can be expected to last."""
        return min(1.0, action_for(self.world, order.do).lasts_s(self.fighter, order) / self.race.seconds())

    def replies(self, standing: Standing) -> Iterator[Race]:
        """The race as things are supposed to be, and then after each change of footing open to the foe."""
        world, foe = self.world, self.foe
        unanswered = self._race_of(standing)
        yield unanswered
        for reply in list(self.changes(foe, self.fighter)) if world.rules.can_act(foe) else ():
            action = action_for(world, reply.do)
            delay_s, works = action.delay_s(world, foe, reply), action.chance(world, foe, reply)
            with WhatIf(world) as what_if:
                action.suppose(what_if, foe, reply)
                then = self._race_of(Standing.of(world, self.fighter, foe))
            then = then.or_else(unanswered, works)
            yield Race(then.mine, then.his.delayed(delay_s))

    def changes(self, fighter: Fighter, foe: Fighter) -> Iterator[Order]:
        """Every legal order by which a fighter could change his gear, his wounds or a hold."""
        for do, _ in actions_that(self.world, "changes_footing"):
            yield from self.legal(fighter, do, foe)

    def legal(self, fighter: Fighter, do: str, foe: Fighter) -> Iterator[Order]:
        """The legal orders of one kind that a fighter would think of against this foe."""
        orders = action_for(self.world, do).choices_against(self.world, fighter, do, foe)
        return (order for order in orders if self.would_think_of(fighter, order))

    def would_think_of(self, fighter: Fighter, order: Order) -> bool:
        world, action = self.world, action_for(self.world, order.do)
        return legality.refusal(world, fighter, order) is None and action.is_worth_weighing(world, fighter, order)


def is_melee(world: World, fighter: Fighter, hints: Hints) -> bool:
    """Whether the fighter has a friend standing and more than one foe, under rules in which all move at once."""
    side = world.crowd.sides[fighter.side]
    return hints.due_at is not None and min(side, len(world.crowd.standing) - side) > 1


def worth_to_his_side(fighter: Fighter, hints: Hints) -> float:
    return _AT_HIS_LAST + (1 - _AT_HIS_LAST) * hints.health(fighter)


def _harm_of_blows(due_s: int, blow: Preview | None, seconds: int) -> float:
    """The harm of such blows as fall in so many seconds, from a man who is due in `due_s`."""
    return blow.harm * len(range(max(0, due_s) + blow.aim_s, seconds, blow.wait)) if blow else 0


def attackers_of(world: World, target: Fighter, but: Fighter | None = None) -> list[Fighter]:
    """The enemies who are engaged with a man, are able to act and have him as their target."""
    engaged = target.get(Engaged)
    foes = engaged.foes if engaged else ()
    return [each for each in foes if each is not but and target_of(each) is target and world.rules.can_act(each)]
