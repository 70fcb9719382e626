"""The boxes of HackMaster's character form."""

from collections.abc import Mapping, Sequence

from tactics.common.schema import Table
from tactics.engine.display.form import COUNT, NAME, NOTES, SIDE, WORDS, Box, Sections, chosen, named
from tactics.engine.state.fighter import BODIES
from tactics.engine.state.setup import FIGURES
from tactics.hackmaster.character.catalog import Catalog
from tactics.hackmaster.character.library import HackMasterLibrary
from tactics.hackmaster.systems.morale import TENACITIES

_CHARACTER, _STAT_BLOCK = "Character", "Stat block"
_AREAS = ("attack", "speed", "initiative", "defense", "damage")


class HackMasterForm:
    title = "HackMaster"

    @property
    def pages(self) -> Mapping[str, Table]:
        return {_CHARACTER: {"side": "party"}, _STAT_BLOCK: {"side": "monsters"}}

    @property
    def sparring_partner(self) -> Table:
        return {"name": "Orc", "template": "orc"}

    def page_for(self, keys: Table) -> str:
        return _STAT_BLOCK if "class" not in keys and keys.keys() & {"attack", "damage"} else _CHARACTER

    def sections(self, page: str, keys: Table, additions: Mapping[str, Sequence[Table]]) -> Sections:
        library = HackMasterLibrary(additions)
        return _character(keys, library.catalog) if page == _CHARACTER else _stat_block(library)


def _character(keys: Table, catalog: Catalog) -> Sections:
    weapons = _weapons(catalog)
    armor = {name: f"DR {each.dr}, defense {each.defense:+}" for name, each in catalog.armor.items()}
    final = "His final score, with his race's change in it."
    sections = {
        "Who": [
            NAME,
            SIDE,
            Box("Race", "race", 2, WORDS, named(catalog.races), usual="human"),
            Box("Class", "class", 3, WORDS, named(catalog.classes), usual="none"),
            Box("Level", "level", 1, usual="1"),
        ],
        "Abilities": [
            *(Box(key.upper(), key, usual="10/01", tip=f"{final} Write 15, or 15/73.") for key in ("str", "dex")),
            *(Box(key.upper(), key, 1, usual="10", tip=final) for key in ("con", "int", "wis")),
            Box("Hit points", "hp", usual="the mean", tip="Left empty: his race's, his CON, and his dice's mean."),
            Box("Wounds", "wounds", 3, several=True, tip="The points of each wound that he has now."),
        ],
        "Gear": [
            Box("Weapon", "weapon", 4, WORDS, weapons, usual="unarmed"),
            Box("Quality", "weapon_quality", usual="0"),
            Box("Armor", "armor", 3, WORDS, armor, usual="none"),
            Box("Shield", "shield", 3, WORDS, _shields(catalog), usual="none"),
            Box("Other weapons", "carried", 12, WORDS, weapons, several=True),
        ],
    }
    for name in chosen(keys, "weapon", catalog.weapons):
        areas = _AREAS[:2] if catalog.weapons[name].ranges else _AREAS
        sections[f"Specialization in {name}"] = [
            Box(area.capitalize(), ("specialization", name, area), usual="0", tip="The steps that he has bought.")
            for area in areas
        ]
    return sections | {"Notes": [NOTES]}


def _stat_block(library: HackMasterLibrary) -> Sections:
    catalog = library.catalog
    template = Box("Start from", "template", 4, WORDS, named(library.templates), tip="It fills the empty boxes.")
    return {
        "What": [NAME, SIDE, COUNT, template],
        "Numbers": [
            Box("Hit points", "hp"),
            *(Box(key.capitalize(), key) for key in ("initiative", "attack", "defense", "damage")),
            Box("DR", "dr"),
            Box("Weapon", "weapon", 4, WORDS, _weapons(catalog), usual="unarmed"),
            Box("Shield", "shield", 4, WORDS, _shields(catalog), usual="none"),
            Box("Trauma save", "trauma_save"),
            Box("Walk, ft", "walk", usual="5"),
        ],
        "Body": [
            Box("Size", "size", 2, WORDS, named(BODIES), usual="medium"),
            Box("Knock-back", "knockback_size", 2, WORDS, named(BODIES), usual="its size"),
            Box("Figure", "figure", 3, WORDS, named(FIGURES), usual="humanoid"),
            Box("Tenacity", "tenacity", 3, WORDS, named(TENACITIES), usual="never flees"),
            Box("Undead", "undead", is_tick=True),
            NOTES,
        ],
    }


def _weapons(catalog: Catalog) -> dict[str, str]:
    return {name: f"{each.damage}, speed {each.speed}" for name, each in catalog.weapons.items()}


def _shields(catalog: Catalog) -> dict[str, str]:
    return {name: f"defense {each.defense:+}, DR {each.dr}" for name, each in catalog.shields.items()}
