"""A duel, blow by blow: who is likely to finish whom first."""

from functools import lru_cache
from typing import NamedTuple

from tactics.engine.orders.preview import Preview

_PARTS = 12
"""A man's remaining strength is counted in so many parts."""
_AHEAD_S, _AS_GOOD_AS_OVER = 60, 0.02
"""Blows are followed for so long, or until the chance that the foe still stands is this small."""
_SPREAD = 0.55
"""A weak hit does this much less than the mean, and a strong one this much more."""
_WEAK_OR_STRONG = 0.28
"""The chance of each of those."""
_PAIN_DECIDES = 0.85
"""The chance that a duellist who goes down in pain loses by it."""
_DRIFT = 1 / 8
"""The seconds by which a blow may come early or late, for each second that it is away."""


class Hits(NamedTuple):
    """How a blow's mean harm comes about."""

    share: float = 0
    """The mean harm of one that hits."""
    outright: float = 0
    """The chance that one that hits ends the fight."""

    @classmethod
    def of(cls, blow: Preview | None) -> "Hits":
        if not blow or not blow.harm or not (hit := blow.chances["hit"]):
            return cls()
        decides = blow.chances["kill"] + blow.chances["fall"] + _PAIN_DECIDES * blow.chances.get("pain", 0)
        return cls(blow.harm / hit, decides / hit)

    def with_the_excess_outright(self, usual: "Hits") -> "Hits":
        """An aimed blow's hits, with what they do beyond the `usual` taken as a chance to knock a man out."""
        return self._replace(outright=self.outright + max(0, self.share - usual.share))


class Blow(NamedTuple):
    harm: float
    hits: Hits
    wait_s: float


Finishes = tuple[tuple[float, float], ...]
"""The second of each of a man's blows, with the chance that it is the one that finishes his foe."""


@lru_cache(maxsize=1024)
def finishes(due_s: float, first: Blow, later: Blow) -> Finishes:
    """When a man would finish a foe who left him alone."""
    taken, found, blow = [1.0] + [0.0] * (_PARTS - 1), [], first
    while due_s <= _AHEAD_S and sum(taken) > _AS_GOOD_AS_OVER:
        harm, hits, wait_s = blow
        after = [0.0] * (2 * _PARTS)
        for more, chance in _parts_taken(harm, hits):
            for parts, so_far in enumerate(taken, more):
                after[parts] += chance * so_far
        found.append((due_s, sum(after[_PARTS:])))
        taken, due_s, blow = after[:_PARTS], due_s + max(1, wait_s), later
    return tuple(found)


@lru_cache(maxsize=1024)
def _parts_taken(harm: float, hits: Hits) -> list[tuple[int, float]]:
    """Each number of parts that one blow may take, with its chance."""
    harm = min(1.0, max(0.0, harm))
    share = min(1.0, max(hits.share, harm))
    if not share:
        return [(0, 1.0)]
    hit, outright = harm / share, min(hits.outright, share, 0.99)
    mean = (share - outright) / (1 - outright)
    spread, chances = min(_SPREAD * mean, 1 - mean), {0: 1 - hit, _PARTS: hit * outright}
    for amount, chance in ((-spread, _WEAK_OR_STRONG), (0, 1 - 2 * _WEAK_OR_STRONG), (spread, _WEAK_OR_STRONG)):
        whole, part = divmod(min((mean + amount) * (_PARTS - 0.5), _PARTS - 1), 1)
        for parts, its_share in ((int(whole), 1 - part), (int(whole) + 1, part)):
            chances[parts] = chances.get(parts, 0) + hit * (1 - outright) * chance * its_share
    return [each for each in chances.items() if each[1]]


def chances(mine: Finishes, his: Finishes) -> tuple[float, float]:
    """A man's chance to finish his foe first, and the chance that neither finishes the other in the time."""
    foe_fails = 1 - sum(chance for _, chance in his)
    wins = 0.0
    for second, chance in mine:
        blur_s = 1 + _DRIFT * second
        wins += chance * (foe_fails + sum(then * min(1, max(0, 0.5 + (at - second) / blur_s)) for at, then in his))
    return wins, foe_fails * (1 - sum(chance for _, chance in mine))
