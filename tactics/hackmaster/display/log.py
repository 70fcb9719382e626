"""The log's line for each HackMaster event, with its sums written out."""

from tactics.dice import written
from tactics.engine.display import log as shared
from tactics.engine.display import spells
from tactics.engine.display.reports import LogLine, Tone
from tactics.engine.state.events import Event, StanceTaken
from tactics.engine.state.sight import Alarm
from tactics.hackmaster import events as ev
from tactics.hackmaster.character.fighting_styles import FIGHTING_STYLES
from tactics.hackmaster.combat.defense import WHILE_AIMING

RESULTS = {
    "falls": "falls",
    "walks": "can only walk",
    "crawls": "can only crawl",
    "drops": "loses his grip",
    "one_arm": "loses the use of an arm",
    "winded": "attacks 2 s later",
    "bleeds": "bleeds 1 every 10 s",
    "bleeds_fast": "bleeds 1 every 5 s",
    "dazed": "is dazed for 3 s",
    "stunned": "is dazed",
    "unconscious": "is knocked senseless",
}
_CRITICAL_RESULTS = {
    "jolt": "jolted",
    "half_pace": "half pace",
    "quarter_pace": "quarter pace",
    "immobile": "can only crawl",
    "bleeds": "bleeds 1 every 10 s",
    "severed": "the arm is severed",
}
_NATURALS = {
    "critical": "natural {}: the dice are rolled twice",
    "near_perfect": "natural 19: near-perfect",
    "fumble": "natural 1: a fumble",
    "perfect_defense": "natural 20: a perfect defense",
    "near_perfect_defense": "a near-perfect defense",
    "defense_fumble": "natural 1: a fumbled defense",
}
_STATES = {
    ("pain", False): "masters the pain, and lies prone",
    ("parrying", True): "parries: +5 defense and no attacks",
    ("overextended", True): "is overextended: no parry or retreat until his next attack",
    ("set", True): "has set his weapon against a charge",
    ("held_at_bay", True): "is held at bay",
    ("held_at_bay", False): "is no longer held at bay",
}
_STANCES = {
    "stand": "stand his ground",
    "give_ground": "give ground",
    "scamper_back": "scamper back",
    "ask": "choose what to do",
}
_SOURCES = {"slam": " from the wall", "fall": " from the fall", "bleeding": " from bleeding", "shield": " through it"}
_GRAPPLES = {"bull_rush": "drives {} back", "grab": "grabs {}", "takedown": "throws {} down", "disarm": "disarms {}"}


