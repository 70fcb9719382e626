"""A spell's forecast in words, for the window and for `tactics preview`."""

from tactics.engine.magic.forecast import Prospect, SpellForecast
from tactics.engine.state.spell import Spell
from tactics.grid.course import Flight

_WORTH_SHOWING = 0.005
_RISKS = ("fall", "slam", "hazard", "kill")
_STATE_WORDS = {"pain": "in pain", "fleeing": "flees"}


def affects_fighters(spell: Spell) -> bool:
    """False for a spell that only changes the ground."""
    return bool(spell.damage or spell.heal or spell.force or spell.state or spell.ends or spell.lingers)


def is_a_mishap(seen: SpellForecast, prospect: Prospect) -> bool:
    """Whether the spell would harm a friend of its caster, or the caster himself."""
    can_harm = seen.spell.is_hostile and (affects_fighters(seen.spell) or seen.spell.ground == "hazard")
    return prospect.is_friend and can_harm and not prospect.is_immune


def figures(seen: SpellForecast, prospect: Prospect) -> dict[str, str]:
    """One fighter's odds by their headings, the most telling first. A risk that he does not run is left out."""
    spell, chances = seen.spell, prospect.chances
    if prospect.is_immune or not affects_fighters(spell):
        return {}
    found = {name: f"{chances[name]:.0%}" for name in _RISKS if chances.get(name, 0) >= _WORTH_SHOWING}
    if spell.heal:
        found["heals"] = f"{prospect.mean_healed:.1f}"
    if spell.state:
        found[_STATE_WORDS.get(spell.state, spell.state)] = f"{prospect.takes_hold:.0%}"
    if spell.damage:
        found["wound"] = f"{prospect.mean_wound:.1f}"
    if not spell.state and spell.reach == "touch" and prospect.takes_hold < 1:
        found["works"] = f"{prospect.takes_hold:.0%}"
    elif not spell.state and spell.save:
        found["saves"] = f"{1 - prospect.takes_hold:.0%}"
    return found


def headings(seen: SpellForecast) -> list[str]:
    """The headings of `figures` that anyone in a forecast has, the most telling first."""
    found = dict.fromkeys(heading for each in seen.prospects for heading in figures(seen, each))
    return sorted(found, key=lambda heading: _RISKS.index(heading) if heading in _RISKS else len(_RISKS))


def ground_words(seen: SpellForecast) -> str:
    """How much ground a spell would lay, or "" for a spell that lays none."""
    if seen.spell.ground is None:
        return ""
    return f"It covers {len(seen.ground.cells)} square feet." if seen.ground else "It covers no open floor."


def odds_words(seen: SpellForecast, prospect: Prospect) -> list[str]:
    """One fighter's odds as phrases such as "slam 80%", the most telling first."""
    if prospect.is_immune:
        return ["immune"]
    if seen.spell.heal and not prospect.mean_healed and not seen.spell.lingers:
        return ["nothing to heal"]
    if not affects_fighters(seen.spell):
        return ["stands on it"] * (seen.spell.ground != "wall")
    return [f"{name} {figure}" for name, figure in figures(seen, prospect).items()] or ["takes effect"]


def flight_of(prospect: Prospect) -> Flight | None:
    """How the spell throws a fighter who makes no save, if its damage is average."""
    return prospect.course.behind.flight(prospect.force, prospect.feet) if prospect.course and prospect.feet else None


def flight_words(prospect: Prospect) -> str:
    """How far the spell throws a fighter and what he meets, or "" if it does not throw him."""
    course, flight = prospect.course, flight_of(prospect)
    if course is None or flight is None:
        return ""
    words = [f"thrown {flight.feet} ft" if flight.feet else "driven"]
    words += [f"through {course.name_of(leg)}" for leg in range(len(flight.through))]
    words += [f"onto the {flight.hazard.name}"] if flight.hazard else []
    words += [f"{'to' if flight.drop else 'into'} {course.name_of(len(flight.through))}"] if flight.stop else []
    return " ".join(words)


def gist(spell: Spell) -> str:
    """The main thing that a spell does, in two or three words."""
    modifiers = [f"{by:+} {'DR' if number == 'dr' else number}" for number, by in spell.modifiers.given.items()]
    does = [
        spell.heal and f"heals {spell.heal}",
        spell.force and (f"{spell.damage}, throws" if spell.damage else "throws"),
        spell.damage and f"{spell.damage}{' damage' * (not spell.area)}",
        spell.state and _STATE_WORDS.get(spell.state, spell.state),
        spell.ground,
        *modifiers,
        f"ends {spell.ends}",
    ]
    main = str(next(filter(None, does)))
    return f"{spell.area.shape}: {main}" if spell.area and not spell.area.across else main
