"""Spells and timed effects in words: their log lines, their notes on a card, and their rows in a listing."""

from collections.abc import Iterable, Mapping

from tactics.engine.display.reports import Listing, LogLine
from tactics.engine.display.view import FighterView
from tactics.engine.state import spell_events as ev
from tactics.engine.state.events import Event
from tactics.engine.state.spell import Spell

STATE_NAMES = {"spell_fatigue": "spell fatigue"}
TAGGED_STATES = ("asleep", "paralyzed", "casting", "frightened", "held", "blind")
_STATE_WORDS = {
    "prone": "knocked down",
    "pain": "down in pain",
    "fleeing": "frightened",
    "spell_fatigue": "half pace, no attack or spell",
}


def log_line(event: Event) -> LogLine | None:
    match event:
        case ev.Reaimed():
            return LogLine(f"{event.fighter} turns {event.spell} on {event.target or list(event.at)}", tone="quiet")
        case ev.SpellCast():
            return _cast(event)
        case ev.Resisted():
            return _resisted(event)
        case ev.Healed():
            left = "" if event.hp is None else f": {event.hp} hp"
            unit = "" if event.hp is not None else f" injury level{'s' * (event.healed != 1)}"
            headline = f"{event.fighter} is healed of {event.healed}{unit} by {event.spell}{left}"
            return LogLine(headline, (f"healing {event.roll}",), callout=f"+{event.healed}")
        case ev.EffectChanged(on=True):
            does = ", ".join(_effect_words(event.state, event.modifiers))
            lasts = "" if event.until is None else f" for {event.until - event.second} s"
            headline = f"{_capitalized(event.name)} is on {event.fighter}{lasts}" + f": {does}" * bool(does)
            return LogLine(headline, callout=_STATE_WORDS.get(event.state or "", event.state) or event.name)
        case ev.EffectChanged():
            return LogLine(f"{_capitalized(event.name)} ends for {event.fighter}", tone="quiet")
        case ev.GroundChanged(on=True):
            lasts = "" if event.until is None else f" for {event.until - event.second} s"
            return LogLine(f"The {event.name} covers {len(event.cells)} square feet{lasts}", tone="wall")
        case ev.GroundChanged():
            return LogLine(f"The {event.name} is gone", tone="quiet")
    return None


def _capitalized(name: str) -> str:
    return name[0].upper() + name[1:]


def _cast(event: ev.SpellCast) -> LogLine:
    whom = "" if event.target in (None, event.fighter) else f" {'at' if event.shape else 'on'} {event.target}"
    if event.by_a_hit:
        return LogLine(f"{event.target}'s wound brings on {event.spell}")
    if event.stage == "ruined":
        return LogLine(f"{event.fighter} loses {event.spell}: {event.why}", callout="spell lost")
    if event.stage == "done":
        return LogLine(f"{event.fighter} casts {event.spell}{whom}", callout=f"{event.spell}!")
    terms = [f"{event.goes_off_at - event.second} s"] * (event.goes_off_at > event.second)
    terms += [f"{event.cost} spell points"] * bool(event.cost)
    return LogLine(f"{event.fighter} begins {event.spell}{whom}" + f" ({', '.join(terms)})" * bool(terms))


def _resisted(event: ev.Resisted) -> LogLine:
    if event.immune:
        what, callout = "is immune to", "immune"
    elif event.slipping:
        what, callout = ("breaks free of", "breaks free") if event.passed else ("cannot break free of", "held fast")
    else:
        what, callout = ("saves against", "saves") if event.passed else ("fails to save against", "")
    return LogLine(f"{event.fighter} {what} {event.spell}", event.rolls, callout=callout)


def _effect_words(state: str | None, modifiers: Mapping[str, int]) -> list[str]:
    words = [f"{by:+} {'DR' if number == 'dr' else number}" for number, by in modifiers.items()]
    return [*words, _STATE_WORDS.get(state, state)] if state else words


def effects_on(fighter: FighterView) -> list[ev.EffectChanged]:
    """The event that began each timed effect that is still on a fighter."""
    latest = {event.name: event for event in fighter.record if isinstance(event, ev.EffectChanged)}
    return [event for event in latest.values() if event.on]


def casting(fighter: FighterView) -> ev.SpellCast | None:
    """The event that began the spell that a fighter is casting, or None if he is casting none."""
    casts = (event for event in reversed(fighter.record) if isinstance(event, ev.SpellCast) and not event.by_a_hit)
    return next(casts, None) if "casting" in fighter.states else None


def effect_behind(victim: FighterView, wound: Event) -> ev.EffectChanged | None:
    """The timed effect whose damage has come again in this wound, if any has."""
    source = getattr(wound, "source", None)
    begun = (each for each in reversed(victim.record) if isinstance(each, ev.EffectChanged)) if source else ()
    return next((each for each in begun if each.on and each.name == source and each.second < wound.second), None)


def card_notes(fighter: FighterView) -> tuple[str, ...]:
    """A card's lines for the spell that he is casting, his timed effects and his spell points."""
    begun = casting(fighter)
    notes = [f"casting {begun.spell} until {begun.goes_off_at}"] if begun else []
    for effect in effects_on(fighter) if not fighter.out else ():
        does = ", ".join(_effect_words(None, effect.modifiers))
        notes.append(effect.name + f" ({does})" * bool(does) + f" until {effect.until}" * bool(effect.until))
    left = next((event for event in reversed(fighter.record) if isinstance(event, ev.SpellsLeft)), None)
    return (*notes, f"{left.points} spell points") if left and left.points is not None else tuple(notes)


def summary(spell: Spell) -> str:
    """All that a spell does, in one line."""
    force = spell.force and ("force as its damage" if spell.force == "damage" else f"force {spell.force}")
    parts = [
        spell.area and f"{spell.area.feet}-ft {'band' if spell.area.across else spell.area.shape}",
        spell.damage and f"{spell.damage} damage",
        spell.heal and f"heals {spell.heal}",
        spell.every and f"again every {spell.every} s",
        force,
        *_effect_words(spell.state, spell.modifiers.given),
        spell.ground and f"leaves {'rubble' if spell.ground == 'rubble' else f'a {spell.ground}'}",
        spell.ground_damage and f"{spell.ground_damage} a second on it",
        spell.lasts and f"for {spell.lasts} s",
        spell.ends and f"ends {spell.ends}",
        spell.on_hit and f"a wound brings {spell.on_hit}",
        spell.only and f"only {spell.only}",
        spell.spares and f"not {spell.spares}",
        spell.save and f"{spell.save} save {'halves' if spell.on_save == 'half' else 'resists'}",
    ]
    return ", ".join(str(part) for part in parts if part)


def reach_words(spell: Spell) -> str:
    return spell.reach if isinstance(spell.reach, str) else f"{spell.reach} ft"


def listing(spells: Iterable[Spell]) -> Listing:
    rows = ((s.name, s.level, s.seconds, reach_words(s), summary(s), s.confidence) for s in spells)
    return Listing.of("name|level|seconds|range|does|figures", rows)
