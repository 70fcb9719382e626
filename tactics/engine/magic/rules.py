"""What a rule set must supply for spells and powers to work under it."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from tactics.dice import Dice, Sum
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.effects import Known
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.spell import Spell
from tactics.engine.state.world import World
from tactics.grid.course import Course


class Save(NamedTuple):
    passed: bool
    roll: int = 0
    against: int = 0
    rolls: tuple[str, ...] = ()
    """The rolls, written out for the log."""


class Throw(NamedTuple):
    feet: int
    prone: bool


class Blast(NamedTuple):
    """The damage and force of a spell on one man."""

    damage: Dice | None
    force: int | str | None
    halved: bool


class BlastOdds(NamedTuple):
    chances: Mapping[str, float]
    """The chances of knockback, slam, hazard, fall and kill, and the rule set's own."""
    mean_wound: float
    harm: float
    """The share of the man's remaining strength that is lost on average, as in a blow's `Preview`."""


class SpellRules(Protocol):
    def casting_seconds(self, spell: Spell) -> int:
        """The seconds from the beginning of a casting until the spell goes off."""

    def begin_casting(self, world: World, caster: Fighter) -> None:
        """End whatever he cannot keep up while he casts."""

    def finish_casting(self, world: World, caster: Fighter, known: Known) -> None:
        """Apply what follows a casting, whether the spell went off or was ruined."""

    def tags(self, fighter: Fighter) -> list[str]:
        """The words by which a spell's `only` and `spares` know him."""

    def touches(self, world: World, caster: Fighter, foe: Fighter) -> bool:
        """Roll the attack that a touch on an enemy needs."""

    def chance_to_touch(self, world: World, caster: Fighter, foe: Fighter) -> float: ...

    def roll_potency(self, world: World, caster: Fighter, spell: Spell) -> Sum:
        """The figure that every save against this casting is made against."""

    def is_immune(self, target: Fighter, spell: Spell) -> bool: ...

    def roll_save(self, world: World, target: Fighter, spell: Spell, potency: Sum) -> Save: ...

    def chance_to_save(self, caster: Fighter, target: Fighter, spell: Spell) -> float: ...

    def roll_slip(self, world: World, held: Fighter, potency: int) -> Save:
        """Roll a held man's try to get free, and spend the time that it takes."""

    def hurt(self, world: World, caster: Fighter, victim: Fighter, spell: Spell, damage: Sum, force: int) -> bool:
        """Deal a spell's damage. Returns True if it wounds."""

    def thrown_ft(self, victim: Fighter, force: int) -> int: ...

    def throw(self, world: World, victim: Fighter, force: int) -> Throw:
        """How far this force throws him, and whether it fells him, with any roll that this needs."""

    def blast_odds(self, world: World, victim: Fighter, blast: Blast, course: Course | None) -> BlastOdds: ...

    def can_be_healed(self, patient: Fighter) -> bool:
        """False for the dead, and for one who has left the fight other than by his wounds."""

    def heal(self, world: World, patient: Fighter, spell: Spell, points: Sum) -> None: ...

    def healing_odds(self, patient: Fighter, points: Dice) -> tuple[float, float]:
        """The mean amount that a cure would heal, and the share of the patient's full strength that it gives back."""

    def put_in_pain(self, world: World, victim: Fighter, until: int) -> None: ...

    def fell(self, world: World, victim: Fighter) -> None:
        """Knock him prone, if the rules let him be."""

    def lift(self, world: World, fighter: Fighter, state: str) -> None:
        """End "pain" or "fleeing", where the rule set's own rules have brought it on."""

    def refit(self, world: World, fighter: Fighter) -> None:
        """Work a fighter's numbers out again, after his timed effects have changed."""

    def suppose_refitted(self, what_if: WhatIf, fighter: Fighter) -> None:
        """Work a fighter's numbers out again for the length of a `WhatIf`, under the effects that it supposes."""
