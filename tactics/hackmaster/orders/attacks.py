"""The orders that end in a blow: attack and shoot."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from tactics.engine import changes
from tactics.engine.orders.base import AimedAction, aimed_at, head_for, no_enemy
from tactics.engine.orders.combat import cannot_close, cannot_shoot
from tactics.engine.orders.preview import Preview
from tactics.engine.orders.rough import Sketch
from tactics.engine.spatial.queries import can_strike, held_fast, stride_in
from tactics.engine.spatial.routes import Destination, WithinReach
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Armed, Doing, Engaged, Reach
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.world import World
from tactics.hackmaster.character import ammunition
from tactics.hackmaster.character.fighting_styles import Grip
from tactics.hackmaster.character.gear import is_beast
from tactics.hackmaster.character.sheet import Arm
from tactics.hackmaster.combat.blow import Style, Swing
from tactics.hackmaster.combat.count import can_act
from tactics.hackmaster.combat.defense import RETREATS
from tactics.hackmaster.combat.terms import burdens_after
from tactics.hackmaster.components import (
    Aiming,
    Braced,
    Burdens,
    Charging,
    HeldAtBay,
    Overextended,
    Parrying,
    TwoCounts,
    Warding,
)
from tactics.hackmaster.maneuvers import charge, styles, two_weapons
from tactics.hackmaster.maneuvers.backstab import Backstabber
from tactics.hackmaster.odds.preview import preview
from tactics.hackmaster.odds.rough import sketches

_INSTINCTIVE = ("normal", "aggressive", "charge", "bull_rush", "punch")
"""The styles that an AI uses for a beast."""


class Offense(AimedAction):
    strikes = True

    def style(self, fighter: Fighter, order: Order) -> Style:
        raise NotImplementedError

    def preview(self, world: World, fighter: Fighter, order: Order) -> Preview:
        return preview(world, self._next_swing(world, fighter, order))

    def _next_swing(self, world: World, fighter: Fighter, order: Order) -> Swing:
        style = self.style(fighter, order)
        if style.either_hand and fighter.has(TwoCounts) and two_weapons.off_hand_is_next(world, fighter):
            style = two_weapons.off_hand_style(fighter, style)
        return Swing(fighter, aimed_at(world, order), style, carried=fighter[Burdens].attack)

    def suppose(self, what_if: WhatIf, fighter: Fighter, order: Order) -> None:
        style = self.style(fighter, order)
        what_if.add(fighter, burdens_after(style, fighter[Burdens], what_if.world.second))
        what_if.drop(fighter, Parrying)
        what_if.drop(fighter, Aiming)
        if style.overextends:
            what_if.add(fighter, Overextended())
        else:
            what_if.drop(fighter, Overextended)

    def suppose_it_works(self, what_if: WhatIf, fighter: Fighter, order: Order) -> bool:
        imagined = self.style(fighter, order).imagined
        if imagined:
            imagined(what_if, fighter, aimed_at(what_if.world, order))
        return imagined is not None

    def begin(self, world: World, fighter: Fighter, order: Order) -> None:
        changes.take_target(world, fighter, aimed_at(world, order))

    def swing(self, world: World, fighter: Fighter, order: Order) -> Swing | None:
        """The blow that a fighter who is due makes from where he stands, or None if he cannot make one."""
        raise NotImplementedError


class Attack(Offense):
    takes = ("style", "level", "power", "aim", "repeat")

    def style(self, fighter: Fighter, order: Order) -> Style:
        return styles.style_for(fighter, order)

    def is_worth_weighing(self, world: World, fighter: Fighter, order: Order) -> bool:
        """False for a charge at a foe who will come to meet it, for a beast's use of any art of arms, and for a
        blow that must wait for the main hand."""
        style = self.style(fighter, order)
        if style.run_up_ft and _is_coming(world, aimed_at(world, order)):
            return False
        if not style.either_hand and two_weapons.off_hand_is_next(world, fighter):
            return False
        return style.name in _INSTINCTIVE or not is_beast(fighter)

    def preview(self, world: World, fighter: Fighter, order: Order) -> Preview:
        """A charge's `harm` and `risk` allow for a set weapon, which strikes first and ends the charge if it hits."""
        blow, foe = super().preview(world, fighter, order), aimed_at(world, order)
        if not (foe.has(Braced) and self.style(fighter, order).run_up_ft):
            return blow
        point = preview(world, Swing(foe, fighter, styles.SET))
        return replace(blow, harm=blow.harm * (1 - point.chances["hit"]), risk=point.harm)

    def sketch(self, world: World, fighter: Fighter, order: Order, *, from_behind: bool) -> Sketch | None:
        return sketches.sketch(world, self._next_swing(world, fighter, order), from_behind=from_behind)

    def lasts_s(self, fighter: Fighter, order: Order) -> float:
        return self.style(fighter, order).lasts_s

    def defense_change(self, fighter: Fighter, order: Order) -> int:
        style = self.style(fighter, order)
        return style.defense + style.next_defense - style.overextends * RETREATS["give_ground"].defense

    def suppose_aiming(self, what_if: WhatIf, fighter: Fighter, order: Order) -> bool:
        if order.aim:
            what_if.add(fighter, Aiming(aimed_at(what_if.world, order), order.aim))
        return order.aim is not None

    def is_seen_through(self, fighter: Fighter, order: Order) -> bool:
        return fighter.has(Aiming)

    def foiled_by(self, world: World, fighter: Fighter, order: Order) -> str | None:
        foe = aimed_at(world, order)
        return f"{foe.name} sets his weapon" if is_setting(foe) and self.style(fighter, order).run_up_ft else None

    def keeps_off(self, fighter: Fighter, order: Order) -> bool:
        return self.style(fighter, order).wards

    def approach(self, world: World, fighter: Fighter, order: Order) -> Destination:
        foe, style = aimed_at(world, order), self.style(fighter, order)
        reach = _closing_to(world, style, fighter, foe)
        charging = fighter.get(Charging)
        return (
            charge.RunUp(reach, charging.start if charging else fighter.at, style.run_up_ft)
            if style.run_up_ft
            else reach
        )

    def fault(self, order: Order) -> str | None:
        if styles.find_style(order):
            return None
        name = order.style or "normal"
        variants = [style for style in styles.STYLES.values() if style.name == name]
        for key in ("level", "aim"):
            known = [str(value) for style in variants if (value := getattr(style, key))]
            if str(getattr(order, key)) not in (known or ["None"]):
                return f"style {name} needs `{key}`: {', '.join(known)}" if known else f"style {name} takes no `{key}`"
        return f'style {name} takes no `power`; for a power attack write style = "power"'

    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        for foe in world.enemies(fighter):
            yield from _attacks_on(foe.name, fighter.has(Backstabber))

    def choices_against(self, world: World, fighter: Fighter, do: str, foe: Fighter) -> Iterable[Order]:
        return _attacks_on(foe.name, fighter.has(Backstabber))

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        foe, style = aimed_at(world, order), styles.style_for(fighter, order)
        if why := no_enemy(fighter, foe) or styles.forbids(world, style, fighter, foe):
            return why
        reach_ft = reach_for(style, fighter, foe)
        if style.run_up_ft:
            return charge.refusal(world, fighter, WithinReach(foe, reach_ft), style.run_up_ft)
        return cannot_close(world, fighter, foe, reach_ft)

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        foe, style = aimed_at(world, doing.order), styles.style_for(fighter, doing.order)
        if why := styles.forbids(world, style, fighter, foe):  # another's order, this second, may have brought it about
            changes.finish(world, fighter, why)
            return
        reach = _closing_to(world, style, fighter, foe)
        if style.run_up_ft:
            charge.run_up(world, fighter, reach, style.run_up_ft)
        else:
            head_for(fighter, reach, "close", "jog")

    def is_settled(self, world: World, fighter: Fighter, order: Order) -> bool:
        """True if the order is sure to stay legal without a path search: the two are of one size and share a floor."""
        foe, style, body_ft = aimed_at(world, order), self.style(fighter, order), fighter.body.body_ft
        alike = foe.body.body_ft == body_ft and world.terrain.plan.footing(body_ft).joins(fighter.at, foe.at)
        return alike and not (style.run_up_ft or style.wards or style.backstab or held_fast(fighter))

    def moved(self, world: World, fighter: Fighter, doing: Doing) -> None:
        charge.after_running(world, fighter)

    def begin(self, world: World, fighter: Fighter, order: Order) -> None:
        super().begin(world, fighter, order)
        if self.keeps_off(fighter, order):
            fighter.add(Warding(aimed_at(world, order)))

    def end(self, world: World, fighter: Fighter) -> None:
        fighter.drop(Warding)
        world.leave(fighter, Charging)

    def swing(self, world: World, fighter: Fighter, order: Order) -> Swing | None:
        foe, style = aimed_at(world, order), styles.style_for(fighter, order)
        if styles.forbids(world, style, fighter, foe) or (style.run_up_ft and not charge.has_arrived(world, fighter)):
            return None
        if fighter.has(TwoCounts) and two_weapons.off_hand_is_next(world, fighter):
            return two_weapons.off_hand_swing(world, fighter, foe, style, ordered=True)
        if can_strike(world, fighter, foe, reach_for(style, fighter, foe)):
            return Swing(fighter, foe, style, ordered=True)
        held = fighter.get(HeldAtBay)
        at_the_point = held is not None and held.by is foe and can_strike(world, foe, fighter)
        return Swing(fighter, foe, styles.BEAT_ASIDE, ordered=True) if at_the_point else None


