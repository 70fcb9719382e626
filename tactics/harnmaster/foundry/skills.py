"""An `hm3` actor's skills, whose names vary: "Spear", "Falchion (Sword)", "Round (Shield)"."""

from tactics.common.actors import Document, namesake
from tactics.common.names import find
from tactics.harnmaster.character.catalog import Catalog
from tactics.harnmaster.character.paper import looks_like_a_slip


class Skills:
    def __init__(self, actor: Document, catalog: Catalog) -> None:
        self._levels = {each.name: each.whole("masteryLevel") for each in actor.items("skill")}
        self._kinds = list(dict.fromkeys(weapon.skill for weapon in catalog.weapons.values()))
        self.table: dict[str, int] = {}
        """The fighter's `skills`."""
        self.unplaced: list[str] = []
        """The names that a fighter's `skills` would refuse as slips."""
        combat, specialties = catalog.combat_skills, {}
        for item in actor.items("skill"):
            name, level = item.name, self._levels[item.name]
            if known := find(name, combat):
                self.table[known] = level
            elif item.text("type") == "Combat" and (self.kind(name) or namesake(name, catalog.weapons)):
                specialties[name] = level
            elif looks_like_a_slip(name, combat):
                self.unplaced.append(name)
            else:
                self.table[find(name, self.table) or name.lower()] = level
        for name, level in sorted(specialties.items(), key=lambda pair: pair[1]):
            weapon = namesake(name, catalog.weapons)
            kind = catalog.weapons[weapon].skill if weapon else self.kind(name)
            if kind:
                self.table.setdefault(kind, level)  # ours: with no general skill, his lowest specialty stands for it
            if weapon and kind:
                self.train(weapon, kind, level)

    def level(self, name: str) -> int | None:
        """The mastery level of the skill of this name in the file, if there is one."""
        known = find(name, self._levels)
        return self._levels[known] if known else None

    def kind(self, name: str) -> str | None:
        """The kind of weapon that a skill's name mentions, such as "sword"."""
        return namesake(name, self._kinds)

    def train(self, weapon: str, kind: str, level: int) -> None:
        """Give him this mastery level with one weapon, unless his skill with its kind already does."""
        if self.table.get(weapon, self.table.get(kind)) != level:
            self.table[weapon] = level
