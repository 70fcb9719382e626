"""The `cast` order: whether a spell can be cast and at whom, getting near enough, and beginning it."""

from collections.abc import Iterator
from dataclasses import replace

from tactics.engine.magic import book
from tactics.engine.magic.areas import Aim, why_unaffected
from tactics.engine.magic.forecast import SpellForecast, forecast
from tactics.engine.magic.release import cast_event
from tactics.engine.magic.rules import SpellRules
from tactics.engine.orders.base import Action, action_for, head_for
from tactics.engine.orders.combat import cannot_close
from tactics.engine.spatial.queries import can_strike
from tactics.engine.spatial.routes import Destination, WithinReach
from tactics.engine.state.components import Doing, Grabbed
from tactics.engine.state.effects import Blind, Casting, Known, Repertoire, SpellFatigued
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.spell import Spell
from tactics.engine.state.spell_events import Reaimed
from tactics.engine.state.world import World
from tactics.grid.geometry import distance_ft

WHILE_CASTING = ("move", "wait")
"""The only other orders that a caster may take before his spell goes off."""


class Cast(Action):
    needs = ("spell",)
    takes = ("target", "at")

    def __init__(self, rules: SpellRules) -> None:
        self.rules = rules

    def fault(self, order: Order) -> str | None:
        return "cast takes a `target` or an `at`, and not both" if order.target and order.at else None

    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        """Each of his spells, aimed at everyone whom it is meant for. An area may also be aimed at any point."""
        repertoire = fighter.get(Repertoire)
        for name, known in repertoire.known.items() if repertoire else ():
            if known.spell.reach == "self":
                yield order_to(do, spell=name)
                continue
            for other in world.enemies(fighter) if known.spell.is_hostile else self._friends(world, fighter):
                yield order_to(do, spell=name, target=other.name)

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        if casting := fighter.get(Casting):  # `hindrance` has refused any other spell
            return None if order.is_same_as(casting.order) else self._cannot_aim(world, fighter, casting.spell, order)
        known = known_spell(fighter, order)
        if known is None:
            return f"he does not have {order.spell}"
        return cannot_cast(fighter, known) or self._cannot_aim(world, fighter, known.spell, order)

    def forecast(self, world: World, fighter: Fighter, order: Order) -> SpellForecast:
        return forecast(world, self.rules, self.aim(world, fighter, order))

    def aim(self, world: World, fighter: Fighter, order: Order) -> Aim:
        return Aim.of(world, fighter, fighter[Repertoire].known[str(order.spell)].spell, order)

    def approach(self, world: World, fighter: Fighter, order: Order) -> Destination | None:
        aim = self.aim(world, fighter, order)
        is_far = aim.spell.reach == "touch" and aim.target is not fighter
        return WithinReach(aim.target, 0) if is_far and aim.target else None

    def delay_s(self, world: World, fighter: Fighter, order: Order) -> int:
        seconds = self.rules.casting_seconds(self.aim(world, fighter, order).spell)
        return world.rules.time_lost(world, fighter, seconds + 1)

    def is_seen_through(self, fighter: Fighter, order: Order) -> bool:
        return fighter.has(Casting)

    def begin(self, world: World, fighter: Fighter, order: Order) -> None:
        """Ours: until his spell goes off, a caster may aim it afresh."""
        casting = fighter.get(Casting)
        if casting and not order.is_same_as(casting.order):
            casting.order = order
            world.emit(cast_event(world, self.aim(world, fighter, order), "begun", casting.goes_off_at, Reaimed))

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        if goal := self.approach(world, fighter, doing.order):
            head_for(fighter, goal, "close", "jog")
        self.moved(world, fighter, doing)

    def moved(self, world: World, fighter: Fighter, doing: Doing) -> None:
        """Begin the spell, and pay for it, as soon as he is near enough."""
        aim = self.aim(world, fighter, doing.order)
        if fighter.has(Casting) or out_of_range(world, aim) or self.refusal(world, fighter, doing.order):
            return
        repertoire = fighter[Repertoire]
        known, goes_off_at = repertoire.known[aim.spell.name], world.second + self.rules.casting_seconds(aim.spell)
        known.uses, known.spent = None if known.uses is None else known.uses - 1, known.spent + 1
        if repertoire.points is not None:
            repertoire.points -= known.cost or 0
        world.emit(replace(cast_event(world, aim, "begun", goes_off_at), cost=known.cost or 0))
        book.report(world, fighter)
        world.enter(fighter, Casting(aim.spell, doing.order, goes_off_at))
        world.wake_at(goes_off_at)
        self.rules.begin_casting(world, fighter)

    def _friends(self, world: World, fighter: Fighter) -> list[Fighter]:
        return [each for each in world.fighters.values() if each.side == fighter.side]

    def _cannot_aim(self, world: World, fighter: Fighter, spell: Spell, order: Order) -> str | None:
        if spell.reach == "self":
            is_astray = order.at is not None or order.target not in (None, fighter.name)
            return f"{spell.name} is cast on himself, and is aimed at nobody" if is_astray else None
        needs_a_target = not spell.area or spell.reach == "touch"
        if not order.target and (needs_a_target or not order.at):
            return f"{spell.name} needs a `target`" + ("" if needs_a_target else " or an `at`")
        aim = Aim.of(world, fighter, spell, order)
        if aim.target and needs_a_target and (why := why_unaffected(self.rules, fighter, spell, aim.target)):
            return why
        if aim.target is fighter:
            return f"{spell.name} goes out from him" if spell.area and spell.area.starts_at_caster else None
        if spell.reach == "touch" and aim.target:
            return cannot_close(world, fighter, aim.target, 0)
        return "he is blind" if fighter.has(Blind) else out_of_range(world, aim)