def is_setting(fighter: Fighter) -> bool:
    """Whether the fighter has set his weapon against a charge, or is doing so."""
    doing = fighter.get(Doing)
    return fighter.has(Braced) or (doing is not None and doing.order.do == "set")


def _is_coming(world: World, foe: Fighter) -> bool:
    """Whether the foe is likely to run to meet a charge, which then falls short."""
    idle = not can_act(foe) or foe.has(Engaged) or bool((held := foe[Armed].in_hand) and held.range_ft)
    return not idle or stride_in(foe, world.second - 1) is not None


@lru_cache(maxsize=1024)
def _attacks_on(target: str, with_backstab: bool) -> tuple[Order, ...]:
    return tuple(
        Order(do="attack", target=target, style=style, level=level, aim=aim, power=power)
        for style, level, aim, power in styles.STYLES
        if with_backstab or style != "backstab"
    )


def _closing_to(world: World, style: Style, fighter: Fighter, foe: Fighter) -> WithinReach:
    reach_ft = reach_for(style, fighter, foe)
    if fighter.has(Grip) and style.either_hand and two_weapons.has_two_counts(fighter):
        reach_ft = two_weapons.closing_reach_ft(world, fighter, foe, reach_ft)
    return WithinReach(foe, reach_ft)


def reach_for(style: Style, fighter: Fighter, foe: Fighter) -> float:
    reach_ft = style.arm(fighter).reach_ft
    return max(reach_ft, foe[Reach].reach_ft) if style.either_reach else reach_ft


class Shoot(Offense):
    takes = ("repeat",)

    def style(self, fighter: Fighter, order: Order) -> Style:
        return styles.SHOT

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        foe, weapon = aimed_at(world, order), fighter[Arm].weapon
        if ammunition.is_empty(fighter, weapon):
            return f"he has no ammunition for the {weapon.name}"
        return super().refusal(world, fighter, order) or cannot_shoot(
            world, fighter, foe, weapon.name, weapon.item.range_ft
        )

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        """Nothing to do here: the shooter stands still, and `BlowSystem` looses the shot when he is due."""

    def swing(self, world: World, fighter: Fighter, order: Order) -> Swing | None:
        if self.refusal(world, fighter, order):
            return None
        return Swing(fighter, aimed_at(world, order), styles.SHOT, ordered=True)
