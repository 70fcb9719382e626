"""The tactician's choices against one foe, other than where to stand.

No order has a case of its own here. Each is supposed through its `Action`, and judged by the race that it leaves.
"""

from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from tactics.ai.race import Choice, Race, Standing, best, expected_blow, harm, percent, rate, rounded
from tactics.engine.orders import legality
from tactics.engine.orders.base import action_for
from tactics.engine.orders.preview import Preview
from tactics.engine.predict.blows import Forecast, forecast, forecasts, plain_blow
from tactics.engine.ruleset import Hints
from tactics.engine.spatial.queries import can_strike, held_fast, holder_of, penalty_of, stride_in, target_of
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Armed, Doing, Engaged, Reach
from tactics.engine.state.events import Attack, Taken
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to, plain_attack
from tactics.engine.state.world import World

A_JOG_FT = 10
_LEAST_EFFECT = 0.03
"""A maneuver is not looked into if its chance, times the share of the fight for which it lasts, is less than this."""
_A_POINT_OF_DEFENSE = 0.07
"""About the share of a blow's harm that one point of defense saves."""
_AT_HIS_LAST = 0.4
"""What a man who is nearly finished is worth to his side, beside one who is unhurt."""
_FEW = 3
_TRUST_IN_A_GUARD = 0.65
"""How much the harm that a guard saves counts. Rollouts show that the race alone overrates putting a blow off."""
_LATER = 0.7
"""The chance that a blow after the next is struck as foreseen."""
_TURNS_ON_HIM = 0.25
"""The chance that a foe who is fighting somebody else strikes at him instead."""
_WORTH_A_STYLE = 0.02
"""What a style must gain over a normal blow. The race is an estimate, and smaller gains are within its error."""
_WORTH_A_CHANGE = 0.02
_MISSING_HIS_WEAPON, _CRAMPED_FOR_NOW = 0.1, 0.3
"""What he allows for wanting a dropped weapon back, and what more if a step would give that weapon room."""


