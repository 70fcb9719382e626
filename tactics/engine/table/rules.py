"""What a rule set must supply for a game master's rulings, and for the aftermath of a fight."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import esper

from tactics.engine.magic.rules import SpellRules
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Ruling
from tactics.engine.state.spell import Spell
from tactics.engine.state.world import World


class TableRules(Protocol):
    @property
    def magic(self) -> SpellRules: ...

    @property
    def words(self) -> Mapping[str, str]:
        """For the game master's forms: what `damage`, `checks`, `healing` and `rest` mean under these rules."""

    def consequences(self, *, moved: bool) -> Sequence[esper.Processor]:
        """The systems that work out what follows from rulings. Hazards are among them if someone has been `moved`."""

    def spells(self, fighter: Fighter) -> Mapping[str, Spell]:
        """The catalog's spells and powers."""

    def places(self, fighter: Fighter) -> Sequence[tuple[str, str | None]]:
        """Each place on his body where an injury can be ruled, with its side. Empty under rules without injuries."""

    def harm(self, world: World, fighter: Fighter, ruling: Ruling) -> None:
        """Apply a ruling's damage, injury or fatigue, and put out a fighter whom it has left no hit points."""

    def is_dead(self, fighter: Fighter) -> bool: ...

    def take_back(self, world: World, fighter: Fighter, dropped: int) -> None:
        """Give him back the weapon or shield that lies as this entity, in the hand that he began with it in."""

    def lasting_effects(self, fighter: Fighter) -> Mapping[str, str]:
        """Words for what his wounds have done beyond what his card lists, by the place on his body."""

    def rest(self, world: World, fighter: Fighter, nights_before: int, nights: int) -> None:
        """Give a living fighter what these nights of rest give back, after those that he has had already."""

    def spent(self, world: World, fighter: Fighter) -> list[str]:
        """Words for what he has spent of the things that only these rules have."""
