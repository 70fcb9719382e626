"""A fighter's damage reduction (DR) as it is now."""

from tactics.engine.state.effects import EffectModifiers, from_effects
from tactics.engine.state.fighter import Fighter
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat.damage import armor_dr


def dr_parts(fighter: Fighter, ignored: int = 0, damage_type: str | None = None) -> dict[str, int]:
    """His DR by its sources, against a weapon of this type that ignores so much of it. The sum is never below 0."""
    sheet = fighter[Sheet]
    if sheet.has_dr_by_type and damage_type:
        parts = {f"DR against {damage_type}": armor_dr(sheet.own_dr(damage_type), ignored)}
    else:
        parts = {"DR": armor_dr(sheet.dr, ignored)}
    if sheet.further_dr or fighter.has(EffectModifiers):
        further = [*sheet.further_dr.items(), *from_effects(fighter, "dr").items()]
        for name, by in sorted(further, key=lambda part: part[1] < 0):
            parts[name] = parts.get(name, 0) + max(by, -sum(parts.values()))
    return parts
