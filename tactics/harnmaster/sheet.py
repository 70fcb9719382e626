"""What follows from a fighter's keys, and never changes in a fight."""

import math

from tactics.harnmaster.body import Harness, body_plan
from tactics.harnmaster.catalog import Catalog, Weapon
from tactics.harnmaster.character import Character

UNLISTED_SKILL = 30
BARE_LIMBS = ("hand/arm", "foot/leg/knee")


class Sheet:
    def __init__(self, who: Character, catalog: Catalog) -> None:
        self.who, self.catalog = who, catalog
        self.weapon = catalog.weapons[who.weapon] if who.weapon else None
        self.shield = catalog.weapons[who.shield] if who.shield else None
        self.carried = [catalog.weapons[name] for name in who.carried]
        self.natural = [catalog.weapons[name] for name in BARE_LIMBS]
        armor = [catalog.armor[name] for name in who.armor]
        self.harness = Harness(body_plan("humanoid"), (piece.layer for piece in armor))
        self.endurance = _rounded((who.strength + who.stamina + who.will) / 3)
        self.load_lb = round(sum(each.weight for each in (self.weapon, self.shield, *self.carried, *armor) if each), 1)
        self.encumbrance = _rounded(self.load_lb / self.endurance) if who.encumbrance is None else who.encumbrance
        self.dodge = who.skills.get("dodge", 5 * who.agility)
        self.initiative = who.skills.get("initiative", UNLISTED_SKILL)
        self.amputation_limit = math.floor(who.weight / 10)
        self.attack_bonuses = {name: bonus.attack for name, bonus in who.bonus.items()}
        self.defense_bonuses = {name: bonus.defense for name, bonus in who.bonus.items()}

    def skill_with(self, weapon: Weapon) -> dict[str, int]:
        """A mastery level that he has for the very weapon comes before the one for its kind."""
        skills = self.who.skills
        return {f"{weapon.skill} skill": skills.get(weapon.name, skills.get(weapon.skill, UNLISTED_SKILL))}

    def attack_with(self, weapon: Weapon, *, shielded: bool) -> dict[str, int]:
        return self._handling(weapon, weapon.attack, shielded) | self.attack_bonuses

    def block_with(self, weapon: Weapon, *, shielded: bool) -> dict[str, int]:
        return self._handling(weapon, weapon.defense, shielded) | self.defense_bonuses

    def _handling(self, weapon: Weapon, bonus: int, shielded: bool) -> dict[str, int]:
        return {**self.skill_with(weapon), weapon.name: bonus, "one hand": weapon.one_hand_penalty * shielded}


def move_ft(agility: int, physical_penalty: int) -> int:
    """Ours: never less than 5."""
    return 5 * max(1, agility - physical_penalty)


def _rounded(number: float) -> int:
    return math.floor(number + 0.5)
