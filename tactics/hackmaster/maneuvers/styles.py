"""Every way of attacking. A new maneuver is one more entry in `_STYLES`."""

from dataclasses import replace
from functools import lru_cache

from tactics.engine.state.components import Grabbed, Prone
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.world import World
from tactics.hackmaster.character import gear
from tactics.hackmaster.combat import hits
from tactics.hackmaster.combat.blow import Force, Style
from tactics.hackmaster.combat.wounds import AIMS
from tactics.hackmaster.maneuvers import backstab, hold_at_bay, unarmed


def _armed(world: World, attacker: Fighter, foe: Fighter) -> str | None:
    return None if gear.melee_weapon(attacker) else "he holds no melee weapon"


def _can_jab(world: World, attacker: Fighter, foe: Fighter) -> str | None:
    weapon = gear.weapon_arm(attacker).weapon
    return None if weapon.jab_speed else f"{weapon.name} has no jab"


def _has_shield(world: World, attacker: Fighter, foe: Fighter) -> str | None:
    return None if gear.shield_of(attacker) else "he holds no shield"


def _foe_has_weapon(world: World, attacker: Fighter, foe: Fighter) -> str | None:
    return None if gear.droppable_weapon(foe) else f"{foe.name} has no weapon in his hand"


def _foe_is_up(world: World, attacker: Fighter, foe: Fighter) -> str | None:
    return f"{foe.name} is already prone" if foe.has(Prone) else None


def _foe_is_loose(world: World, attacker: Fighter, foe: Fighter) -> str | None:
    return f"{foe.name} is already grabbed" if foe.has(Grabbed) else None


def _bash_force(attacker: Fighter, result: str) -> Force:
    shield = gear.shield_of(attacker)
    assert shield is not None
    return Force(shield.bash_force, shield.bash_feats)


def _with_power(style: Style) -> Style:
    return replace(
        style,
        switches=(*style.switches, "power_attack"),
        attack=-3,
        defense=-3,
        power_die=True,
        halved_by_retreat=True,
        force=lambda attacker, result: Force(feats=result == "hit"),
    )


NORMAL = Style("normal", hits.hurt, either_hand=True)
PUNCH = Style("punch", hits.hurt, arm=gear.fist_arm, motion="shove")
_STRIKE_WEAPON = Style(
    "strike_weapon",
    hits.damage_weapon,
    manner="strike at the weapon",
    switches=("strike_weapon",),
    needs=(_armed, _foe_has_weapon),
    foe_defense=6,
    shieldless=True,
    either_reach=True,
    imagined=hits.imagine_damaged_weapon,
)
FREE_MANEUVERS = (
    replace(
        PUNCH,
        name="bull_rush",
        lands=unarmed.on_success(unarmed.bull_rush),
        sum_needed=7,
        imagined=unarmed.imagine_rush,
        lasts_s=6,
    ),
    replace(
        PUNCH,
        name="grab",
        lands=unarmed.on_success(unarmed.grab),
        sum_needed=8,
        imagined=unarmed.imagine_grab,
        lasts_s=40,
        needs=(_foe_is_loose,),
    ),
    replace(
        PUNCH,
        name="takedown",
        lands=unarmed.on_success(unarmed.takedown),
        sum_needed=10,
        needs=(_foe_is_up,),
        imagined=unarmed.imagine_takedown,
        lasts_s=1,
    ),
    replace(
        PUNCH,
        name="disarm",
        lands=unarmed.on_success(unarmed.disarm),
        sum_needed=12,
        needs=(_foe_has_weapon,),
        imagined=unarmed.imagine_disarm,
        lasts_s=2,
    ),
    PUNCH,
)
"""The unarmed styles, for any of which a near-perfect roll may be traded."""

