"""The spells and powers of a catalog, and the list of them that a fighter brings to a fight."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from typing import TypeVar

from tactics.common.catalog import Entry, Shelf
from tactics.common.errors import InputError, Mistakes, located
from tactics.common.names import find, match
from tactics.common.schema import Table
from tactics.engine.state.effects import Known, Repertoire
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.spell import STATES, Spell, SpellKeys
from tactics.engine.state.spell_events import SpellsLeft
from tactics.engine.state.world import World

W = TypeVar("W", bound=Entry)
KINDS = ("spell", "power")
"""The two names of the one table."""


class SpellBook:
    """A rule set's bundled spells and powers, with one scenario's own laid over them."""

    def __init__(self, shelf: Shelf) -> None:
        own = [table for kind in KINDS for table in shelf.additions.get(kind, ())]
        self._shelf = Shelf(shelf.folder, {"spell": own})
        self.spells = _checked(self._shelf) if own else _bundled(shelf.folder)

    def with_powers_found(self, weapons: dict[str, W]) -> dict[str, W]:
        """These weapons, with each `on_hit` checked and spelled as the catalog spells it."""
        found, mistakes = dict(weapons), Mistakes()
        for name, weapon in weapons.items():
            if power := getattr(weapon, "on_hit", None):
                with mistakes.collecting(), located(f"weapon {name!r}: on_hit"):
                    found[name] = weapon.model_copy(update={"on_hit": match(power, self.spells, "power")})
        mistakes.raise_any()
        return found

    def tables_for(self, names: Iterable[str | None]) -> dict[str, list[Table]]:
        """As a scenario would write them: these spells, those that they set off or end, and all the scenario's own."""
        used, waiting = set[str](), list(filter(None, names))
        while waiting:
            if (name := waiting.pop()) in self.spells and name not in used:
                used.add(name)
                waiting += filter(None, (self.spells[name].on_hit, self.spells[name].ends))
        tables = self._shelf.in_use(Spell, "spell", "spells", used)
        return {"spell": tables} if tables else {}


@cache
def _bundled(folder: str) -> Mapping[str, Spell]:
    return _checked(Shelf(folder, {}))


def _checked(shelf: Shelf) -> Mapping[str, Spell]:
    spells, mistakes = shelf.entries(Spell, "spell", "spells"), Mistakes()
    for name, spell in spells.items():
        with mistakes.collecting(), located(f"spell {name!r}"):
            on_hit = spell.on_hit and match(spell.on_hit, spells, "power")
            ends = spell.ends and (find(spell.ends, STATES) or match(spell.ends, [*STATES, *spells], "state or spell"))
            spells[name] = spell.model_copy(update={"on_hit": on_hit, "ends": ends})
    mistakes.raise_any()
    for name in spells:
        chain = [name]
        while (following := spells[chain[-1]].on_hit) and following not in chain:
            chain.append(following)
        if following == name:
            raise InputError(f"spell {name!r}: on_hit: it sets itself off ({' sets off '.join([*chain, name])})")
        spells[name].link(spells)
    return spells


def names_in(keys: SpellKeys) -> list[str]:
    return [*keys.spells, *keys.powers, *keys.used, *keys.effects]


def faults(keys: SpellKeys, spells: Mapping[str, Spell]) -> list[str]:
    """What is wrong with a fighter's spell keys, beyond their names."""
    listed: Collection[str] = {*keys.spells, *keys.powers}
    return [
        *(f"used: {name!r} is not among his spells or powers" for name in keys.used if name not in listed),
        *(f"effects: {name!r} leaves no timed effect" for name in keys.effects if not spells[name].lingers),
    ]


def repertoire_of(
    keys: SpellKeys, spells: Mapping[str, Spell], points: int | None, cost_of: Callable[[Spell], int]
) -> Repertoire:
    """A fighter's list. With `points` he pays for his spells; otherwise, and for powers, each entry is so many uses."""
    known, used = {}, Counter(keys.used)
    for name, entries in Counter([*keys.spells, *keys.powers]).items():
        spell, pays = spells[name], points is not None and name not in keys.powers
        uses = None if pays and not spell.uses else max(0, entries * (spell.uses or 1) - used[name])
        known[name] = Known(spell, uses, cost_of(spell) if pays else None, used[name], name in keys.powers)
    return Repertoire(known, points)


def report(world: World, fighter: Fighter) -> None:
    repertoire = fighter[Repertoire]
    uses = {name: known.uses for name, known in repertoire.known.items()}
    world.emit(SpellsLeft(world.second, fighter.name, repertoire.points, uses))


def carried_over(fighter: Fighter) -> Table:
    """The keys that tell a fighter's next fight which uses he has spent."""
    repertoire = fighter.get(Repertoire)
    known = repertoire.known.items() if repertoire else ()
    used = [name for name, each in known if each.uses is not None for _ in range(each.spent)]
    return {"used": used} if used else {}
