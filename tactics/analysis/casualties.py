"""Who falls: each fighter's fate at the end of one fight, and the totals of many."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tactics.analysis.intervals import Estimate, share
from tactics.engine.fight import Fight
from tactics.engine.state.components import Out
from tactics.engine.state.events import Joined, Start

_UNHARMED_EXITS = ("fled", "surrendered")


class Fate(NamedTuple):
    is_down: bool
    """Out from wounds, a fall or unconsciousness. One who has fled or surrendered is not down."""
    fell_here: bool
    """False for one who was down before the fight began."""
    hp: int | None
    """Never below 0. None under rules without hit points."""
    health: float
    """From 1 when he is unhurt to 0 when he is down."""


def fates_of(fight: Fight) -> tuple[Fate, ...]:
    """The fate of each of the setup's entrants, in their order. One who has not yet arrived is as he would come."""
    start, fates = fight.events[0], []
    assert isinstance(start, Start)
    entered = [*start.fighters, *(each.who for each in fight.events if type(each) is Joined)] if start.awaited else None
    full_hp = {each.name: each.full_hp for each in entered or start.fighters}
    with fight.world() as world:
        for entrant in fight.setup.entrants:
            fighter, recruit = world.fighters.get(entrant.name), entrant.recruit
            if fighter is None:
                hp = None if recruit.hp is None else max(0, recruit.hp)
                fates.append(Fate(False, False, hp, (hp or 0) / recruit.full_hp if recruit.full_hp else 1.0))
                continue
            out, health, full = fighter.get(Out), max(0.0, fight.rules.hints.health(fighter)), full_hp[entrant.name]
            is_down = out is not None and out.reason not in _UNHARMED_EXITS
            fell_here = is_down and out is not None and not out.from_the_start
            fates.append(Fate(is_down, fell_here, round(health * full) if full else None, 0.0 if is_down else health))
    return tuple(fates)


class Risk(NamedTuple):
    """What many fights come to for one fighter."""

    side: str
    down: Estimate
    down_in_wins: Estimate
    mean_hp_left: float | None
    mean_health_left: float


@dataclass(frozen=True, slots=True)
class Casualties:
    """Counts and sums over many fights. Adding to them makes new ones."""

    side_of: Mapping[str, str] = field(default_factory=dict)
    """Each entrant's side, in the order of the fates."""
    by_fighter: Mapping[str, tuple[int, int, int | None, float]] = field(default_factory=dict)
    """The fights in which he was down, those of them that his side won, and the sums of his hit points and health."""
    any_down: Counter[str] = field(default_factory=Counter)
    any_down_in_wins: Counter[str] = field(default_factory=Counter)

    def plus(self, fights: Iterable[tuple[str | None, tuple[Fate, ...]]]) -> "Casualties":
        """These totals with more fights, each given as its winner and its fates."""
        by_fighter, any_down, in_wins = dict(self.by_fighter), self.any_down.copy(), self.any_down_in_wins.copy()
        for winner, fates in fights:
            bereaved = set()
            for (name, side), (is_down, fell_here, hp, health) in zip(self.side_of.items(), fates, strict=True):
                down, down_in_wins, hp_sum, health_sum = by_fighter.get(name, (0, 0, 0, 0.0))
                hp_sum = None if hp is None else (hp_sum or 0) + hp
                down_in_wins += is_down and side == winner
                by_fighter[name] = down + is_down, down_in_wins, hp_sum, health_sum + health
                if fell_here:
                    bereaved.add(side)
            for side in bereaved:
                any_down[side] += 1
                in_wins[side] += side == winner
        return replace(self, by_fighter=by_fighter, any_down=any_down, any_down_in_wins=in_wins)

    def risks(self, fights: int, wins: Counter[str | None]) -> dict[str, Risk]:
        risks = {}
        for name, (down, down_in_wins, hp, health) in self.by_fighter.items():
            side, mean_hp = self.side_of[name], None if hp is None else hp / fights
            risks[name] = Risk(side, share(down, fights), share(down_in_wins, wins[side]), mean_hp, health / fights)
        return risks


def likeliest_to_fall(variants: Iterable[Mapping[str, Risk]], most: int) -> list[str]:
    """Up to `most` names, side by side and in the order of the file. Each side gives its likeliest to fall in turn."""
    by_side: dict[str, dict[str, float]] = {}
    for risks in variants:
        for name, risk in risks.items():
            fellows = by_side.setdefault(risk.side, {})
            fellows[name] = max(fellows.get(name, 0), risk.down.value)
    ranks = {
        name: rank
        for fellows in by_side.values()
        for rank, name in enumerate(sorted(fellows, key=fellows.__getitem__, reverse=True))
    }
    chosen = set(sorted(ranks, key=ranks.__getitem__)[:most])
    return list(dict.fromkeys(name for fellows in by_side.values() for name in fellows if name in chosen))
