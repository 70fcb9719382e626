"""Counting a fighter's shots, for the weapons that his `ammo` names."""

from dataclasses import dataclass

from tactics.engine import changes
from tactics.engine.state.components import Doing
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.character import gear
from tactics.hackmaster.character.catalog import Weapon
from tactics.hackmaster.components import Hands, Piece
from tactics.hackmaster.events import AmmoLeft


@dataclass(slots=True)
class Ammunition:
    left: dict[str, int]
    """The shots that are left, by weapon. For a thrown weapon, that is how many of them he has."""
    put_away: list[Piece]
    """The weapons that he has nothing left for. He keeps them, but cannot draw them in this fight."""


def give(world: World, fighter: Fighter, shots: dict[str, int]) -> None:
    ammunition, hands = fighter.add(Ammunition(dict(shots), [])), fighter[Hands]
    ammunition.put_away = [each for each in (hands.held, *hands.carried) if each and shots.get(each.weapon.name) == 0]
    hands.carried = [each for each in hands.carried if each not in ammunition.put_away]
    hands.held = None if hands.held in ammunition.put_away else hands.held
    for name, left in shots.items():
        world.emit(AmmoLeft(world.second, fighter.name, name, left))


def is_empty(fighter: Fighter, weapon: Weapon) -> bool:
    ammunition = fighter.get(Ammunition)
    return ammunition is not None and not weapon.thrown and ammunition.left.get(weapon.name) == 0


def has_another(fighter: Fighter, weapon: Weapon) -> bool:
    """Whether he has more of this thrown weapon than the one in his hand."""
    ammunition = fighter.get(Ammunition)
    return ammunition is not None and ammunition.left.get(weapon.name, 0) > 1


def spend(world: World, fighter: Fighter, weapon: Weapon) -> None:
    """Count a shot. Ours: with his last he puts the weapon away, and his hand is free for another."""
    ammunition, hands = fighter[Ammunition], fighter[Hands]
    if not ammunition.left.get(weapon.name):
        return
    left = ammunition.left[weapon.name] = ammunition.left[weapon.name] - 1
    world.emit(AmmoLeft(world.second, fighter.name, weapon.name, left, spent=True))
    if not left and hands.held and hands.held.weapon is weapon and not weapon.thrown:
        ammunition.put_away.append(hands.held)
        gear.lose_weapon(world, fighter, off_hand_takes_over=False)
        if fighter.has(Doing):
            changes.finish(world, fighter)
