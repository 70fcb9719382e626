"""The tactician weighs his legal orders by their exact odds and by position. He is told nothing of future dice."""

from itertools import chain

from tactics.ai import archery, ranks
from tactics.ai.brawler import Brawler, must_strike_from_a_hazard
from tactics.ai.depth import MASTER, TACTICIAN
from tactics.ai.duelling import alternatives
from tactics.ai.duelling.blows import best_blow
from tactics.ai.duelling.duel import A_JOG_FT, Duel, is_melee
from tactics.ai.duelling.footing import changes_of_footing
from tactics.ai.estimates import sketch_of
from tactics.ai.melee import choosing
from tactics.ai.melee.choosing import Weighed
from tactics.ai.melee.scene import Scene
from tactics.ai.position import footwork, ground, leading, sidestep
from tactics.ai.race import Choice, best, rounded
from tactics.engine.orders import legality
from tactics.engine.orders.base import action_for
from tactics.engine.spatial.queries import can_strike, stride_in, target_of
from tactics.engine.spatial.routes import WithinReach, straight_route
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Alerted, Armed, Doing, Engaged, Prone, Reach, Stance, Stride
from tactics.engine.state.crowd import distance_between
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Question
from tactics.engine.state.order import Order, order_to, plain_attack
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, distance_ft


