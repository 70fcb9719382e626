"""What all of one fighter's talents come to. The rules ask here, and get each modifier under its talent's name."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tactics.common.names import fold
from tactics.dice.odds import mean_of
from tactics.hackmaster.talents.talent import Talent

USUAL_TRAUMA_DIE = USUAL_CRITICAL = 20


class Learned(NamedTuple):
    talent: Talent
    weapon: str | None
    """The one weapon that it is for, if it is not for all."""


class Talents:
    """A fighter has this as a component only if he has a talent, so that the rules pass over anyone else quickly."""

    def __init__(self, learned: Sequence[Learned]) -> None:
        self.learned = learned
        every = self._every = [each.talent for each in learned]
        self.trauma_die = min((each.trauma_die for each in every if each.trauma_die), default=USUAL_TRAUMA_DIE)
        self.aiming = min((each.aiming for each in every if each.aiming), key=mean_of, default=None)
        self.foes_aiming = max((each.foes_aiming for each in every if each.foes_aiming), key=mean_of, default=None)
        self.dodges_missiles = next((each for each in every if each.dodges_missiles), None)
        self.defends_while_casting = any(each.defends_while_casting for each in every)
        self.cleaves = next((each for each in every if each.cleaves), None)
        self.last_stand = next((each for each in every if each.last_stand), None)

    def parts(self, number: str, weapon: str | None = None) -> dict[str, int]:
        """What each talent adds to one of his numbers. With a `weapon`, the talents for other weapons are left out."""
        parts: dict[str, int] = {}
        for talent in self._for(weapon):
            if amount := getattr(talent.modifiers, number):
                parts[talent.name] = parts.get(talent.name, 0) + amount
        return parts

    def relief(self, penalty: str, amount: int, weapon: str | None = None) -> dict[str, int]:
        """The modifier that takes back all or half of a penalty of this amount. Halvings do not add up."""
        talents = self._for(weapon)
        if cancelling := next((each for each in talents if penalty in each.cancels), None):
            return {cancelling.name: -amount}
        halving = next((each for each in talents if penalty in each.halves), None)
        return {halving.name: int(amount / 2) - amount} if halving else {}

    def critical_from(self, weapon: str) -> int:
        """The lowest natural attack roll that is a critical hit if it wins."""
        return min((each.critical_from for each in self._for(weapon) if each.critical_from), default=USUAL_CRITICAL)

    def sighting(self, weapon: str) -> Talent | None:
        """The talent that most shortens the range of a shot with this weapon."""
        return min(
            (each for each in self._for(weapon) if each.range_counts),
            key=lambda each: each.range_counts or 1,
            default=None,
        )

    def save_parts(self, words: Iterable[str | None]) -> dict[str, int]:
        """What each talent adds to a save against a spell that these words describe."""
        folded, parts = {fold(word) for word in words if word}, dict[str, int]()
        for talent in self._every:
            if amounts := [amount for word, amount in talent.saves_against.items() if fold(word) in folded]:
                parts[talent.name] = parts.get(talent.name, 0) + max(amounts)
        return parts

    def _for(self, weapon: str | None) -> list[Talent]:
        return [each.talent for each in self.learned if each.weapon in (None, weapon)] if weapon else self._every
