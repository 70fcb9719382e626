"""A player's turn: the orders or answers on offer, their forecasts, and which one he is pointing at."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from tactics.ai.stops import CARRY_ON, LEAD_S, ORDERS, foes_in_sight, likely_target, reason_to_stop
from tactics.engine.display.menu import FIRST_PAGE, SPELLS, breaking_label, holds_missile_weapon, toughness
from tactics.engine.fight import Fight
from tactics.engine.orders import legality
from tactics.engine.orders.base import action_for
from tactics.engine.predict.blows import Forecast, forecast_on_landing
from tactics.engine.spatial.queries import can_strike
from tactics.engine.spatial.routes import Spot, route
from tactics.engine.spatial.things import BesideThing, hp_left, thing_in_the_way
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Armed, Doing, Engaged, Pressing, Reach, Stance
from tactics.engine.state.events import FighterEvent
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Answered, Input, Intended, Ordered, Question
from tactics.engine.state.order import Order
from tactics.engine.state.world import World
from tactics.files.scenario import Scenario
from tactics.grid.geometry import Point, distance_ft, squared_distance
from tactics.grid.things import Thing
from tactics.ui.board.stage import Plan
from tactics.ui.play.orders.aiming import Spellbook
from tactics.ui.play.orders.answers import Answers
from tactics.ui.play.orders.seats import Offer, Seating, Slot

_FARTHEST_CLICK_FT = 150
_FARTHEST_RIDE_FT = 500
_MOST_SUGGESTED = 2
_WORTH_A_PUSH = 0.2
"""The least chance of a fall or a hazard for which a bull rush is offered beside the prompt."""
BLOW_SEATS = 5
"""The first page begins with this many blows."""
AS_BEFORE = -1
"""In place of a seat: the blow that the fighter was last given."""


class Choice(NamedTuple):
    """A blow or an answer that the player chose."""

    made: Order | str
    second: int
    plight: tuple[object, ...]
    """The wounds that the fighter had then taken, and the foes whom he saw and faced."""


@dataclass(slots=True)
class Preferences:
    """The player's choices that last from one order to the next."""

    repeat: bool = False
    while_best: bool = False
    """Whether a blow or a defense is repeated unasked, for as long as it is the best and nothing has changed."""
    pace: str | None = None
    after_a_step: int | None = AS_BEFORE
    """The seat of the blow that follows a step into reach, or None to be asked."""
    last_blows: dict[str, tuple[str, int]] = field(default_factory=dict)
    """The page and seat of the blow that each fighter was last given."""
    seatings: dict[str, Seating] = field(default_factory=dict)
    choices: dict[tuple[str, str], Choice] = field(default_factory=dict)
    """Each fighter's last choice, by his name and what he was asked about."""
    retreats: dict[str, str] = field(default_factory=dict)
    """How each fighter defended before a press made him stand his ground."""

    @classmethod
    def at_first(cls, scenario: Scenario) -> Self:
        """A coached player is asked everything. In a challenge, he is not asked the same thing twice."""
        return cls(after_a_step=None) if scenario.coach else cls(while_best=scenario.challenge is not None)