class Duel:
    """A fighter and the foe whom he has chosen, for the length of one decision."""

    def __init__(self, world: World, fighter: Fighter, foe: Fighter, hints: Hints) -> None:
        self.world, self.fighter, self.foe = world, fighter, foe
        self.wait_s = max(0, world.rules.seconds_until_due(world, fighter))
        self.hints = hints
        self.takes_turns = hints.due_at is None
        """True under rules in which nobody moves during another's turn."""
        self.is_crowded = len(world.crowd.standing) > 2
        self.foes_wait_s = max(0, world.rules.seconds_until_due(world, foe))
        self.harms: dict[Hashable, float] = {}
        """The harm of each blow that has been previewed in judging places."""

    @cached_property
    def now(self) -> Standing:
        """The normal blows as things are. This and `race` must first be read while nothing is supposed."""
        return Standing.of(self.world, self.fighter, self.foe)

    @cached_property
    def race(self) -> Race:
        return self._race_of(self.now)

    @cached_property
    def other_attackers(self) -> list[Fighter]:
        return attackers_of(self.world, self.fighter, but=self.foe)

    @cached_property
    def _besides(self) -> tuple[float, float]:
        """The harm each second that others do to the foe, and to the fighter."""
        helpers = attackers_of(self.world, self.foe, but=self.fighter)
        helped = sum(rate(plain_blow(self.world, each, self.foe, quickly=True)) for each in helpers)
        return helped, sum(rate(blow) for _, blow in self._other_blows)

    @cached_property
    def _other_blows(self) -> list[tuple[int, Preview | None]]:
        """For each other attacker: the seconds until he is due, and his blow at the fighter."""
        world = self.world
        return [
            (world.rules.seconds_until_due(world, each), expected_blow(world, each, self.fighter))
            for each in self.other_attackers
        ]

    def _harm_within(self, seconds: int, foe_stays_up: float = 1) -> float:
        """The harm of all the blows that will fall on the fighter in so many seconds, starting with this one."""
        his, is_his_mark = self.now.his, target_of(self.foe) in (self.fighter, None)
        at_once = harm(his) if his and not self.foes_wait_s + his.aim_s else 0
        foes = at_once + foe_stays_up * (_harm_of_blows(self.foes_wait_s, his, seconds) - at_once)
        others = sum(_harm_of_blows(due_s, blow, seconds) for due_s, blow in self._other_blows)
        return others + foes * (1 if is_his_mark or not self.is_crowded else _TURNS_ON_HIM)

    def _race_of(self, standing: Standing) -> Race:
        mine, his = standing.race((self.wait_s, self.foes_wait_s), self._besides)
        if not self._is_melee:
            return Race(mine, his)
        own, foes = (_AT_HIS_LAST + (1 - _AT_HIS_LAST) * self.hints.health(each) for each in (self.fighter, self.foe))
        return Race(mine._replace(victims_worth=foes), his._replace(victims_worth=own))

    @cached_property
    def _is_melee(self) -> bool:
        """Whether the fighter has a friend standing, and more than one foe."""
        side = self.world.crowd.sides[self.fighter.side]
        return not self.takes_turns and min(side, len(self.world.crowd.standing) - side) > 1

    def best_blow(self) -> Choice | None:
        """The attack that leaves the best race. Those that could not be best at any guess are not worked out."""
        race = self.race
        hopes = self._hopes()
        found: list[Choice] = []
        for hope, order, seen in sorted(hopes, key=lambda each: -each[0]):
            if found and hope <= rounded(max(each.gain for each in found)):
                break
            gain = race.gain(self._chance_after(order, seen, max((each.gain for each in found), default=-1e9)))
            gain -= 0 if self.takes_turns or order.style == "normal" else _WORTH_A_STYLE
            found.append(Choice(gain, order, self._why_blow(order, seen.blow)))
        return best(found)

    def _hopes(self) -> list[tuple[float, Order, Forecast]]:
        """The most that each attack could gain, with its odds.

        Of a style that has many levels or aims he tries the first and last, and the rest only if those show promise.
        """

        def hopes_of(orders: list[Order]) -> list[tuple[float, Order, Forecast]]:
            found = forecasts(self.world, self.fighter, self.foe, orders)
            return [(rounded(self._hope(order, seen.blow)), order, seen) for order, seen in found]

        attacks = self.attacks()
        kinds = [list(kind) for _, kind in groupby(attacks, attrgetter("style", "aspect", "weapon"))]
        between = [order for kind in kinds if len(kind) > _FEW for order in kind[1:-1]]
        hopes = hopes_of([order for order in attacks if not any(order is each for each in between)])
        promising = {order.style for hope, order, _ in hopes if hope > 0}
        return hopes + hopes_of([order for order in between if order.style in promising])

    def attacks(self) -> list[Order]:
        """Every legal attack on the foe that the fighter would think of."""
        return list(self._legal(self.fighter, "attack", self.foe))

    def _hope(self, order: Order, blow: Preview) -> float:
        """The most that an attack could gain."""
        if blow.works and blow.works * self._lasts(order) >= _LEAST_EFFECT:
            return 1e9 if blow.harm else self.race.gain(self._mean(blow.works, 1, self._struck(order, blow).chance()))
        race = self._struck(order, blow)
        if points := action_for(self.world, order.do).defense_change(self.fighter, order):
            race = self._exposed(
                race, blow, 1 - _A_POINT_OF_DEFENSE * points if points > 0 else self._least_exposure(order) or 1
            )
        return self.race.gain(race.chance())

    def _struck(self, order: Order, blow: Preview) -> Race:
        """The race with this blow in place of his next normal one."""
        world, fighter, now, (mine, his) = self.world, self.fighter, self.now, self.race
        action = action_for(world, order.do)
        mine = mine._replace(next_harm=mine.next_harm - harm(now.mine) + blow.harm, next_wait_s=blow.wait - blow.aim_s)
        his = his._replace(next_harm=his.next_harm + blow.risk - (now.mine.risk if now.mine else 0))
        if now.his and action.keeps_off(fighter, order):
            gets_past = max(0.1, now.his.chances["hit"])
            his = his.delayed(blow.chances["hit"] * (1 + now.his.wait * (1 - gets_past) / gets_past))
        return Race(mine.delayed(blow.aim_s), his)

    def _exposed(self, race: Race, blow: Preview, times: float) -> Race:
        """The race if the blows that fall on him before his next attack do so many times their usual harm."""
        his, stays_up = race.his, 1 - blow.chances["kill"] - blow.chances.get("pain", 0)
        usual = self._harm_within(blow.wait, stays_up) * (self._stake if times < 1 else 1)
        return Race(race.mine, his._replace(next_harm=his.next_harm + (times - 1) * usual))

    def _chance_after(self, order: Order, seen: Forecast, to_beat: float) -> float:
        world, fighter, blow = self.world, self.fighter, seen.blow
        race = self._struck(order, blow)
        if not self.takes_turns:
            if action_for(world, order.do).defense_change(fighter, order) and (usual := self._harm_after_a_normal_blow):
                race = self._exposed(race, blow, max(self._harm_after(order) / usual, self._least_exposure(order)))
            race = self._while_aiming(race, order, blow)
        if not blow.works or blow.works * self._lasts(order) < _LEAST_EFFECT:
            return race.chance()
        with WhatIf(world) as what_if:
            what_if.place(fighter, seen.at)
            if not action_for(world, order.do).suppose_it_works(what_if, fighter, order):
                return race.chance()
            chance, lasts = 1.0, min(self._lasts(order), self._hold_lasts())
            for then in self._replies():
                then = then.fading_to(self.race, lasts)
                mine = then.mine._replace(due_s=race.mine.due_s, next_harm=race.mine.next_harm, next_wait_s=blow.wait)
                his = then.his
                if not self.foes_wait_s:  # the foe's blow falls in this same second, and his reply comes after it
                    next_wait_s = his.due_s or his.next_wait_s
                    his = his._replace(due_s=0, next_harm=race.his.next_harm, next_wait_s=next_wait_s)
                chance = min(chance, self._mean(blow.works, Race(mine, his).chance(), race.chance()))
                if self.race.gain(chance) < to_beat:
                    break
        return chance

    def _least_exposure(self, order: Order) -> float:
        """A preview from here misses what a style costs a man who has time to find room before he is struck."""
        points = action_for(self.world, order.do).defense_change(self.fighter, order)
        has_time = (self.foes_wait_s > 1 or self.is_crowded) and not held_fast(self.fighter)
        return 1 - _A_POINT_OF_DEFENSE * points if points < 0 and has_time else 0

    @cached_property
    def _stake(self) -> float:
        """How much his own safety counts. Among friends, a badly hurt man does more good by striking."""
        has_friends = self.world.crowd.sides[self.fighter.side] > 1 and not self._is_melee
        return _TRUST_IN_A_GUARD * (self.hints.health(self.fighter) if has_friends else 1)

    def _while_aiming(self, race: Race, order: Order, blow: Preview) -> Race:
        """The race if the foe's next blow finds him still taking aim, as it will if it is due in that time."""
        usual = self._harm_within(blow.aim_s + 1) if blow.aim_s else 0
        with WhatIf(self.world) as what_if:
            if not usual or not action_for(self.world, order.do).suppose_aiming(what_if, self.fighter, order):
                return race
            times = harm(expected_blow(self.world, self.foe, self.fighter)) / (harm(self.now.his) or 1)
        return Race(race.mine, race.his._replace(next_harm=race.his.next_harm + max(0, times - 1) * usual))

    @cached_property
    def _harm_after_a_normal_blow(self) -> float:
        return self._harm_after(plain_attack(self.foe.name))

    def _harm_after(self, order: Order) -> float:
        """The harm of the foe's normal blow once the fighter has carried out this order."""
        world = self.world
        with WhatIf(world) as what_if:
            action_for(world, order.do).suppose(what_if, self.fighter, order)
            return harm(expected_blow(world, self.foe, self.fighter))

    def _lasts(self, order: Order) -> float:
        """The share of the rest of the fight for which the order's effect can be expected to last."""
        return min(1.0, action_for(self.world, order.do).lasts_s(self.fighter, order) / self.race.seconds())

    def _hold_lasts(self) -> float:
        """The share of the fight for which a supposed hold on the foe lasts, until a knock-back parts the two."""
        if not holder_of(self.foe):
            return 1
        then = Standing.of(self.world, self.fighter, self.foe)
        throws = (blow for blow in (then.mine, then.his) if blow and blow.course and len(blow.course.path) > 2)
        return 1 / (1 + sum(blow.chances["knockback"] / blow.wait for blow in throws) * self.race.seconds())

    def _replies(self) -> Iterator[Race]:
        """The race as things are supposed to be, and then after each change of footing open to the foe."""
        world, foe = self.world, self.foe
        unanswered = self._race_of(Standing.of(world, self.fighter, foe))
        yield unanswered
        for reply in list(self._changes(foe, self.fighter)) if world.rules.can_act(foe) else ():
            action = action_for(world, reply.do)
            delay_s, works = action.delay_s(world, foe, reply), action.chance(world, foe, reply)
            with WhatIf(world) as what_if:
                action.suppose(what_if, foe, reply)
                then = self._race_of(Standing.of(world, self.fighter, foe))
            then = then.or_else(unanswered, works)
            yield Race(then.mine, then.his.delayed(delay_s))

    def _why_blow(self, order: Order, blow: Preview) -> str:
        if (fall := blow.chances["fall"]) and (fall > 0.05 or blow.works):
            return f"{blow.title}: {fall:.0%} to put {self.foe.name} over the edge"
        if blow.works:
            return f"{blow.title}: {blow.works:.0%} to leave {self.foe.name} the worse placed, whatever he replies"
        why = f"{blow.title}: {percent(blow, 'hit')} to hit"
        if action_for(self.world, order.do).keeps_off(self.fighter, order):
            return f"{why}, which keeps {self.foe.name} out of reach"
        return f"{why} and {percent(blow, 'slam')} to slam him" if blow.chances["slam"] > 0.05 else why

    def changes_of_footing(self) -> Iterator[Choice]:
        """Each order that changes his gear, his wounds or a hold, by the race after the foe's best reply."""
        world, fighter, foe = self.world, self.fighter, self.foe
        for order in list(self._changes(fighter, foe)):
            if order.do == "pick_up" and _has_a_fresh_weapon(world, fighter):
                continue
            action, race = action_for(world, order.do), self.race
            delay_s, works = action.delay_s(world, fighter, order), action.chance(world, fighter, order)
            if loss := action.stops_loss(world, fighter, order):
                bleeding = Race(race.mine, race.his._replace(besides=race.his.besides + loss))
                gain = bleeding.gain(Race(race.mine.delayed(delay_s if fighter.has(Engaged) else 0), race.his).chance())
                yield Choice(gain, order, action.reason(order, foe))
                continue
            cost = _WORTH_A_CHANGE
            if action.drops_weapon and not holder_of(fighter):
                if len(world.enemies(fighter)) > 1:
                    continue  # the race knows nothing of the next foe, against whom he will want the weapon
                cost = _MISSING_HIS_WEAPON + _CRAMPED_FOR_NOW * bool(penalty_of(fighter))
            lasts, gain = self._lasts(order), 1e9
            with WhatIf(world) as what_if:
                action.suppose(what_if, fighter, order)
                for then in self._replies():
                    then = then.fading_to(race, lasts).or_else(race, works)
                    gain = min(gain, race.gain(Race(then.mine.delayed(delay_s), then.his).chance()) - cost)
                    if gain <= 0:
                        break
            yield Choice(gain, order, action.reason(order, foe))

    def _changes(self, fighter: Fighter, foe: Fighter) -> Iterator[Order]:
        for do, action in self.world.rules.actions.items():
            if action.changes_footing:
                yield from self._legal(fighter, do, foe)

    def guards(self) -> Iterator[Choice]:
        """Each order that readies him for the attack that the foe is about to make: a parry, or a set weapon."""
        world, fighter, foe = self.world, self.fighter, self.foe
        doing = foe.get(Doing)
        if not doing or doing.order.target != fighter.name or not action_for(world, doing.order.do).strikes:
            coming = plain_attack(fighter.name)
        else:
            coming = doing.order
        for do, action in world.rules.actions.items():
            if action.guards and action.must_stand_still(fighter, foe):
                yield Choice(1, order_to("wait"), f"he stands ready for {foe.name}")
            if not action.guards or not action.is_timely(world, fighter, foe, strikes_now=self._foe_strikes_now()):
                continue
            for order in self._legal(fighter, do, foe):
                (mine, his), before = self.race, forecast(world, foe, coming, quickly=True, answered=False)
                with WhatIf(world) as what_if:
                    action.suppose(what_if, fighter, order)
                    after = forecast(world, foe, coming, quickly=True, answered=False)
                if before and after:
                    race = Race(mine, his._replace(next_harm=before.blow.harm))
                    delay_s = action.delay_s(world, fighter, order)
                    share = after.blow.harm / before.blow.harm if before.blow.harm else 1
                    spared = (
                        (1 - share) * max(0, self._harm_within(self.wait_s + delay_s) - harm(self.now.his)) * _LATER
                    )
                    mine = mine._replace(next_harm=mine.next_harm + after.blow.risk - before.blow.risk)
                    saved = (before.blow.harm - after.blow.harm + spared) * self._stake
                    then = Race(mine.delayed(delay_s), his._replace(next_harm=before.blow.harm - saved))
                    yield Choice(race.gain(then.chance()) - _WORTH_A_CHANGE, order, action.reason(order, foe))

    def withdrawals(self, orders: list[Order]) -> Iterator[Choice]:
        """Each way for a rider to draw off, by the charge that he could then make and the foe's blow meanwhile."""
        world, fighter, foe = self.world, self.fighter, self.foe
        for order in orders:
            race = self.race
            with WhatIf(world) as what_if:
                action_for(world, order.do).suppose(what_if, fighter, order)
                blows = [seen.blow for _, seen in forecasts(world, fighter, foe, self.attacks())]
                is_caught = next(self._legal(foe, "attack", fighter), None) is not None
            if blows and not is_caught:
                blow = max(blows, key=lambda each: rounded(each.harm - each.risk))
                mine, his = self._struck(plain_attack(foe.name), blow)
                gain = race.gain(Race(mine.delayed(blow.wait), his.delayed(blow.wait)).chance())
                yield Choice(gain, order, f"he draws off, to come again: {blow.title}")

    def run_up(self) -> Choice | None:
        """A charge at a foe who is coming, or a dash away to make room for one, by the race that the charge starts."""
        world, fighter, foe = self.world, self.fighter, self.foe
        plan = self.hints.run_up(world, fighter, foe)
        seen = plan and forecast(world, fighter, plan[1], quickly=True, answered=False)
        if not plan or not seen:
            return None
        (order, charge), usual = plan, self._harm_after_a_normal_blow
        mine, his = self._exposed(
            self._struck(charge, seen.blow), seen.blow, self._harm_after(charge) / usual if usual else 1
        )
        due_s = min(mine.due_s, his.due_s)  # while they are apart, both have time to get ready
        gain = self.race.gain(Race(mine._replace(due_s=due_s), his._replace(due_s=due_s)).chance()) - _WORTH_A_CHANGE
        why = self._why_blow(charge, seen.blow) if order is charge else f"he draws off, to turn and charge {foe.name}"
        return Choice(gain, order, why)

    def _legal(self, fighter: Fighter, do: str, foe: Fighter) -> Iterator[Order]:
        world, action = self.world, action_for(self.world, do)
        for order in action.choices_against(world, fighter, do, foe):
            if legality.refusal(world, fighter, order) is None and action.is_worth_weighing(world, fighter, order):
                yield order

    @staticmethod
    def _mean(chance: float, if_so: float, if_not: float) -> float:
        return chance * if_so + (1 - chance) * if_not

    def _foe_strikes_now(self) -> bool:
        """Whether the foe has just come due, or is due and about to arrive. One who holds back is not waited for."""
        world, fighter, foe = self.world, self.fighter, self.foe
        due_in_s = world.rules.seconds_until_due(world, foe)
        engaged = foe.get(Engaged)
        if due_in_s > 0 or not world.rules.can_act(foe) or (engaged and engaged.foe is not fighter):
            return False
        if can_strike(world, foe, fighter):
            return due_in_s == 0
        stride = stride_in(foe, world.second - 1)
        closing = stride is not None and stride.cause == "close" and target_of(foe) is fighter
        return closing and gap_ft(foe, fighter) <= foe[Reach].reach_ft + A_JOG_FT


def _harm_of_blows(due_s: int, blow: Preview | None, seconds: int) -> float:
    """The harm of such blows as fall in so many seconds, from a man who is due in `due_s`."""
    return blow.harm * len(range(max(0, due_s) + blow.aim_s, seconds, blow.wait)) if blow else 0


def _has_a_fresh_weapon(world: World, fighter: Fighter) -> bool:
    """Whether the fighter has yet to strike with a weapon that he took in hand.

    Until then he picks up no other. Drawing a dagger shortens his count, and would let him strike early with a halberd.
    """
    deeds = (each for each in reversed(world.events) if isinstance(each, Taken | Attack))
    last = next((each for each in deeds if each.fighter == fighter.name), None)
    return isinstance(last, Taken) and fighter[Armed].in_hand is not None


def attackers_of(world: World, target: Fighter, but: Fighter | None = None) -> list[Fighter]:
    """The enemies who are engaged with a man, are able to act and have him as their target."""
    engaged = target.get(Engaged)
    foes = engaged.foes if engaged else ()
    return [each for each in foes if each is not but and target_of(each) is target and world.rules.can_act(each)]
