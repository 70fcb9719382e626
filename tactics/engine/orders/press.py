"""The order to press a foe whom one has slammed into a wall."""

from tactics.engine import changes
from tactics.engine.orders.base import AimedAction, aimed_at, head_for
from tactics.engine.spatial.pushes import steps_up
from tactics.engine.spatial.queries import can_get_at, held_fast, space_after_press
from tactics.engine.spatial.routes import WithinReach
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Doing, Pinned, PressComing, Pressing, PressOffer, Prone
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World

HOLDS_FOR_S = 2
"""Ours: the longest that a victim is kept from moving while the presser comes up."""


class Press(AimedAction):
    """Press a slammed foe. This order brings him to gap 0, and `PressSystem` does the rest."""

    goes_first = changes_footing = True

    def choices_against(self, world: World, fighter: Fighter, do: str, foe: Fighter) -> list[Order]:
        return [order_to(do, target=foe.name)]

    def reason(self, order: Order, foe: Fighter) -> str:
        return f"a press costs {foe.name} more than it costs him"

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        victim, offer = aimed_at(world, order), fighter.get(PressOffer)
        if not world.switches["pressing"]:
            return "the house rule pressing is off"
        if why := super().refusal(world, fighter, order):
            return why
        if offer is None or offer.victim is not victim:
            return f"he has not slammed {victim.name} since his last attack or press"
        if offer.victim_moves != victim.position.moves:
            return f"{victim.name} has moved since the slam"
        if (pinned := victim.get(Pinned)) and pinned.by is not fighter:
            return f"{pinned.by.name} is already pressing {victim.name}"
        if fighter.has(Prone):
            return "he is prone"
        return held_fast(fighter) or (None if can_get_at(world, fighter, victim, 0) else "he cannot get there")

    def begin(self, world: World, fighter: Fighter, order: Order) -> None:
        """A press that is ordered in the second after the slam finds the victim still recovering."""
        offer, now = fighter[PressOffer], world.rules.own_time(world, fighter)
        if now - offer.made_at <= 1 and not offer.victim.has(PressComing):
            offer.victim.add(PressComing(fighter, now + HOLDS_FOR_S - 1))

    def end(self, world: World, fighter: Fighter) -> None:
        for victim, coming in world.having(PressComing):
            if coming.by is fighter:
                changes.stop_reeling(world, victim)

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        victim = aimed_at(world, doing.order)
        changes.take_target(world, fighter, victim)
        head_for(fighter, WithinReach(victim, 0), "close", "jog")

    def suppose(self, what_if: WhatIf, fighter: Fighter, order: Order) -> None:
        victim = aimed_at(what_if.world, order)
        what_if.place(fighter, steps_up(what_if.world, fighter, victim)[-1])
        what_if.add(victim, Pinned(fighter, space_after_press(victim)))
        what_if.add(fighter, Pressing(victim))
