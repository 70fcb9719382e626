"""The base class of every order that ends in a blow, and the attack order."""

from collections import deque
from collections.abc import Iterator
from typing import ClassVar

from tactics.engine import changes
from tactics.engine.orders.base import AimedAction, aimed_at
from tactics.engine.orders.combat import cannot_close
from tactics.engine.orders.preview import Preview
from tactics.engine.spatial.queries import can_strike, stride_in
from tactics.engine.spatial.routes import Destination, Heading, WithinReach, length_ft, route
from tactics.engine.spatial.space import gap_ft
from tactics.engine.state.components import Doing, Engaged, PressOffer, Prone
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World
from tactics.harnmaster.character import gear
from tactics.harnmaster.character.body import AIMS, STEED
from tactics.harnmaster.character.sheet import KICK, TRAMPLE, Sheet
from tactics.harnmaster.combat import exchange, terms
from tactics.harnmaster.combat.defense import chosen_guard
from tactics.harnmaster.combat.pace import STEP_FT, feet_at
from tactics.harnmaster.combat.terms import Swing
from tactics.harnmaster.components import Acting, Cautious, Mounted, Piece
from tactics.harnmaster.maneuvers import beasts
from tactics.harnmaster.odds.preview import preview

STYLES = ("normal", "charge")


class Offense(AimedAction):
    strikes = True

    def swing(self, world: World, fighter: Fighter, order: Order) -> Swing:
        raise NotImplementedError

    def deliver(self, world: World, fighter: Fighter, order: Order) -> None:
        """Strike the blow, if the fighter can from where his move has left him."""
        raise NotImplementedError

    def preview(self, world: World, fighter: Fighter, order: Order) -> Preview:
        return preview(world, [(1.0, self.swing(world, fighter, order))])

    def cannot_aim(self, world: World, fighter: Fighter, order: Order) -> str | None:
        foe = aimed_at(world, order)
        if why := AimedAction.refusal(self, world, fighter, order):
            return why
        if order.aim is None or order.aim in AIMS or order.aim in terms.aims_at(fighter, foe):
            return None
        if order.aim == STEED:
            return "only one on foot may aim at a steed" if foe.has(Mounted) else f"{foe.name} is not mounted"
        return f"no tentacle of {foe.name}'s holds him"

    def begin(self, world: World, fighter: Fighter, order: Order) -> None:
        """Turn to the target, unless a beast is striking behind itself with its tail."""
        foe, piece = aimed_at(world, order), _piece(fighter, order)
        if not (piece and piece.weapon.limb == "tail" and beasts.has_behind(fighter, foe)):
            changes.take_target(world, fighter, foe)

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        """Nothing to do here: `BlowSystem` delivers the blow once everyone has moved."""

    def _exchange(self, world: World, swing: Swing, style: str, *, again: bool) -> None:
        guard = chosen_guard(world, swing)
        swing.attacker.drop(PressOffer)
        cell = exchange.contest(world, swing, guard, style)
        if not again:
            changes.finish(world, swing.attacker)
        exchange.apply_result(world, swing, guard, cell)


