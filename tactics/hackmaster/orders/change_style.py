"""The order by which a fighter changes his fighting style."""

from collections.abc import Iterator
from dataclasses import replace

from tactics.engine import changes
from tactics.engine.orders.base import Action
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Busy, Doing
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World
from tactics.hackmaster.character import gear
from tactics.hackmaster.character.fighting_styles import FIGHTING_STYLES, FightingStyle, Grip, lacks
from tactics.hackmaster.character.sheet import Arm
from tactics.hackmaster.combat import count
from tactics.hackmaster.components import Aiming, Braced, Count, Hands
from tactics.hackmaster.events import StyleChanged


class ChangeStyle(Action):
    """Ours: it takes a second and restarts his count. What the new style does not use is put away, not dropped."""

    needs = ("fighting_style",)
    changes_footing = True

    def fault(self, order: Order) -> str | None:
        known = order.fighting_style in FIGHTING_STYLES
        return None if known else f"`fighting_style` is one of {', '.join(FIGHTING_STYLES)}"

    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        """One who has no fighting style is offered none, and nobody is offered one for which he lacks the gear."""
        if fighter[Hands].style:
            holding = gear.holding(fighter)
            usable = (name for name, style in FIGHTING_STYLES.items() if not lacks(style, holding))
            yield from (order_to(do, fighting_style=name) for name in usable)

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        style, hands = _style(order), fighter[Hands]
        if hands.routine or (hands.held and hands.held.weapon.natural and not style.weapons):
            return "he fights with natural weapons"
        if lacking := lacks(style, gear.holding(fighter)):
            return f"that style needs {lacking.replace('`', '')}"
        return "that is his style already" if style is hands.style and (style.weapons or not hands.held) else None

    def is_worth_weighing(self, world: World, fighter: Fighter, order: Order) -> bool:
        """False unless his present style has failed him. A race of single blows cannot weigh a ready defense."""
        return bool(_style(order).weapons) and not fighter.has(Grip)

    def reason(self, order: Order, foe: Fighter) -> str:
        return f"the {_style(order).label} style will serve him better against {foe.name}"

    def delay_s(self, world: World, fighter: Fighter, order: Order) -> int:
        with WhatIf(world) as what_if:
            self.suppose(what_if, fighter, order)
            return max(0, world.second + fighter[Arm].speed - max(world.second, fighter[Count].due))

    def suppose(self, what_if: WhatIf, fighter: Fighter, order: Order) -> None:
        gear.suppose_hands(what_if, fighter, _in_the_style(fighter[Hands], _style(order)))

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        style = _style(doing.order)
        fighter.add(_in_the_style(fighter[Hands], style))
        fighter.add(Busy(world.second))
        world.leave(fighter, Braced)
        world.leave(fighter, Aiming)
        world.emit(StyleChanged(world.second, fighter.name, style.name))
        gear.refit(world, fighter)
        count.set_due(world, fighter, max(count.main_due(fighter), world.second + fighter[Arm].speed))
        changes.finish(world, fighter)


def _style(order: Order) -> FightingStyle:
    return FIGHTING_STYLES[str(order.fighting_style)]


def _in_the_style(hands: Hands, style: FightingStyle) -> Hands:
    if hands.held and not style.weapons:
        return replace(hands, style=style, held=None, carried=[*hands.carried, hands.held])
    return replace(hands, style=style)
