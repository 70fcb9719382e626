"""A `hackmaster5e` actor's weapons, armor and shield, each built from its own numbers."""

import re

from tactics.common.actors import Document, Imported, dig, namesake, spoken_order
from tactics.common.catalog import Shelf
from tactics.common.names import find
from tactics.common.schema import Table
from tactics.hackmaster.character.catalog import PROFICIENCY_STEPS, Armor, Catalog, Weapon
from tactics.hackmaster.foundry.fields import CARRIED, EQUIPPED, INNATE, modifiers_at, scale_at

_ARMOR_TYPES = ("none", "shield", "light", "medium", "heavy")
_WEAPON_SIZES = {"tiny": "small", "small": "small", "medium": "medium"}
_DAMAGE_TYPES = {"puncturing": "piercing", "piercing": "piercing", "hacking": "hacking", "crushing": "crushing"}
_POOL = re.compile(r"\{([^{},]*),[^{}]*\}k[hl]?\d*")
"""Foundry's way to keep the higher or lower of several rolls."""
_DAMAGE_FOR_A_DR = 10
_TIMING = ("load", "draw", "aim", "fire", "recover")


def read_weapons(actor: Document, imported: Imported, catalog: Catalog) -> dict[str, Document]:
    """Arm the fighter with what he carries, and return each weapon's item by the weapon's name in Tactics."""
    weapons: dict[str, Document] = {}
    hands: dict[str, int] = {}
    for item in actor.items("weapon"):
        if state_of(item) >= CARRIED and not find(item.name, [catalog.fists.name]):
            like = catalog.weapons.get(namesake(item.name, catalog.weapons) or "")
            keys = _weapon_keys(item, like, imported)
            if name := imported.entry("weapon", Weapon, keys, like):
                weapons.setdefault(name, item)
                hands[name] = keys.get("hands", 1)
    fighter, favorite = imported.fighter, dig(actor.raw, "flags.hackmaster5e.reachHint")
    ready = [name for name, item in weapons.items() if state_of(item) >= EQUIPPED]
    ready.sort(
        key=lambda name: ("shield" in fighter and hands[name] == 2, weapons[name].raw.get("_id", "") != favorite)
    )
    if ready:
        fighter["weapon"] = ready[0]
        if quality := weapons[ready[0]].whole("qn"):
            fighter["weapon_quality"] = quality
        if hands[ready[0]] == 2 and (shield := fighter.pop("shield", None)):
            fighter.pop("shield_quality", None)
            imported.left_out(f"since {ready[0]} takes both hands", [catalog.shields[shield].item.name])
    if len(ready) > 1:
        imported.notes.append(f"of {len(ready)} weapons that are ready he uses one, {ready[0]}, and carries the rest")
    if carried := [name for name in weapons if name not in ready[:1]]:
        fighter["carried"] = carried
    if not weapons:
        imported.notes.append("the file gives him no weapon, and so no damage dice: he fights unarmed")
    return weapons


def state_of(item: Document) -> int:
    return INNATE if item.flag("innate") else item.whole("state")


def _weapon_keys(item: Document, like: Weapon | None, imported: Imported) -> Table:
    """A `[[weapon]]` table. What Foundry has no field for, such as hands and shape, comes from its bundled namesake."""
    bundled = Shelf("hackmaster", {}).tables(Weapon, "weapon", "weapons")[like.name] if like else {}
    keys = {key: value for key, value in bundled.items() if key not in ("jab_speed", "jab_damage", "ranges", "thrown")}
    scale = scale_at(item, "scale")
    keys |= {
        "name": spoken_order(item.name),
        "damage": _dice(item, "dmg.normal", imported),
        "speed": item.whole("bonus.base.spd") or sum(item.whole(f"ranged.timing.{step}") for step in _TIMING),
        "reach": item.number("reach"),
        "size": _WEAPON_SIZES.get(scale.size, "large") if scale else "medium",
        "type": _DAMAGE_TYPES.get(item.text("dmg.type").lower(), keys.get("type", "hacking")),
        "skill": find(item.text("skill"), PROFICIENCY_STEPS) or keys.get("skill", "low"),
        "set_for_charge": item.flag("caps.5.checked"),
        "natural": state_of(item) == INNATE,
    }
    if item.flag("jab.checked") and item.whole("bonus.base.jspd"):
        keys["jab_speed"] = item.whole("bonus.base.jspd")
        keys |= {"jab_damage": _dice(item, "jab.normal", imported)} if item.text("jab.normal") else {}
    if item.flag("ranged.checked"):
        thrown = like.thrown or not like.ranges if like else not item.flag("ranged.mechanical")
        keys |= {"ranges": [item.whole(f"ranged.reach.{band}") for band in range(1, 5)], "thrown": thrown}
    if not like and item.flag("caps.2.checked"):
        keys["shape"] = "dagger"  # which is what a backstab asks of a weapon
    if not like and not keys["natural"]:
        keys["hands"] = 2 if keys["size"] == "large" or keys.get("thrown") is False else 1
        imported.notes.append(f"the file does not say how many hands {item.name} needs, so {keys['hands']} is taken")
    return keys


