"""The bundled catalog plus one scenario's own entries, and the checked sheets of the fighters who use them."""

from collections.abc import Collection, Mapping, Sequence

from tactics.common.catalog import Shelf
from tactics.common.errors import InputError
from tactics.common.schema import Table, Vocabulary
from tactics.engine.display.reports import Listing
from tactics.engine.magic import book
from tactics.engine.state.fighter import BODIES
from tactics.engine.state.setup import FighterEntry, Recruit
from tactics.hackmaster.character import training
from tactics.hackmaster.character.catalog import Armor, Catalog, CharacterClass, Race, Shield, Weapon
from tactics.hackmaster.character.entry import Character
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat.defense import STANCES
from tactics.hackmaster.combat.wounds import AIMS
from tactics.hackmaster.display import listings
from tactics.hackmaster.maneuvers import styles
from tactics.hackmaster.systems.morale import TENACITIES

_ROLLS = (
    *("initiative", "attack", "defense", "damage", "trauma", "power", "near_perfect", "unarmed"),
    *("slam", "agility", "wall", "fall", "hazard", "save", "break", "check", "feat", "morale", "aim"),
    *("spell", "resist", "heal", "lasts"),
)


class HackMasterLibrary:
    def __init__(self, additions: Mapping[str, Sequence[Table]]) -> None:
        shelf = self._shelf = Shelf("hackmaster", additions)
        self._book = book.SpellBook(shelf)
        self.catalog = Catalog(
            weapons=self._book.with_powers_found(shelf.entries(Weapon, "weapon", "weapons")),
            armor=shelf.entries(Armor, "armor", "armor"),
            shields=shelf.entries(Shield, "shield", "shields"),
            races=shelf.entries(Race, "race", "races"),
            classes=shelf.entries(CharacterClass, "class", "classes"),
            spells=self._book.spells,
        )
        self.templates = shelf.tables(Character, "template", "templates")

    def vocabulary(self) -> Vocabulary:
        catalog = self.catalog
        return {
            "weapon": catalog.weapons,
            "armor": catalog.armor,
            "shield": catalog.shields,
            "race": catalog.races,
            "class": catalog.classes,
            "spell": catalog.spells,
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
        if faults := [*training.faults(sheet), *book.faults(entry, self.catalog.spells)]:
            raise InputError("\n".join(faults))
        hp, cautions = sheet.hp - sum(entry.wounds), tuple(training.cautions(entry, own_keys))
        if hp <= 0:
            cautions += (f"his wounds leave him {hp} of his {sheet.hp} hit points, so he starts out of the fight",)
        return Recruit(BODIES[sheet.size], sheet, hp, sheet.hp, cautions, "wounds" if hp <= 0 else None)

    def resolved(self, entries: Sequence[FighterEntry]) -> Mapping[str, list[Table]]:
        fighters = [each for each in entries if isinstance(each, Character)]
        used = {name for who in fighters for name in (who.weapon, *who.carried, *who.routine, *who.columns, who.armor)}
        used |= {name for who in fighters for name in (*who.specialization, *(who.proficient or ()))}
        used |= {order.weapon for who in fighters for order in who.orders}
        spells = [name for who in fighters for name in (*book.names_in(who), *(each.spell for each in who.orders))]
        spells += [weapon.on_hit for name, weapon in self.catalog.weapons.items() if name in used]
        return self._book.tables_for(spells) | {
            "weapon": self._shelf.in_use(Weapon, "weapon", "weapons", used),
            "armor": self._shelf.in_use(Armor, "armor", "armor", used),
        }

    def listings(self) -> Mapping[str, Listing]:
        vocabulary = self.vocabulary()
        sheets = [Sheet(Character.read(each, vocabulary), self.catalog) for each in self.templates.values()]
        return listings.of(self.catalog, sheets)
