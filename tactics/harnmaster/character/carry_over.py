"""A game master's changes to a fighter, and the injuries and gear that he takes to his next fight."""

from tactics.common.errors import InputError
from tactics.common.schema import Table
from tactics.engine import changes
from tactics.engine.magic import book
from tactics.engine.state.components import Fleeing, Out, Prone, State
from tactics.engine.state.events import Due
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Ruling
from tactics.engine.state.world import World
from tactics.harnmaster.character import gear
from tactics.harnmaster.character.condition import is_out_for, put_out, update_penalties, update_steed
from tactics.harnmaster.character.entry import OldInjury
from tactics.harnmaster.character.sheet import Sheet
from tactics.harnmaster.combat.morale import PANICS
from tactics.harnmaster.components import ROUND_S, Bleeding, Broken, Condition, Hands, Piece, Steed, TurnOrder, Unaware
from tactics.harnmaster.events import Wound
from tactics.harnmaster.systems.turns import next_round_begins

_KINDS: tuple[type[State], ...] = (Prone, Unaware, *PANICS)
_STATES = {kind.name: kind for kind in _KINDS}
_OF_ONE_FIGHT = ("start", "prone", "fatigue", "weapon_wear", "gait", "joust", "dead")
RULABLE = (*_STATES, "bound", "healed", "collapsed")
"""What a game master may rule: any of the states, or the one-off changes "bound", "healed" and "collapsed"."""


def overrule(world: World, fighter: Fighter, ruling: Ruling) -> None:
    if ruling.hp is not None:
        raise InputError("HârnMaster has no hit points; rule him `healed` or `collapsed`")
    done = [name for name, on in ruling.states.items() if on]
    if "bound" in done or "healed" in done:
        world.leave(fighter, Bleeding)
    if "healed" in done:
        _heal(world, fighter)
    if "collapsed" in done and not fighter.has(Out):
        put_out(world, fighter, "unconscious")
    for name, on in ruling.states.items():
        if name in _STATES and not fighter.has(Out):
            _set(world, fighter, _STATES[name], on)


def _set(world: World, fighter: Fighter, kind: type[State], on: bool) -> None:
    if not on:
        if world.leave(fighter, kind) and kind is Broken and fighter.has(Fleeing):
            changes.finish(world, fighter)
    elif kind is Prone:
        changes.fall(world, fighter)
    elif kind is Unaware:
        world.wake_at(world.enter(fighter, Unaware(world.second + ROUND_S)).until)
    else:
        world.enter(fighter, kind())


def _heal(world: World, fighter: Fighter) -> None:
    """Clear the fighter's injuries, fatigue and bloodloss, and wake him, even from death."""
    condition, rank = fighter[Condition], fighter[TurnOrder]
    condition.wounds, condition.fatigue, condition.bloodloss = [], 0, 0
    update_penalties(world, fighter, "ruling")
    gear.refit(world, fighter)
    if steed := fighter.get(Steed):
        steed.condition.wounds = steed.condition.wounds if steed.fate else []
        update_steed(world, fighter)
    if fighter[Sheet].who.locations:
        gear.reshape(world, fighter)
    if is_out_for(fighter, "unconscious", "shock", "dead", "fell"):
        changes.wake(world, fighter)
        rank.due = next_round_begins(world.second)
        world.emit(Due(world.second, fighter.name, rank.due))


def veteran(fighter: Fighter, table: Table) -> Table:
    """His `[[fighter]]` table for another fight: rested, wounds bound, broken and dropped gear gone."""
    hands, condition, steed = fighter[Hands], fighter[Condition], fighter.get(Steed)
    who = fighter[Sheet].who
    table = {key: value for key, value in table.items() if key not in _OF_ONE_FIGHT}
    if is_out_for(fighter, "dead"):
        table["dead"] = True
    if steed and steed.fate == "dead":
        table |= {"steed": "none", "steed_injuries": []}
    elif steed:
        table["steed_injuries"] = _injuries(steed.condition.wounds, who.steed_injuries)
    return table | {
        **book.carried_over(fighter),
        **_held("weapon", hands.held),
        **_held("shield", hands.shield),
        "carried": [piece.weapon.name for piece in hands.carried],
        "injuries": _injuries(condition.wounds, who.injuries),
        "bloodloss": condition.bloodloss,
    }


def _injuries(wounds: list[Wound], brought: list[OldInjury]) -> list[Table]:
    """The wounds as a file gives them. A killing wound (K) is written as the grievous one (G) of its level."""
    rates = (old.healing_rate for old in brought)
    return [
        {"location": wound.location, "level": wound.level.replace("K", "G")}
        | ({"side": wound.side} if wound.side else {})
        | ({"severed": True} if wound.severed else {})
        | ({"healing_rate": rate} if wound.cause == "old" and (rate := next(rates, None)) is not None else {})
        for wound in wounds
    ]


def _held(key: str, piece: Piece | None) -> Table:
    if piece is None:
        return {key: "none", f"{key}_quality": 0}
    return {key: piece.weapon.name, f"{key}_quality": (piece.quality or 0) - (piece.weapon.quality or 0)}