def cast_action(world: World) -> Cast:
    action = action_for(world, "cast")
    assert isinstance(action, Cast)
    return action


def known_spell(fighter: Fighter, order: Order) -> Known | None:
    repertoire = fighter.get(Repertoire)
    return repertoire.known.get(str(order.spell)) if repertoire else None


def cannot_afford(fighter: Fighter, known: Known) -> str | None:
    """Why he has no casting of this spell left, or None."""
    name, points = known.spell.name, fighter[Repertoire].points or 0
    if known.uses == 0:
        return f"he has used up {name}"
    if known.cost is not None and known.cost > points:
        return f"{name} costs {known.cost} spell points, and he has {points}"
    return None


def cannot_cast(fighter: Fighter, known: Known) -> str | None:
    """Why he cannot begin this spell now, wherever it is aimed, or None."""
    if why := cannot_afford(fighter, known):
        return why
    if fighter.has(SpellFatigued):
        return "he has spell fatigue"
    grabbed = fighter.get(Grabbed)
    return f"{grabbed.by.name} has hold of him" if grabbed else None


def out_of_range(world: World, aim: Aim) -> str | None:
    """Why a spell cannot get from its caster to where it is aimed, or None. A cone or a line needs only a direction."""
    caster, spell, target, at = aim
    whom, plan = target.name if target else str(list(at)), world.terrain.plan
    if target is caster or (spell.area and spell.area.starts_at_caster):
        return None
    if isinstance(spell.reach, str):
        return None if target and can_strike(world, caster, target, 0) else f"he cannot touch {whom}"
    if not (0 <= at[0] <= plan.width and 0 <= at[1] <= plan.height):
        return f"{whom} is off the map"
    if distance_ft(caster.at, at) > spell.reach:
        return f"{whom} is beyond the {spell.reach} ft of {spell.name}"
    return None if world.terrain.clear(caster.at, at) else f"he has no clear line to {whom}"


def hindrance(fighter: Fighter, order: Order) -> str | None:
    """Why a man who is casting cannot take this order, or None."""
    casting = fighter[Casting]
    if order.do in WHILE_CASTING or order.spell == casting.spell.name:
        return None
    return f"he is casting {casting.spell.name}, and can only walk"