def _dice(item: Document, path: str, imported: Imported) -> str:
    written = item.text(path)
    plain = _POOL.sub(r"\1", written)
    if plain != written:
        imported.notes.append(f"{item.name} rolls {written}, which Tactics cannot: {plain} is taken")
    return plain


def read_armor(actor: Document, imported: Imported, catalog: Catalog) -> Table:
    """Give the fighter the armor and shield that he has equipped. Returns the modifiers of the armor."""
    equipped = [each for each in actor.items("armor") if state_of(each) >= EQUIPPED]
    worn = [each for each in equipped if is_worn(each)]
    shields = [each for each in equipped if each not in worn]
    if shields:
        _read_shield(shields[0], imported, catalog)
    imported.left_out("a second shield", (each.name for each in shields[1:]))
    imported.left_out("the quality of", (each.name for each in worn if each.whole("qn")))
    if not worn:
        return {}
    pieces = [_armor_modifiers(each) for each in worn]
    sums = {name: sum(each.get(name, 0) for each in pieces) for name in ("dr", "defense", "initiative", "speed")}
    main = max(worn, key=lambda each: each.number("bonus.base.dr"))
    like = catalog.armor.get(namesake(main.name, catalog.armor) or "")
    pace = (main.given("bonus.base.move") or 1) + main.number("bonus.mod.move")
    keys = {"name": spoken_order(main.name), "class": _armor_type(main), "fast_move": min(1, max(0.5, pace)), **sums}
    if name := imported.entry("armor", Armor, keys, like):
        imported.fighter["armor"] = name
    if len(worn) > 1:
        imported.notes.append(f"his armor is the sum of {', '.join(each.name for each in worn)}")
    return sums


def is_worn(item: Document) -> bool:
    """True for equipped armor that is not a shield."""
    is_armor = item.type == "armor" and not item.flag("shield.checked") and _armor_type(item) != "shield"
    return is_armor and state_of(item) >= EQUIPPED


def _armor_type(item: Document) -> str:
    """What kind of armor an item is. Old files give the word, and new ones its number."""
    return find(item.text("armortype"), _ARMOR_TYPES) or _ARMOR_TYPES[min(4, max(0, item.whole("armortype")))]


def _armor_modifiers(item: Document) -> Table:
    modifiers = modifiers_at(item, "bonus.base", "bonus.mod")
    return modifiers | {"dr": max(0, modifiers.get("dr", 0) - item.whole("damage") // _DAMAGE_FOR_A_DR)}


def _read_shield(item: Document, imported: Imported, catalog: Catalog) -> None:
    """Give him the bundled shield of the item's name, or else the one that is nearest in its numbers."""
    modifiers, shields = _armor_modifiers(item), catalog.shields
    defense, dr = (int(modifiers.get(name, 0)) for name in ("defense", "dr"))

    def difference(name: str) -> int:
        return abs(shields[name].defense - defense) + abs(shields[name].dr - dr)

    name = imported.fighter["shield"] = namesake(item.name, shields) or min(shields, key=difference)
    if quality := item.whole("qn"):
        imported.fighter["shield_quality"] = quality
    if difference(name):
        imported.notes.append(
            f"{item.name} has defense {defense:+} and DR {dr}, but is taken as our {shields[name].item.name}, "
            f"with {shields[name].defense:+} and {shields[name].dr}"
        )
