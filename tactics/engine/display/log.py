"""Log lines for the events that mean the same under every rule set."""

import math
from collections.abc import Callable, Mapping
from itertools import pairwise

from tactics.dice import Sum
from tactics.engine.display.reports import LogLine
from tactics.engine.state import events as ev
from tactics.engine.state.components import FULL_SPACE_FT
from tactics.engine.state.sight import Alarm, Sighted
from tactics.grid.geometry import distance_ft

_MOVES = {
    "close": "closes {feet} ft at a {pace}",
    "charge": "charges {feet} ft at a {pace}",
    "flee": "flees {feet} ft at a {pace}",
    "move": "moves {feet} ft at a {pace}",
    "step": "steps {feet} ft",
    "swap": "changes places",
    "press": "steps in {feet} ft",
    "give_ground": "gives {feet} ft of ground",
    "scamper_back": "scampers back {feet} ft",
    "bull_rush": "goes {feet} ft in the bull rush",
    "grab": "steps in {feet} ft to take hold",
    "collision": "is pushed on {feet} ft",
    "slip": "is put back {feet} ft",
    "ruling": "is put {feet} ft away",
    "wake": "crawls clear",
}
_MOVE_CALLOUTS = {"give_ground": "gives ground", "scamper_back": "scampers back"}
_OUT = {
    "wounds": "is out, from his wounds",
    "dead": "is dead",
    "shock": "is out, in shock",
    "unconscious": "is out, unconscious",
    "fled": "has fled",
    "fell": "is out, from the fall",
    "surrendered": "surrenders",
}
_STATES = {
    ("hidden", False): "comes out of hiding",
    ("waiting", False): "is roused",
    ("prone", False): "stands up",
    ("reeling", True): "is reeling from the slam, and cannot move before the press",
    ("fleeing", True): "turns to flee",
    ("grabbed", False): "is free of the grab",
    ("pinned", False): "is no longer pinned",
}
_DRAWS = {
    "all_out": "nobody is left standing",
    "goal": "the goal has failed",
    "score": "the score is even",
    "time": "the time has run out",
    "out_of_reach": "no fighter can ever reach or shoot an enemy",
}


def log_line(event: ev.Event, states: Mapping[tuple[str, bool], str]) -> LogLine | None:
    """The log line for a shared event, or None. `states` has the words for gaining and losing the rule set's states."""
    match event:
        case ev.StateChanged() if what := states.get(change := (event.state, event.on)) or _STATES.get(change):
            return LogLine(f"{event.fighter} {what}", tone="plain" if event.on else "quiet")
        case ev.Moved():
            feet = round(sum(math.dist(a, b) for a, b in pairwise(event.path)))
            feet = feet if event.pace else distance_ft(event.path[0], event.to)
            headline = f"{event.fighter} {_MOVES[event.cause].format(feet=feet, pace=event.pace)}"
            return LogLine(headline, tone="quiet", callout=_MOVE_CALLOUTS.get(event.cause, ""))
        case ev.DoorMoved():
            return LogLine(f"{event.fighter} {'opens' if event.open else 'closes'} a door", tone="quiet")
        case ev.DoorStruggle():
            return door_struggle_line(event, str)
        case ev.Dropped() if event.cause != "thrown":
            callout = "" if event.cause == "exchanged" else "disarmed"
            return LogLine(f"{event.fighter} drops his {event.item.name}", callout=callout)
        case ev.Taken():
            return LogLine(f"{event.fighter} {'draws his' if event.id is None else 'picks up the'} {event.item}")
        case ev.Knockback():
            return knockback_line(event, "force")
        case ev.Fall():
            return _fall(event)
        case ev.Collision():
            what = "keeps his feet" if event.caught else "is bowled back"
            callout = "stands firm" if event.caught else "bowled back"
            return LogLine(f"{event.by} crashes into {event.fighter}, who {what}", event.rolls, "wall", callout)
        case ev.ThingStruck():
            return thing_struck_line(event, "force", "damage")
        case ev.Pressed():
            headline = f"{event.fighter} presses {event.target} to {event.space} ft of fighting space"
            return LogLine(headline, tone="wall", callout="presses in")
        case ev.Space():
            return _space(event)
        case ev.OrderRefused():
            deed = "raise the alarm" if event.do == "alarm" else event.do.replace("_", " ")
            return LogLine(f"{event.fighter} cannot {deed}: {event.reason}", tone="quiet")
        case ev.Reasoned():
            return LogLine(f"{event.fighter} ({event.do.replace('_', ' ')}): {event.why}", tone="why")
        case Sighted():
            what = "comes into sight of" if event.seen else "goes out of sight of"
            return LogLine(f"{event.fighter} {what} {event.side}", tone="quiet")
        case Alarm():
            return LogLine(f"{event.fighter} raises the alarm", callout="Alarm!")
        case ev.Joined():
            return LogLine(f"{event.fighter} joins the fight", tone="wall", callout="joins")
        case ev.Overruled():
            changed = [] if event.hp is None else [f"{event.hp} hp"]
            changed += [state if on else f"not {state}" for state, on in event.states.items()]
            changed += [f"at {list(event.at)}"] if event.at else []
            changed += [event.words] if event.words else []
            return LogLine(
                f"The game master rules on {event.fighter}: {', '.join(changed)}",
                tone="wall",
                callout="ruling" * (not event.words),
            )
        case ev.Noted():
            return LogLine(f"Note: {event.text}", tone="wall")
        case ev.NewDice():
            return LogLine(f"New dice from here: seed {event.seed}", tone="quiet")
        case ev.Caption():
            return LogLine(event.text, tone="story")
        case ev.WentOut():
            return LogLine(f"{event.fighter} {_OUT[event.reason]}")
        case ev.Woke():
            return LogLine(f"{event.fighter} comes to", callout="comes to")
        case ev.End():
            return LogLine(outcome(event) + f": {event.why}" * bool(event.why), tone="wall")
    return None


