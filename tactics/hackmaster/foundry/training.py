"""A `hackmaster5e` actor's proficiencies, specializations, talents and spells."""

from collections.abc import Mapping

from tactics.common.actors import Document, Imported, as_name, tables_in
from tactics.common.names import find
from tactics.common.schema import Table
from tactics.common.typed import typed_number
from tactics.hackmaster.character.catalog import Catalog
from tactics.hackmaster.foundry.fields import MODIFIERS, modifiers_at, nonzero

_TALENT_FIELD = "system.bonus.talent."
_FOR_A_WEAPON = ("atk", "def", "dmg", "spd", "reach")
_ADDS = (None, 2, "2", "add")
"""The `mode` of an effect's change that adds its value."""
_MOST_PREPARED = 20


def add_bonus(fighter: Table, name: str, modifiers: Mapping[str, float], weapon: str | None = None) -> None:
    """Add modifiers to those that the fighter has under this name, for all his weapons or for one."""
    if adding := nonzero(modifiers):
        bonuses = fighter.setdefault("bonus", {})
        is_for_another = name in bonuses and bonuses[name].get("weapon") != weapon
        bonus = bonuses.setdefault((f"{name}, {weapon or 'any weapon'}" if is_for_another else name)[:80].strip(), {})
        bonus |= {number: bonus.get(number, 0) + value for number, value in adding.items()}
        bonus |= {"weapon": weapon} if weapon else {}


def read_training(actor: Document, imported: Imported, weapons: Mapping[str, Document]) -> None:
    """Give him what goes with one weapon: its own modifiers, and the proficiency and talent that bear its name."""
    fighter = imported.fighter
    learned = {each.name: each for each in actor.items("proficiency")}
    gifted = {each.name: each for each in actor.items("talent") if not each.whole("type")}
    for name, item in weapons.items():
        add_bonus(fighter, "make", modifiers_at(item, "bonus.mod", only=_FOR_A_WEAPON), name)
        if name != fighter.get("weapon"):
            add_bonus(fighter, "quality", dict.fromkeys(("attack", "damage"), item.whole("qn")), name)
        for label, items in (("specialization", learned), ("talent", gifted)):
            if found := find(item.text("proficiency"), items):
                add_bonus(fighter, label, modifiers_at(items[found], "bonus", only=_FOR_A_WEAPON), name)
    if actor.type == "character":
        fighter["proficient"] = [name for name, item in weapons.items() if find(item.text("proficiency"), learned)]
    in_use = [item.text("proficiency") for item in weapons.values()]
    idle = (each.name for each in (*learned.values(), *gifted.values()) if modifiers_at(each, "bonus"))
    imported.left_out("training for weapons that he does not carry", (name for name in idle if not find(name, in_use)))


def read_talents(actor: Document, imported: Imported, catalog: Catalog) -> None:
    """Add each general talent's own modifiers. One that has none is the bundled talent of its name, if there is one."""
    general = [name for name, each in catalog.talents.items() if not each.per_weapon]
    taken: list[str] = []
    partly_read = []
    for talent in (each for each in actor.items("talent") if each.whole("type")):
        effects = (each for each in tables_in(talent.raw.get("effects")) if not each.get("disabled"))
        repeated = [change for each in effects for change in tables_in(each.get("changes"))]
        changes = list(map(_modifier, tables_in(talent.get("changes")) or repeated))
        for change in changes:
            add_bonus(imported.fighter, talent.name.lower(), change or {})
        name = find(talent.name, general)
        if name and not any(changes) and taken.count(name) < catalog.talents[name].times:
            taken.append(name)
        elif not changes or None in changes:
            partly_read.append(talent.name)
    imported.fighter |= {"talents": taken} if taken else {}
    imported.left_out("some or all of the talents", partly_read)


def _modifier(change: Table) -> Table | None:
    """What one change of an effect adds, or None if it is no plain addition to a number that a bonus has."""
    key, value = as_name(change.get("key")).removeprefix(_TALENT_FIELD), typed_number(as_name(change.get("value")))
    if key not in MODIFIERS or change.get("mode") not in _ADDS or value is None:
        return None
    return {MODIFIERS[key]: value if key == "reach" else round(value)}


def read_spells(actor: Document, imported: Imported, catalog: Catalog) -> None:
    """Give him the bundled spells that have the names of his. Foundry holds a spell's effect only as prose."""
    known: list[str] = []
    unknown, unprepared = [], []
    for spell in actor.items("spell"):
        times = min(_MOST_PREPARED, spell.whole("prepped")) if spell.flag("divine") else 1
        if not (name := find(spell.name, catalog.spells)):
            unknown.append(spell.name)
        elif times < 1:
            unprepared.append(spell.name)
        else:
            known += [name] * times
    if known:
        imported.fighter["spells"] = known
        imported.notes.append(f"he casts with our figures, not Foundry's text: {', '.join(dict.fromkeys(known))}")
    if any(not each.flag("divine") for each in actor.items("spell")) and actor.given("sp.value") is not None:
        imported.fighter["spell_points"] = max(0, actor.whole("sp.value"))
    imported.left_out("spells that need a [[spell]] table", unknown)
    imported.left_out("spells that he has not prepared", unprepared)
