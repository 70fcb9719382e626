"""The boxes of HârnMaster's character form."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tactics.common.names import find
from tactics.common.schema import Table
from tactics.engine.display.form import (
    COLUMNS,
    COUNT,
    NAME,
    NAME_AND_NUMBER,
    NOTES,
    SIDE,
    WORDS,
    Box,
    Notation,
    Sections,
    chosen,
    named,
    spell_choices,
)
from tactics.engine.state.fighter import BODIES
from tactics.engine.state.setup import FIGURES
from tactics.harnmaster.character.body import ASPECTS, LIMBS
from tactics.harnmaster.character.catalog import Catalog, Weapon
from tactics.harnmaster.character.entry import BREEDS
from tactics.harnmaster.character.library import HarnMasterLibrary
from tactics.harnmaster.character.sheet import BARE_LIMBS, UNLISTED_SKILL

_CHARACTER, _CREATURE = "Character", "Creature"


def _read_injury(text: str) -> Table:
    """An injury from words such as "left thigh S2 H4", where H4 is its healing rate."""
    injury: Table = {}
    place = []
    for word in text.split():
        if word.lower() in ("left", "right"):
            injury["side"] = word.lower()
        elif word.lower() == "severed":
            injury["severed"] = True
        elif len(word) == 2 and word[1].isdecimal():
            injury |= {"healing_rate": int(word[1])} if word[0] in "hH" else {"level": word.upper()}
        else:
            place.append(word)
    return {"location": " ".join(place), **injury}


def _write_injury(injury: Any) -> str:
    if not isinstance(injury, dict):
        return str(injury)
    words = [injury.get(key) for key in ("side", "location", "level")]
    words += [f"H{injury['healing_rate']}" if "healing_rate" in injury else "", "severed" * bool(injury.get("severed"))]
    return " ".join(str(word) for word in words if word)


_INJURIES = Box(
    "Injuries",
    "injuries",
    8,
    Notation(_read_injury, _write_injury),
    several=True,
    usual="such as: left thigh S2",
    tip="A side, a place and a level from M1 to G5. H4 after it is a healing rate, which is kept.",
)
_NOTES = replace(NOTES, width=7)
_ATTRIBUTES = [Box(key.upper(), key, 1, usual="10") for key in ("str", "sta", "dex", "agl", "wil")]
_BODY = [
    Box("Endurance", "endurance", usual="the mean", tip="Left empty, it is the mean of STR, STA and WIL."),
    Box("Move, ft", "move", 3, usual="5 x AGL", tip='In feet, or write "11 hexes".'),
    Box("Weight, lb", "weight", usual="150", tip="It decides how easily a limb is severed."),
]


class HarnMasterForm:
    title = "HârnMaster"

    @property
    def pages(self) -> Mapping[str, Table]:
        return {_CHARACTER: {"side": "party"}, _CREATURE: {"side": "monsters", "figure": "beast"}}

    @property
    def sparring_partner(self) -> Table:
        return {"name": "Gargun", "template": "gargun"}

    def page_for(self, keys: Table) -> str:
        return _CREATURE if chosen(keys, "figure", FIGURES[1:]) else _CHARACTER

    def sections(self, page: str, keys: Table, additions: Mapping[str, Sequence[Table]]) -> Sections:
        library = HarnMasterLibrary(additions)
        template = Box("Start from", "template", 3, WORDS, named(library.templates), tip="It fills the empty boxes.")
        return (_character if page == _CHARACTER else _creature)(keys, library.catalog, template)


def _character(keys: Table, catalog: Catalog, template: Box) -> Sections:
    weapons = _offered(catalog.wielded)
    armor = {name: f"{piece.weight:g} lb" for name, piece in catalog.armor.items()}
    kept = "Kept on his sheet. No fight uses it."
    return {
        "Who": [NAME, SIDE, template, Box("Sunsign", "sunsign", 3, WORDS, tip=kept)],
        "Attributes": [
            *_ATTRIBUTES,
            *_BODY,
            *(Box(key.upper(), key, 1, tip=kept) for key in ("eye", "hrg", "sml", "voi", "int", "aur", "mor", "cml")),
            Box("Occupation", "occupation", 4, WORDS, tip=kept),
        ],
        "Gear": [
            Box("Weapon in hand", "weapon", 4, WORDS, weapons, usual="none"),
            Box("Its WQ, + or -", "weapon_quality", usual="0"),
            Box("Shield", "shield", 4, WORDS, _offered(catalog.shields), usual="none"),
            Box("Its WQ, + or -", "shield_quality", usual="0"),
            Box("Other weapons", "carried", 7, WORDS, weapons, several=True),
            Box("Baggage, lb", "baggage", usual="0", tip="What he carries beside his weapons and armor."),
            Box("Steed", "steed", 3, WORDS, {name: each["use"] for name, each in BREEDS.items()}, usual="none"),
            Box("Armor", "armor", COLUMNS, WORDS, armor, several=True, tip="Quality follows a name: mail hauberk +1"),
        ],
        "Skills": _skills(keys, catalog, ("unarmed", *["riding"] * bool(chosen(keys, "steed", BREEDS)))),
        "Condition and powers": [
            _INJURIES,
            Box("Fatigue", "fatigue", usual="0"),
            Box("Bloodloss", "bloodloss", usual="0"),
            _powers(catalog),
            _NOTES,
        ],
    }


def _creature(keys: Table, catalog: Catalog, template: Box) -> Sections:
    natural = _offered({name: each for name, each in catalog.natural.items() if name not in BARE_LIMBS})
    share = "The faces of the location d100 that strike it. It needs some to strike with that limb."
    return {
        "What": [NAME, SIDE, COUNT, template],
        "Attributes": [*_ATTRIBUTES, *_BODY],
        "Body": [
            Box("Figure", "figure", 3, WORDS, named(FIGURES), usual="humanoid"),
            Box("Size", "size", 3, WORDS, named(BODIES), usual="medium"),
            *(Box(f"Hide, {aspect}", ("hide", aspect), usual="0") for aspect in ASPECTS),
            Box("Natural weapons", "natural_weapons", 6, WORDS, natural, several=True),
            *(Box(f"{limb.capitalize()}, %", ("locations", limb), usual="none", tip=share) for limb in LIMBS),
        ],
        "Skills": _skills(keys, catalog, ()),
        "Condition and powers": [_INJURIES, Box("Fatigue", "fatigue", usual="0"), _powers(catalog), _NOTES],
    }


def _skills(keys: Table, catalog: Catalog, more: Sequence[str]) -> list[Box]:
    """A box for each skill that he would use with his gear, and one for all the others."""
    gear = [
        name
        for key in ("weapon", "shield", "carried", "natural_weapons")
        for name in chosen(keys, key, catalog.weapons)
    ]
    given = keys["skills"] if isinstance(keys.get("skills"), dict) else {}
    used = [name if find(name, given) else catalog.weapons[name].skill for name in gear]
    usual = dict.fromkeys(("initiative", "dodge", *used, *more), str(UNLISTED_SKILL)) | {"dodge": "5 x AGL"}
    return [
        *(Box(name.capitalize(), ("skills", name), usual=level) for name, level in usual.items()),
        Box("Other skills", "skills", COLUMNS, NAME_AND_NUMBER, several=True, usual="such as: physician 30"),
    ]


def _powers(catalog: Catalog) -> Box:
    return Box("Powers", "powers", 5, WORDS, spell_choices(catalog.spells), several=True, tip="Each entry is one use.")


def _offered(weapons: Mapping[str, Weapon]) -> dict[str, str]:
    return {
        name: " ".join(f"{aspect[0].upper()}{each.impact[aspect]}" for aspect in each.aspects) or "missile"
        for name, each in weapons.items()
    }
