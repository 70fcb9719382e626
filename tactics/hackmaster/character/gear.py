"""The weapon and shield in a fighter's hands, and the components that must change when they do."""

from dataclasses import replace

from tactics.engine.orders.weapons import lay_down
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Armed, Reach
from tactics.engine.state.effects import EffectParts, effect_parts
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.geometry import Point
from tactics.hackmaster.character import fighting_styles
from tactics.hackmaster.character.abilities import Abilities
from tactics.hackmaster.character.catalog import Shield, Weapon
from tactics.hackmaster.character.fighting_styles import Grip, Holding
from tactics.hackmaster.character.sheet import Arm, Sheet
from tactics.hackmaster.combat import count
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
    """His shield, or None if he has none or no free arm for it, or if his fighting style uses none."""
    hands = fighter[Hands]
    if hands.shield is None or (hands.held and hands.held.weapon.hands == 2) or fighter.has(OneArmed):
        return None
    return hands.shield if hands.style is None or hands.style.shields else None


def holding(fighter: Fighter) -> Holding:
    hands = fighter[Hands]
    held, off = (piece.weapon if piece else None for piece in (hands.held, hands.off))
    return Holding(held, off, hands.shield, hands.second_shield, not fighter.has(OneArmed))


def _in_his_style(fighter: Fighter) -> tuple[Arm, Grip | None]:
    """His numbers with what he holds, and the fighting style that he can use with it."""
    sheet, hands, held = fighter[Sheet], fighter[Hands], fighter[Hands].held
    style = hands.style and fighting_styles.in_use(hands.style, holding(fighter))
    if not style:
        return arm_with(fighter, held.weapon, held.quality) if held else fist_arm(fighter), None

    def arm(piece: Piece, parts: EffectParts) -> Arm:
        return sheet.arm(piece.weapon, piece.quality, fighter[Abilities], effect_parts(fighter) + parts)

    off, fists = hands.off if style.weapons == 2 else None, fist_arm(fighter)
    off_arm = arm(off, fighting_styles.off_hand_parts(sheet, style, off.weapon)) if off else None
    grip = fighting_styles.grip_for(style, held.weapon if held else None, off_arm, fists)
    return arm(held, fighting_styles.main_hand_parts(style, held.weapon)) if held else fists, grip


def off_arm(fighter: Fighter) -> Arm:
    arm = fighter[Grip].off_arm
    assert arm is not None
    return arm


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
    """Recompute his `Arm`, `Grip`, `Reach` and `Armed`, after any change to what he holds or to his abilities."""
    sheet, hands, shield = fighter[Sheet], fighter[Hands], shield_of(fighter)
    held = hands.held
    arm, grip = _in_his_style(fighter)
    fighter.add(arm)
    in_melee = weapon_arm(fighter)
    item = held.weapon.item if held else None
    if item and grip and grip.style.grip_damage:
        item = replace(item, hands=2)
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
    world.emit(_with_grip(kit, grip, hands) if grip else kit)
    if grip:
        fighter.add(grip)
    elif hands.style:
        fighter.drop(Grip)
    if hands.style and not (grip and grip.style.two_counts):
        count.keep_one_count(world, fighter)


def _with_grip(kit: Kit, grip: Grip, hands: Hands) -> Kit:
    kit = replace(kit, style=grip.style.label)
    if off := grip.off_arm:
        speed = off.speed if grip.style.two_counts else 0
        return replace(kit, offhand=off.weapon.item, offhand_damage=off.damage_text, offhand_speed=speed)
    return replace(kit, offhand=hands.second_shield.item) if grip.style.shields == 2 and hands.second_shield else kit


def suppose_holding(what_if: WhatIf, fighter: Fighter, piece: Piece | None) -> None:
    """Put this weapon in his hand, or with None empty it, for the length of a `WhatIf`."""
    hands = fighter[Hands]
    if piece is None and _has_off_hand_weapon(fighter):
        suppose_hands(what_if, fighter, replace(hands, held=hands.off, off=None))
    else:
        suppose_hands(what_if, fighter, replace(hands, held=piece))


def suppose_hands(what_if: WhatIf, fighter: Fighter, hands: Hands) -> None:
    what_if.add(fighter, hands)
    arm, grip = _in_his_style(fighter)
    what_if.drop(fighter, Grip)
    for component in filter(None, (arm, Reach(arm.reach_ft, arm.weapon.reach), grip)):
        what_if.add(fighter, component)


def _has_off_hand_weapon(fighter: Fighter) -> bool:
    grip = fighter.get(Grip)
    return grip is not None and grip.off_arm is not None


def is_beast(fighter: Fighter) -> bool:
    return fighter[Sheet].who.figure != "humanoid"


def lose_weapon(world: World, fighter: Fighter, *, off_hand_takes_over: bool = True) -> None:
    """Take the held weapon out of his hand and his routine. An off-hand, routine or natural weapon replaces it."""
    hands = fighter[Hands]
    hands.routine = [each for each in hands.routine if each is not hands.held]
    hands.held = hands.routine[0] if hands.routine else None
    if off_hand_takes_over and _has_off_hand_weapon(fighter):
        hands.held, hands.off = hands.off, None
    inborn = next((each for each in hands.carried if each.weapon.natural), None)
    if hands.held is None and inborn:
        hands.carried.remove(inborn)
        hands.held = inborn
    refit(world, fighter)


def drop_weapon(world: World, fighter: Fighter, cause: str, at: Point | None = None) -> None:
    held = fighter[Hands].held
    if held and not held.weapon.natural:
        lay_down(world, fighter, held, held.weapon.item, cause, at)
        lose_weapon(world, fighter, off_hand_takes_over=cause != "exchanged")
        world.alert(fighter, "" if cause == "exchanged" else "disarmed")


def drop_off_hand_weapon(world: World, fighter: Fighter, cause: str, at: Point | None = None) -> None:
    hands = fighter[Hands]
    if hands.off and _has_off_hand_weapon(fighter):
        lay_down(world, fighter, hands.off, hands.off.weapon.item, cause, at)
        hands.off = None
        refit(world, fighter)


def advance_routine(world: World, fighter: Fighter) -> None:
    """Switch a creature that attacks with several weapons in turn to its next one."""
    hands = fighter[Hands]
    if len(hands.routine) > 1 and hands.held is hands.routine[0]:
        hands.routine.append(hands.routine.pop(0))
        hands.held = hands.routine[0]
        refit(world, fighter)
