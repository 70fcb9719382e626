"""HackMaster's orders, other than those that end in a blow."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import esper

from tactics.engine import changes
from tactics.engine.actions import SHARED_ACTIONS, Action, Flee, Move
from tactics.engine.components import (
    Busy,
    Doing,
    Engaged,
    Grabbed,
    Grabbing,
    Lying,
    Pinned,
    Pressing,
    Prone,
    Reach,
    Stance,
)
from tactics.engine.events import Taken
from tactics.engine.fighter import Fighter
from tactics.engine.orders import Order
from tactics.engine.queries import holder_of
from tactics.engine.supposing import Supposing
from tactics.engine.world import World
from tactics.grid.geometry import Point, distance_ft
from tactics.hackmaster import count, gear
from tactics.hackmaster.abilities import Abilities
from tactics.hackmaster.catalog import Weapon
from tactics.hackmaster.components import (
    Braced,
    Count,
    Hands,
    Lamed,
    OneArmed,
    Parrying,
    Piece,
    RaisedAlarm,
    Surprised,
)
from tactics.hackmaster.events import Alarm, StanceTaken
from tactics.hackmaster.guard import STANCES
from tactics.hackmaster.offense import Attack, Shoot
from tactics.hackmaster.pace import burdens_after_moving, cost_of_moving
from tactics.hackmaster.sheet import Arm, Sheet

DRAW_SECONDS = {"small": 0, "medium": 1, "large": 2}
PICK_UP_FT = 3
SET_SECONDS = 3
ALARM_SECONDS = 2


class Defend(Action):
    needs = ("with",)
    is_stance = True

    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        return (Order.read({"do": do, "with": stance}) for stance in STANCES)

    def begin(self, world: World, fighter: Fighter, order: Order) -> None:
        assert order.stance is not None
        fighter.add(Stance(order.stance))
        world.emit(StanceTaken(world.second, fighter.name, order.stance))

    def suppose(self, supposed: Supposing, fighter: Fighter, order: Order) -> None:
        supposed.add(fighter, Stance(str(order.stance)))


class Footwork(Move):
    def cost(self, world: World, fighter: Fighter, order: Order, path: Sequence[Point]) -> str:
        return cost_of_moving(world, fighter, order.pace, path)

    def suppose(self, supposed: Supposing, fighter: Fighter, order: Order) -> None:
        """For a move of one second."""
        assert order.to is not None
        if fighter.has(Engaged):
            supposed.add(fighter, burdens_after_moving(fighter, fighter.at, order.to))
        supposed.place(fighter, order.to)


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


class Draw(Action):
    needs = ("weapon",)

    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        return (Order(do=do, weapon=piece.weapon.name) for piece in fighter[Hands].carried)

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        piece = self._piece(fighter, order)
        return _unwieldy(fighter, piece.weapon) if piece else f"he carries no {order.weapon} to draw"

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        piece = self._piece(fighter, doing.order)
        assert piece is not None
        seconds = DRAW_SECONDS[piece.weapon.size]
        _empty_hand(world, fighter)
        if seconds:
            fighter.add(Busy(world.second))
        doing.seconds += 1
        if doing.seconds < seconds:
            world.wake_at(world.second + 1)
            return
        fighter[Hands].carried.remove(piece)
        _take(world, fighter, piece, None)
        ready = world.second + min(seconds, 1) + fighter[Arm].speed
        waiting = fighter[Count]
        if fighter.has(Engaged) or (waiting.reloading and ready < waiting.due):
            count.set_due(world, fighter, ready)
        changes.finish(world, fighter)

    def suppose(self, supposed: Supposing, fighter: Fighter, order: Order) -> None:
        piece = self._piece(fighter, order)
        assert piece is not None
        arm = fighter[Sheet].arm(piece.weapon, piece.quality, fighter[Abilities])
        for component in (replace(fighter[Hands], held=piece), arm, Reach(arm.reach_ft, piece.weapon.reach)):
            supposed.add(fighter, component)

    def _piece(self, fighter: Fighter, order: Order) -> Piece | None:
        return next((piece for piece in fighter[Hands].carried if piece.weapon.name == order.weapon), None)


class PickUp(Action):
    takes = ("weapon",)

    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        return (Order(do=do, weapon=name) for name in dict.fromkeys(each.item.name for _, each in world.lying()))

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        entity = self._nearest(world, fighter, order)
        if entity is None:
            return f"no {order.weapon or 'weapon'} lies within {PICK_UP_FT} ft"
        return _unwieldy(fighter, esper.component_for_entity(entity, Piece).weapon)

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        entity = self._nearest(world, fighter, doing.order)
        assert entity is not None
        piece = esper.component_for_entity(entity, Piece)
        esper.delete_entity(entity, immediate=True)
        _empty_hand(world, fighter)
        _take(world, fighter, piece, entity)
        fighter.add(Busy(world.second))
        changes.finish(world, fighter)

    def _nearest(self, world: World, fighter: Fighter, order: Order) -> int | None:
        def at_hand(lying: Lying) -> bool:
            return distance_ft(lying.at, fighter.at) <= PICK_UP_FT and world.terrain.clear(fighter.at, lying.at)

        found = [
            (distance_ft(lying.at, fighter.at), entity)
            for entity, lying in world.lying()
            if order.weapon in (None, lying.item.name) and at_hand(lying)
        ]
        return min(found)[1] if found else None


def _unwieldy(fighter: Fighter, weapon: Weapon) -> str | None:
    return f"a {weapon.name} needs two sound arms" if weapon.hands == 2 and fighter.has(OneArmed) else None


def _empty_hand(world: World, fighter: Fighter) -> None:
    hands = fighter[Hands]
    gear.drop_weapon(world, fighter, "exchanged")
    if hands.held:  # claws are not dropped: they are still there to go back to
        hands.carried += [hands.held] if hands.held not in hands.routine else []
        hands.held = None
        gear.refit(world, fighter)


def _take(world: World, fighter: Fighter, piece: Piece, entity: int | None) -> None:
    fighter[Hands].held = piece
    world.emit(Taken(world.second, fighter.name, piece.weapon.name, entity))
    gear.refit(world, fighter)


class SlipOut(Action):
    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        return None if holder_of(fighter) else "nobody holds him"

    def begin(self, world: World, fighter: Fighter, order: Order) -> None:
        count.stop_parrying(world, fighter)

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        """It is rolled with the blows, when his count is due."""

    def suppose(self, supposed: Supposing, fighter: Fighter, order: Order) -> None:
        """As if he got out."""
        if holder := holder_of(fighter):
            for one, state in ((holder, Pressing), (holder, Grabbing), (fighter, Pinned), (fighter, Grabbed)):
                supposed.drop(one, state)


class Parry(Action):
    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        world.leave(fighter, Braced)
        if not fighter.has(Parrying):
            world.enter(fighter, Parrying(world.second))
        changes.finish(world, fighter)

    def suppose(self, supposed: Supposing, fighter: Fighter, order: Order) -> None:
        supposed.add(fighter, Parrying(supposed.world.second))


class SetWeapon(Action):
    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        weapon = gear.melee_weapon(fighter)
        if weapon is None or not weapon.set_for_charge:
            return "he holds no weapon that can be set against a charge"
        return "he is prone" if fighter.has(Prone) else None

    def begin(self, world: World, fighter: Fighter, order: Order) -> None:
        count.stop_parrying(world, fighter)

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        fighter.add(Busy(world.second))
        world.wake_at(world.second + 1)
        doing.seconds += 1
        if doing.seconds >= SET_SECONDS:
            world.enter(fighter, Braced(fighter.position.moves, fighter[Arm].weapon))
            changes.finish(world, fighter)


class RaiseAlarm(Action):
    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        raised = any(crier.side == fighter.side for crier, _ in world.having(RaisedAlarm))
        return "his side has already raised the alarm" if raised else None

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        fighter.add(RaisedAlarm())
        fighter.add(Busy(world.second))
        world.emit(Alarm(world.second, fighter.name))
        for ally, surprised in world.having(Surprised):
            if ally.side == fighter.side:
                count.startle(world, ally, surprised.until - ALARM_SECONDS)
        changes.finish(world, fighter)


class TurnAndFlee(Flee):
    def begin(self, world: World, fighter: Fighter, order: Order) -> None:
        count.stop_parrying(world, fighter)
        super().begin(world, fighter, order)


ACTIONS: dict[str, Action] = {
    "attack": Attack(),
    "shoot": Shoot(),
    **SHARED_ACTIONS,
    "move": Footwork(),
    "flee": TurnAndFlee(),
    "defend": Defend(),
    "stand": Stand(),
    "draw": Draw(),
    "pick_up": PickUp(),
    "slip": SlipOut(),
    "parry": Parry(),
    "set": SetWeapon(),
    "alarm": RaiseAlarm(),
}