def log_line(event: Event) -> LogLine | None:
    match event:
        case ev.Initiative():
            return LogLine(f"{event.fighter} may act from second {event.start}", (str(event.roll),), "quiet")
        case ev.HitPointsRolled():
            return LogLine(f"{event.fighter} has {event.full_hp} hit points", (str(event.roll),), "quiet")
        case ev.StoodFast():
            return _last_stand(event)
        case ev.StyleChanged():
            label = FIGHTING_STYLES[event.style].label if event.style in FIGHTING_STYLES else event.style
            return LogLine(f"{event.fighter} changes his style to {label}", callout=label)
        case ev.AmmoLeft(spent=True, left=0):
            return LogLine(f"{event.fighter} has no more shots for his {event.weapon}", callout="last shot")
        case ev.LuckLeft() if event.spent:
            headline = f"{event.fighter} spends {event.spent} luck to {event.purpose}: {event.left} left"
            return LogLine(headline, callout="lucky!")
        case ev.Tired():
            factor = (
                f"fatigue factor {written(event.factor_parts).lstrip('+') or 0} = {sum(event.factor_parts.values())}"
            )
            why = f"a natural {event.natural} on defense, which tires him on a 1, or at or under his factor"
            return LogLine(f"{event.fighter} tires", (why, factor))
        case ev.CriticalHit():
            return _critical(event)
        case ev.PutDown():
            headline = f"{event.fighter} is down in pain for {event.seconds} s"
            return LogLine(headline, (f"5 s for each of {event.roll}",), callout="down in pain")
        case ev.Mishap():
            tone: Tone = "quiet" if event.mishap == "none" else "plain"
            callout = "" if event.mishap == "none" else "fumble!"
            return LogLine(
                f"{event.fighter} fumbles, and {event.words}", (str(event.roll), *event.rolls), tone, callout
            )
        case ev.Attacked():
            return _attack(event)
        case ev.TookAim():
            headline = (
                f"{event.fighter} aims at {event.target}'s {event.aim}: {event.seconds} s at {WHILE_AIMING} defense"
            )
            return LogLine(headline, (f"seconds {event.roll}",), callout=f"aims: {event.aim}")
        case ev.Wounded():
            return _damage(event)
        case ev.Slammed():
            return _slam(event)
        case ev.ItemStruck():
            return _item(event)
        case ev.Trauma():
            return _trauma(event)
        case ev.WoundEffect():
            return _wound_effect(event)
        case ev.Grapple():
            return _grapple(event)
        case ev.Slip():
            what = f"slips out of {event.target}'s hold" if event.escaped else f"cannot slip {event.target}'s hold"
            callout = "slips out" if event.escaped else "held fast"
            return LogLine(f"{event.fighter} {what}", _contest("feat", event.feat), callout=callout)
        case ev.Morale():
            cause = "at the wound" if event.cause == "wound" else "with half his side out"
            what = "keeps his nerve" if event.passed else "loses his nerve"
            callout = "" if event.passed else "breaks"
            return LogLine(f"{event.fighter} {what} {cause}", _contest("morale", event.check), callout=callout)
        case Alarm():
            return LogLine(f"{event.fighter} raises the alarm: his side is ready 2 s sooner", callout="Alarm!")
        case StanceTaken():
            return LogLine(f"{event.fighter} will {_STANCES[event.stance]} when attacked", tone="quiet")
    return shared.log_line(event, _STATES) or spells.log_line(event)


def _contest(label: str, contest: ev.Contest) -> tuple[str, str]:
    return f"{label} {contest.roll}", f"against {contest.against}"


def _attack(event: ev.Attacked) -> LogLine:
    whom = {"hit": f"hits {event.target}", "shield": f"hits {event.target}'s shield", "miss": f"misses {event.target}"}
    if event.result == "hit" and event.style in ("strike_weapon", "beat_aside"):
        whom["hit"] += "'s weapon"
    manner = event.weapon if event.style == "shot" else "" if event.manner == "normal" else event.manner
    how = ", ".join(filter(None, ("free attack" if event.free else "", manner)))
    meanings = _NATURALS | {"critical": "natural {}: a critical hit"} if event.by_table else _NATURALS
    naturals = (meanings[each].format(event.attack_roll.natural) for each in event.naturals)
    sums = (f"attack {event.attack_roll}", f"defense {event.defense_roll}", *naturals)
    callout = event.result if event.result != "hit" else "critical!" if "critical" in event.naturals else ""
    headline = f"{event.fighter} {whom[event.result]}" + (f" ({how})" if how else "")
    return LogLine(headline, sums, callout=callout)


def _damage(event: ev.Wounded) -> LogLine:
    sums = [f"damage {event.roll}"] if event.roll else []
    if event.reductions:
        less = written({name: -dr for name, dr in event.reductions.items()})
        below = ", so 0" if sum(event.reductions.values()) > event.damage else ""
        sums.append(f"wound {event.damage} {less} = {event.damage - sum(event.reductions.values())}{below}")
    if len(event.force_parts) > 1:
        sums.append(f"force {written(event.force_parts).lstrip('+') or 0} = {sum(event.force_parts.values())}")
    the = "" if event.cause == "spell" else "the "
    source = f" from {the}{event.source}" if event.source else _SOURCES.get(event.cause, "")
    if event.cause == "last_stand":
        source = f" as his borrowed strength ({event.source}) runs out"
    if not event.wound:
        return LogLine(f"{event.fighter} takes no wound{source}", tuple(sums), "quiet")
    headline = f"{event.fighter} takes {event.wound}{source}: {event.hp} hp left"
    return LogLine(headline, tuple(sums), "wall" if event.cause in ("slam", "fall", "hazard") else "plain")


