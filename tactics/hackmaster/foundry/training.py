"""A `hackmaster5e` actor's proficiencies, specializations and talents, as modifiers with their names."""

from collections.abc import Mapping

from tactics.common.actors import Document, Imported, as_name, dig, tables_in
from tactics.common.names import find
from tactics.common.schema import Table
from tactics.hackmaster.character.entry import Character
from tactics.hackmaster.character.library import HackMasterLibrary
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.foundry.fields import MODIFIERS, modifiers_at, nonzero

_TALENT_FIELD = "system.bonus.talent."
_FOR_A_WEAPON = ("atk", "def", "dmg", "spd", "reach")
_ADDS = (None, 2, "2", "add")
"""The `mode` of an effect's change that adds its value."""


def add_bonus(fighter: Table, name: str, modifiers: Mapping[str, float]) -> None:
    """Add modifiers to those that the fighter has under this name."""
    if adding := nonzero(modifiers):
        bonus = fighter.setdefault("bonus", {}).setdefault(name[:80], {})
        bonus |= {number: bonus.get(number, 0) + value for number, value in adding.items()}


def read_training(actor: Document, imported: Imported, weapons: Mapping[str, Document]) -> None:
    fighter, talents = imported.fighter, actor.items("talent")
    for talent in talents:
        if talent.whole("type"):
            _read_talent(talent, imported)
    learned = {each.name: each for each in actor.items("proficiency")}
    gifted = {each.name: each for each in talents if not each.whole("type")}
    extras = {}
    for name, item in weapons.items():
        sources = [each[found] for each in (learned, gifted) if (found := find(item.text("proficiency"), each))]
        quality = dict.fromkeys(("attack", "damage"), item.whole("qn") * (name != fighter.get("weapon")))
        extras[name] = [quality, modifiers_at(item, "bonus.mod", only=_FOR_A_WEAPON)]
        extras[name] += [modifiers_at(each, "bonus", only=_FOR_A_WEAPON) for each in sources]
    if actor.type == "character":
        fighter["proficient"] = [name for name, item in weapons.items() if find(item.text("proficiency"), learned)]
        _read_threshold(actor, imported)
    in_use = [item.text("proficiency") for item in weapons.values()]
    idle = (each.name for each in (*learned.values(), *gifted.values()) if modifiers_at(each, "bonus"))
    imported.left_out("training for weapons that he does not carry", (name for name in idle if not find(name, in_use)))
    _finish_columns(imported, extras)


def _read_talent(talent: Document, imported: Imported) -> None:
    """Add a general talent's modifiers. Its `effects` repeat its `changes`, so only one of the two is read."""
    effects = (each for each in tables_in(talent.raw.get("effects")) if not each.get("disabled"))
    changes = tables_in(talent.get("changes")) or [one for each in effects for one in tables_in(each.get("changes"))]
    is_whole = bool(changes)
    for change in changes:
        key = as_name(dig(change, "key")).removeprefix(_TALENT_FIELD)
        if key not in (*MODIFIERS, "hp") or change.get("mode") not in _ADDS:
            is_whole = False
            continue
        value = Document({"name": talent.name, "system": {"changes": change}}).whole("changes.value")
        if key in MODIFIERS:
            add_bonus(imported.fighter, talent.name.lower(), {MODIFIERS[key]: value})
        else:
            imported.fighter["hp"] += value
    if not is_whole:
        imported.left_out("some or all of the talent", [talent.name])


def _read_threshold(actor: Document, imported: Imported) -> None:
    """Set a character's Threshold of Pain from his class's share a level."""
    fighter = imported.fighter
    for profession in actor.items("cclass")[:1]:
        percent = 30 + round(100 * (profession.number("top_cf") or 0.01)) * fighter["level"]
        threshold, rest = divmod(fighter["hp"] * percent, 100)
        fighter["threshold"] = threshold
        if rest:
            imported.notes.append(f"his Threshold of Pain is {threshold}; Foundry rounds it up to {threshold + 1}")


def _finish_columns(imported: Imported, extras: Mapping[str, list[Table]]) -> None:
    """Write `with.WEAPON` for each weapon that has modifiers of its own."""
    fighter, library = imported.fighter, HackMasterLibrary(imported.catalog)
    bonuses = fighter.pop("bonus", {})
    sheet = Sheet(Character.read(fighter, library.vocabulary()), library.catalog)
    reach, dr = (sum(each.pop(number, 0) for each in bonuses.values()) for number in ("reach", "dr"))
    if dr:
        fighter["dr"] = max(0, sheet.dr + dr)
    for name, parts in extras.items():
        weapon = library.catalog.weapons[name]
        arm = sheet.arm(weapon, sheet.starting_quality(weapon), sheet.abilities)
        for number in ("attack", "defense", "damage", "speed", "reach"):
            if extra := sum(each.get(number, 0) for each in parts) + reach * (number == "reach"):
                own = {"speed": arm.speed, "reach": arm.reach_ft}.get(number)
                total = extra + (sum(getattr(arm, number).values()) if own is None else own)
                fighter.setdefault("with", {}).setdefault(name, {})[number] = (
                    max(1, total) if number == "speed" else total
                )
    if bonuses := {name: each for name, each in bonuses.items() if each}:
        fighter["bonus"] = bonuses
