"""HackMaster's orders, other than those that end in a blow."""

from collections.abc import Iterator, Sequence

import esper

from tactics.engine import changes
from tactics.engine.magic.cast import Cast
from tactics.engine.orders.alarm import RouseAllies
from tactics.engine.orders.base import Action
from tactics.engine.orders.combat import Defend, Slip
from tactics.engine.orders.common import SHARED_ACTIONS, Flee, Move
from tactics.engine.orders.weapons import Draw, PickUp
from tactics.engine.spatial.queries import target_of
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Busy, Doing, Engaged, Prone, Reach, Stride
from tactics.engine.state.events import Taken
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World
from tactics.grid.geometry import Point
from tactics.hackmaster.character import gear
from tactics.hackmaster.character.fighting_styles import Holding, lacks
from tactics.hackmaster.character.sheet import Arm
from tactics.hackmaster.combat import count
from tactics.hackmaster.combat.pace import burdens_after_moving, cost_of_moving, feet_a_second, seconds_to_move
from tactics.hackmaster.components import (
    Braced,
    Charging,
    Count,
    Hands,
    Lamed,
    OneArmed,
    Parrying,
    Piece,
    RaisedAlarm,
    Surprised,
)
from tactics.hackmaster.magic.rules import SPELL_RULES
from tactics.hackmaster.orders.attacks import Attack, Shoot
from tactics.hackmaster.orders.breaking import BreakThing
from tactics.hackmaster.orders.change_style import ChangeStyle
from tactics.hackmaster.orders.parry import Parry

DRAW_SECONDS = {"small": 0, "medium": 1, "large": 2}
SET_SECONDS = 3
ALARM_SECONDS = 2


class MoveAtPace(Move):
    def travel_s(self, world: World, fighter: Fighter, order: Order, path: Sequence[Point]) -> int:
        return sum(seconds_to_move(world, fighter, order.pace, path))

    def cost(self, world: World, fighter: Fighter, order: Order, path: Sequence[Point]) -> str:
        return cost_of_moving(world, fighter, order.pace, path)

    def suppose(self, what_if: WhatIf, fighter: Fighter, order: Order) -> None:
        """Place him at the move's end, with the penalties of a move that takes one second."""
        assert order.to is not None
        if fighter.has(Engaged):
            what_if.add(fighter, burdens_after_moving(fighter, fighter.at, order.to))
        what_if.add(fighter, Stride(what_if.world.second, fighter.at, "move", order.pace or "walk"))
        what_if.place(fighter, order.to)


class Stand(Action):
    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        if not fighter.has(Prone):
            return "he is not prone"
        lamed = fighter.get(Lamed)
        return "his legs will only let him crawl" if lamed and lamed.top_pace == "crawl" else None

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        world.leave(fighter, Prone)
        fighter.add(Busy(world.second))
        changes.finish(world, fighter)


class DrawWeapon(Draw):
    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        piece = self._piece(fighter, doing.order)
        assert piece is not None
        seconds = DRAW_SECONDS[piece.weapon.size]
        _empty_hand(world, fighter, piece)
        if seconds:
            fighter.add(Busy(world.second))
        doing.seconds += 1
        if doing.seconds < seconds:
            world.wake_at(world.second + 1)
            return
        fighter[Hands].carried.remove(piece)
        _take(world, fighter, piece, None)
        if due := _due_after_drawing(fighter, fighter[Arm], world.second):
            count.set_due(world, fighter, due)
        changes.finish(world, fighter)

    def delay_s(self, world: World, fighter: Fighter, order: Order) -> int:
        """Below 0 when the new weapon is ready sooner than the old one would have been."""
        piece = self._piece(fighter, order)
        assert piece is not None
        seconds = max(1, DRAW_SECONDS[piece.weapon.size])
        arm = gear.arm_with(fighter, piece.weapon, piece.quality)
        due = _due_after_drawing(fighter, arm, world.second + seconds - 1)
        return due - max(world.second, fighter[Count].due) if due else world.rules.time_lost(world, fighter, seconds)

    def suppose(self, what_if: WhatIf, fighter: Fighter, order: Order) -> None:
        piece = self._piece(fighter, order)
        assert piece is not None
        gear.suppose_holding(what_if, fighter, piece)

    def _piece(self, fighter: Fighter, order: Order) -> Piece | None:
        return next((piece for piece in fighter[Hands].carried if piece.weapon.name == order.weapon), None)


def _due_after_drawing(fighter: Fighter, arm: Arm, in_hand_at: int) -> int | None:
    """The second of his next attack with a weapon that he has drawn, or None if drawing leaves his count alone."""
    ready, waiting = in_hand_at + min(DRAW_SECONDS[arm.weapon.size], 1) + arm.speed, fighter[Count]
    return ready if fighter.has(Engaged) or (waiting.reloading and ready < waiting.due) else None


class PickUpWeapon(PickUp):
    def suppose(self, what_if: WhatIf, fighter: Fighter, order: Order) -> None:
        gear.suppose_holding(what_if, fighter, self.find(what_if.world, fighter, order, Piece)[1])

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        entity, piece = self.find(world, fighter, doing.order, Piece)
        esper.delete_entity(entity, immediate=True)
        _empty_hand(world, fighter, piece)
        _take(world, fighter, piece, entity)
        fighter.add(Busy(world.second))
        changes.finish(world, fighter)


