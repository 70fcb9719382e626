"""The bundled catalog plus one scenario's own entries, and the checked sheets of the fighters who use them."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from tactics.common.catalog import Shelf
from tactics.common.errors import InputError, located
from tactics.common.names import match
from tactics.common.schema import Table, Vocabulary
from tactics.dice import Dice, DiceRoller, Sum
from tactics.engine.display.reports import Listing
from tactics.engine.magic import book
from tactics.engine.state.setup import FighterEntry, Recruit
from tactics.hackmaster.character import training
from tactics.hackmaster.character.catalog import Armor, Catalog, Shield, Weapon
from tactics.hackmaster.character.entry import Character
from tactics.hackmaster.character.fields import SIZES
from tactics.hackmaster.character.fighting_styles import FIGHTING_STYLES
from tactics.hackmaster.character.origins import CharacterClass, Race
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat.defense import STANCES
from tactics.hackmaster.combat.wounds import AIMS
from tactics.hackmaster.display import listings
from tactics.hackmaster.maneuvers import styles
from tactics.hackmaster.systems.morale import TENACITIES
from tactics.hackmaster.talents.talent import Talent

_ROLLS = (
    *("initiative", "attack", "defense", "damage", "trauma", "power", "near_perfect", "unarmed"),
    *("slam", "agility", "wall", "fall", "hazard", "save", "break", "check", "feat", "morale", "aim"),
    *("spell", "resist", "heal", "lasts", "hp", "place", "critical", "fumble"),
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
            talents=shelf.entries(Talent, "talent", "talents"),
            spells=self._book.spells,
        )
        for name, profession in self.catalog.classes.items():
            if profession.counterstab:
                with located(f"class {name!r}: counterstab"):
                    stab = match(profession.counterstab, self.catalog.weapons, "weapon")
                self.catalog.classes[name] = profession.model_copy(update={"counterstab": stab})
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
            "talent": catalog.talents,
            "fighting style": FIGHTING_STYLES,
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
        return _recruit(sheet, tuple(training.cautions(sheet, own_keys)))

    def resolved(self, entries: Sequence[FighterEntry]) -> Mapping[str, list[Table]]:
        fighters = [each for each in entries if isinstance(each, Character)]
        used = {name for who in fighters for name in (who.weapon, *who.carried, *who.routine, *who.columns, who.armor)}
        used |= {name for who in fighters for name in (*who.specialization, *(who.proficient or ()))}
        used |= {who.offhand for who in fighters}
        used |= {name for who in fighters if isinstance(who.ammo, dict) for name in who.ammo}
        used |= {order.weapon for who in fighters for order in who.orders}
        used |= {each.weapon for who in fighters for each in who.talents}
        used |= {each.weapon for who in fighters for each in who.bonus.values()}
        spells = [name for who in fighters for name in (*book.names_in(who), *(each.spell for each in who.orders))]
        spells += [weapon.on_hit for name, weapon in self.catalog.weapons.items() if name in used]
        spells += [who.on_hit for who in fighters]
        talents = {each.name for who in fighters for each in who.talents}
        when_used = {
            "talent": self._shelf.in_use(Talent, "talent", "talents", talents),
            "class": self._shelf.in_use(CharacterClass, "class", "classes", {who.profession for who in fighters}),
            "race": self._shelf.in_use(Race, "race", "races", {who.race for who in fighters}),
        }
        return self._book.tables_for(spells) | {
            **{kind: tables for kind, tables in when_used.items() if tables},
            "weapon": self._shelf.in_use(Weapon, "weapon", "weapons", used),
            "armor": self._shelf.in_use(Armor, "armor", "armor", used),
        }

    def listings(self) -> Mapping[str, Listing]:
        vocabulary = self.vocabulary()
        sheets = [Sheet(Character.read(each, vocabulary), self.catalog) for each in self.templates.values()]
        return listings.of(self.catalog, sheets)


def _recruit(sheet: Sheet, cautions: tuple[str, ...] = ()) -> Recruit:
    hp = sheet.hp - sum(sheet.who.wounds)
    if hp <= 0:
        cautions += (f"his wounds leave him {hp} of his {sheet.hp} hit points, so he starts out of the fight",)
    dice = sheet.who.hp
    roll = partial(_with_hp_rolled, sheet, dice) if isinstance(dice, Dice) and not sheet.hp_roll else None
    return Recruit(SIZES[sheet.size], sheet, hp, sheet.hp, cautions, "wounds" if hp <= 0 else None, roll)


def _with_hp_rolled(sheet: Sheet, dice: Dice, roller: DiceRoller, name: str) -> Recruit:
    return _recruit(sheet.with_hp_rolled(Sum.of(roller.roll_all(dice.dice, name, "hp"), {"base": dice.plus})))
