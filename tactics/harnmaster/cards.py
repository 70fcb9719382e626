"""What the window shows of a fighter, from his events alone."""

from collections import Counter

from tactics.engine.reports import Card, Figure, Mark, PushMark
from tactics.engine.view import FighterView
from tactics.harnmaster import events as ev
from tactics.harnmaster.body import level_of_injury
from tactics.harnmaster.condition import stamina_left
from tactics.harnmaster.log import outlook
from tactics.harnmaster.skill import EML_A_POINT
from tactics.harnmaster.strike import pushed_ft, slam_bonus

_WORST_LEVEL = 5


def card(fighter: FighterView) -> Card:
    kit, now = _kit(fighter), _condition(fighter)
    held = [kit.weapon.name if kit.weapon else "unarmed", *([kit.shield.name] if kit.shield else [])]
    gear = " · ".join(f"{name} WQ {kit.qualities[name]}" if name in kit.qualities else name for name in held)
    burdens = {"fatigue": now.fatigue, "bloodloss": now.bloodloss, "load": now.physical - now.universal}
    penalties = [f"END {kit.endurance}", *(f"{name} {points}" for name, points in burdens.items() if points)]
    penalties += [f"PP {now.physical}: \N{MINUS SIGN}{EML_A_POINT * now.physical} EML"] if now.physical else []
    marks = (
        Mark(wound.location, wound.side, wound.level, (level_of_injury(wound.level) - 1) / (_WORST_LEVEL - 1))
        for wound in now.injuries
    )
    last = fighter.record[-1]
    return Card(
        health=0 if fighter.out in ("dead", "shock", "unconscious") else stamina_left(now.universal, kit.endurance),
        health_text=f"UP {now.universal}",
        gear=gear[0].upper() + gear[1:],
        wounds=tuple(map(str, now.injuries)),
        penalties=" · ".join(penalties),
        outlook=outlook(last) if isinstance(last, ev.Casualty) else "",
        figure=Figure(kit.armor, tuple(marks)),
    )


def harm_taken(fighter: FighterView) -> Counter[str]:
    now = _condition(fighter)
    taken = Counter(
        bleeding=sum(isinstance(each, ev.Penalized) and each.cause == "bloodloss" for each in fighter.record)
    )
    for wound in now.injuries:
        taken[wound.cause] += level_of_injury(wound.level) * (wound.cause != "old")
    return taken


def push_marks(target: FighterView) -> list[PushMark]:
    strength = _kit(target).strength
    return [PushMark(impact, pushed_ft(impact, strength)) for impact in (strength + 1, 2 * strength + 1)]


def slam_note(target: FighterView, force: int, feet: int) -> str:
    return f"d6{sum(slam_bonus(force, _kit(target).strength, feet).values()):+}"


def _kit(fighter: FighterView) -> ev.Kit:
    assert isinstance(fighter.gear, ev.Kit)
    return fighter.gear


def _condition(fighter: FighterView) -> ev.Penalized:
    return next(event for event in reversed(fighter.record) if isinstance(event, ev.Penalized))