class Tactician(Brawler):
    """Getting up, finding a weapon and getting past a fence or door take no tactics, so there he is a brawler."""

    depth = TACTICIAN

    def next_call(self, fighter: Fighter) -> tuple[int, ...]:
        """The seconds at which the tactician looks again: near each blow, and while he charges or his foe moves."""
        due_at, foe, seconds = self.hints.due_at, target_of(fighter), self.depth.footwork_s
        if due_at is None:
            return ()
        own, engaged = due_at(fighter), fighter.get(Engaged)
        blows = [due_at(each) for each in engaged.foes] if engaged and len(engaged.foes) > 1 else []
        if (doing := fighter.get(Doing)) and doing.order.repeat:  # as his orders do in a crowd
            blows += [own - 1, *map(due_at, _men_around(fighter))]
        if choosing.is_standing_off(fighter):
            return own - seconds, own, *blows
        if foe is None:
            return ()
        foes = due_at(foe)
        if not engaged:
            run = fighter.get(Stride)
            strides = foe.get(Stride), run if run and run.cause == "charge" else None
            return own, *(each.second + 1 for each in strides if each), *blows
        if self.depth.watches_every_second:
            return (*range(own - seconds, own + 1), *range(foes - seconds + 1, foes + 1), *blows)
        return own - seconds, own, foes - 1, *blows

    def orders(self, world: World, fighter: Fighter) -> list[Order]:
        doing = fighter.get(Doing)
        if not world.rules.can_act(fighter):
            return []
        if doing and action_for(world, doing.order.do).is_seen_through(fighter, doing.order):
            return []
        stands_off = choosing.is_standing_off(fighter)
        if doing and not (fighter.has(Alerted) or stands_off) and doing.order.do != "attack":
            return []  # it is only his own call, which is for one who is waiting to strike
        orders = self._plan(world, fighter)
        if orders is None:
            orders = super().orders(world, fighter)
        if stands_off and not orders:
            return [order_to("wait")]  # which ends, so that he is asked again
        return [each for each in orders if not (doing and each.is_same_as(doing.order))]

    def answer(self, world: World, fighter: Fighter, question: Question) -> str:
        prospects = question.prospects()
        return max(
            prospects,
            key=lambda choice: rounded(prospects[choice].worth),
            default=super().answer(world, fighter, question),
        )

    def _plan(self, world: World, fighter: Fighter) -> list[Order] | None:
        """His orders, or None to leave them to the brawler."""
        if fighter.has(Prone) or world.terrain.hazard_under(fighter.at, fighter.body.body_ft):
            return None
        if world.crowd.sides[fighter.side] > 1 and (alarm := ranks.rousing(world, fighter)):
            return [alarm]
        if not fighter.has(Engaged) and not archery.shoots(fighter) and any(self._break_in(world, fighter)):
            return None
        if archery.shoots(fighter) and (
            (orders := archery.orders(world, fighter, self.hints)) or not fighter.has(Engaged)
        ):
            return orders
        if not fighter[Armed].in_hand or archery.shoots(fighter):
            wishes = self._rearm(world, fighter, missiles=not fighter.has(Engaged))
            if any(legality.refusal(world, fighter, order) is None for order in wishes):
                return None
        options = self.options_in_a_melee(world, fighter)
        foe = (options[0].option.foe if options else None) or ranks.choose_foe(world, fighter, self.depth)
        if foe is None or legality.refusal(world, fighter, plain_attack(foe.name)):
            return None
        if must_strike_from_a_hazard(world, fighter, foe):
            return None
        duel = Duel(world, fighter, foe, self.hints)
        holding = not options and ground.holds_a_gap(world, fighter, foe)
        return [*self._stance(duel, holding=holding), *self._fight(duel, options, holding=holding)]

    def options_in_a_melee(self, world: World, fighter: Fighter) -> list[Weighed]:
        """What he could do about the foes who are near, best first. With none, he fights as he does outside a melee."""
        if not is_melee(world, fighter, self.hints):
            return []
        nearest = next(world.crowd.enemies_by(fighter, distance_between))
        if ground.holds_a_gap(world, fighter, nearest):
            return []
        return choosing.ranked_options(Scene(world, fighter, self.hints, self.depth), self.depth)

    def _stance(self, duel: Duel, *, holding: bool) -> list[Order]:
        wanted, why = self.hints.holding_stance if holding else self.hints.best_stance
        stance = duel.fighter.get(Stance)
        if wanted == (stance.name if stance else duel.world.rules.stances[0]):
            return []
        return [Order.read({"do": "defend", "with": wanted, "why": why})]

    def _fight(self, duel: Duel, options: list[Weighed], *, holding: bool) -> list[Order]:
        world, fighter, foe = duel.world, duel.fighter, duel.foe
        engaged, doing = fighter.get(Engaged), fighter.get(Doing)
        if holding and not (engaged and engaged.in_reach) and ground.is_being_approached(world, fighter):
            return [Order(do="wait", why="he holds the gap, where they must come one at a time")]
        if doing and (deed := action_for(world, doing.order.do).foiled_by(world, fighter, doing.order)):
            return [Order(do="attack", target=foe.name, why=f"{deed}, so he comes on with care")]
        if engaged and doing and doing.order.style == "charge" and doing.order.target == foe.name:
            return []  # he is nearly there, and sees it through
        if not engaged and not holding and (order := self._before_they_meet(duel)):
            return [order]
        if not options and (behind := ranks.from_the_second_rank(world, fighter, foe, self.hints)) is not None:
            return behind or ([Order(do="wait", why="he stays out of the way")] if doing else [])
        change = best(self._changes(duel, may_move=not (holding or options)))
        if change and change.gain > 0 and (duel.wait_s or change.order.to):
            return [change.explained()]
        if options and duel.wait_s:
            return [choosing.order_between_blows(options, self.hints.health(fighter))]
        blow = self._blow(duel, options[0].option.at if options else None)
        if change and change.gain > max(0, blow.gain if blow else 0):
            return [change.explained()]
        # An order that repeats ends without a complaint in the log if a friend fells the foe first.
        may_lapse = duel.is_crowded and not duel.takes_turns
        if blow and may_lapse and (blow.order.aim or not can_strike(world, fighter, foe)):
            is_a_wounding_blow = sketch_of(world, fighter, foe, blow.order) is not None
            return [blow.explained().model_copy(update={"repeat": is_a_wounding_blow})]
        if blow:
            return [blow.explained()]
        return [] if self._is_on_his_way(duel) else [order_to("attack", target=foe.name, repeat=may_lapse)]

    def _is_on_his_way(self, duel: Duel) -> bool:
        """Whether he has chosen a blow at a foe who is still far off, and has had no news since."""
        doing = duel.fighter.get(Doing)
        is_his_order = doing is not None and doing.order.target == duel.foe.name and doing.order.style is not None
        return is_his_order and _is_far(duel) and not duel.fighter.has(Alerted)

    def _blow(self, duel: Duel, struck_from: Point | None) -> Choice | None:
        """His best attack, if it is time to choose one. A charge must be chosen a little before he is due."""
        world, fighter = duel.world, duel.fighter
        if self._is_on_his_way(duel) or duel.wait_s > (2 if _is_far(duel) else 0):
            return None
        with WhatIf(world) as what_if:
            if struck_from:
                what_if.place(fighter, struck_from)
                duel = Duel(world, fighter, duel.foe, self.hints)
            elif not (duel.takes_turns or _is_far(duel)) and self._foresee(what_if, duel):
                duel = Duel(world, fighter, duel.foe, self.hints)
            blow = best_blow(duel, self.depth)
        return blow if blow and not legality.refusal(world, fighter, blow.order) else None

    def _foresee(self, what_if: WhatIf, duel: Duel) -> bool:
        """Suppose what the foe will do in this same second: take a stance if it is his first, and come half way."""
        world, fighter, foe = duel.world, duel.fighter, duel.foe
        is_starting = target_of(foe) is None and world.rules.seconds_until_due(world, foe) == 0
        if is_starting and not foe.has(Stance):
            what_if.add(foe, Stance(self.hints.best_stance[0]))
        comes = is_starting or (target_of(foe) is fighter and world.rules.can_act(foe) and not archery.shoots(foe))
        if comes and not can_strike(world, foe, fighter) and not can_strike(world, fighter, foe):
            way = straight_route(world, foe, WithinReach(fighter, max(foe[Reach].reach_ft, fighter[Reach].reach_ft)))
            if way:
                what_if.place(foe, way[(len(way) - 1) // 2])
                return True
        return is_starting

    def _before_they_meet(self, duel: Duel) -> Order | None:
        """A charge, or a move to a doorway, to better ground or after a foe who runs, if any is called for."""
        world, fighter, foe = duel.world, duel.fighter, duel.foe
        is_beset = ground.is_outnumbered(world, fighter) and ground.is_being_approached(world, fighter)
        if is_beset and (order := ground.to_a_doorway(world, fighter)):
            return order
        if duel.takes_turns:
            return None
        if (choice := best(alternatives.guards(duel))) and choice.gain > 0:
            return choice.explained()
        openings = () if duel.is_crowded else (alternatives.run_up(duel), ground.to_good_ground(duel, self.depth))
        if (choice := best(filter(None, openings))) and choice.gain > 0:
            return choice.explained()
        stride, doing = stride_in(foe, world.second - 1), fighter.get(Doing)
        runs_off = stride and distance_ft(foe.at, fighter.at) > distance_ft(stride.start, fighter.at) + A_JOG_FT / 2
        if (
            runs_off
            and stride
            and stride.cause != "close"
            and target_of(foe) in (fighter, None)
            and not (doing and doing.order.style == "charge")
        ):
            chase = Order(do="move", to=foe.at, pace="sprint", why=f"{foe.name} is running, so he runs too")
            return None if legality.refusal(world, fighter, chase) else chase
        return None

    def _changes(self, duel: Duel, *, may_move: bool) -> list[Choice]:
        """What he might do in place of attacking. Each kind is weighed only when it could matter, to save time."""
        world, fighter = duel.world, duel.fighter
        choices = list(changes_of_footing(duel))
        if fighter.has(Engaged):
            choices += chain(
                alternatives.guards(duel),
                alternatives.withdrawals(duel, self.hints.withdrawals(world, fighter, duel.foe)),
            )
        if not may_move:
            return choices
        if duel.is_crowded and not duel.takes_turns and (step := sidestep.best_step(duel, self.depth)):
            return [*choices, step]
        if fighter.has(Engaged) or duel.takes_turns:
            choices += filter(None, [footwork.best_move(duel, self.depth)])
        doing = fighter.get(Doing)
        if not duel.takes_turns and not (doing and doing.order.do == "attack" and fighter.has(Engaged)):
            choices += filter(None, [leading.best_lead(duel, self.depth)])
        return choices


def _men_around(fighter: Fighter) -> list[Fighter]:
    """His target, the foes who engage him, and everyone who is engaged with any of those."""
    engaged, target = fighter.get(Engaged), target_of(fighter)
    foes = [*(engaged.foes if engaged else ()), *([target] if target else ())]
    return foes + [each for foe in foes if foe.has(Engaged) for each in foe[Engaged].foes]


def _is_far(duel: Duel) -> bool:
    """Whether the two cannot meet in the coming second."""
    return gap_ft(duel.fighter, duel.foe) > duel.fighter[Reach].reach_ft + 2 * A_JOG_FT


class Master(Tactician):
    """A tactician who thinks more deeply. He has no bonus of any kind."""

    depth = MASTER
