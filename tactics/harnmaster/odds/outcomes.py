"""The exact odds of a strike. Pure functions of hashable terms, so that each is worked out once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from tactics.dice.odds import total_chances
from tactics.engine.systems.ground import hazard_dice
from tactics.grid.cells import Kind
from tactics.grid.course import OPEN_FLOOR, Behind, Flight
from tactics.harnmaster.character.body import Harness, Place, level_of_injury
from tactics.harnmaster.character.condition import stamina_left
from tactics.harnmaster.combat.ground import HAZARD_AIM, HAZARD_ASPECT, chance_to_catch
from tactics.harnmaster.combat.knockback import pushed_ft, slam_bonus, slam_impact, throwing_impact
from tactics.harnmaster.combat.mishaps import DICE
from tactics.harnmaster.combat.rolls import D6, EML_A_POINT, chance_to_pass, clamp_eml
from tactics.harnmaster.combat.severity import prognosis

A_THROW = 0.5
"""What an AI takes an unhorsing to cost a man, as a share of his health."""
BLAST_AIM, BLAST_ASPECT = "mid", "blunt"
_A_STEED, _A_TRIP, _A_HOLD = 0.25, 0.2, 0.05
"""What an AI takes the loss of his steed, a trip and a hold to cost a man, as shares of his health."""


class Victim(NamedTuple):
    harness: Harness
    endurance: int
    universal: int
    amputation_limit: int
    strength: int
    dodge: int
    """His Dodge EML, before it is brought within 5 to 95."""
    footing: int | None
    """The number that his stumble roll is against, or None if he is down already."""
    riding: int | None = None
    rider: "Victim | None" = None
    """When the victim is a steed, its rider."""


class Blow(NamedTuple):
    aim: str
    aspect: str
    plus: int
    pushes: bool
    behind: Behind
    charge_dice: int = 0
    limb: str | None = None
    jolt: int | None = None
    holds: bool = False


class Outcome(NamedTuple):
    """A strike's chances, then its means. Only `slam_impact` and `harm` count the injury from a slam."""

    injury: float = 0
    collapse: float = 0
    kill: float = 0
    knockback: float = 0
    slam: float = 0
    fall: float = 0
    hazard: float = 0
    upset: float = 0
    """The chance that the strike unhorses a rider, or that a tail trips a footman or a tentacle holds him."""
    levels: float = 0
    slam_impact: float = 0
    harm: float = 0
    """An AI's estimate of the share of the victim's remaining health that the strike takes."""


def mixed(weighted: Iterable[tuple[float, Outcome]]) -> Outcome:
    """The sum of several outcomes, each weighted by its chance."""
    scaled = [[chance * figure for figure in outcome] for chance, outcome in weighted]
    return Outcome(*map(sum, zip(*scaled, strict=True)))


@lru_cache(maxsize=256)
def impact_chances(dice: int, plus: int) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    for total, chance in enumerate(total_chances((D6,) * dice).tolist()[dice:], start=dice):
        chances[max(0, total + plus)] += chance
    return dict(chances)


@lru_cache(maxsize=16_384)
def of_strikes(blow: Blow, victim: Victim, dice: tuple[tuple[int, float], ...]) -> Outcome:
    """The mean outcome of a blow. `dice` has each number of d6 that it may strike with, and that number's chance."""
    return mixed((chance, _of_strike(blow, victim, count)) for count, chance in dice)


@lru_cache(maxsize=16_384)
def _of_strike(blow: Blow, victim: Victim, dice: int) -> Outcome:
    weighted = []
    for impact, chance in impact_chances(dice + blow.charge_dice, blow.plus).items():
        hurt = of_impact(victim, blow.aim, blow.aspect, impact)
        weighted.append((chance, hurt._replace(harm=hurt.harm * _A_STEED) if victim.rider else hurt))
        after = _on_foot if victim.riding is None else _in_the_saddle
        weighted += ((chance * share, outcome) for share, outcome in after(blow, victim, impact))
    return mixed(weighted)


@lru_cache(maxsize=8192)
def of_blast(victim: Victim, impact: int, force: int, behind: Behind) -> Outcome:
    """The outcome of a power's impact, which armor does not stop, and of its force."""
    bare = victim._replace(harness=victim.harness.bare)
    injuries = _injury_chances(bare, BLAST_AIM, BLAST_ASPECT, impact)
    pushed = _pushed(victim, injuries, force, pushed_ft(force, victim.strength), behind)
    return mixed([(1, of_impact(bare, BLAST_AIM, BLAST_ASPECT, impact)), *pushed])


