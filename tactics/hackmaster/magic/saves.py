"""The modifiers of a saving throw, and of the caster's roll that it is made against."""

from bisect import bisect_right

from tactics.engine.state.effects import from_effects
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.spell import Spell
from tactics.hackmaster.character.abilities import Abilities
from tactics.hackmaster.character.sheet import Sheet

_ABILITY = {"physical": "CON", "mental": "WIS", "dodge": "DEX"}
_BETTER_FROM = (5, 7, 9, 13, 15, 18)
"""The scores at which the modifier to a save, which starts at -3, goes up by 1."""


def ability_modifier(score: int) -> int:
    return bisect_right(_BETTER_FROM, score) - 3


def own_parts(sheet: Sheet, abilities: Abilities, save: str) -> dict[str, int] | None:
    """The modifiers that his sheet gives to a "physical", "mental" or "dodge" save. None if he is immune."""
    given: int | str | None = getattr(sheet.who.saves, save)
    if given is None:
        ability = ability_modifier(abilities.score(_ABILITY[save]))
        return {"level": sheet.who.level, _ABILITY[save]: ability, **sheet.talents.parts("saves")}
    return {"sheet": given, **sheet.talents.parts("saves")} if isinstance(given, int) else None


def save_parts(target: Fighter, spell: Spell) -> dict[str, int] | None:
    """Every modifier of his save against a spell that allows one. None if he is immune."""
    parts = own_parts(target[Sheet], target[Abilities], str(spell.save))
    if parts is None:
        return None
    words = spell.name, spell.kind, spell.state, spell.save, "sleep" if spell.state == "asleep" else None
    for name, by in target[Sheet].talents.save_parts(words).items():
        parts[name] = parts.get(name, 0) + by
    return parts | from_effects(target, "saves")


def potency_parts(caster: Fighter, spell: Spell) -> dict[str, int]:
    who = caster[Sheet].who
    parts = {"level": who.level} if spell.against is None else {spell.name: spell.against}
    if spell.adds:
        score = who.charisma if spell.adds == "cha" else caster[Abilities].score(spell.adds.upper())
        parts[f"{spell.adds.upper()} less 10"] = score - 10
    return parts
