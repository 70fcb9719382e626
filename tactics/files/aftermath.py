"""A fight's aftermath: how everyone stands once the game master's healing and rest have been given."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from tactics.common.errors import InputError
from tactics.engine.display.reports import Card
from tactics.engine.display.view import View
from tactics.engine.fight import Fight
from tactics.engine.state.events import Start
from tactics.engine.table.aftermath import Care, cures_left, gather_dropped, give_care, spells_spent, still_lying


@dataclass(frozen=True, slots=True)
class Cure:
    by: str
    name: str
    words: str
    """Its dice, and its uses or cost."""


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    side: str
    state: str
    """Why he is out, or "" if he is on his feet."""
    card: Card
    spent: tuple[str, ...]
    cures: tuple[Cure, ...]


class Aftermath:
    """Works on a fork of the fight, from which a party can be saved. Close it when done."""

    def __init__(self, fight: Fight, steps: Iterable[Care]) -> None:
        """A step that no longer fits the fight, as after a late ruling, is left out, and `told` says so."""
        self.fight = fight.fork()
        self.told: list[str] = []
        """A sentence for each step."""
        self._nights = Counter[str]()
        with self.fight.world() as world:
            world.roll_at_the_table(())
            self.gathered = gather_dropped(world, fight.rules.table)
            """What has been picked up again."""
        for care in steps:
            try:
                self.give(care)
            except InputError as error:
                self.told.append(f"Left out: {error}.")

    def give(self, care: Care) -> None:
        with self.fight.world() as world:
            self.told.append(give_care(world, self.fight.rules.table, care, self._nights))

    def standings(self) -> list[Standing]:
        rules, events = self.fight.rules, self.fight.events
        assert isinstance(events[0], Start)
        view, found = View.at_start(events[0]).after(events, self.fight.second), []
        with self.fight.world() as world:
            lying = still_lying(world)
            for name, fighter in world.fighters.items():
                shown = view.fighters[name]
                state = rules.display.state_names.get(shown.out, shown.out) if shown.out else ""
                state = "dead" if rules.table.is_dead(fighter) else state
                lost = (f"{each.item.name} left behind" for each in lying if each.fighter == name)
                spent = (*spells_spent(fighter), *rules.table.spent(world, fighter), *lost)
                card, effects = rules.display.card(shown), rules.table.lasting_effects(fighter).items()
                unlisted = (words for place, words in effects if not any(f"({place}" in each for each in card.wounds))
                card = replace(card, wounds=(*card.wounds, *unlisted))
                cures = tuple(
                    Cure(
                        name,
                        each.spell.name,
                        f"{each.spell.heal}, {f'{each.cost} points' if each.cost else f'{each.uses} left'}",
                    )
                    for each in cures_left(fighter)
                )
                found.append(Standing(name, fighter.side, state, card, spent, cures))
        return found

    def close(self) -> None:
        self.fight.close()