def _empty_hand(world: World, fighter: Fighter, coming: Piece) -> None:
    """Make room for the `coming` weapon. Ours: one who has lost one of two weapons passes the other to his off hand."""
    hands = fighter[Hands]
    if hands.style and hands.style.weapons == 2 and hands.off is None and hands.held:
        pair = Holding(coming.weapon, hands.held.weapon, None, None, not fighter.has(OneArmed))
        if not any(lacks(hands.style, each) for each in (pair, pair._replace(weapon=pair.offhand))):
            hands.held, hands.off = None, hands.held
            gear.refit(world, fighter)
    gear.drop_weapon(world, fighter, "exchanged")
    if hands.held:  # claws are not dropped: they are still there to go back to
        hands.carried += [hands.held] if hands.held not in hands.routine else []
        hands.held = None
        gear.refit(world, fighter)


def _take(world: World, fighter: Fighter, piece: Piece, entity: int | None) -> None:
    fighter[Hands].held = piece
    world.emit(Taken(world.second, fighter.name, piece.weapon.name, entity))
    gear.refit(world, fighter)


class SlipOut(Slip):
    def delay_s(self, world: World, fighter: Fighter, order: Order) -> int:
        return count.speed_of(fighter)

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        """Nothing to do here: `BlowSystem` rolls the slip when his count is due."""


class SetWeapon(Action):
    guards = True

    def is_timely(self, world: World, fighter: Fighter, foe: Fighter, *, strikes_now: bool) -> bool:
        """True if the foe is charging him, and is far enough off for the weapon to be set in time."""
        run_ft = gap_ft(fighter, foe) - fighter[Reach].reach_ft
        return _is_charged(fighter, foe) and run_ft > SET_SECONDS * feet_a_second(foe, "run")

    def must_stand_still(self, fighter: Fighter, foe: Fighter) -> bool:
        return fighter.has(Braced) and _is_charged(fighter, foe)

    def is_seen_through(self, fighter: Fighter, order: Order) -> bool:
        return True

    def suppose(self, what_if: WhatIf, fighter: Fighter, order: Order) -> None:
        what_if.add(fighter, Braced(fighter.position.moves, fighter[Arm].weapon))

    def reason(self, order: Order, foe: Fighter) -> str:
        return f"{foe.name} is charging, and will run onto the point"

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        weapon = gear.melee_weapon(fighter)
        if weapon is None or not weapon.set_for_charge:
            return "he holds no weapon that can be set against a charge"
        return "he is prone" if fighter.has(Prone) else None

    def delay_s(self, world: World, fighter: Fighter, order: Order) -> int:
        return world.rules.time_lost(world, fighter, SET_SECONDS)

    def begin(self, world: World, fighter: Fighter, order: Order) -> None:
        world.leave(fighter, Parrying)

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        fighter.add(Busy(world.second))
        world.wake_at(world.second + 1)
        doing.seconds += 1
        if doing.seconds >= SET_SECONDS:
            world.enter(fighter, Braced(fighter.position.moves, fighter[Arm].weapon))
            changes.finish(world, fighter)


def _is_charged(fighter: Fighter, foe: Fighter) -> bool:
    return foe.has(Charging) and target_of(foe) is fighter


class RaiseAlarm(RouseAllies):
    """A side's first alarm also shortens its surprise."""

    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        yield order_to(do)

    def hastens_friends_s(self, world: World, fighter: Fighter) -> int:
        left_s = (each.until - world.second - 1 for ally, each in world.having(Surprised) if ally.side == fighter.side)
        return 0 if self._was_raised(world, fighter) else sum(min(ALARM_SECONDS, max(0, each)) for each in left_s)

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        is_spent = self._was_raised(world, fighter) and super().refusal(world, fighter, order)
        return "his side has already raised the alarm" if is_spent else None

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        is_first = not self._was_raised(world, fighter)
        fighter.add(RaisedAlarm())
        super().carry_on(world, fighter, doing)
        for ally, surprised in world.having(Surprised) if is_first else ():
            if ally.side == fighter.side:
                count.startle(world, ally, surprised.until - ALARM_SECONDS)

    def _was_raised(self, world: World, fighter: Fighter) -> bool:
        return any(crier.side == fighter.side for crier, _ in world.having(RaisedAlarm))


class TurnAndFlee(Flee):
    def begin(self, world: World, fighter: Fighter, order: Order) -> None:
        world.leave(fighter, Parrying)
        super().begin(world, fighter, order)


ACTIONS: dict[str, Action] = {
    "attack": Attack(),
    "shoot": Shoot(),
    **SHARED_ACTIONS,
    "move": MoveAtPace(),
    "flee": TurnAndFlee(),
    "defend": Defend(),
    "stand": Stand(),
    "draw": DrawWeapon(),
    "pick_up": PickUpWeapon(),
    "slip": SlipOut(),
    "parry": Parry(),
    "set": SetWeapon(),
    "alarm": RaiseAlarm(),
    "change_style": ChangeStyle(),
    "break": BreakThing(),
    "cast": Cast(SPELL_RULES),
}