class Turn:
    """One fighter's moment to decide. `send` is called with the last completed second and the player's inputs."""

    def __init__(
        self, fight: Fight, name: str, preferences: Preferences, send: Callable[[int, list[Input]], None]
    ) -> None:
        self.fight, self.name, self.preferences, self.send = fight, name, preferences, send
        self.question: Question | None = fight.question
        self.page = FIRST_PAGE
        self.pointed: int | None = None
        """The index of the slot chosen with the keyboard."""
        self.cursor: Point | None = None
        """The point on the floor chosen with Shift and the arrows."""
        self.veil: Callable[[Point, int], Point] = lambda at, body_ft: at
        """Under fog, gives the seen point that stands in for one in the dark, for a body of some width."""
        self._forecasts: dict[tuple[Order, Order | None], Forecast | None] = {}
        self._plans: dict[tuple[Order, Order | None], Plan] = {}
        self._offers: dict[str | None, list[Offer]] = {}
        self._slots: dict[tuple[str, str | None], list[Slot]] = {}
        menu = fight.rules.display.menu
        self._seating = preferences.seatings.setdefault(name, Seating(menu))
        with fight.world() as world:
            fighter = world.fighters[name]
            self.at, stance = fighter.at, fighter.get(Stance)
            coming = [
                each.stance for each in world.input_log.play_orders(self._second, name, fight.beat) if each.stance
            ]
            self.stance = self._first_stance = [stance.name if stance else fight.rules.core.stances[0], *coming][-1]
            has_let_go = self.question and self.gives_orders and not (fighter.has(Pressing) or fighter.has(Doing))
            if has_let_go and self.stance == fight.rules.core.stances[0]:
                self.stance = preferences.retreats.get(name, self.stance)
            self._offered_stance, self._body_ft = self.stance, fighter.body.body_ft
            self._due_in_s = world.rules.seconds_until_due(world, fighter) - (self._second - world.second)
            self.has_order = fighter.has(Doing)
            self._shoots, self._is_armed = holds_missile_weapon(fighter), fighter[Armed].in_hand is not None
            self.foes = [
                foe.name
                for foe in sorted(foes_in_sight(world, fighter), key=lambda foe: squared_distance(foe.at, self.at))
            ]
            stop = reason_to_stop(world, fighter) if self.question and self.gives_orders else None
            target = stop.foe if stop and stop.foe and stop.foe.name in self.foes else likely_target(world, fighter)
            self.target = target.name if target else None
            self._is_routine = stop.is_routine if stop else not self.gives_orders
            self._plight = _plight(world, fighter)
            self._terrain, self._can_break = world.terrain, bool(world.switches.get("breakage"))
            self._is_engaged = fighter.has(Engaged)
            self._in_the_way = thing_in_the_way(world, fighter, target) if target and self.gives_orders else None
            self._options = self._list_options(world, fighter) if self.gives_orders else []
            self.gaits = list(dict.fromkeys(each.gait for each, _ in self._options if each.to and each.gait))
            """The gaits that a rider chooses from in place of a pace. Empty for a fighter on foot."""
            self.gait: str | None = None
            self.answers: Answers | None = None
            if self.question and not self.gives_orders:
                labels = menu.answers.get(self.question.about, {})
                notes = menu.answer_help.get(self.question.about, {})
                self.answers = Answers(self.question, labels, self.question.prospects(), self.answer, notes)
        self.spells = Spellbook(fight, name, self.give, self.carry_on, lambda: self.open_page(FIRST_PAGE))
        if self.spells.begun and self.gives_orders and self.spells.goes_off_at == self._second:
            self.page = SPELLS
            self.spells.choose(self.spells.begun.spell)

    @property
    def gives_orders(self) -> bool:
        return self.question is None or self.question.about == ORDERS

    @property
    def can_carry_on(self) -> bool:
        """True if the count has stopped for orders, and would run on without one."""
        is_busy = self.has_order or self.spells.begun is not None or self._due_in_s > LEAD_S
        return self.question is not None and self.gives_orders and is_busy

    @property
    def prompt(self) -> str:
        if self.question is None:
            return f"Paused. New orders for {self.name}?"
        if self.answers is None:
            return f"{self.question.prompt}."
        return self.question.prompt

    def slots(self, page: str | None = None) -> list[Slot]:
        """The buttons of a page, or else of the page that is open."""
        if self.answers:
            return self.answers.slots()
        key = self.page if page is None else page, self.target
        if key[0] == SPELLS:
            return self.spells.slots()
        if key not in self._slots:
            self._slots[key] = self._seating.slots(key[0], self._offered(), self.give, self.open_page)
        return self._slots[key]

    def suggestions(self) -> dict[str, Order]:
        """By label, the orders from other pages that his plight calls for, such as slipping out of a hold."""
        wanted = (each for each in self._offered() if each.place.page and not each.why_not and self._is_urgent(each))
        return dict([(each.place.label, each.order) for each in wanted][:_MOST_SUGGESTED])

    def last_choice(self) -> Order | str | None:
        """What he chose when he was last asked this, unless he has been hurt or something new has come up since."""
        last = self.preferences.choices.get((self.name, self.question.about)) if self.question else None
        is_same = last and self._is_routine and last.second < self._second and last.plight == self._plight
        return last.made if last and is_same else None

    def open_page(self, page: str) -> None:
        self.page, self.pointed = page, None
        self.spells.choose(None)

    def next_target(self) -> None:
        if self.target:
            self.target = self.foes[(self.foes.index(self.target) + 1) % len(self.foes)]

    def blow_at(self, foe: str) -> Order:
        """The order that a click on this foe gives. An archer shoots, and uses his fists only when he is engaged."""
        if self._shoots and not self._is_engaged:
            return Order(do="shoot", target=foe)
        return Order(do="attack", target=foe, style="normal")

    def move_to(self, to: Point) -> Order:
        """The order that a click on the floor gives: a free step, which keeps his blow, if legal, or else a move."""
        to = self.veil(to, self._body_ft)
        steps = (Order(do=do, to=to) for do, action in self.fight.rules.actions.items() if action.is_free_step)
        move = Order(do="move", to=to, gait=self.gait, pace=None if self.gaits else self.preferences.pace)
        return move if self.gait else next((step for step in steps if not self.why_not(step)), move)

    def blows_after_a_step(self) -> list[Slot]:
        """The blows that can be chosen to follow a step."""
        blows = (slot for slot in self.slots(FIRST_PAGE) if slot.seat < BLOW_SEATS and slot.order)
        return [slot for slot in blows if slot.order and slot.order.style != "charge"]

    def chosen_after_a_step(self) -> Slot | None:
        seat = self.preferences.after_a_step
        where = self.preferences.last_blows.get(self.name) if seat == AS_BEFORE else (FIRST_PAGE, seat)
        return next((slot for slot in self.slots(where[0]) if slot.seat == where[1]), None) if where else None

    def blow_after(self, step: Order) -> Slot | None:
        """The blow that follows this move with no stop between, if it is nearly due and can be struck from there.

        His last blow is not assumed where an edge or a hazard would lie behind the foe, since the choice matters there.
        """
        slot = self.chosen_after_a_step() if step.to and self._due_in_s <= LEAD_S else None
        if slot is None or slot.order is None or self.why_not(step) or not self._can_follow(step, slot.order):
            return None
        seen = self.forecast(slot.order, step) if self.preferences.after_a_step == AS_BEFORE else None
        return None if seen and (seen.blow.chances["fall"] or seen.blow.chances["hazard"]) else slot

    def break_at(self, cell: Point) -> Order | None:
        """The order that a click on this cell gives, if it holds a door or furniture that can be broken."""
        thing = self._terrain.thing_at(cell) if self._can_break else None
        return Order(do="break", at=thing.key) if thing and thing.kind.hp and self._is_seen(cell) else None

    def title_of(self, order: Order) -> str:
        """The heading for an order that is pointed at on the board."""
        thing = self._thing_of(order)
        return breaking_label(thing) if thing else "Move" if order.to else order.do.replace("_", " ").capitalize()

    def help_for(self, order: Order) -> str:
        """What a legal order does, for one that has no odds to show."""
        plan = self.plan(order)
        if order.to:
            return ". ".join(filter(None, (plan.note, plan.warning[:1].upper() + plan.warning[1:])))
        usual = self.fight.rules.display.order_help(order)
        usual += " You stand your ground while you pin him." * self._would_let_go(order)
        return f"It has {plan.note}. {usual}" if plan.thing else usual

    def why_not(self, order: Order) -> str | None:
        farthest_ft = _FARTHEST_RIDE_FT if self.gaits else _FARTHEST_CLICK_FT
        if order.to and distance_ft(order.to, self.at) > farthest_ft:
            return f"choose a place within {farthest_ft} ft"
        with self.fight.world() as world:
            why = legality.refusal(world, world.fighters[self.name], order)
        if why and order.to:  # he points at the place, and is shown no coordinates
            return why.replace(f"at {list(order.to)}", "there").replace(str(list(order.to)), "that place")
        return why

    def blows_on_the_page(self) -> dict[int, Order]:
        """By seat, the legal orders on the open page whose buttons give odds."""
        legal = ((slot.seat, slot.order) for slot in self.slots() if slot.order and not (slot.why_not or slot.gist))
        return {seat: order for seat, order in legal if order and self.fight.rules.actions[order.do].strikes}

    def has_forecast(self, order: Order) -> bool:
        """Whether an order's odds have been worked out already."""
        return (order, None) in self._forecasts

    def forecast(self, order: Order, step: Order | None = None) -> Forecast | None:
        """The odds of a blow in the second in which it lands, struck after `step` if one is given."""
        if (order, step) not in self._forecasts:
            with self.fight.world() as world:
                self._forecasts[order, step] = (
                    None
                    if self.why_not(step or order)
                    else forecast_on_landing(world, world.fighters[self.name], order, self._second, step)
                )
        return self._forecasts[order, step]

    def plan(self, order: Order) -> Plan:
        then = self.blow_after(order)
        key = order, then.order if then else None
        if key not in self._plans:
            plan = self._make_plan(order)
            if then and then.order and (seen := self.forecast(then.order, order)):
                plan = replace(plan, note=f"{plan.note} · then {then.label.lower()}", course=seen.blow.course)
            self._plans[key] = plan
        return self._plans[key]

    def give(self, order: Order) -> None:
        if self.why_not(order) is None:
            given: list[Input] = [Ordered(self._second, self.name, self._as_preferred(order), self.fight.beat)]
            if blow := then.order if (then := self.blow_after(order)) else None:
                given.append(Intended(self._second, self.name, self._as_preferred(blow), self.fight.beat))
            seated = self._remember(order) if self.fight.rules.actions[order.do].strikes else None
            self.preferences.choices[self.name, ORDERS] = Choice(blow or seated or order, self._second, self._plight)
            self._send(*given, is_pressing=self._would_let_go(order))

    def answer(self, choice: str) -> None:
        if self.question and choice in self.question.choices:
            self.preferences.choices[self.name, self.question.about] = Choice(choice, self._second, self._plight)
            self._send(Answered(self._second, self.name, self.question.about, choice))

    def carry_on(self) -> None:
        """Resume the count with the fighter's present order, sending any change to how he defends."""
        if self.question:
            self.answer(CARRY_ON)
        else:
            self._send()

    @property
    def has_changed_stance(self) -> bool:
        return self.stance != self._first_stance

    @property
    def _second(self) -> int:
        return self.fight.second + 1

    def _can_follow(self, step: Order, blow: Order) -> bool:
        with self.fight.world() as world, WhatIf(world) as what_if:
            fighter = world.fighters[self.name]
            if action_for(world, step.do).delay_s(world, fighter, step) > 1:
                return False
            what_if.place(fighter, step.to or self.at)
            is_near = blow.do == "shoot" or can_strike(world, fighter, world.fighters[str(blow.target)])
            return is_near and not legality.refusal(world, fighter, blow)

    def _remember(self, blow: Order) -> Order | None:
        """Keep a blow's seat, so that it can follow his next step. A charge cannot.

        Returns the blow as its button words it, which a click on the foe may not.
        """
        first = self.slots(FIRST_PAGE)[0].order
        if first and first.do == blow.do and first.target and blow == self.blow_at(first.target):
            blow = first
        with self.fight.world() as world:
            place = self._seating.menu.place(world.fighters[self.name], blow)
        if place is None or blow.style == "charge":
            return None
        slot = next((each for each in self.slots(place.page) if each.label == place.label), None)
        self.preferences.last_blows[self.name] = place.page, slot.seat if slot else 0
        return slot.order if slot and slot.order and slot.order.target == blow.target and blow.target else None

    def _as_preferred(self, order: Order) -> Order:
        repeats = (
            self.preferences.repeat and order.do != "wait" and "repeat" in self.fight.rules.actions[order.do].takes
        )
        return order.model_copy(update={"repeat": True}) if repeats else order

    def _list_options(self, world: World, fighter: Fighter) -> list[tuple[Order, str | None]]:
        options = legality.options(world, fighter)
        more = [
            Order(do="wait", repeat=True),
            *([Order(do="break", at=self._in_the_way.key)] if self._in_the_way else []),
        ]
        listed = dict(options)
        return options + [(each, legality.refusal(world, fighter, each)) for each in more if each not in listed]

    def _offered(self) -> list[Offer]:
        """The orders for the bar: those on the present target or on nobody, and a press on whomever he has slammed."""
        if self.target not in self._offers:
            offers = self._offers[self.target] = []
            with self.fight.world() as world:
                for order, why_not in self._options:
                    elsewhere = order.target != self.target and order.target in self.foes
                    if order.to or order.stance or (elsewhere and (why_not or order.do != "press")):
                        continue
                    if place := self._seating.menu.place(world.fighters[self.name], order):
                        if thing := self._thing_of(order):
                            place = replace(place, label=breaking_label(thing))
                        elif order.do == "press" and not why_not:
                            place = replace(place, gist=f"pin {order.target}")
                        offers.append(Offer(place, order, why_not))
        return self._offers[self.target]

    def _is_urgent(self, offer: Offer) -> bool:
        order = offer.order
        if thing := self._thing_of(order):
            return thing is self._in_the_way or thing.is_barred_to(self.at)
        if order.do in ("draw", "pick_up"):
            return not self._is_armed or (self._shoots and self._is_engaged)
        if order.style == "bull_rush" and (seen := self.forecast(order)):
            return seen.blow.chances["fall"] + seen.blow.chances["hazard"] >= _WORTH_A_PUSH
        return order.do in ("slip", "let_go") or order.gait is not None or order.style == "backstab"

    def _is_seen(self, cell: Point) -> bool:
        corners = (cell, (cell[0] + 1, cell[1] + 1))
        return any(self.veil(corner, self._body_ft) == corner for corner in corners)

    def _thing_of(self, order: Order) -> Thing | None:
        return self._terrain.thing_at(order.at) if order.do == "break" and order.at else None

    def _would_let_go(self, order: Order) -> bool:
        """Whether this is a press that his way of defending would undo at the foe's first blow."""
        return order.do == "press" and self.stance in self._seating.menu.retreats

    def _send(self, *inputs: Input, is_pressing: bool = False) -> None:
        if is_pressing:
            self.preferences.retreats[self.name], self.stance = self.stance, self.fight.rules.core.stances[0]
        elif self.stance != self._offered_stance or self.has_changed_stance:
            self.preferences.retreats.pop(self.name, None)
        stance = Ordered(self._second, self.name, Order.read({"do": "defend", "with": self.stance}), self.fight.beat)
        self.send(self.fight.second, [stance, *inputs] if self.has_changed_stance else list(inputs))

    def _make_plan(self, order: Order) -> Plan:
        if order.spell:
            return Plan(self.name, self.at, None, aim=self.spells.aim(order))
        if why_not := self.why_not(order):
            return Plan(self.name, order.to or self.at, order.target, note=why_not if order.to else "", legal=False)
        with self.fight.world() as world:
            fighter = world.fighters[self.name]
            if thing := self._thing_of(order):
                path = route(world, fighter, BesideThing(thing, fighter[Reach].reach_ft)) or []
                note, warning = toughness(thing, hp_left(thing)), self._warning(path)
                return Plan(self.name, [self.at, *path][-1], None, tuple(path), note, warning=warning, thing=thing)
        if seen := self.forecast(order):
            chances = seen.blow.chances
            risks = [f"{name} {chances[name]:.0%}" for name in ("slam", "fall", "hazard") if chances[name] >= 0.005]
            note = " · ".join([f"hit {chances['hit']:.0%}", *risks])
            return Plan(
                self.name, seen.at, order.target, note=note, course=seen.blow.course, warning=self._warning([seen.at])
            )
        if order.to is None or order.to == self.at:
            return Plan(self.name, self.at, order.target)
        with self.fight.world() as world:
            path = route(world, fighter, Spot(order.to)) or [order.to]
            cost = action_for(world, order.do).cost(world, fighter, order, path)
        return Plan(self.name, order.to, None, tuple(path), cost, warning=self._warning(path))

    def _warning(self, path: Sequence[Point]) -> str:
        """Words for the hazard that this path ends on, or else crosses. Empty if it meets none."""
        under = [self._terrain.hazard_under(at, self._body_ft) for at in path]
        if under and (hazard := under[-1]):
            return f"he would stand on the {hazard.name}: {hazard.damage}"
        hazard = next(filter(None, under), None)
        return f"crosses the {hazard.name}, and risks {hazard.damage}" if hazard else ""


def _plight(world: World, fighter: Fighter) -> tuple[object, ...]:
    own = (each for each in world.events if isinstance(each, FighterEvent) and each.fighter == fighter.name)
    engaged = fighter.get(Engaged)
    return (
        sum(each.wound_cause is not None and getattr(each, "wound", 1) > 0 for each in own),
        {foe.name for foe in foes_in_sight(world, fighter)},
        {foe.name for foe in engaged.foes} if engaged else set(),
    )
