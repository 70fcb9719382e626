"""The catalog with one scenario's additions, and fighters made from it."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from tactics.common.errors import InputError, located
from tactics.common.names import find, match
from tactics.common.schema import Model, Table, Vocabulary, merge
from tactics.engine.fighter import BODIES
from tactics.engine.reports import Listing
from tactics.engine.setup import FighterEntry, Recruit
from tactics.hackmaster import listings, styles, training
from tactics.hackmaster.catalog import Armor, Catalog, CharacterClass, Entry, Race, Shield, Weapon
from tactics.hackmaster.character import Character
from tactics.hackmaster.guard import STANCES
from tactics.hackmaster.sheet import Sheet
from tactics.hackmaster.systems.morale import TENACITIES
from tactics.hackmaster.tables import table
from tactics.hackmaster.wounds import AIMS

E = TypeVar("E", bound=Entry)

_ROLLS = (
    *("initiative", "attack", "defense", "damage", "trauma", "power", "near_perfect", "unarmed"),
    *("slam", "agility", "wall", "save", "break", "check", "feat", "morale"),
)


class HackMasterLibrary:
    def __init__(self, additions: Mapping[str, Sequence[Table]]) -> None:
        self.catalog = Catalog(
            weapons=_entries(Weapon, "weapon", "weapons", additions),
            armor=_entries(Armor, "armor", "armor", additions),
            shields=_entries(Shield, "shield", "shields", additions),
            races=_entries(Race, "race", "races", additions),
            classes=_entries(CharacterClass, "class", "classes", additions),
        )
        self._additions = additions
        self.templates = _tables(Character, "template", "templates", additions)

    def vocabulary(self) -> Vocabulary:
        catalog = self.catalog
        return {
            "weapon": catalog.weapons,
            "armor": catalog.armor,
            "shield": catalog.shields,
            "race": catalog.races,
            "class": catalog.classes,
            "tenacity": TENACITIES,
            "style": list(dict.fromkeys(style.name for style in styles.STYLES.values())),
            "unarmed style": [style.name for style in styles.FREE_MANEUVERS],
            "aim": AIMS,
            "defense": STANCES,
            "roll": _ROLLS,
        }

    def recruit(self, entry: FighterEntry, own_keys: Collection[str]) -> Recruit:
        assert isinstance(entry, Character)
        sheet = Sheet(entry, self.catalog)
        if faults := list(training.faults(sheet)):
            raise InputError("\n".join(faults))
        return Recruit(
            BODIES[sheet.size], sheet, sheet.hp - sum(entry.wounds), sheet.hp, tuple(training.cautions(entry, own_keys))
        )

    def resolved(self, entries: Sequence[FighterEntry]) -> Mapping[str, list[Table]]:
        fighters = [each for each in entries if isinstance(each, Character)]
        used = {name for who in fighters for name in (who.weapon, *who.carried, *who.routine, *who.columns, who.armor)}
        used |= {name for who in fighters for name in (*who.specialization, *(who.proficient or ()))}
        used |= {order.weapon for who in fighters for order in who.orders}
        own = (each for kind in ("weapon", "armor") for each in self._additions.get(kind, ()))
        names = [*self.catalog.weapons, *self.catalog.armor]
        used |= {find(str(each[match("name", each, "key")]), names) for each in own}  # a newcomer may need them
        kinds = ((Weapon, "weapon", "weapons"), (Armor, "armor", "armor"))
        return {
            kind: [keys for name, keys in _tables(model, kind, file, self._additions).items() if name in used]
            for model, kind, file in kinds
        }

    def listings(self) -> Mapping[str, Listing]:
        vocabulary = self.vocabulary()
        sheets = [Sheet(Character.read(each, vocabulary), self.catalog) for each in self.templates.values()]
        return listings.of(self.catalog, sheets)


def _tables(model: type[Model], kind: str, file: str, additions: Mapping[str, Sequence[Table]]) -> dict[str, Table]:
    """The bundled tables by name, with a scenario's laid over them."""
    tables = {each["name"]: each for each in table(file)[kind]}
    for number, addition in enumerate(additions.get(kind, ()), start=1):
        with located(f"{kind} {number}"):
            keys = model.respell(addition)
            if "name" not in keys:
                raise InputError("name: must be given")
        name = find(str(keys["name"]), tables) or str(keys["name"]).strip()
        tables[name] = merge(tables.get(name, {}), {"confidence": "your own", **keys, "name": name})
    return tables


def _entries(model: type[E], kind: str, file: str, additions: Mapping[str, Sequence[Table]]) -> dict[str, E]:
    entries = {}
    for name, keys in _tables(model, kind, file, additions).items():
        with located(f"{kind} {name!r}"):
            entry = model.read(keys)
        entries[entry.name] = entry
    return entries