class Attack(Offense):
    """A melee attack. He steps, engages or charges to reach the foe; if too far, he moves up and attacks next turn."""

    takes: ClassVar[tuple[str, ...]] = ("style", "aim", "aspect", "weapon", "repeat")

    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        """Every attack on every foe. Kicks and shield blows are listed only for one who has nothing better."""
        usual, *others = gear.striking_pieces(fighter)
        name = usual.weapon.name if fighter[Sheet].is_beast else None
        ways = [(name, aspect) for aspect in usual.weapon.aspects]
        listed = (each.weapon for each in others if usual.weapon.natural or each.weapon.limb)
        ways += [(weapon.name, weapon.aspects[0]) for weapon in listed if weapon.name != TRAMPLE]
        return (
            order_to(do, target=foe.name, aim=aim, weapon=weapon, aspect=aspect)
            for foe in world.enemies(fighter)
            for weapon, aspect in ways
            for aim in terms.aims_at(fighter, foe)
        )

    def choices_against(self, world: World, fighter: Fighter, do: str, foe: Fighter) -> Iterator[Order]:
        """The attacks on one foe that an AI weighs. They include kicks and shield blows, which spare his weapon."""
        yield from super().choices_against(world, fighter, do, foe)
        if not gear.usual_piece(fighter).weapon.natural:
            for weapon in (each.weapon for each in gear.striking_pieces(fighter)[1:]):
                if weapon.is_shield or weapon.name == KICK:
                    for aim in terms.aims_at(fighter, foe):
                        yield order_to(do, target=foe.name, aim=aim, weapon=weapon.name, aspect=weapon.aspects[0])

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        foe, piece, engaged = aimed_at(world, order), _piece(fighter, order), fighter.get(Engaged)
        if why := self.cannot_aim(world, fighter, order):
            return why
        if piece is None:
            return f"he has no {order.weapon} to strike with"
        if order.aspect and order.aspect not in piece.weapon.aspects:
            return f"a {piece.weapon.name} does no {order.aspect} damage; choose {' or '.join(piece.weapon.aspects)}"
        if fighter.has(Cautious) and not (engaged and foe in engaged.foes):
            return "he is cautious, and will not engage"
        if _has_stepped(fighter) and not can_strike(world, fighter, foe, piece.weapon.reach):
            return f"{foe.name} is out of reach, and he has taken his step"
        if why := cannot_close(world, fighter, foe, piece.weapon.reach):
            return why
        return self.cannot_charge(world, fighter, order) if order.style == "charge" else None

    def cannot_charge(self, world: World, fighter: Fighter, order: Order) -> str | None:
        if engaged := fighter.get(Engaged):
            return f"he is engaged with {engaged.foe.name}"
        if fighter.has(Prone):
            return "he is prone"
        return None if self._way(world, fighter, order).cause == "charge" else f"{order.target} is beyond his Move"

    def is_worth_weighing(self, world: World, fighter: Fighter, order: Order) -> bool:
        """False for an attack that cannot reach this turn."""
        goal = self.goal(world, fighter, order)
        return gap_ft(fighter, goal.foe) - goal.reach_ft <= self.striking_range_ft(fighter, order)

    def striking_range_ft(self, fighter: Fighter, order: Order) -> float:
        """About how far he can go and still strike."""
        engaged = fighter.get(Engaged)
        if engaged is None:
            return feet_at(fighter, "jog")
        return feet_at(fighter, "walk") if [foe.name for foe in engaged.foes] == [order.target] else STEP_FT

    def approach(self, world: World, fighter: Fighter, order: Order) -> Destination | None:
        return self.goal(world, fighter, order)

    def goal(self, world: World, fighter: Fighter, order: Order) -> WithinReach:
        return WithinReach(aimed_at(world, order), (_piece(fighter, order) or gear.usual_piece(fighter)).weapon.reach)

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        if self.goal(world, fighter, doing.order).cost_to_end_at(world, fighter, fighter.at) != 0:
            fighter.add(self._way(world, fighter, doing.order))

    def swing(self, world: World, fighter: Fighter, order: Order) -> Swing:
        piece = _piece(fighter, order) or gear.usual_piece(fighter)
        return terms.melee_swing(fighter, aimed_at(world, order), piece, order.aim, order.aspect)

    def deliver(self, world: World, fighter: Fighter, order: Order) -> None:
        swing, stride = self.swing(world, fighter, order), stride_in(fighter, world.second)
        came_by = stride.cause if stride else None
        if came_by != "move" and can_strike(world, fighter, swing.target, swing.piece.weapon.reach):
            self._exchange(world, swing, "charge" if came_by == "charge" else "normal", again=order.repeat)

    def _way(self, world: World, fighter: Fighter, order: Order) -> Heading:
        goal = self.goal(world, fighter, order)
        path = route(world, fighter, goal) or []
        feet = length_ft(world, fighter, path)
        if fighter.has(Engaged) or (feet <= feet_at(fighter, "walk") and order.style != "charge"):
            cause = "close"
        else:
            cause = "charge" if feet <= feet_at(fighter, "jog") else "move"
        return Heading(goal, cause, path=deque(path), planned_for=goal.foe.at)


def _piece(fighter: Fighter, order: Order) -> Piece | None:
    if order.weapon is None:
        return gear.usual_piece(fighter)
    return next((each for each in gear.striking_pieces(fighter) if each.weapon.name == order.weapon), None)


def _has_stepped(fighter: Fighter) -> bool:
    acting = fighter.get(Acting)
    return acting is not None and acting.stepped