def _pushed(
    victim: Victim, injuries: Mapping[tuple[int, bool], float], force: int, feet: int, behind: Behind
) -> Iterator[tuple[float, Outcome]]:
    """The outcomes of a push, for a man who has just taken one of these injuries."""
    if feet:
        yield 1, Outcome(knockback=1)
    if feet and behind != OPEN_FLOOR:
        flight = behind.flight(force, feet)
        for (level, dead), share in injuries.items():
            up = 0 if dead else _stays_up(victim, level)
            yield share * up, _of_the_ground(victim, level, force, flight, behind.walls_slam)
            yield share * (1 - up), Outcome(fall=flight.drop is not None)


def _on_foot(blow: Blow, victim: Victim, impact: int) -> Iterator[tuple[float, Outcome]]:
    if blow.pushes and (feet := pushed_ft(impact, victim.strength, blow.limb)):
        yield from _pushed(victim, _injury_chances(victim, blow.aim, blow.aspect, impact), impact, feet, blow.behind)
    if blow.holds or blow.limb == "tail":
        for share, level, up, in_the_leg in _aftermaths(blow, victim, impact):
            stands = _keeps_footing(victim, level) ** (1 + in_the_leg) if not blow.holds else 0
            yield share * up * (1 - stands), Outcome(upset=1, harm=_A_HOLD if blow.holds else _A_TRIP)


def _in_the_saddle(blow: Blow, victim: Victim, impact: int) -> Iterator[tuple[float, Outcome]]:
    assert victim.riding is not None
    impact_felt = impact * blow.pushes
    at_an_edge = _flight_from_the_saddle(victim, blow.behind, impact_felt)[1].drop is not None
    jolted = blow.jolt is not None or pushed_ft(impact_felt, victim.strength) > 0
    for share, level, up, in_the_leg in _aftermaths(blow, victim, impact):
        rolls = jolted or (level and not victim.rider)
        stays = clamp_eml(victim.riding - EML_A_POINT * level + (blow.jolt or 0)) / 100 if rolls else 1.0
        if victim.rider:
            stays *= up * _keeps_footing(victim, level) ** in_the_leg
            yield share * (1 - stays), of_throw(victim.rider, blow.behind)
        else:
            yield (
                share * (1 - up),
                Outcome(knockback=1, upset=1, fall=at_an_edge),
            )
            yield share * up * (1 - stays), of_throw(victim, blow.behind, impact_felt, level)


@lru_cache(maxsize=8192)
def of_throw(rider: Victim, behind: Behind, impact: int = 0, level: int = 0) -> Outcome:
    """The outcome of being thrown, for a rider whom the blow has left conscious with an injury of this level."""
    force, flight = _flight_from_the_saddle(rider, behind, impact)
    thrown = Outcome(knockback=1, upset=1, harm=A_THROW)
    return mixed([(1, thrown), (1, _of_the_ground(rider, level, force, flight, behind.walls_slam))])


def _flight_from_the_saddle(rider: Victim, behind: Behind, impact: int) -> tuple[int, Flight]:
    """The force with which this impact throws a rider, and the flight that he then makes."""
    force = throwing_impact(impact, rider.strength)
    return force, behind.flight(force, pushed_ft(force, rider.strength))


@lru_cache(maxsize=8192)
def _of_the_ground(victim: Victim, level: int, impact: int, flight: Flight, walls_slam: bool) -> Outcome:
    """What the ground does to a man whom the blow has left conscious, with an injury of this level.

    The injury from a thing that he breaks through is not counted against the rolls that follow it.
    """
    stops = [(stop.feet, True) for stop in flight.through if walls_slam] + [(flight.feet, False)] * flight.slams
    parts = [
        _of_slam(victim, level, sum(slam_bonus(impact, victim.strength, feet).values()), gave_way)
        for feet, gave_way in stops
    ]
    if flight.hazard:
        parts.append(_of_hazard(victim, level, flight.hazard))
    if flight.drop:
        falls = 1 - chance_to_catch(victim.dodge - EML_A_POINT * level, flight.feet_left)
        parts.append(Outcome(fall=falls, harm=_share_left(victim, level) * (falls + (1 - falls) * _A_TRIP)))
    return mixed((1, each) for each in parts)._replace(slam=bool(stops))


def _of_hazard(victim: Victim, level: int, hazard: Kind) -> Outcome:
    dice, hurt = hazard_dice(hazard), victim._replace(universal=victim.universal + level)
    harm = sum(
        chance * of_impact(hurt, HAZARD_AIM, HAZARD_ASPECT, max(0, total + dice.plus)).harm
        for total, chance in enumerate(total_chances(dice.dice).tolist())
    )
    return Outcome(hazard=1, harm=_share_left(victim, level) * harm)


