"""The log's line for each HârnMaster event, with its rolls written out."""

from tactics.dice import written
from tactics.engine.display import log as shared
from tactics.engine.display import spells
from tactics.engine.display.reports import LogLine
from tactics.engine.state.events import (
    DoorStruggle,
    Event,
    Knockback,
    Moved,
    Space,
    StanceTaken,
    StateChanged,
    ThingStruck,
)
from tactics.harnmaster import events as ev
from tactics.harnmaster.combat.matrix import read_cell
from tactics.harnmaster.combat.rolls import EML_A_POINT, d6_written
from tactics.harnmaster.display.riding_log import riding_line

_MOST_NAMED = 6
_STATES = {
    ("surprised", False): "is on his guard",
    ("bleeding", True): "is bleeding",
    ("grabbed", False): "is free of the tentacle",
}
_FROM = {"slam": " from the wall", "fall": " from the fall", "hazard": " from the ground", "spell": " from the power"}
_STANCES = {"ask": "choose his defense", "ignore": "make no defense"}
_SHOCKS = {
    "injury": ("withstands the shock", "collapses from the shock"),
    "waking": ("stirs", "lies senseless"),
    "recovery": ("recovers", "sinks into shock"),
}
_MORALE_CAUSES = {
    "wound": "at his wound",
    "losses": "with half his side down",
    "unarmed": "with no weapon left",
    "desperate": "at bay",
}
_MORALE_RESULTS = {
    "steady": "is steady",
    "emboldened": "is emboldened (+10)",
    "berserk": "goes berserk",
    "broken": "breaks",
}


def log_line(event: Event) -> LogLine | None:
    match event:
        case ev.Round():
            ranked = sorted(event.initiative.items(), key=lambda each: -each[1])  # an editor may sort a file's keys
            first = [f"{name} {eml}" for name, eml in ranked[:_MOST_NAMED]]
            more = len(event.initiative) - len(first)
            return LogLine(f"Round {event.number}: {', '.join(first)}{f' and {more} more' * bool(more)}", tone="quiet")
        case ev.Exchanged():
            return _exchange(event)
        case ev.Advantaged():
            return LogLine(f"{event.fighter} has a tactical advantage", callout="advantage!")
        case ev.WentWild():
            return LogLine(f"{event.fighter}'s wild shot strikes {event.target}")
        case ev.Impacted():
            return _strike(event)
        case ev.Checked():
            return _check(event)
        case ev.ItemSave():
            what = "breaks" if event.broken else f"holds, but wears to WQ {event.quality}" if event.damage else "holds"
            headline, callout = f"{event.fighter}'s {event.item} {what}", f"{event.item} breaks" * event.broken
            return LogLine(headline, (str(event.check),), "plain" if event.broken else "quiet", callout)
        case Moved(cause="grab"):
            return LogLine(f"{event.fighter} is dragged in {len(event.path) - 1} ft", tone="quiet")
        case StateChanged(state="grabbed", on=True):
            return LogLine(f"{event.fighter} is held by a tentacle", callout="held!")
        case DoorStruggle():
            return shared.door_struggle_line(event, d6_written)
        case Knockback():
            return shared.knockback_line(event, "impact")
        case ThingStruck():
            return shared.thing_struck_line(event, "impact", "impact")
        case ev.Slammed():
            headline = f"{event.fighter} slams into the {event.into or 'wall'}" + (
                ", but rolls with it" if event.halved else ""
            )
            return LogLine(headline, (f"dodge {event.dodge}", f"impact {d6_written(event.roll)}"), "wall")
        case Space(penalty=points) if points and (line := shared.log_line(event, _STATES)):
            cost = f"that is {-EML_A_POINT * points} EML and {-points} impact"
            return LogLine(line.headline, (*line.sums, cost), line.tone)
        case ev.Slipped():
            what = f"slips out of {event.target}'s hold" if event.escaped else f"cannot slip {event.target}'s hold"
            sums = (d6_written(event.roll), f"against {d6_written(event.against)}")
            return LogLine(f"{event.fighter} {what}", sums, callout="slips out" if event.escaped else "held fast")
        case ev.Morale():
            return _morale(event)
        case ev.ConditionChanged(cause="fatigue" | "bloodloss"):
            what = (
                f"tires: fatigue {event.fatigue}"
                if event.cause == "fatigue"
                else f"bleeds: bloodloss {event.bloodloss}"
            )
            return LogLine(f"{event.fighter} {what}, UP {event.universal}", tone="quiet")
        case ev.Loaded():
            return LogLine(f"{event.fighter} loads his {event.item}", tone="quiet", callout="loads")
        case ev.Bound():
            whose = "his own wound" if event.target == event.fighter else f"{event.target}'s wound"
            return LogLine(f"{event.fighter} binds {whose}", callout="binds")
        case ev.Casualty():
            injuries = ", ".join(map(str, event.injuries))
            return LogLine(". ".join(filter(None, (f"{event.fighter}'s injuries: {injuries}", outlook(event)))))
        case StanceTaken():
            return LogLine(
                f"{event.fighter} will {_STANCES.get(event.stance, event.stance)} when attacked", tone="quiet"
            )
    return riding_line(event) or shared.log_line(event, _STATES) or spells.log_line(event)


