"""The boxes of HackMaster's character form."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tactics.common.schema import Table
from tactics.engine.display.form import (
    COLUMNS,
    COUNT,
    NAME,
    NAME_AND_NUMBER,
    NOTES,
    NUMBER,
    SIDE,
    WORDS,
    Box,
    Notation,
    Sections,
    chosen,
    named,
    spell_choices,
)
from tactics.engine.state.setup import FIGURES
from tactics.engine.state.spell import SAVES
from tactics.hackmaster.character.catalog import Catalog
from tactics.hackmaster.character.fields import DAMAGE_TYPES, SIZES
from tactics.hackmaster.character.fighting_styles import FIGHTING_STYLES
from tactics.hackmaster.character.library import HackMasterLibrary
from tactics.hackmaster.systems.morale import TENACITIES

_CHARACTER, _STAT_BLOCK = "Character", "Stat block"
_AREAS = ("attack", "speed", "initiative", "defense", "damage")
_THIEVES = ("thief", "rogue", "assassin")
_WITH_A_WEAPON = re.compile(r"([^(]*?)\s*\((.*)\)")


def _read_talent(text: str) -> Any:
    found = _WITH_A_WEAPON.fullmatch(text)
    return {"name": found[1], "weapon": found[2]} if found else text


def _write_talent(talent: Any) -> str:
    if not isinstance(talent, dict):
        return str(talent)
    return str(talent.get("name", "")) + (f" ({talent['weapon']})" if "weapon" in talent else "")


def _read_by_kind(text: str) -> Any:
    """One number, or a table from words such as "piercing 10, other 3"."""
    if not text[0].isalpha():
        return NUMBER.read(text)
    return dict(NAME_AND_NUMBER.read(part.strip()) for part in text.split(",") if part.strip())


def _write_by_kind(value: Any) -> str:
    return ", ".join(map(NAME_AND_NUMBER.write, value.items())) if isinstance(value, dict) else str(value)


_BY_KIND = Notation(_read_by_kind, _write_by_kind)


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
    classes = {name: "" if each.attack else "no table" for name, each in catalog.classes.items()}
    has_hit_die = all(catalog.classes[name].hit_die for name in chosen(keys, "class", catalog.classes))
    final = "His final score, with his race's change in it."
    sections = {
        "Who": [
            NAME,
            SIDE,
            Box("Race", "race", 2, WORDS, named(catalog.races), usual="human"),
            Box("Class", "class", 3, WORDS, classes, usual="none"),
            Box("Level", "level", 1, usual="1"),
            *(Box(key.upper(), key, usual="10/01", tip=f"{final} Write 15, or 15/73.") for key in ("str", "dex")),
            *(Box(key.upper(), key, 1, usual="10", tip=final) for key in ("con", "int", "wis", "cha")),
            *(Box(key.capitalize(), key, 1, tip="Kept on his sheet. No fight uses it.") for key in ("looks", "honor")),
            Box(
                "Hit points",
                "hp",
                usual="the mean" if has_hit_die else "needed",
                tip="Left empty: his race's, his CON, and his dice's mean.",
            ),
        ],
        **_class_numbers(keys, catalog),
        "Gear": [
            Box("Weapon", "weapon", 4, WORDS, weapons, usual="unarmed"),
            Box("Quality", "weapon_quality", 1, usual="0", tip="Added to the weapon's attack and damage."),
            Box("Armor", "armor", 4, WORDS, armor, usual="none"),
            Box("Shield", "shield", 3, WORDS, _shields(catalog), usual="none"),
            *_other_hand(keys, catalog),
            Box("Other weapons", "carried", 10, WORDS, weapons, several=True),
            Box("Load, lb", "load", usual="0", tip="All that he carries, without the armor that he wears."),
        ],
    }
    for name in chosen(keys, "weapon", catalog.weapons):
        areas = _AREAS[:2] if catalog.weapons[name].ranges else _AREAS
        sections[f"Specialization in {name}"] = [
            Box(area.capitalize(), ("specialization", name, area), usual="0", tip="The steps that he has bought.")
            for area in areas
        ]
    wounds = Box("Wounds", "wounds", 3, several=True, tip="The points of each wound that he has now.")
    return sections | {"Talents and spells": _gifts(keys, catalog), "As he is now": [wounds, replace(NOTES, width=9)]}


def _other_hand(keys: Table, catalog: Catalog) -> list[Box]:
    styles = named([name.replace("_", " ") for name in FIGHTING_STYLES])
    usual = "two weapons" if keys.get("offhand") else "none"
    if any(FIGHTING_STYLES[name].shields == 2 for name in chosen(keys, "fighting_style", FIGHTING_STYLES)):
        held = [Box("Second shield", "second_shield", 5, WORDS, _shields(catalog))]
    else:
        held = [
            Box("Off-hand weapon", "offhand", 4, WORDS, _weapons(catalog), usual="none"),
            Box("Quality", "offhand_quality", 1, usual="0"),
        ]
    return [
        *held,
        Box("Fighting style", "fighting_style", 4, WORDS, styles, usual=usual),
        Box(
            "Ammunition", "ammo", 3, _BY_KIND, usual="not counted", tip="A number, or by weapon: shortbow 20, javelin 3"
        ),
    ]


def _class_numbers(keys: Table, catalog: Catalog) -> dict[str, list[Box]]:
    """For a class that has no table: boxes for the finished numbers that its table would have given."""
    tip = "The finished number on his sheet, before talents and specialization."
    return {
        f"From his sheet, since Tactics has no table for the {name}": [
            Box("Attack", "attack", usual="needed", tip=tip),
            Box("Initiative", "initiative", tip=tip),
            Box("Threshold of Pain", "threshold", 3, tip=tip),
        ]
        for name in chosen(keys, "class", catalog.classes)
        if not catalog.classes[name].attack
    }


def _gifts(keys: Table, catalog: Catalog) -> list[Box]:
    """The boxes for talents and spells, and those that only his class has a use for."""
    profession = "".join(chosen(keys, "class", catalog.classes))
    talents = {name: f"{each.cost} BP" for name, each in catalog.talents.items()}
    for_a_weapon = "A talent for one weapon is for the one in hand, or write: attack bonus (dagger)"
    boxes = []
    if "spell_points" in keys or "mage" in profession or (profession and catalog.classes[profession].spell_points):
        boxes.append(Box("Spell points", "spell_points", usual="by his level", tip="The points that he has left."))
    if keys.get("luck_points") or keys.get("backstab") or any(each in profession for each in _THIEVES):
        boxes.append(
            Box("Backstab", "backstab", 2, is_tick=True, tip="With a dagger or a knife, at a foe who is unaware.")
        )
        boxes.append(
            Box("Luck points", "luck_points", usual="none", tip="A thief has 20 + his level, until he spends them.")
        )
    spells, room = spell_choices(catalog.spells), COLUMNS - sum(box.width for box in boxes)
    return [
        Box(
            "Talents",
            "talents",
            COLUMNS,
            Notation(_read_talent, _write_talent),
            talents,
            several=True,
            tip=for_a_weapon,
        ),
        Box("Spells", "spells", room, WORDS, spells, several=True, tip="With no spell points, each entry is one use."),
        *boxes,
    ]


def _stat_block(library: HackMasterLibrary) -> Sections:
    catalog, spells = library.catalog, spell_choices(library.catalog.spells)
    template = Box("Start from", "template", 4, WORDS, named(library.templates), tip="It fills the empty boxes.")
    return {
        "What": [NAME, SIDE, COUNT, template],
        "Numbers": [
            Box("Hit points", "hp", tip="A number, or dice such as 34+4d8, which are rolled for each one."),
            *(Box(key.capitalize(), key) for key in ("initiative", "attack")),
            Box("Defense", "defense", tip="Without its shield. With no shield, it rolls d20p - 4 and adds this."),
            Box("DR", "dr", 4, _BY_KIND, tip="A number, or by type: piercing 10, other 3"),
            Box("Trauma save", "trauma_save", 2, NUMBER, tip="Write n/a if it never checks."),
            *(Box(f"{save.capitalize()} save", ("saves", save), tip="A number, or immune.") for save in SAVES),
            Box("Tenacity", "tenacity", 4, WORDS, named(TENACITIES), usual="never checks"),
        ],
        "Attack": [
            Box("Damage", "damage", tip="Dice, such as 2d10p+6; or with a weapon, a number to add to its dice."),
            Box("Speed", "speed"),
            Box("Reach, ft", "reach"),
            Box("Type", "damage_type", 3, WORDS, named(DAMAGE_TYPES)),
            Box("Called", "weapon_name", 3, WORDS, usual="natural weapon"),
            Box("Or a weapon", "weapon", 4, WORDS, _weapons(catalog), usual="none"),
            Box("Shield", "shield", 4, WORDS, _shields(catalog), usual="none"),
            Box("On a hit that wounds", "on_hit", 4, WORDS, spells, usual="nothing more"),
            Box("Powers", "powers", COLUMNS, WORDS, spells, several=True),
        ],
        "Body": [
            Box("Size", "size", 2, WORDS, named(SIZES), usual="medium"),
            Box("Knock-back", "knockback_size", 2, WORDS, named(SIZES), usual="its size"),
            Box("Drawn as", "figure", 3, WORDS, named(FIGURES), usual="humanoid"),
            Box("Movement, ft", "movement", 3, WORDS, usual="2.5/5/10/15/20", tip="Crawl, walk, jog, run and sprint."),
            Box("Undead", "undead", is_tick=True),
            NOTES,
        ],
    }


def _weapons(catalog: Catalog) -> dict[str, str]:
    return {name: f"{each.damage}, speed {each.speed}" for name, each in catalog.weapons.items()}


def _shields(catalog: Catalog) -> dict[str, str]:
    return {name: f"defense {each.defense:+}, DR {each.dr}" for name, each in catalog.shields.items()}
