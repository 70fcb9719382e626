"""Resolves one attack against one defense: both men test their skills, and the matrix says what follows."""

import math
from collections.abc import Callable
from dataclasses import replace

from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, toward
from tactics.harnmaster.character.body import AIMS
from tactics.harnmaster.combat import mishaps
from tactics.harnmaster.combat.hits import strike
from tactics.harnmaster.combat.matrix import Cell, cell_at
from tactics.harnmaster.combat.rolls import roll_skill
from tactics.harnmaster.combat.terms import Guard, Swing
from tactics.harnmaster.components import Advantage, TurnOrder, Unaware
from tactics.harnmaster.events import Advantaged, Exchanged, WentWild

WILD_FT = 5


def contest(world: World, swing: Swing, guard: Guard, style: str) -> Cell:
    """Roll both tests and return the matrix's cell, which `apply_result` then carries out."""
    attacker, defender = swing.attacker, swing.target
    world.striking = world.second, attacker.name, defender.name
    attack = roll_skill(world, attacker, "attack", swing.eml)
    defense = None if guard.eml is None else roll_skill(world, defender, "defense", guard.eml)
    cell = cell_at(swing.kind, guard.name, attack.level, defense.level if defense else None)
    world.emit(
        Exchanged(
            world.second,
            attacker.name,
            target=defender.name,
            style=style,
            attack=attack.eml,
            defense=defense.eml if defense else 0,
            result=cell.text,
            next=attacker[TurnOrder].due,
            weapon=swing.piece.weapon.name,
            motion=swing.motion,
            aim=swing.aim,
            aspect=swing.aspect,
            guard=guard.name,
            guard_weapon=guard.piece.weapon.name if guard.piece else None,
            attack_roll=attack,
            defense_roll=defense,
            counter_motion=guard.counter.motion if guard.counter else None,
        )
    )
    world.leave(defender, Unaware)
    return cell


def apply_result(
    world: World, swing: Swing, guard: Guard, cell: Cell, lands: Callable[[World, Swing, int], None] = strike
) -> None:
    """Carry out a cell of the matrix. When both men strike, neither blow is weakened by the other."""
    attacker, defender = swing.attacker, swing.target
    if cell.attacker_dice:
        lands(world, swing, cell.attacker_dice)
    if cell.defender_dice and guard.counter:
        lands(world, guard.counter, cell.defender_dice)
    mishaps.roll_for(world, attacker, cell.attacker_rolls, swing.piece)
    mishaps.roll_for(world, defender, cell.defender_rolls, guard.piece)
    if cell.text == "Block" and guard.piece and not swing.missile:
        mishaps.clash(world, attacker, swing.piece, defender, guard.piece)
    elif cell.text == "DTA" and not defender.has(Advantage):
        defender.add(Advantage())
        world.emit(Advantaged(world.second, defender.name))
    elif cell.text == "Wild" and (others := world.by_lot(_in_the_line_of_fire(world, swing))):
        world.emit(WentWild(world.second, attacker.name, others[0].name))
        world.leave(others[0], Unaware)
        strike(world, replace(swing, target=others[0], aim=swing.aim if swing.aim in AIMS else "mid"), 1)


def _in_the_line_of_fire(world: World, swing: Swing) -> list[Fighter]:
    start, end = swing.attacker.at, swing.target.at
    return [
        each
        for each in world.crowd.standing
        if each not in (swing.attacker, swing.target)
        and _off_the_line_ft(each.at, start, end) <= WILD_FT
        and world.terrain.clear(start, each.at)
    ]


def _off_the_line_ft(at: Point, start: Point, end: Point) -> float:
    """The distance from a point to a shot's line. Ours: it is infinite beside or behind the shooter."""
    (dx, dy), (x, y) = toward(start, end), toward(start, at)
    along = min(1.0, (x * dx + y * dy) / (dx * dx + dy * dy))
    return math.hypot(x - along * dx, y - along * dy) if along > 0 else math.inf
