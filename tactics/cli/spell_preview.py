"""`tactics preview --spell`: print the exact odds of one spell, for each fighter whom it would touch."""

import json
import re
from collections.abc import Iterator

from tactics.cli.terminal import show
from tactics.common.columns import padded, widest
from tactics.common.errors import InputError
from tactics.engine.display import spell_odds, spells
from tactics.engine.magic.forecast import Prospect, SpellForecast
from tactics.files.scenario import Scenario
from tactics.files.spell_previewing import opening_spell_forecast


def print_spell_odds(
    scenario: Scenario, caster: str, spell: str, target: str | None, at: str | None, *, as_json: bool
) -> None:
    if target is not None and at is not None:
        raise InputError("aim the spell at a TARGET or with --at, and not both")
    keys = {"spell": spell, "target": target, "at": None if at is None else _point(at)}
    caster, order, seen = opening_spell_forecast(scenario, caster, keys)
    if as_json:
        area = seen.zone and {"shape": seen.zone.shape, "feet": seen.zone.feet, "center": seen.zone.center}
        ground, fighters = seen.ground and seen.ground.cells, [_figures(each) for each in seen.prospects]
        print(json.dumps({"spell": order.spell, "at": seen.at, "area": area, "ground": ground, "fighters": fighters}))
        return
    aimed = f" on {order.target}" if order.target else f" at {list(seen.at)}" if order.at else ""
    heading = [(f"{caster} casts {order.spell}{aimed}", "bold")], [(f"  {spells.summary(seen.spell)}", "dim")]
    show([*heading, *_lines(seen, caster)])


def _point(typed: str) -> list[int]:
    if found := re.fullmatch(r"[\s\[(]*(-?\d{1,6})\s*[,\s]\s*(-?\d{1,6})[\s\])]*", typed):
        return [int(found[1]), int(found[2])]
    raise InputError(f"--at: give a point as two whole numbers, such as 28,10, not {typed!r}")


def _figures(prospect: Prospect) -> dict[str, object]:
    flight, course = spell_odds.flight_of(prospect), prospect.course
    thrown = None
    if flight and course:
        thrown = {"feet": flight.feet, "to": course.path[flight.feet], "stopped_by": flight.stop and flight.stop.by}
    return {
        "name": prospect.fighter,
        "friend": prospect.is_friend,
        "immune": prospect.is_immune,
        "takes_hold": prospect.takes_hold,
        **dict.fromkeys(("knockback", "slam", "hazard", "fall", "kill"), 0.0),
        **prospect.chances,
        "mean_wound": prospect.mean_wound,
        "mean_healed": prospect.mean_healed,
        "thrown": thrown,
    }


def _lines(seen: SpellForecast, caster: str) -> Iterator[list[tuple[str, str]]]:
    if ground := spell_odds.ground_words(seen):
        yield [(f"  {ground}", "")]
    if not seen.prospects and spell_odds.affects_fighters(seen.spell):
        yield [("  Nobody whom it affects is there.", "")]
    width = widest(each.fighter for each in seen.prospects)
    for each in seen.prospects:
        if odds := spell_odds.odds_words(seen, each):
            flight, who = spell_odds.flight_words(each), "himself" if each.fighter == caster else "a friend"
            warning = f"  {who}!" * spell_odds.is_a_mishap(seen, each)
            words = f"  {padded(each.fighter, width)}  {' · '.join(odds)}"
            yield [(words, ""), (f"  {flight}" * bool(flight), "yellow"), (warning, "red")]