def _slam(event: ev.Slammed) -> LogLine:
    bonus = f"bonus {written(event.bonus_parts).lstrip('+')} = {event.bonus}"
    sums = (bonus, *_contest("agility", event.feat), f"damage {event.roll}")
    return LogLine(
        f"{event.fighter} slams into the {event.into or 'wall'}" + (", but rolls with it" if event.halved else ""),
        sums,
        "wall",
    )


def _item(event: ev.ItemStruck) -> LogLine:
    sums: tuple[str, ...] = (f"damage {event.roll}",) if event.roll else ()
    sums += _contest("save", event.save) if event.save else ()
    if event.broken:
        what = "shatters" if event.roll else "splinters"
    else:
        what = f"is damaged: quality {event.quality:+}" if event.save and not event.save.holds else "holds"
    callout = "" if what == "holds" else f"{event.item} {what.partition(':')[0].removeprefix('is ')}"
    return LogLine(f"{event.fighter}'s {event.item} takes {event.damage} and {what}", tuple(sums), callout=callout)


def critical_effects(event: ev.CriticalHit) -> list[str]:
    penalty = [f"a penalty of {event.penalty}"] if event.penalty else []
    return [*(_CRITICAL_RESULTS.get(each, each) for each in event.results), *penalty]


def _critical(event: ev.CriticalHit) -> LogLine:
    sums = [f"severity {written(event.severity_parts).lstrip('+')} = {event.severity}"]
    sums += [f"place {event.place_roll}"] if event.place_roll else []
    dice = [f"{event.extra_dice} more {'die' if event.extra_dice == 1 else 'dice'}"] if event.extra_dice else []
    effects = ", ".join([*dice, *critical_effects(event)]) or "nothing more"
    return LogLine(f"{event.fighter} takes a critical hit in the {event.place}: {effects}", tuple(sums))


def _checked(check: ev.Check) -> str:
    return f"{check.ability} check d20[{check.roll}], needs {check.needed} or less"


def _last_stand(event: ev.StoodFast) -> LogLine:
    if event.seconds is None:
        return LogLine(f"{event.fighter} cannot stay on his feet ({event.talent})", (_checked(event.check),), "quiet")
    headline = f"{event.fighter} will not fall for {event.seconds.total} s ({event.talent})"
    return LogLine(headline, (_checked(event.check), f"seconds {event.seconds}"), callout=event.talent)


def _trauma(event: ev.Trauma) -> LogLine:
    luck = f" {written(event.modifiers)}".rstrip()
    sums = (
        f"wound {event.wound} is over his threshold of {event.threshold}",
        f"d{event.die or 20}[{event.roll}]{luck}, needs {event.needed} or less",
    )
    if event.minutes:
        headline = f"{event.fighter} is knocked unconscious for {event.minutes.total} minutes"
        return LogLine(headline, (*sums, f"minutes {event.minutes}"))
    if event.seconds:
        return LogLine(f"{event.fighter} is down in pain for {event.seconds} s", sums, callout="down in pain")
    return LogLine(f"{event.fighter} shrugs off the pain", sums, "quiet")


def _wound_effect(event: ev.WoundEffect) -> LogLine:
    sums = [f"severity {written(event.severity_parts).lstrip('+')} = {event.severity}"]
    if check := event.check:
        sums.append(_checked(check))
    if event.dazed:
        sums.append(f"seconds {event.dazed}")
    effects = [
        *(f"{by} {ability}" for ability, by in event.lowered.items()),
        *(RESULTS[each] for each in event.results),
    ]
    headline = f"{event.fighter} is hurt in the {event.location}: {', '.join(effects)}"
    return LogLine(headline, tuple(sums), callout=f"{event.location} hurt")


def _grapple(event: ev.Grapple) -> LogLine:
    sums, name = (f"{event.roll}, needs {event.needed}",), event.style.replace("_", " ")
    if event.roll.total < event.needed:
        return LogLine(f"{event.fighter}'s {name} lacks the strength", sums, "quiet", callout=f"{name} fails")
    what = _GRAPPLES.get(event.style, f"works his {name} on {{}}").format(event.target)
    return LogLine(f"{event.fighter} {what}", sums, callout=name)
