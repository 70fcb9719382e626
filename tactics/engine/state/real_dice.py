"""Asking for the real dice of the fighters whose rolls are made at the table."""

from __future__ import annotations

from itertools import takewhile
from typing import TYPE_CHECKING

from tactics.dice.real import ANY_FACE, THE_REST, Wanted
from tactics.engine.state import events as ev
from tactics.engine.state.inputs import FACE, Answered, Question, Unanswered
from tactics.engine.state.spell_events import SpellCast

if TYPE_CHECKING:
    from tactics.engine.state.world import World


def ask_for_a_die(world: World, roller: str, wanted: Wanted) -> str:
    """The answer for one face, from the inputs, or from whoever sits at the table, or else from the controller."""
    if roller not in world.table_dice or roller not in world.fighters:
        return THE_REST
    log, about = world.input_log, f"{wanted.purpose} {FACE}"
    while answer := log.play_answer(world.second, roller, FACE) or log.play_answer(world.second, roller, about):
        if wanted.accepts(answer):  # after a ruling, an answer may be left from a roll that is no longer made
            return answer
    choices = (ANY_FACE, *map(str, range(1, wanted.sides + 1)))
    prompt = f"Roll a d{wanted.sides} for {roller}: {wanted.purpose.replace('_', ' ')}"
    question = Question(roller, about, choices, ANY_FACE, prompt, die=wanted, occasion=_occasion(world, roller, wanted))
    if log.is_at_a_table and world.second > log.settled:
        raise Unanswered(question)
    answer = world.controllers[roller].answer(world, world.fighters[roller], question)
    log.record(Answered(world.second, roller, about, answer))
    return answer


def _occasion(world: World, roller: str, wanted: Wanted) -> str:
    """What has called for a roll, such as "Red attacks Blue", or "" if its purpose says all."""
    second, attacker, target = world.striking
    if second == world.second and (wanted.purpose, roller) in (("attack", attacker), ("defense", target)):
        return f"{attacker} attacks {target}"
    for event in takewhile(lambda each: each.second == world.second, reversed(world.events)):
        match event:
            case ev.Attack() if roller == event.fighter or (roller == event.target and wanted.purpose != "damage"):
                if event.outcome == "miss":
                    return f"{event.fighter} has attacked {event.target}"
                return f"{event.fighter} hits {event.target}" + "'s shield" * (event.outcome == "shield")
            case SpellCast(stage="done") if roller == event.fighter or wanted.purpose in ("resist", "defense"):
                return f"{event.fighter}'s {event.spell} goes off"
            case ev.Knockback() if roller == event.fighter:
                return f"{roller} is knocked back"
            case ev.Overruled() if roller == event.fighter:
                return f"A ruling on {roller}"
    return ""
