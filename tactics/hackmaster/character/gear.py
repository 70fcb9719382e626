"""The weapon and shield in a fighter's hands, and the components that must change when they do."""

from dataclasses import replace

from tactics.engine.orders.weapons import lay_down
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Armed, Reach
from tactics.engine.state.effects import effect_parts
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.geometry import Point
from tactics.hackmaster.character.abilities import Abilities
from tactics.hackmaster.character.catalog import Shield, Weapon
from tactics.hackmaster.character.sheet import Arm, Sheet
from tactics.hackmaster.combat.damage import KNOCKBACK_STEPS
from tactics.hackmaster.components import Hands, OneArmed, Piece
from tactics.hackmaster.events import Kit


def melee_weapon(fighter: Fighter) -> Weapon | None:
    """The melee weapon in his hand, or None. Ours: a man who holds a bow or a javelin fights as if unarmed."""
    held = fighter[Hands].held
    return held.weapon if held and not held.weapon.ranges else None


def droppable_weapon(fighter: Fighter) -> Weapon | None:
    """The weapon in his hand, unless it is a natural one, which cannot be dropped or struck at."""
    held = fighter[Hands].held
    return held.weapon if held and not held.weapon.natural else None


def shield_of(fighter: Fighter) -> Shield | None:
    """His shield, or None if he has none or no free arm for it."""
    hands = fighter[Hands]
    if hands.shield is None or (hands.held and hands.held.weapon.hands == 2) or fighter.has(OneArmed):
        return None
    return hands.shield


def arm_with(fighter: Fighter, weapon: Weapon, quality: int) -> Arm:
    """His numbers with this weapon, given his wounds and timed effects."""
    return fighter[Sheet].arm(weapon, quality, fighter[Abilities], effect_parts(fighter))


def fist_arm(fighter: Fighter) -> Arm:
    return arm_with(fighter, fighter[Sheet].catalog.fists, 0)


def counterstab_arm(fighter: Fighter) -> Arm:
    """A thief's numbers for a stab with a dagger that is not in his hand. Ours: its dice, with a punch's modifiers."""
    sheet = fighter[Sheet]
    assert sheet.profession is not None and sheet.profession.counterstab is not None
    weapon = sheet.catalog.weapons[sheet.profession.counterstab]
    return replace(fist_arm(fighter), weapon=weapon, dice=weapon.damage)


def weapon_arm(fighter: Fighter) -> Arm:
    """His numbers in melee: those of his weapon, or of his fists if he holds a missile weapon."""
    arm = fighter[Arm]
    return fist_arm(fighter) if arm.weapon.ranges else arm


def held_arm(fighter: Fighter) -> Arm:
    return fighter[Arm]


def shield_arm(fighter: Fighter) -> Arm:
    sheet, shield = fighter[Sheet], fighter[Hands].shield
    assert shield is not None
    return arm_with(fighter, shield.as_weapon, sheet.who.shield_quality)


def refit(world: World, fighter: Fighter) -> None:
    """Recompute his `Arm`, `Reach` and `Armed`, after any change to what he holds or to his abilities."""
    sheet, hands, shield = fighter[Sheet], fighter[Hands], shield_of(fighter)
    held = hands.held
    arm = fighter.add(arm_with(fighter, held.weapon, held.quality) if held else fist_arm(fighter))
    in_melee = weapon_arm(fighter)
    item = held.weapon.item if held else None
    fighter.add(Reach(in_melee.reach_ft, in_melee.weapon.reach))
    fighter.add(Armed(item, tuple(each.weapon.item for each in hands.carried), 1 if fighter.has(OneArmed) else 2))
    world.revision += 1
    world.alert(fighter)
    kit = Kit(
        world.second,
        fighter.name,
        weapon=item,
        shield=shield.item if shield else None,
        reach=in_melee.reach_ft,
        damage=arm.damage_text,
        speed=arm.speed,
        knockback_step=KNOCKBACK_STEPS[sheet.knockback_size],
    )
    world.emit(kit)


def suppose_holding(what_if: WhatIf, fighter: Fighter, piece: Piece | None) -> None:
    """Put this weapon in his hand, or with None empty it, for the length of a `WhatIf`."""
    arm = arm_with(fighter, piece.weapon, piece.quality) if piece else fist_arm(fighter)
    for component in (replace(fighter[Hands], held=piece), arm, Reach(arm.reach_ft, arm.weapon.reach)):
        what_if.add(fighter, component)


def is_beast(fighter: Fighter) -> bool:
    return fighter[Sheet].who.figure != "humanoid"


def lose_weapon(world: World, fighter: Fighter) -> None:
    """Take the held weapon out of his hand and his routine. His next routine or natural weapon replaces it."""
    hands = fighter[Hands]
    hands.routine = [each for each in hands.routine if each is not hands.held]
    hands.held = hands.routine[0] if hands.routine else None
    inborn = next((each for each in hands.carried if each.weapon.natural), None)
    if hands.held is None and inborn:
        hands.carried.remove(inborn)
        hands.held = inborn
    refit(world, fighter)


def drop_weapon(world: World, fighter: Fighter, cause: str, at: Point | None = None) -> None:
    held = fighter[Hands].held
    if held and not held.weapon.natural:
        lay_down(world, fighter, held, held.weapon.item, cause, at)
        lose_weapon(world, fighter)
        world.alert(fighter, "" if cause == "exchanged" else "disarmed")


def advance_routine(world: World, fighter: Fighter) -> None:
    """Switch a creature that attacks with several weapons in turn to its next one."""
    hands = fighter[Hands]
    if len(hands.routine) > 1 and hands.held is hands.routine[0]:
        hands.routine.append(hands.routine.pop(0))
        hands.held = hands.routine[0]
        refit(world, fighter)
