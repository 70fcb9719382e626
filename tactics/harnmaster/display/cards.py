"""A fighter's card and knock-back marks in the window, worked out from his events alone."""

from collections import Counter
from collections.abc import Iterable

from tactics.engine.display import spells
from tactics.engine.display.reports import Card, Figure, Mark, PushMark
from tactics.engine.display.view import FighterView
from tactics.harnmaster import events as ev
from tactics.harnmaster.character.body import LIMBS, body_plan, level_of_injury
from tactics.harnmaster.character.condition import stamina_left
from tactics.harnmaster.character.entry import GAITS
from tactics.harnmaster.combat.knockback import pushed_ft, slam_bonus
from tactics.harnmaster.combat.rolls import EML_A_POINT, clamp_eml
from tactics.harnmaster.display.log import outlook

_WORST_LEVEL = 5
_COAT = dict.fromkeys(body_plan("horse").places, "coat")


def card(fighter: FighterView) -> Card:
    kit, now = _kit(fighter), _condition(fighter)
    in_hand = kit.natural or [kit.weapon.name if kit.weapon else "unarmed", *([kit.shield.name] if kit.shield else [])]
    gear = " · ".join(f"{name} WQ {kit.qualities[name]}" if name in kit.qualities else name for name in in_hand)
    burdens = {"fatigue": now.fatigue, "bloodloss": now.bloodloss, "load": now.physical - now.universal}
    penalties = [f"END {kit.endurance}", *(f"{name} {points}" for name, points in burdens.items() if points)]
    penalties += [f"PP {now.physical}: \N{MINUS SIGN}{EML_A_POINT * now.physical} EML"] if now.physical else []
    limbs = {feature.split()[-1] for feature in fighter.features} | {wound.location for wound in now.injuries}
    steed = next((event for event in reversed(fighter.record) if isinstance(event, ev.SteedChanged)), None)
    last, named = fighter.record[-1], ("hazard", "fall") if fighter.gone_over else ("hazard",)
    return Card(
        health=0 if fighter.out in ("dead", "shock", "unconscious") else stamina_left(now.universal, kit.endurance),
        health_text=f"UP {now.universal}",
        gear=gear[0].upper() + gear[1:],
        wounds=tuple(f"{wound} ({wound.cause})" if wound.cause in named else str(wound) for wound in now.injuries),
        penalties=" · ".join(penalties),
        outlook=outlook(last) if isinstance(last, ev.Casualty) else "",
        figure=Figure(kit.armor, _marks(now.injuries), bool(kit.natural), tuple(sorted(limbs & LIMBS.keys()))),
        under=Figure(_COAT, _marks(steed.injuries), four_legged=True) if steed and steed.state in GAITS else None,
        notes=(*(_steed_notes(steed, now.physical) if steed else ()), *spells.card_notes(fighter)),
        score=f"{steed.score} point{'s' * (steed.score != 1)}" if steed and steed.score is not None else "",
    )


def _marks(wounds: Iterable[ev.Wound]) -> tuple[Mark, ...]:
    return tuple(
        Mark(wound.location, wound.side, wound.level, (level_of_injury(wound.level) - 1) / (_WORST_LEVEL - 1))
        for wound in wounds
    )


def _steed_notes(steed: ev.SteedChanged, physical: int) -> tuple[str, ...]:
    breed, riding = steed.breed.capitalize(), clamp_eml(steed.riding - EML_A_POINT * (physical + steed.universal))
    if steed.state not in GAITS:
        return (f"{breed}: {steed.state}",)
    hurt = " · ".join((f"Its UP {steed.universal}", *map(str, steed.injuries)))
    return f"{breed} at a {steed.state} · Riding {riding}", *[hurt] * bool(steed.injuries)


def harm_taken(fighter: FighterView) -> Counter[str]:
    now = _condition(fighter)
    taken = Counter(
        bleeding=sum(isinstance(each, ev.ConditionChanged) and each.cause == "bloodloss" for each in fighter.record)
    )
    for wound in now.injuries:
        taken[wound.cause] += level_of_injury(wound.level) * (wound.cause != "old")
    return taken


def push_marks(target: FighterView) -> list[PushMark]:
    """The least impacts that push the target 5 and 10 ft. A rider has none: no blow moves him with his steed."""
    strength = _kit(target).strength
    impacts = () if "horse" in target.features else (strength + 1, 2 * strength + 1)
    return [PushMark(impact, pushed_ft(impact, strength)) for impact in impacts]


def slam_note(target: FighterView, force: int, feet: int) -> str:
    return f"d6{sum(slam_bonus(force, _kit(target).strength, feet).values()):+}"


def _kit(fighter: FighterView) -> ev.Kit:
    assert isinstance(fighter.gear, ev.Kit)
    return fighter.gear


def _condition(fighter: FighterView) -> ev.ConditionChanged:
    return next(event for event in reversed(fighter.record) if isinstance(event, ev.ConditionChanged))
