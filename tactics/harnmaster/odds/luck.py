"""Reads the luck of a fight's exchanges, impacts and checks from its events. See `engine/luck.py`."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from tactics.engine.luck import Floats, Ledger, Luck, Profile, Standing, some_foes
from tactics.engine.state import events as shared
from tactics.engine.state.setup import Entrant, Setup
from tactics.harnmaster import events as own
from tactics.harnmaster.character.body import Harness, level_of_injury
from tactics.harnmaster.character.catalog import Weapon
from tactics.harnmaster.character.sheet import Sheet
from tactics.harnmaster.combat.matrix import cell_chances, read_cell
from tactics.harnmaster.combat.morale import PANICS
from tactics.harnmaster.combat.rolls import EML_A_POINT, chance_to_pass, clamp_eml, level_chances
from tactics.harnmaster.components import ROUND_S
from tactics.harnmaster.odds.outcomes import impact_chances

_LEVELS = (0, 1, 2, 3, 4, 5, 4, 5)
_FIRST_KILL = 6
"""An injury is known by its place in `_LEVELS`: none, each of five levels, and then K4 and K5."""
_WORST_PENALTY, _LEAST_CHANCE = 30, 0.01
_A_PENALTY = 0.88
"""The share of his strength that each point of universal penalty leaves a man, by what it takes off his skills."""
_SHARES = {"prone": 0.75, "broken": 0.15, "cautious": 0.9, "out": 0.0}
"""The share of his strength that a man has in each state."""
_A_LOST_WEAPON, _AN_ADVANTAGE, _A_THROW, _A_PANIC = 0.75, 0.9, 0.5, 0.75


@lru_cache(maxsize=8192)
def _injury(harness: Harness, place: str, aspect: str, impact: int) -> int:
    listed = harness.plan.places[place].injury(impact - sum(harness.stops(place, aspect).values()))
    level = level_of_injury(listed) if listed else 0
    return _FIRST_KILL + (level == _LEVELS[-1]) if listed and listed.startswith("K") else level


@lru_cache(maxsize=2048)
def _injuries_of_impact(harness: Harness, aim: str, aspect: str, impact: int) -> Floats:
    faces = harness.plan.faces(aim if aim in harness.plan.aims or "any" in harness.plan.aims else "mid")
    by_place = {place: _injury(harness, place, aspect, impact) for place, _ in set(faces)}
    return np.bincount([by_place[place] for place, _ in faces], minlength=len(_LEVELS)) / len(faces)


@lru_cache(maxsize=2048)
def _injuries(harness: Harness, aim: str, aspect: str, dice: int, plus: int) -> Floats:
    """The chance of each injury from a strike with this many d6. With none, there is no strike."""
    impacts = impact_chances(dice, plus) if dice else {0: 1.0}
    chances: Floats = np.array(list(impacts.values())) @ [_injuries_of_impact(harness, aim, aspect, n) for n in impacts]
    return chances


@dataclass(frozen=True, eq=False)
class _Measure:
    sheet: Sheet
    profile: Profile
    strengths: Floats
    """His strength at each universal penalty."""
    weapon: Weapon


def _weapon(sheet: Sheet) -> Weapon:
    return next(each for each in (sheet.weapon, *sheet.carried, *sheet.natural) if each and each.impact)


def _usual_blow(attacker: Sheet, target: Sheet) -> Floats:
    """The chance of each injury from one attack, with both men fresh."""
    weapon, shield = _weapon(attacker), target.shield or _weapon(target)
    attack = sum(attacker.attack_with(weapon, shielded=False).values()) - EML_A_POINT * attacker.encumbrance
    block = (
        max(target.dodge, sum(target.block_with(shield, shielded=False).values())) - EML_A_POINT * target.encumbrance
    )
    cells, aspect = cell_chances("melee", "block", clamp_eml(attack), clamp_eml(block)), weapon.aspects[0]
    strikes = [_injuries(target.harness, "mid", aspect, each.attacker_dice, weapon.impact[aspect]) for each in cells]
    chances: Floats = np.array(list(cells.values())) @ strikes
    return chances


def _stays_up(endurance: int, universal: int, injury: int) -> float:
    level = _LEVELS[injury]
    lives = chance_to_pass(level, endurance) if injury >= _FIRST_KILL else 1.0
    return lives * chance_to_pass(min(universal + level, _WORST_PENALTY), endurance) if level else 1.0


def _blows_to_fall(sheet: Sheet, blow: Floats) -> Floats:
    """The number of such blows that he can expect to last, at each universal penalty."""
    blows, injures = np.zeros(_WORST_PENALTY + max(_LEVELS) + 1), max(1 - blow[0], _LEAST_CHANCE)
    for universal in range(_WORST_PENALTY, -1, -1):
        stays_up = [_stays_up(sheet.endurance, universal, injury) for injury in range(1, len(_LEVELS))]
        blows[universal] = (1 + (blow[1:] * stays_up) @ blows[universal + np.array(_LEVELS[1:])]) / injures
    return blows[: _WORST_PENALTY + 1]


def _measures_of(setup: Setup) -> dict[str, _Measure]:
    foes, sides, measures = some_foes(setup), list(setup.sides), {}
    blows = {each.name: _mean_blow(foes[each.side], each.recruit.sheet) for each in setup.entrants}
    for each in setup.entrants:
        sheet = each.recruit.sheet
        strengths = _blows_to_fall(sheet, blows[each.name]) * _A_PENALTY ** np.arange(_WORST_PENALTY + 1)
        harms = [_harm(_usual_blow(sheet, foe.recruit.sheet)) / _harm(blows[foe.name]) for foe in foes[each.side]]
        most, last_gasp = float(strengths[0]), float(strengths[min(math.ceil(sheet.endurance / 2), _WORST_PENALTY)])
        power = float(np.mean(harms)) / ROUND_S
        profile = Profile(sides.index(each.side), most, most, last_gasp, power, ROUND_S)
        measures[each.name] = _Measure(sheet, profile, strengths, _weapon(sheet))
    return measures


def _mean_blow(foes: Sequence[Entrant], target: Sheet) -> Floats:
    blow: Floats = np.mean([_usual_blow(foe.recruit.sheet, target) for foe in foes], axis=0)
    return blow


def _harm(blow: Floats) -> float:
    return max(float(blow @ _LEVELS), _LEAST_CHANCE)


@lru_cache(maxsize=1024)
def _rungs_by_injury(man: _Measure, universal: int, share: float) -> Floats:
    """Where each injury would leave a man, once he has made the rolls that it calls for."""
    stays_up = np.array([[_stays_up(man.sheet.endurance, universal, injury)] for injury in range(len(_LEVELS))])
    strengths = man.strengths[np.minimum(universal + np.array(_LEVELS), _WORST_PENALTY)] * share
    rungs: Floats = stays_up * man.profile.on_rungs(strengths) + (1 - stays_up) * man.profile.on_rungs(np.zeros(1))
    return rungs


class HarnMasterLuck:
    steepness = 0.55

    def __init__(self, setup: Setup) -> None:
        self._measures = _measures_of(setup)
        self.profiles = {name: each.profile for name, each in self._measures.items()}

    def read(self, events: Iterable[shared.Event], ledger: Ledger) -> None:
        men = {name: _Man(name, each, ledger.standings[name]) for name, each in self._measures.items()}
        reading = _Reading(ledger, men)
        for event in events:
            if (take := _TAKES.get(type(event))) and (man := men.get(event.fighter)):  # type: ignore[attr-defined]
                take(reading, man, event)


class _Man:
    def __init__(self, name: str, measure: _Measure, standing: Standing) -> None:
        self.name, self.measure, self.standing = name, measure, standing
        self.weapon = measure.weapon
        self.universal, self.share = 0, 1.0
        self.states: set[str] = set()

    @property
    def rungs(self) -> Floats:
        return _rungs_by_injury(self.measure, self.universal, self.share)

    def injuries_by(self, weapon: Weapon, aim: str, aspect: str, dice: int) -> Floats:
        plus = weapon.impact.get(aspect, weapon.missile.impacts[0] if weapon.missile else 0)
        return _injuries(self.measure.sheet.harness, aim, aspect, dice, plus)


class _Reading:
    def __init__(self, ledger: Ledger, men: dict[str, _Man]) -> None:
        self.ledger, self.men = ledger, men

    def weigh(self, man: _Man) -> None:
        man.universal, man.share = min(man.universal, _WORST_PENALTY), math.prod(_SHARES[n] for n in sorted(man.states))
        self.ledger.update(man.standing, man.measure.strengths.item(man.universal) * man.share, man.standing.due)

    def setback(self, luck: Luck, event: shared.Event, man: _Man, share: float, surprise: float) -> None:
        self.ledger.enter_setback(luck, event.second, man.standing, man.standing.strength * share, surprise)

    def exchange(self, man: _Man, event: own.Exchanged) -> None:
        ledger, target, defense = self.ledger, self.men.get(event.target), event.defense_roll
        ledger.update(man.standing, man.standing.strength, event.second + ROUND_S)
        is_random = ledger.is_random(man.name, "attack", 1)
        if not (target and (not defense or ledger.is_random(target.name, "defense", 1)) and is_random):
            return
        kind, came = "melee" if event.is_melee else "missile", read_cell(event.result)
        cells = cell_chances(kind, event.guard, event.attack_roll.eml, defense.eml if defense else None)
        surprises = [(cell, (cell is came) - chance) for cell, chance in cells.items()]
        weapon = man.measure.sheet.catalog.weapons.get(event.weapon, man.weapon)
        his = sum(
            by * target.injuries_by(weapon, event.aim, event.aspect, cell.attacker_dice) for cell, by in surprises
        )
        ledger.enter(Luck.ATTACK, event.second, target.standing, his @ target.rungs)
        if event.guard == "counterstrike":
            counter = target.weapon, "mid", target.weapon.aspects[0]
            foes = sum(by * man.injuries_by(*counter, cell.defender_dice) for cell, by in surprises)
            ledger.enter(Luck.ATTACK, event.second, man.standing, foes @ man.rungs)
        self.setback(Luck.TIMING, event, man, _AN_ADVANTAGE, sum(by for cell, by in surprises if cell.text == "DTA"))
        for who, rolls in ((man, "attacker_rolls"), (target, "defender_rolls")):
            mishap = sum(by for cell, by in surprises if getattr(cell, rolls))
            self.setback(Luck.FOOTING, event, who, _A_LOST_WEAPON, mishap / 2)

    def impact(self, man: _Man, event: own.Impacted) -> None:
        if event.steed:
            return
        ledger, harness, rolls = self.ledger, man.measure.sheet.harness, event.impact_roll.rolls
        is_random = ledger.is_random(event.by, "location", 1)
        if event.cause == "blow" and ledger.is_random(event.by, "impact", len(rolls)) and is_random:
            plus = sum(by for name, by in event.impact_roll.modifiers.items() if name != "to reach 0")
            came = _injury(harness, event.location, event.aspect, max(0, sum(each.value for each in rolls) + plus))
            shift = man.rungs[came] - _injuries(harness, event.aim, event.aspect, len(rolls), plus) @ man.rungs
            ledger.enter(Luck.DAMAGE, event.second, man.standing, shift)
        if isinstance(event, own.Injury):
            man.universal += level_of_injury(event.listed)  # its `level` tells of rolls that are still to be entered
            self.weigh(man)

    def check(self, man: _Man, event: own.Checked | own.ItemSave) -> None:
        purpose, luck, share = _CHECKS[type(event)]
        check, dice = event.check, len(event.check.roll.rolls)
        if getattr(event, "steed", False):
            luck, share = Luck.FOOTING, _A_THROW
        elif isinstance(event, own.Shock):
            man.universal = dice
            self.weigh(man)
        if self.ledger.is_random(man.name, purpose, dice):
            self.setback(luck, event, man, share, chance_to_pass(dice, sum(check.limit.values())) - check.passed)

    def morale(self, man: _Man, event: own.Morale) -> None:
        if self.ledger.is_random(man.name, "morale", 1):
            chances, level = level_chances(event.test.eml), event.test.level
            self.setback(Luck.MORALE, event, man, _A_PANIC, (level == "CF") - chances.get("CF", 0))
            self.setback(Luck.MORALE, event, man, _SHARES["cautious"], (level == "MF") - chances.get("MF", 0))
            if event.panic_roll:
                self.setback(Luck.MORALE, event, man, _SHARES["broken"], (event.result == "broken") - 1 / len(PANICS))

    def unhorsing(self, man: _Man, event: own.Unhorsing) -> None:
        if self.ledger.is_random(man.name, "unhorsing", 1):
            self.setback(Luck.FOOTING, event, man, _A_THROW, event.test.eml / 100 - event.test.passed)

    def condition(self, man: _Man, event: own.ConditionChanged) -> None:
        if event.cause != "injury":
            man.universal = event.universal
            self.weigh(man)

    def state(self, man: _Man, event: shared.StateChanged) -> None:
        if event.state in _SHARES:
            (man.states.add if event.on else man.states.discard)(event.state)
            self.weigh(man)

    def out(self, man: _Man, event: shared.WentOut | shared.Woke) -> None:
        man.states = {"out"} if isinstance(event, shared.WentOut) else set()
        self.weigh(man)


_CHECKS: dict[type[shared.Event], tuple[str, Luck, float]] = {
    own.Shock: ("shock", Luck.ENDURANCE, 0.0),
    own.Kill: ("kill", Luck.ENDURANCE, 0.0),
    own.Stumble: ("stumble", Luck.FOOTING, _SHARES["prone"]),
    own.Fumble: ("fumble", Luck.FOOTING, _A_LOST_WEAPON),
    own.ItemSave: ("save", Luck.FOOTING, _A_LOST_WEAPON),
}
"""Each check's purpose, its kind of luck, and the share of his strength that a failure leaves a man."""
_TAKES: dict[type[shared.Event], Callable[[_Reading, _Man, Any], None]] = {
    own.Exchanged: _Reading.exchange,
    own.Impacted: _Reading.impact,
    own.Injury: _Reading.impact,
    **dict.fromkeys(_CHECKS, _Reading.check),
    own.Morale: _Reading.morale,
    own.Unhorsing: _Reading.unhorsing,
    own.ConditionChanged: _Reading.condition,
    shared.StateChanged: _Reading.state,
    shared.WentOut: _Reading.out,
    shared.Woke: _Reading.out,
}