def outlook(casualty: ev.Casualty) -> str:
    if casualty.bleeds_to_death_at is None:
        return ""
    minutes, seconds = divmod(casualty.bleeds_to_death_at - casualty.second, 60)
    return f"Unbound, he bleeds to death in {minutes} min {seconds} s, at second {casualty.bleeds_to_death_at}"


def _exchange(event: ev.Exchanged) -> LogLine:
    who, whom, cell = event.fighter, event.target, read_cell(event.result)
    if cell.attacker_dice and cell.defender_dice:
        headline = f"{who} and {whom} strike each other"
    elif cell.attacker_dice:
        headline = f"{who} hits {whom}"
    elif cell.defender_dice and event.style == "tilt":
        headline = f"{whom} hits {who}"
    elif cell.defender_dice:
        headline = f"{who} runs onto {whom}'s counterstrike"
    elif event.result == "Block":
        headline = f"{who} is blocked by {whom}'s {event.guard_weapon}"
    else:
        headline = f"{who} {'shoots wild at' if event.result == 'Wild' else 'misses'} {whom}"
    how = event.aspect if event.motion in ("swing", "thrust") else event.weapon
    sums = [f"attack {event.attack_roll}"]
    sums += [f"{event.guard} {event.defense_roll}"] if event.defense_roll else []
    against = f"{event.guard} {event.defense_roll.level}" if event.defense_roll else "no defense"
    sums.append(f"{event.attack_roll.level} against {against}: {event.result}")
    callout = {"shield": "block", "hit": "", "miss": "counterstrike" if cell.defender_dice else "miss"}[event.outcome]
    callout = "" if event.style == "tilt" and cell.defender_dice else callout
    return LogLine(f"{headline} ({how}, {event.aim})", tuple(sums), callout=callout)


def _strike(event: ev.Impacted) -> LogLine:
    who = _whose(event)
    place = event.spot or " ".join(filter(None, (event.side, event.location)))
    sums = [f"impact {d6_written(event.impact_roll)}"] if event.cause != "slam" else []
    sums.append(f"{event.aim} d100[{event.location_roll}]: {place}")
    if event.armor:
        less, left = (
            written({name: -stops for name, stops in event.armor.items()}),
            event.impact - sum(event.armor.values()),
        )
        sums.append(f"effective {event.impact} {less} = {left}")
    if not isinstance(event, ev.Injury):
        what = f"{who}'s {'hide' if set(event.armor) == {'hide'} else 'armor'} stops it"
        what = what if event.armor else f"{who} is unhurt"
        return LogLine(what, tuple(sums), "quiet", "glances off")
    wound = str(ev.Wound(event.location, event.side, event.level, event.cause))
    sums += [f"the table gives {event.listed}"] if event.listed != event.level else []
    headline = f"{who}: {wound}{_FROM.get(event.cause, '')}, UP {event.penalty}"
    callout = f"Steed: {wound.lower()[:-2]}{event.level}" if event.steed else wound
    return LogLine(headline, tuple(sums), "wall" if event.cause == "slam" else "plain", callout, bloody=True)


def _whose(event: ev.BodyEvent) -> str:
    return f"{event.fighter}'s steed" if event.steed else event.fighter


def _check(event: ev.Checked) -> LogLine:
    """The line for a d6 check. `words` holds the text for a pass, for a failure, and for a failure's callout."""
    match event:
        case ev.Kill():
            words = "survives a killing blow", "is killed outright", "killed"
        case ev.Amputation():
            words = f"keeps his {event.location}", f"has his {event.location} severed", "severed!"
        case ev.Shock():
            words = *_SHOCKS[event.stage], "collapses" if event.stage == "injury" else ""
        case ev.Fumble():
            words = f"keeps hold of his {event.item}", "fumbles", ""
        case _:
            words = "keeps his footing", "stumbles and falls", "falls"
    sums = (f"{event.type} {event.check}",)
    if event.passed:
        return LogLine(f"{_whose(event)} {words[0]}", sums, "quiet")
    return LogLine(f"{_whose(event)} {words[1]}", sums, callout=words[2])


def _morale(event: ev.Morale) -> LogLine:
    sums = [f"morale {event.test}"] + [f"d100[{event.panic_roll}]: {event.result}"] * bool(event.panic_roll)
    what = _MORALE_RESULTS.get(event.result, f"turns {event.result}")
    callout = "" if event.result == "steady" else event.result
    return LogLine(f"{event.fighter} {what} {_MORALE_CAUSES[event.cause]}", tuple(sums), callout=callout)