def _share_left(victim: Victim, level: int) -> float:
    """The share of his present health that an injury of this level leaves him."""
    return stamina_left(victim.universal + level, victim.endurance) / stamina_left(victim.universal, victim.endurance)


def _aftermaths(blow: Blow, victim: Victim, impact: int) -> Iterator[tuple[float, int, float, bool]]:
    """Each way an impact can end, as (chance, injury level, chance to stay conscious, calls for a stumble roll)."""
    chances: dict[tuple[int, bool, bool], float] = defaultdict(float)
    for place, armor, share in _place_chances(victim.harness, blow.aim, blow.aspect):
        for level, dead, chance in _ends(place, blow.aspect, impact - armor, victim.endurance, victim.amputation_limit):
            chances[level, dead, level > 0 and place.roll == "stumble"] += share * chance
    for (level, dead, in_the_leg), chance in chances.items():
        yield chance, level, 0.0 if dead else _stays_up(victim, level), in_the_leg


def _keeps_footing(victim: Victim, level: int) -> float:
    return 1.0 if victim.footing is None else chance_to_pass(DICE, victim.footing - level)


@lru_cache(maxsize=32_768)
def of_impact(victim: Victim, aim: str, aspect: str, impact: int) -> Outcome:
    """The injury, collapse and death that one impact brings, over every location and roll."""
    left = stamina_left(victim.universal, victim.endurance)
    weighted = []
    for (level, dead), chance in _injury_chances(victim, aim, aspect, impact).items():
        up = 0.0 if dead else _stays_up(victim, level)
        harm = 1 - up * stamina_left(victim.universal + level, victim.endurance) / left
        weighted.append((chance, Outcome(level > 0, 0 if dead else 1 - up, dead, levels=level, harm=harm)))
    return mixed(weighted)


@lru_cache(maxsize=8192)
def _of_slam(victim: Victim, level: int, bonus: int, gave_way: bool) -> Outcome:
    """The outcome of a slam, for a man whom the blow has left standing with an injury of this level."""
    hurt = victim._replace(universal=victim.universal + level)
    dodges = clamp_eml(victim.dodge - EML_A_POINT * level) / 100
    share = _share_left(victim, level)
    mean = harm = 0.0
    for face in range(1, 7):
        for dodged, chance in ((True, dodges / 6), (False, (1 - dodges) / 6)):
            impact = slam_impact(face + bonus, dodged=dodged) // (1 + gave_way)
            mean += chance * impact
            harm += chance * share * of_impact(hurt, "mid", "blunt", impact).harm
    return Outcome(slam=1, slam_impact=mean, harm=harm)


def _stays_up(victim: Victim, level: int) -> float:
    return chance_to_pass(victim.universal + level, victim.endurance) if level else 1.0


def _injury_chances(victim: Victim, aim: str, aspect: str, impact: int) -> dict[tuple[int, bool], float]:
    return _injury_chances_of_body(victim.harness, victim.endurance, victim.amputation_limit, aim, aspect, impact)


@lru_cache(maxsize=16_384)
def _injury_chances_of_body(
    harness: Harness, endurance: int, amputation_limit: int, aim: str, aspect: str, impact: int
) -> dict[tuple[int, bool], float]:
    """The chance of each level of injury, 0 for none, with whether it kills."""
    fates: dict[tuple[int, bool], float] = defaultdict(float)
    for place, armor, share in _place_chances(harness, aim, aspect):
        for level, dead, chance in _ends(place, aspect, impact - armor, endurance, amputation_limit):
            fates[level, dead] += share * chance
    return dict(fates)


@lru_cache(maxsize=1024)
def _place_chances(harness: Harness, aim: str, aspect: str) -> list[tuple[Place, int, float]]:
    """Each place, its armor, and the chance of striking it."""
    faces = Counter(name for name, _ in harness.plan.faces(aim))
    return [
        (harness.plan.places[name], sum(harness.stops(name, aspect).values()), n / 100) for name, n in faces.items()
    ]


def _ends(place: Place, aspect: str, effective: int, endurance: int, limit: int) -> Iterator[tuple[int, bool, float]]:
    """Each way that the kill and amputation rolls can end, as (level of injury, whether it kills, chance)."""
    outlook, saved = prognosis(place, aspect, effective, endurance, limit), 1.0
    for save in outlook.saves if outlook else ():
        passes = chance_to_pass(save.dice, save.limit)
        yield level_of_injury(save.if_failed.level), save.if_failed.dies, saved * (1 - passes)
        saved *= passes
    yield level_of_injury(outlook.if_saved.level) if outlook else 0, False, saved
