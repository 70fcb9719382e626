"""An `hm3` actor's weapons, shields and missiles, each built from its own numbers."""

import re

from tactics.common.actors import Document, Imported, namesake, spoken_order
from tactics.common.names import find
from tactics.common.schema import Table
from tactics.harnmaster.character.catalog import RANGE_BANDS, Catalog, Weapon
from tactics.harnmaster.character.paper import HEX_FT
from tactics.harnmaster.character.sheet import BARE_LIMBS, UNLISTED_SKILL
from tactics.harnmaster.foundry.armor import ASPECT_FIELDS
from tactics.harnmaster.foundry.skills import Skills

_AMMUNITION = {"arrow": "bow", "bolt": "crossbow", "quarrel": "crossbow", "stone": "sling", "bullet": "sling"}
_SHORTEST_RANGE_FT = {"low": 10, "high": 40}
"""Ours, by velocity: a short range under this was counted in hexes."""
_USUAL_REACH_FT = 3
_MOST_OF_A_KIND = 6


class Armory:
    def __init__(self, imported: Imported, catalog: Catalog, skills: Skills, *, is_beast: bool) -> None:
        self.imported, self.catalog, self.skills, self.is_beast = imported, catalog, skills, is_beast
        self.pounds = 0.0
        """The weight of all that the fighter was given."""
        self._equipped: list[str] = []
        self._stowed: list[str] = []

    def read(self, gear: list[Document]) -> None:
        """Arm the fighter. A weapon and the missile that it shoots, or is thrown as, become one entry."""
        weapons = [each for each in gear if each.type == "weapongear" and not find(each.name, BARE_LIMBS)]
        missiles: dict[Document, Document] = {}
        for missile in (each for each in gear if each.type == "missilegear"):
            weapon = self._source_of(missile, weapons)
            if weapon in missiles:
                self.imported.left_out(f"a second missile for {weapon.name}", [missile.name])
            else:
                missiles[weapon or missile] = missile
        for item in dict.fromkeys((*weapons, *missiles)):
            self._add(item, missiles.get(item))
        self._take_in_hand()

    def _like(self, item: Document) -> Weapon | None:
        """The bundled weapon that lends an item what Foundry has no field for: its reach and its shape."""
        weapons = self.catalog.weapons
        if name := namesake(item.name, weapons) or namesake(item.text("assocSkill"), weapons):
            return weapons[name]
        kind = self.skills.kind(item.text("assocSkill")) or self.skills.kind(item.name)
        return next((each for each in weapons.values() if each.skill == kind), None)

    def _source_of(self, missile: Document, weapons: list[Document]) -> Document | None:
        """The weapon that a missile is, or is shot from. An arrow may name no skill."""
        by_name = {spoken_order(each.name): each for each in weapons}
        if name := namesake(missile.name, by_name):
            return by_name[name]
        like, shot_by = self._like(missile), _shot_by(missile)
        for weapon in weapons:
            if (own := self._like(weapon)) and _shoots(own) and own.skill == (shot_by or (like and like.skill)):
                return weapon
        return None

    def _add(self, item: Document, missile: Document | None) -> None:
        imported, like = self.imported, self._like(item)
        shoots = _shoots(like) if like else bool(missile and _shot_by(missile))
        if item is missile and _shot_by(item) and not namesake(item.name, self.catalog.weapons):
            imported.left_out("since he has nothing to shoot it with", [item.name])
            return
        natural = self.is_beast or (not missile and not item.number("weight") and (not like or like.natural))
        if natural and item is missile:
            imported.left_out("since a beast cannot shoot", [item.name])
            return
        name = (
            like.name
            if like and item is missile and shoots
            else spoken_order(re.sub(r"(?i) \(thrown\)", "", item.name))
        )
        keys: Table = {"name": name, "skill": like.skill if like else name, "weight": item.number("weight")}
        if natural:
            keys |= {"natural": True, "weight": 0, "skill": like.skill if like and like.natural else name}
        if item is not missile and not shoots:
            keys |= self._melee(item, like, natural=natural)
        if missile and not natural:
            keys |= self._missile(missile, like, shoots=shoots) | ({"melee_first": True} if "impact" in keys else {})
        elif shoots and like and like.missile:
            keys["missile"] = like.missile.model_dump(mode="json")
            imported.notes.append(f"{item.name} has no missile in the file, so it shoots as our {like.name} does")
        if like and like.shape and not natural:
            keys["shape"] = like.shape
        if entry := imported.entry("weapon", Weapon, keys, like):
            self._train(entry, keys, item, missile)
            self._stow(entry, keys, item, missile)

    def _melee(self, item: Document, like: Weapon | None, *, natural: bool) -> Table:
        """The keys for melee. A missing aspect is -1 in some files and 0 in others."""
        impacts = {aspect: item.whole(field) for aspect, field in ASPECT_FIELDS.items()}
        least = 0 if min(impacts.values()) < 0 else 1
        keys: Table = {
            "attack": item.whole("attack") + item.whole("attackModifier"),
            "defense": item.whole("defense"),
            "impact": {aspect: points for aspect, points in impacts.items() if points >= least} or {"blunt": 0},
            "reach": like.reach if like else 0 if natural else _USUAL_REACH_FT,
        }
        if not like:
            self.imported.notes.append(f"the file has no reach for {item.name}, so {keys['reach']} ft is taken")
        elif like.is_shield:
            keys["width"] = like.width
        return keys | ({"quality": quality} if (quality := item.whole("weaponQuality")) > 0 and not natural else {})

    def _missile(self, item: Document, like: Weapon | None, *, shoots: bool) -> Table:
        velocity, ranges = "high" if shoots else "low", [item.whole(f"range.{band}") for band in RANGE_BANDS]
        if 0 < ranges[0] < _SHORTEST_RANGE_FT[velocity]:
            self.imported.notes.append(f"the ranges of {item.name} are short, and so are taken as hexes of {HEX_FT} ft")
            ranges = [HEX_FT * each for each in ranges]
        aspects = {field: aspect for aspect, field in ASPECT_FIELDS.items()}
        missile = {
            "velocity": velocity,
            "aspect": aspects.get(item.text("weaponAspect").lower(), "point"),
            "ranges": ranges,
            "impacts": [max(0, item.whole(f"impact.{band}")) for band in RANGE_BANDS],
        }
        return {"missile": missile | ({"loads": True} if like and like.missile and like.missile.loads else {})}

    def _train(self, name: str, keys: Table, item: Document, missile: Document | None) -> None:
        """Give him the mastery level of the item's skill with it. A missile's own modifier goes into that level."""
        levels = [self.skills.level(each.text("assocSkill")) for each in (item, missile) if each]
        level = next((each for each in levels if each is not None), self.skills.table.get(keys["skill"]))
        if level is None:
            self.imported.notes.append(f"he has no skill for {item.name}, so {UNLISTED_SKILL} is taken")
            return
        modifier = missile.whole("attackModifier") if missile else 0
        if "impact" not in keys:
            level += modifier
        elif missile and (modifier or levels[-1] not in (None, level)):
            self.imported.left_out("a skill or modifier for throwing that is not the one for melee", [missile.name])
        self.skills.train(name, keys["skill"], level)

    def _stow(self, name: str, keys: Table, item: Document, missile: Document | None) -> None:
        """Put a weapon in its place. One with a quantity of 0 is his too: sheets use that to weigh it only once."""
        fighter, equipped = self.imported.fighter, item.flag("isEquipped", otherwise=True)
        copies = 1
        if keys.get("natural"):
            fighter.setdefault("natural_weapons", []).append(name)
        elif keys["skill"] != "shield":
            thrown = missile.whole("quantity") if missile and keys["missile"]["velocity"] == "low" else 1
            copies = min(_MOST_OF_A_KIND, max(1, thrown))
            self._equipped += [name] * equipped
            self._stowed += [name] * (copies - equipped)
        elif equipped and "shield" not in fighter:
            fighter["shield"] = name
        else:
            self.imported.left_out("a shield that is not on his arm", [item.name])
            return
        self.pounds += keys["weight"] * copies

    def _take_in_hand(self) -> None:
        fighter, equipped = self.imported.fighter, self._equipped
        if equipped:
            fighter["weapon"] = equipped[0]
        if len(equipped) > 1:
            self.imported.notes.append(f"of {len(equipped)} equipped weapons he holds the first, {equipped[0]}")
        if carried := equipped[1:] + self._stowed:
            fighter["carried"] = carried
        if self.is_beast and "natural_weapons" not in fighter:
            fighter["natural_weapons"] = ["bite"]
            self.imported.notes.append("the file gives it no weapon, so it has our bite")


def _shoots(weapon: Weapon) -> bool:
    return weapon.missile is not None and not weapon.missile.is_thrown


def _shot_by(missile: Document) -> str | None:
    """The kind of weapon that shoots a missile, if its name is that of ammunition."""
    words = (word.removesuffix("s") for word in re.findall(r"\w+", missile.name.lower()))
    return next((_AMMUNITION[word] for word in words if word in _AMMUNITION), None)
