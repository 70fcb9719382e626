"""A fighter's card and knock-back marks in the window, worked out from his events alone."""

from collections import Counter

from tactics.engine.display import spells
from tactics.engine.display.reports import Card, PushMark
from tactics.engine.display.view import FighterView
from tactics.engine.state.events import Overruled
from tactics.engine.state.spell_events import Healed
from tactics.hackmaster import events as ev
from tactics.hackmaster.combat import damage as rule
from tactics.hackmaster.display.log import RESULTS

_LASTING = ("walks", "crawls", "one_arm", "bleeds", "bleeds_fast")


def card(fighter: FighterView) -> Card:
    kit, hp, full_hp = _kit(fighter), fighter.hp or 0, fighter.full_hp or 1
    weapon = kit.weapon.name if kit.weapon else "unarmed"
    gear = [weapon[0].upper() + weapon[1:], kit.damage, f"speed {kit.speed}", kit.shield.name if kit.shield else ""]
    gear_text, notes = " · ".join(filter(None, gear)), (*_hands(kit), *_supplies(fighter), *spells.card_notes(fighter))
    return Card(max(0, hp) / full_hp, f"{hp} / {full_hp}", gear_text, _wounds(fighter), notes=notes)


def _hands(kit: ev.Kit) -> list[str]:
    """A line for his fighting style, with whatever his off hand holds."""
    if kit.offhand is None:
        return [kit.style.capitalize()] if kit.style and not (kit.weapon and kit.shield) else []
    speed = f"speed {kit.offhand_speed}" if kit.offhand_speed else "defending" if kit.offhand_damage else ""
    return [" · ".join(filter(None, (f"Off hand: {kit.offhand.name}", kit.offhand_damage, speed)))]


def _supplies(fighter: FighterView) -> list[str]:
    """A line for the luck and the ammunition that he has left."""
    left = {}
    for event in fighter.record:
        if isinstance(event, ev.LuckLeft):
            left[""] = f"{event.left} luck"
        elif isinstance(event, ev.AmmoLeft):
            left[event.weapon] = f"{event.left} shot{'s' * (event.left != 1)} ({event.weapon})"
    return [" · ".join(left.values())] if left else []


def harm_taken(fighter: FighterView) -> Counter[str]:
    taken = Counter[str]()
    for event in fighter.record:
        if isinstance(event, ev.Wounded):
            taken[event.cause] += event.wound
    return taken


def push_marks(target: FighterView) -> list[PushMark]:
    step = _kit(target).knockback_step
    return [PushMark(step * steps, rule.knockback_ft(step * steps, step)) for steps in (1, 2, 3)]


def slam_note(target: FighterView, force: int, feet: int) -> str:
    bonus = sum(rule.slam_bonus(force, _kit(target).knockback_step, feet).values())
    return f"2d4p{rule.SLAM_DICE_PLUS + bonus:+}"


def _kit(fighter: FighterView) -> ev.Kit:
    assert isinstance(fighter.gear, ev.Kit)
    return fighter.gear


def _wounds(fighter: FighterView) -> tuple[str, ...]:
    """The card's text for each wound: its size, and its effect if it has one."""
    wounds: list[str] = []
    bled = 0
    for event in fighter.record:
        match event:
            case ev.OldWounds():
                wounds += map(str, event.wounds)
            case Overruled(hp=int(hp)):
                wounds.append(f"ruled to {hp} hp")
            case Healed():
                wounds, bled = list(map(str, event.wounds)), 0
            case ev.Wounded(cause="bleeding"):
                bled += event.wound
            case ev.Wounded() if event.wound:
                source = event.source or {"slam": "wall", "fall": "fall"}.get(event.cause)
                wounds.append(f"{event.wound} ({source})" if source else str(event.wound))
            case ev.WoundEffect():
                if str(event.wound) in wounds:
                    del wounds[len(wounds) - 1 - wounds[::-1].index(str(event.wound))]
                effects = [f"{by} {ability}" for ability, by in event.lowered.items()]
                effects += [RESULTS[result] for result in event.results if result in _LASTING]
                wounds.append(f"{event.wound} ({', '.join([event.location, *effects])})")
    return (*wounds, f"{bled} (bled)") if bled else tuple(wounds)
