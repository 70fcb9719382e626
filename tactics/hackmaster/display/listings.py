"""The catalog's weapons, armor and other entries as printable tables."""

from collections.abc import Iterable

from tactics.dice import Dice
from tactics.engine.display import spells
from tactics.engine.display.reports import Listing
from tactics.hackmaster.character.catalog import Catalog, Weapon
from tactics.hackmaster.character.fields import DAMAGE_TYPES
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.maneuvers import styles
from tactics.hackmaster.talents.wording import summary


def of(catalog: Catalog, templates: Iterable[Sheet]) -> dict[str, Listing]:
    return {
        "weapons": Listing.of(
            "name|damage|speed|reach|notes|figures",
            ((w.name, w.damage, w.speed, _reach(w), _notes(w), w.confidence) for w in catalog.weapons.values()),
        ),
        "armor": Listing.of(
            "name|class|DR|defense|initiative|speed|figures",
            ((a.name, a.weight, a.dr, a.defense, a.initiative, a.speed, a.confidence) for a in catalog.armor.values()),
        ),
        "shields": Listing.of(
            "name|defense|DR|cover|bash|figures",
            ((s.name, s.defense, s.dr, s.cover, s.bash, s.confidence) for s in catalog.shields.values()),
        ),
        "races": Listing.of(
            "name|hp|knock-back size|reach|walk|defense|figures",
            (
                (r.name, r.hp, r.knockback_size, r.reach, round(r.walk, 2), r.defense, r.confidence)
                for r in catalog.races.values()
            ),
        ),
        "classes": Listing.of(
            "name|hit die|BP a step|figures",
            (
                (c.name, f"d{c.hit_die}" if c.hit_die else "", c.specialization_bp or "", c.confidence)
                for c in catalog.classes.values()
            ),
        ),
        "talents": Listing.of(
            "name|BP|for one weapon|does|figures",
            ((t.name, t.cost, t.per_weapon or "", summary(t), t.confidence) for t in catalog.talents.values()),
        ),
        "spells": spells.listing(catalog.spells.values()),
        "templates": Listing.of("name|size|hp|DR|weapon|damage|figures", map(_template, templates)),
        "styles": Listing.of(
            "style|as|attack|defense|house rules",
            (
                (s.name, s.label, s.attack, s.defense or s.next_defense, ", ".join(s.switches))
                for s in styles.STYLES.values()
            ),
        ),
    }


def _reach(weapon: Weapon) -> str:
    return "/".join(map(str, weapon.ranges)) if weapon.ranges else f"{weapon.reach:g}"


def _notes(weapon: Weapon) -> str:
    notes = {"two hands": weapon.hands == 2, "jab": weapon.jab_speed, "set": weapon.set_for_charge}
    notes |= {"thrown": weapon.thrown, "natural": weapon.natural}
    return ", ".join(note for note, applies in notes.items() if applies)


def _template(sheet: Sheet) -> tuple[object, ...]:
    arm = sheet.arm(sheet.weapon or sheet.catalog.fists, 0, sheet.abilities)
    dr = "/".join(str(sheet.own_dr(each)) + each[0] for each in DAMAGE_TYPES) if sheet.has_dr_by_type else sheet.dr
    hp = sheet.who.hp if isinstance(sheet.who.hp, Dice) else sheet.hp
    return sheet.who.name, sheet.size, hp, dr, arm.weapon.name, arm.damage_text, sheet.who.confidence
