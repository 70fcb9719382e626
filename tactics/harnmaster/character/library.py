"""The bundled catalog plus one scenario's own entries, and the checked sheets of the fighters who use them."""

from collections.abc import Collection, Mapping, Sequence

from tactics.common.catalog import Shelf
from tactics.common.errors import InputError
from tactics.common.schema import Table, Vocabulary
from tactics.engine.display import spells
from tactics.engine.display.reports import Listing
from tactics.engine.magic import book
from tactics.engine.state.setup import FighterEntry, Recruit
from tactics.harnmaster.character.body import ALL_AIMS, ASPECTS
from tactics.harnmaster.character.catalog import MATERIALS, Armor, Catalog, Weapon
from tactics.harnmaster.character.entry import BREEDS, GAITS, Character
from tactics.harnmaster.character.paper import split_quality
from tactics.harnmaster.character.sheet import BARE_LIMBS, TRAMPLE, Sheet, steed_sheet
from tactics.harnmaster.combat.defense import STANCES
from tactics.harnmaster.orders.attacks import STYLES

_ROLLS = (
    *("attack", "defense", "impact", "location", "shock", "kill", "amputation", "fumble", "stumble"),
    *("slam", "agility", "save", "feat", "morale", "command", "unhorsing", "fall", "hazard"),
    *("damage", "resist", "heal", "lasts"),
)


class HarnMasterLibrary:
    def __init__(self, additions: Mapping[str, Sequence[Table]]) -> None:
        shelf = self._shelf = Shelf("harnmaster", additions)
        self._book = book.SpellBook(shelf)
        weapons = self._book.with_powers_found(shelf.entries(Weapon, "weapon", "weapons"))
        self.catalog = Catalog(weapons, shelf.entries(Armor, "armor", "armor"), self._book.spells)
        self.templates = shelf.tables(Character, "template", "templates")

    def vocabulary(self) -> Vocabulary:
        catalog = self.catalog
        return {
            "weapon": [*catalog.weapons, TRAMPLE],
            "natural weapon": catalog.natural,
            "hand weapon": catalog.wielded,
            "shield": catalog.shields,
            "armor": catalog.armor,
            "skill": catalog.combat_skills,
            "spell": catalog.spells,
            "style": STYLES,
            "aim": ALL_AIMS,
            "gait": GAITS,
            "aspect": ASPECTS,
            "defense": STANCES,
            "roll": _ROLLS,
        }

    def recruit(self, entry: FighterEntry, own_keys: Collection[str]) -> Recruit:
        assert isinstance(entry, Character)
        sheet = Sheet(entry, self.catalog)
        sheet.check()
        if faults := book.faults(entry, self.catalog.spells):
            raise InputError("\n".join(faults))
        return Recruit(sheet.body, sheet, cautions=tuple(sheet.cautions()), out_by="dead" if entry.dead else None)

    def resolved(self, entries: Sequence[FighterEntry]) -> Mapping[str, list[Table]]:
        fighters = [each for each in entries if isinstance(each, Character)]
        used = {name for who in fighters for name in (who.weapon, who.shield, *who.carried, *BARE_LIMBS)}
        used |= {piece for who in fighters for name in who.armor for piece in (name, split_quality(name)[0])}
        used |= {name for who in fighters for name in who.natural_weapons}
        powers = [name for who in fighters for name in (*book.names_in(who), *(each.spell for each in who.orders))]
        powers += [weapon.on_hit for name, weapon in self.catalog.weapons.items() if name in used]
        return self._book.tables_for(powers) | {
            "weapon": self._shelf.in_use(Weapon, "weapon", "weapons", used),
            "armor": self._shelf.in_use(Armor, "armor", "armor", used),
        }

    def listings(self) -> Mapping[str, Listing]:
        catalog, vocabulary = self.catalog, self.vocabulary()
        sheets = [Sheet(Character.read(each, vocabulary), catalog) for each in self.templates.values()]
        columns = f"name|skill|lb|WQ|attack|defense|one hand|{'|'.join(ASPECTS)}|reach|figures"
        return {
            "weapons": Listing.of(
                columns, (_melee(w) for w in catalog.weapons.values() if w.impact and not w.is_shield)
            ),
            "shields": Listing.of(columns, map(_melee, catalog.shields.values())),
            "missiles": Listing.of(
                "name|skill|aspect|ranges|impacts|figures",
                (
                    (w.name, w.skill, m.aspect, slashed(m.ranges), slashed(m.impacts), w.confidence)
                    for w in catalog.weapons.values()
                    if (m := w.missile)
                ),
            ),
            "armor": Listing.of(
                "name|lb|figures|covers",
                ((a.name, a.weight, a.confidence, ", ".join(a.covers)) for a in catalog.armor.values()),
            ),
            "materials": Listing.of(
                f"name|{'|'.join(ASPECTS)}|figures",
                ((name, *(each[aspect] for aspect in ASPECTS), each["confidence"]) for name, each in MATERIALS.items()),
            ),
            "steeds": Listing.of("name|use|lb|END|Initiative|Dodge|Move|trample|impact|figures", map(_steed, BREEDS)),
            "spells": spells.listing(catalog.spells.values()),
            "templates": Listing.of("name|END|encumbrance|weapon|shield|figures", map(_template, sheets)),
        }


def slashed(numbers: Sequence[int]) -> str:
    return "/".join(map(str, numbers))


def _melee(w: Weapon) -> tuple[object, ...]:
    handling = (w.attack, w.defense, w.one_hand_penalty or "")
    impacts = (w.impact.get(aspect, "") for aspect in ASPECTS)
    return w.name, w.skill, w.weight, w.quality or "", *handling, *impacts, w.reach, w.confidence


def _steed(name: str) -> tuple[object, ...]:
    sheet, breed = steed_sheet(name), BREEDS[name]
    skills = sheet.initiative, sheet.dodge, f"{sheet.move_ft(0)} ft", breed["skills"][TRAMPLE], breed["trample_blunt"]
    return name, breed["use"], breed["weight"], sheet.endurance, *skills, breed["confidence"]


def _template(sheet: Sheet) -> tuple[object, ...]:
    who = sheet.who
    return who.name, sheet.endurance, sheet.encumbrance, who.weapon or "", who.shield or "", who.confidence