def outcome(end: ev.End) -> str:
    if end.winner is None:
        return f"A draw: {_DRAWS[end.reason]}"
    return f"Victory to {end.winner[0].upper()}{end.winner[1:]}"


def cramped_sum(weapon_ft: float, space_ft: int, penalty: int) -> str:
    return f"{weapon_ft:g} ft weapon in {space_ft} ft: {-penalty}"


def knockback_line(event: ev.Knockback, force_name: str) -> LogLine:
    obstacle = f"the {event.into or 'wall'}" if event.stopped_by == "wall" else "another body"
    moves = "flies on" if event.flies_on else "is knocked back"
    if not event.stopped_by:
        flight = f"{moves} {event.feet} ft"
    elif event.stopped_by == "drop":
        flight = f"{moves} {event.feet} ft to the edge" if event.feet else "is driven onto the edge at his back"
    elif event.feet:
        flight = f"{moves} {event.feet} ft into {obstacle}"
    else:
        flight = f"is driven into {obstacle} at his back"
    falls = ", and falls" if event.prone else ""
    sums = () if event.flies_on else (f"{force_name} {event.force} throws him {event.full_feet} ft",)
    return LogLine(f"{event.fighter} {flight}{falls}", sums, "wall")


def _fall(event: ev.Fall) -> LogLine:
    edge = "the edge" if event.name == "drop" else f"the edge of the {event.name}"
    if event.caught:
        return LogLine(f"{event.fighter} catches himself at {edge}", event.rolls, "wall", "catches himself")
    return LogLine(f"{event.fighter} goes over {edge}, and falls {event.drop_ft} ft", event.rolls, "wall", "goes over!")


def thing_struck_line(event: ev.ThingStruck, force_name: str, damage_name: str) -> LogLine:
    blow = f"{force_name} {event.roll.total}" if event.cause == "body" else f"{damage_name} {event.roll}"
    sums = (f"{blow}, less DR {event.dr}: {event.damage}" if event.dr else blow,)
    if event.broken:
        how = "crashes through" if event.cause == "body" else "breaks"
        return LogLine(f"{event.fighter} {how} the {event.name}", sums, "wall", "crash!")
    did = f"The {event.name} holds" if event.cause == "body" else f"{event.fighter} strikes the {event.name}"
    return LogLine(f"{did}: it has {event.hp} hp left", sums, "wall" if event.cause == "body" else "plain")


def door_struggle_line(event: ev.DoorStruggle, written: Callable[[Sum], str]) -> LogLine:
    """`written` is how the rule set writes out a roll."""
    wanted = "open" if event.open else "shut"
    what = f"forces the door {wanted}" if event.won else f"cannot force the door {wanted}"
    sums = f"feat {written(event.roll)}", f"against {written(event.against)}"
    return LogLine(f"{event.fighter} {what} against {event.target}", sums, callout="forces it" if event.won else "held")


def _space(event: ev.Space) -> LogLine:
    if event.space < FULL_SPACE_FT:
        headline = f"{event.fighter} has {event.space} ft to fight in"
    else:
        headline = f"{event.fighter}'s back is blocked" if event.blocked else f"{event.fighter} is no longer hemmed in"
    if not event.penalty:
        return LogLine(headline, tone="quiet")
    return LogLine(headline, (cramped_sum(event.weapon_ft, event.space, event.penalty),), "wall")
