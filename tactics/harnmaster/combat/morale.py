"""When a fighter's nerve is tested, and what he does when it fails."""

from tactics.engine.orders import legality
from tactics.engine.orders.combat import rout
from tactics.engine.orders.weapons import at_hand
from tactics.engine.spatial.space import gap_ft
from tactics.engine.state.components import CameLate, Out, Prone, State
from tactics.engine.state.effects import Frightened
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import BY_THE_DICE, NERVE
from tactics.engine.state.order import Order, plain_attack
from tactics.engine.state.world import World
from tactics.harnmaster import components as has
from tactics.harnmaster.character.gear import melee_piece
from tactics.harnmaster.character.sheet import Sheet
from tactics.harnmaster.combat.rolls import EML_A_POINT, d100, roll_skill
from tactics.harnmaster.events import Morale

PANICS: tuple[type[State], ...] = (has.Berserk, has.Desperate, has.Broken, has.Cautious)
"""The results of a critical failure of morale. Each takes a quarter of the d100."""


def is_frenzied(fighter: Fighter) -> bool:
    return fighter.has(has.Berserk) or fighter.has(has.Desperate)


def begin_turn(world: World, fighter: Fighter) -> None:
    world.leave(fighter, has.Cautious)
    cause = _cause(world, fighter) if world.switches["morale"] else None
    if cause and not (fighter.has(has.Berserk) or fighter.has(has.Broken)) and _tests_morale(world, fighter):
        _test(world, fighter, cause)


def compelled(world: World, fighter: Fighter) -> Order | None:
    """The order that a broken, frightened or frenzied man must take, or None.

    A frenzied man may get up and find a weapon; otherwise he attacks the nearest foe that he can.
    """
    if fighter.has(has.Broken):
        return rout(world, fighter)
    if fighter.has(Frightened):
        return rout(world, fighter, cornered="wait")
    if not is_frenzied(fighter) or fighter.has(Prone) or (not melee_piece(fighter) and _has_a_spare(world, fighter)):
        return None
    attacks = (plain_attack(foe.name) for foe in sorted(world.enemies(fighter), key=lambda foe: gap_ft(fighter, foe)))
    return next((order for order in attacks if legality.refusal(world, fighter, order) is None), None)


def _cause(world: World, fighter: Fighter) -> str | None:
    sheet, side = fighter[Sheet], [each for each in world.combatants() if each.side == fighter.side]
    if late := fighter.get(CameLate):
        side = [each for each in side if each.name not in late.missed]
    shaken = fighter.drop(has.Shaken)
    if not fighter.has(has.SawHalfFall) and 2 * sum(each.has(Out) for each in side) >= len(side):
        fighter.add(has.SawHalfFall())
        return "losses"
    if shaken:
        return "wound"
    if (sheet.weapon or sheet.carried) and not fighter[has.Hands].held and not _has_a_spare(world, fighter):
        return "unarmed"
    return "desperate" if fighter.has(has.Desperate) else None


def _has_a_spare(world: World, fighter: Fighter) -> bool:
    weapons = {each.item.name for _, each in world.dropped_items() if each.item.shape != "shield"}
    return bool(fighter[has.Hands].carried) or any(at_hand(world, fighter, name) is not None for name in weapons)


def _tests_morale(world: World, fighter: Fighter) -> bool:
    """Whether this fighter tests morale.

    His controller is asked, not looked up, because it may change and a replay must go the same way.
    """
    tests = False if fighter.has(has.Jouster) else fighter[Sheet].who.morale
    if tests is not None:
        return tests
    return world.ask(fighter, NERVE, (BY_THE_DICE, "own"), "own", f"What steadies {fighter.name}?") == BY_THE_DICE


def _test(world: World, fighter: Fighter, cause: str) -> None:
    parts = {"Initiative": fighter[Sheet].initiative, "UP": -EML_A_POINT * fighter[has.Condition].universal}
    test = roll_skill(world, fighter, "morale", parts)
    panic = d100(world, fighter, "morale") if test.level == "CF" else None
    state = PANICS[(panic - 1) // 25] if panic else {"CS": has.Emboldened, "MF": has.Cautious}.get(test.level)
    if state is has.Cautious and fighter.has(has.Desperate):
        state = has.Desperate  # it lasts until a test is passed
    world.emit(Morale(world.second, fighter.name, cause, test, test.passed, panic, state.name if state else "steady"))
    if state is not has.Desperate:
        world.leave(fighter, has.Desperate)
    if state:
        world.enter(fighter, state())
