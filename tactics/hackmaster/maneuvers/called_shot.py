"""The time that a called shot takes: when he would have struck, the attacker starts to aim, and is exposed."""

from tactics.dice import Dice
from tactics.dice.odds import mean_of
from tactics.engine.state.components import Doing
from tactics.engine.state.world import World
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat import count
from tactics.hackmaster.combat.blow import Swing
from tactics.hackmaster.combat.rolls import D4P, roll
from tactics.hackmaster.components import Aiming
from tactics.hackmaster.events import TookAim

AIMING_DICE = Dice((D4P, D4P))


def aiming_dice(swing: Swing) -> Dice:
    """The seconds that a called shot takes. Ours: the target's talent wins over the attacker's."""
    return swing.target[Sheet].talents.foes_aiming or swing.attacker[Sheet].talents.aiming or AIMING_DICE


def mean_aiming_s(swing: Swing) -> int:
    return round(mean_of(aiming_dice(swing)) + 1e-6)


def must_aim_first(swing: Swing) -> bool:
    """True for a called shot for which the attacker has not yet begun to aim."""
    return swing.style.aim is not None and swing.attacker.get(Aiming) != Aiming(swing.target, swing.style.aim)


def take_aim(world: World, swing: Swing) -> None:
    """Put the blow off. Ours: the time is spent even if he gives the shot up, so a long roll cannot be tried again."""
    attacker, aim = swing.attacker, swing.style.aim
    assert aim is not None
    dice = aiming_dice(swing)
    seconds = roll(world, attacker, "aim", *dice.dice, plus={"talent": dice.plus})
    world.emit(TookAim(world.second, attacker.name, swing.target.name, aim, seconds.total, seconds))
    world.enter(attacker, Aiming(swing.target, aim))
    count.set_due(world, attacker, world.second + seconds.total)


def drop_spoiled_aims(world: World) -> None:
    """Ours: an aim lasts while the fighter can act and his order is still for that shot at that foe."""
    for fighter, aiming in world.having(Aiming):
        doing = fighter.get(Doing)
        is_ordered = doing and (doing.order.target, doing.order.aim) == (aiming.target.name, aiming.aim)
        if not is_ordered or not count.can_act(fighter):
            world.leave(fighter, Aiming)