_STYLES = (
    NORMAL,
    Style(
        "aggressive", hits.hurt, attack=5, next_defense=-2, overextends=True, halved_by_retreat=True, either_hand=True
    ),
    _with_power(Style("power", hits.hurt, manner="power attack", either_hand=True)),
    Style(
        "charge",
        hits.hurt,
        attack=4,
        run_up_ft=20,
        no_dex_seconds=5,
        allows_retreat=False,
        force=lambda attacker, result: Force(times=2),
    ),
    Style(
        "jab",
        hits.hurt,
        needs=(_can_jab,),
        jab_speed=True,
        jab_dice=True,
        penetrates=False,
        motion="thrust",
        either_hand=True,
    ),
    *(
        Style(
            "defensive",
            hits.hurt,
            f"defensive {n}",
            level=n,
            attack=-2 * n,
            defense=n,
            penetrates=False,
            either_hand=True,
        )
        for n in (1, 2, 3, 4)
    ),
    Style(
        "hold_at_bay",
        hold_at_bay.hold,
        needs=(_armed, hold_at_bay.outreaches),
        wards=True,
        wounds=lambda arm: arm.weapon.jab_speed is not None,
        jab_dice=True,
        penetrates=False,
        motion="thrust",
    ),
    _STRIKE_WEAPON,
    replace(_with_power(_STRIKE_WEAPON), power=True, manner="power strike at the weapon"),
    Style(
        "bash",
        hits.hurt,
        manner="shield bash",
        switches=("shield_bash",),
        needs=(_has_shield,),
        arm=gear.shield_arm,
        provokes=False,
        force=_bash_force,
        motion="shove",
    ),
    *(
        Style("called", hits.hurt, f"called, {name}", aim=name, switches=("called_shots",), foe_defense=aim.defense)
        for name, aim in AIMS.items()
    ),
    *FREE_MANEUVERS,
    Style("backstab", hits.hurt, needs=(backstab.why_not,), backstab=True, motion="thrust"),
)
STYLES = {(style.name, style.level, style.aim, style.power): style for style in _STYLES}
"""Every style that an order can name, by the order's `style`, `level`, `aim` and `power`."""

# These come of other orders or of the situation, and cannot be named as a style.
SHOT = Style("shot", hits.hurt, arm=gear.held_arm, missile=True, provokes=False, allows_retreat=False)
STAB = Style("stab", hits.hurt, arm=gear.counterstab_arm)
SET = Style(
    "set", hold_at_bay.impale, manner="set against the charge", extra_dice_sets=1, allows_retreat=False, motion="thrust"
)
BEAT_ASIDE = Style(
    "beat_aside",
    hold_at_bay.beat_aside,
    manner="beating the point aside",
    shieldless=True,
    allows_retreat=False,
    provokes=False,
    wait_on_hit=1,
    wounds=lambda arm: False,
)


def find_style(order: Order) -> Style | None:
    return _named(order.style, order.level, order.aim, order.power)


@lru_cache(maxsize=128)
def _named(name: str | None, level: int | None, aim: str | None, power: bool) -> Style | None:
    name = name or "normal"
    return STYLES.get((name, 1 if level is None and (name, 1, None, False) in STYLES else level, aim, power))


def style_for(fighter: Fighter, order: Order) -> Style:
    style = _named(order.style, order.level, order.aim, order.power)
    assert style is not None
    return PUNCH if style is NORMAL and not gear.melee_weapon(fighter) else style


@lru_cache(maxsize=32)
def with_off_hand(style: Style) -> Style:
    manner = "off hand" if style is NORMAL else f"{style.label}, off hand"
    return replace(style, arm=gear.off_arm, off_hand=True, manner=manner)


def plain_style(fighter: Fighter) -> Style:
    return NORMAL if gear.melee_weapon(fighter) else PUNCH


def forbids(world: World, style: Style, attacker: Fighter, foe: Fighter) -> str | None:
    """Why this style cannot be used on this foe, wherever the two stand. None if it can."""
    for switch in style.switches:
        if not world.switches[switch]:
            return f"the house rule {switch} is off"
    for need in style.needs:
        if why := need(world, attacker, foe):
            return why
    return None


def free_maneuvers(world: World, fighter: Fighter, foe: Fighter) -> dict[str, Style]:
    """The unarmed maneuvers, by name, for which the fighter could trade a near-perfect roll against this foe."""
    if not world.switches["near_perfect_maneuver"]:
        return {}
    return {each.name: each for each in FREE_MANEUVERS if not forbids(world, each, fighter, foe)}
