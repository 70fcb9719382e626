"""Checks that a recording's events can be printed and drawn. They are read as they are, so no rule checks them."""

from collections.abc import Collection, Sequence

from tactics.common.errors import InputError, located
from tactics.common.resources import plain_values
from tactics.common.schema import Table, printable
from tactics.engine.display.view import View
from tactics.engine.ruleset import RuleSet
from tactics.engine.state import events as ev
from tactics.engine.state.events import Event, Start
from tactics.engine.state.setup import FIGURES, MAX_FIGHTERS
from tactics.engine.state.spell import LOOKS, MAX_AREA_FT, Area
from tactics.engine.state.spell_events import EffectChanged, GroundChanged, SpellCast
from tactics.files.maps.battle_map import check_size

_LARGEST_NUMBER = 10**9
_LONGEST_FT = 100
_DRAWN = (*FIGURES, "horse")
_DAMAGED = "its events are damaged"


def check_values(events: Sequence[Table]) -> None:
    with located(_DAMAGED):
        for value in plain_values([each | {"seed": None} for each in events]):
            if isinstance(value, str):
                printable(value)
            elif value is not None and not abs(value) <= _LARGEST_NUMBER:
                raise InputError(f"no fight has a number such as {str(value)[:20]}")


def check_story(rules: RuleSet, events: Sequence[Event], last_second: int) -> None:
    seconds = [event.second for event in events]
    with located(_DAMAGED):
        if not events or not isinstance(events[0], Start) or seconds != sorted(seconds) or seconds[-1] > last_second:
            raise InputError("they must run in order from a `start`")
        start = events[0]
        check_size(max(map(len, start.map.rows), default=0), len(start.map.rows))
        if not 1 <= len(start.fighters) <= MAX_FIGHTERS:
            raise InputError(f"a fight starts with 1 to {MAX_FIGHTERS:,} fighters, not {len(start.fighters):,}")
        try:
            View.at_start(start).after(events, last_second)
        except (LookupError, ValueError):
            raise InputError("they name a fighter, door or weapon that is not there") from None
        names = names_in(events)
        for number, event in enumerate(events, start=1):
            if not _can_be_drawn(event, start.map, names):
                raise InputError(f"event {number} has a point off the map, or a size, figure or name that cannot be")
            try:
                rules.display.log_line(event)
            except (LookupError, ValueError, ArithmeticError):
                raise InputError(f"event {number} tells of something that these rules do not have") from None


def names_in(events: Sequence[Event]) -> set[str]:
    starters = {each.name for event in events if isinstance(event, Start) for each in event.fighters}
    return starters | {event.fighter for event in events if isinstance(event, ev.Joined)}


def _can_be_drawn(part: object, ground: ev.Ground, names: Collection[str]) -> bool:
    def sound(*parts: object) -> bool:
        return all(_can_be_drawn(each, ground, names) for each in parts)

    match part:
        case (int(x), int(y)):
            return 0 <= x <= len(ground.rows[0]) and 0 <= y <= len(ground.rows)
        case Start():
            return sound(*part.fighters)
        case ev.Joined():
            return part.who.name == part.fighter and sound(part.who)
        case ev.Entered():
            return part.figure in _DRAWN and 2 <= part.body_ft <= part.token_ft <= _LONGEST_FT and sound(part.at)
        case ev.Shaped():
            return 2 <= part.body_ft <= part.token_ft <= _LONGEST_FT and sound(part.sheds)
        case ev.Shed():
            return part.figure in _DRAWN and sound(part.at)
        case ev.Moved() | ev.Knockback():
            return bool(part.path) and sound(part.to, *part.path)
        case ev.DoorStruggle():
            return part.target in names and sound(part.at)
        case ev.Collision():
            return part.by in names
        case SpellCast():
            is_sound = part.target in (None, *names) and 0 <= part.feet <= MAX_AREA_FT and part.look in LOOKS
            return is_sound and part.shape in (None, *Area.model_fields) and sound(part.origin)
        case GroundChanged():
            return part.look in LOOKS and sound(*part.cells)
        case EffectChanged():
            return part.look in LOOKS
        case ev.Faced():
            return part.foe is None or part.foe in names
        case ev.Gear():
            return part.reach <= _LONGEST_FT and sound(part.weapon, part.shield, part.offhand)
        case ev.Dropped():
            return sound(part.item)
        case ev.Item():
            return part.length_ft <= _LONGEST_FT
    return True
