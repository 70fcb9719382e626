"""HârnMaster's orders, other than those that end in a blow. Each takes his turn, except for a step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import esper

from tactics.engine import changes
from tactics.engine.magic.cast import Cast
from tactics.engine.orders.alarm import RouseAllies
from tactics.engine.orders.base import Action, head_for
from tactics.engine.orders.combat import Defend, Slip, break_free
from tactics.engine.orders.common import SHARED_ACTIONS, LetGo, Move
from tactics.engine.orders.weapons import Draw, PickUp
from tactics.engine.spatial.queries import can_strike, holder_of, still_reeling
from tactics.engine.spatial.routes import Spot, length_ft, straight_route
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Doing, Grabbing, Prone
from tactics.engine.state.events import Taken
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, distance_ft
from tactics.harnmaster.character import gear
from tactics.harnmaster.character.condition import limbs_lost, roll_strength, stamina_left
from tactics.harnmaster.character.sheet import Sheet
from tactics.harnmaster.combat import pace
from tactics.harnmaster.combat.injury import BLEEDS_EVERY_S
from tactics.harnmaster.components import Acting, Bleeding, Condition, Hands, Piece
from tactics.harnmaster.events import Bound, Slipped
from tactics.harnmaster.magic.rules import POWER_RULES
from tactics.harnmaster.maneuvers.joust import AttackOrTilt
from tactics.harnmaster.orders.breaking import BreakThing
from tactics.harnmaster.orders.riding import Dismount, FleeOrBolt, WalkOrRide
from tactics.harnmaster.orders.shooting import Shoot


class Step(Move):
    """A step of up to 5 ft, after which the fighter attacks in the same turn."""

    takes = ()
    is_free_step = True

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        assert order.to is not None
        if why := super().refusal(world, fighter, order) or still_reeling(fighter):
            return why
        if fighter.has(Prone):
            return "he is prone"
        path = (
            straight_route(world, fighter, Spot(order.to))
            if distance_ft(fighter.at, order.to) <= pace.STEP_FT
            else None
        )
        if not path or length_ft(world, fighter, path) > pace.STEP_FT:
            return f"a step goes straight, over open floor, for up to {pace.STEP_FT} ft"
        with WhatIf(world) as what_if:
            self.suppose(what_if, fighter, order)
            in_reach = any(can_strike(world, fighter, foe) for foe in world.enemies(fighter))
        return None if in_reach else "he could strike nobody from there"

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        assert doing.order.to is not None
        head_for(fighter, Spot(doing.order.to), "step")

    def moved(self, world: World, fighter: Fighter, doing: Doing) -> None:
        fighter[Acting].stepped = True
        changes.finish(world, fighter)

    def suppose(self, what_if: WhatIf, fighter: Fighter, order: Order) -> None:
        assert order.to is not None
        what_if.place(fighter, order.to)

    def cost(self, world: World, fighter: Fighter, order: Order, path: Sequence[Point]) -> str:
        return "a step: he may still attack"


class TakeGuard(Defend):
    takes = ("aim", "aspect")

    def fault(self, order: Order) -> str | None:
        aimed = order.aim or order.aspect
        return "only a counterstrike takes `aim` and `aspect`" if aimed and order.stance != "counterstrike" else None


class Rise(Action):
    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        if not fighter.has(Prone):
            return "he is not prone"
        return "he has lost a leg" if limbs_lost(fighter, "stumble") else None

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        world.leave(fighter, Prone)
        changes.finish(world, fighter)


class DrawSpare(Draw):
    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        piece = _carried(fighter, doing.order)
        gear.drop(world, fighter, fighter[Hands].held, "exchanged")
        fighter[Hands].carried.remove(piece)
        _take(world, fighter, piece, None)

    def suppose(self, what_if: WhatIf, fighter: Fighter, order: Order) -> None:
        _suppose_holding(what_if, fighter, _carried(fighter, order))


class PickUpPiece(PickUp):
    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        if why := super().refusal(world, fighter, order):
            return why
        _, piece = self.find(world, fighter, order, Piece)
        return "he already has a shield" if piece.weapon.is_shield and fighter[Hands].shield else None

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        entity, piece = self.find(world, fighter, doing.order, Piece)
        esper.delete_entity(entity, immediate=True)
        if not piece.weapon.is_shield:
            gear.drop(world, fighter, fighter[Hands].held, "exchanged")
        _take(world, fighter, piece, entity)

    def suppose(self, what_if: WhatIf, fighter: Fighter, order: Order) -> None:
        _suppose_holding(what_if, fighter, self.find(what_if.world, fighter, order, Piece)[1])


def _carried(fighter: Fighter, order: Order) -> Piece:
    return next(piece for piece in fighter[Hands].carried if piece.weapon.name == order.weapon)


def _holding(fighter: Fighter, piece: Piece) -> Hands:
    hands = fighter[Hands]
    return replace(hands, shield=piece) if piece.weapon.is_shield else replace(hands, held=piece)


def _take(world: World, fighter: Fighter, piece: Piece, entity: int | None) -> None:
    fighter.add(_holding(fighter, piece))
    world.emit(Taken(world.second, fighter.name, piece.weapon.name, entity))
    gear.refit(world, fighter)
    changes.finish(world, fighter)


def _suppose_holding(what_if: WhatIf, fighter: Fighter, piece: Piece) -> None:
    what_if.add(fighter, _holding(fighter, piece))
    what_if.add(fighter, gear.fitted(fighter)[0])


class SlipOut(Slip):
    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        holder = holder_of(fighter)
        if holder is None:
            return  # a power holds him, and `SpellSystem` rolls the slip
        his, holders = roll_strength(world, fighter), roll_strength(world, holder)
        escaped = his.total > holders.total
        world.emit(Slipped(world.second, fighter.name, holder.name, his, holders, escaped))
        changes.finish(world, fighter)
        if escaped:
            break_free(world, fighter, holder)


class ReleaseHold(LetGo):
    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        return iter([Order(do=do)] * fighter.has(Grabbing))


class Bind(Action):
    """Bind one wound: the fighter's own, or with a `target`, that of an ally whom he touches."""

    takes = ("target",)
    changes_footing = True

    def stops_loss(self, world: World, fighter: Fighter, order: Order) -> float:
        """A point of bloodloss weakens a man as a level of injury does."""
        patient = world.fighters[order.target or fighter.name]
        universal, endurance = patient[Condition].universal, patient[Sheet].endurance
        lost = 1 - stamina_left(universal + 1, endurance) / stamina_left(universal, endurance)
        return max(lost, 1 / endurance) / BLEEDS_EVERY_S

    def reason(self, order: Order, foe: Fighter) -> str:
        return "the blood that it saves is worth a turn"

    def choices_against(self, world: World, fighter: Fighter, do: str, foe: Fighter) -> Iterator[Order]:
        return self.choices(world, fighter, do)

    def choices(self, world: World, fighter: Fighter, do: str) -> Iterator[Order]:
        allies = (each for each, _ in world.having(Bleeding) if each.side == fighter.side and each is not fighter)
        return iter((Order(do=do), *(Order(do=do, target=ally.name) for ally in allies)))

    def refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        patient = world.fighters[order.target or fighter.name]
        if fighter[Sheet].is_beast:
            return "a beast binds no wounds"
        if not patient.has(Bleeding):
            return f"{patient.name} has no wound that bleeds"
        near = gap_ft(fighter, patient) <= 0 and world.terrain.clear(fighter.at, patient.at)
        return None if near else f"his token must touch {patient.name}'s"

    def carry_on(self, world: World, fighter: Fighter, doing: Doing) -> None:
        patient = world.fighters[doing.order.target or fighter.name]
        wounds = patient[Bleeding].wounds
        wounds.remove(min(wounds))
        world.emit(Bound(world.second, fighter.name, patient.name))
        if not wounds:
            world.leave(patient, Bleeding)
        changes.finish(world, fighter)


ACTIONS: dict[str, Action] = {
    "attack": AttackOrTilt(),
    "shoot": Shoot(),
    **SHARED_ACTIONS,
    "move": WalkOrRide(),
    "flee": FleeOrBolt(),
    "let_go": ReleaseHold(),
    "step": Step(),
    "defend": TakeGuard(),
    "stand": Rise(),
    "draw": DrawSpare(),
    "pick_up": PickUpPiece(),
    "slip": SlipOut(),
    "bind": Bind(),
    "dismount": Dismount(),
    "break": BreakThing(),
    "alarm": RouseAllies(),
    "cast": Cast(POWER_RULES),
}
