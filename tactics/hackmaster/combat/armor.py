"""A fighter's damage reduction (DR) as it is now."""

from tactics.engine.state.effects import from_effects
from tactics.engine.state.fighter import Fighter
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat.damage import armor_dr


def dr_parts(fighter: Fighter, ignored: int = 0) -> dict[str, int]:
    """His DR by its sources, against a weapon that ignores so much of it. Together they are never below 0."""
    parts = {"DR": armor_dr(fighter[Sheet].dr, ignored)}
    for name, by in from_effects(fighter, "dr").items():
        parts[name] = max(by, -sum(parts.values()))
    return parts
