"""What the optional rules share: lasting penalties, and the attacks of the present second."""

from collections import Counter
from itertools import takewhile

from tactics.dice import Modifiers
from tactics.engine.magic import timed
from tactics.engine.state.effects import Effect
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.events import Attacked
from tactics.hackmaster.magic.rules import SPELL_RULES


def attacks_this_second(world: World) -> list[Attacked]:
    recent = takewhile(lambda event: event.second == world.second, reversed(world.events))
    return [event for event in recent if isinstance(event, Attacked)][::-1]


def set_penalty(world: World, fighter: Fighter, name: str, modifiers: Modifiers, until: int | None = None) -> None:
    """Put a timed effect on a fighter, in place of any of that name."""
    timed.put_on(world, SPELL_RULES, fighter, Effect(name, fighter, modifiers, None, until))


def add_penalty(world: World, fighter: Fighter, name: str, modifiers: Modifiers) -> None:
    """Add to his penalty of this name, which lasts the fight."""
    total = Counter(modifiers)
    for effect in timed.effects_on(fighter):
        total.update(effect.modifiers if effect.name == name else {})
    set_penalty(world, fighter, name, dict(total))


def lift_penalty(world: World, fighter: Fighter, name: str) -> None:
    for effect in timed.effects_on(fighter):
        if effect.name == name:
            timed.take_off(world, SPELL_RULES, fighter, effect)
