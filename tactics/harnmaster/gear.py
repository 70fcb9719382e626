"""What is in a fighter's hands, and what follows from it."""

from tactics.engine.components import Armed, Reach
from tactics.engine.fighter import Fighter
from tactics.engine.gear import lay_down
from tactics.engine.world import World
from tactics.grid.geometry import Point
from tactics.harnmaster.components import Hands, Piece
from tactics.harnmaster.condition import limbs_lost
from tactics.harnmaster.events import Kit
from tactics.harnmaster.sheet import Sheet


def melee_piece(fighter: Fighter) -> Piece | None:
    """What he holds, if it serves in melee, as a bow does not."""
    held = fighter[Hands].held
    return held if held and held.weapon.impact else None


def usual_piece(fighter: Fighter) -> Piece:
    return melee_piece(fighter) or fighter[Hands].natural[0]


def shield_of(fighter: Fighter) -> Piece | None:
    """His shield, while he has an arm for it."""
    hands = fighter[Hands]
    return hands.shield if (hands.held.weapon.item.hands if hands.held else 1) < fighter[Armed].hands else None


def striking_pieces(fighter: Fighter) -> list[Piece]:
    """All that he can strike with, the usual one first."""
    return list(filter(None, (melee_piece(fighter), *fighter[Hands].natural, shield_of(fighter))))


def fitted(fighter: Fighter) -> tuple[Reach, Armed]:
    hands, reach_ft = fighter[Hands], usual_piece(fighter).weapon.reach
    carried = tuple(each.weapon.item for each in hands.carried)
    held = hands.held.weapon.item if hands.held else None
    return Reach(reach_ft, reach_ft), Armed(held, carried, max(0, 2 - limbs_lost(fighter, "fumble")))


def refit(world: World, fighter: Fighter) -> None:
    """After any change to what he holds, or to its quality."""
    reach, armed = fitted(fighter)
    fighter.add(reach)
    fighter.add(armed)
    world.revision += 1
    sheet, shield = fighter[Sheet], shield_of(fighter)
    kit = Kit(
        world.second,
        fighter.name,
        weapon=armed.in_hand,
        shield=shield.weapon.item if shield else None,
        reach=reach.reach_ft,
        qualities={each.weapon.name: each.quality for each in (fighter[Hands].held, shield) if each and each.quality},
        armor=sheet.harness.best_materials(),
        strength=sheet.who.strength,
        endurance=sheet.endurance,
    )
    world.emit(kit)


def holds(fighter: Fighter, piece: Piece | None) -> bool:
    hands = fighter[Hands]
    return piece is not None and piece in (hands.held, hands.shield)


def lose(world: World, fighter: Fighter, piece: Piece, news: str = "disarmed") -> None:
    hands = fighter[Hands]
    if piece is hands.held:
        hands.held = None
        world.alert(fighter, news)
    else:
        hands.shield = None
    refit(world, fighter)


def drop(world: World, fighter: Fighter, piece: Piece | None, cause: str, at: Point | None = None) -> None:
    if piece:
        lay_down(world, fighter, piece, piece.weapon.item, cause, at)
        lose(world, fighter, piece, "" if cause == "exchanged" else "disarmed")
