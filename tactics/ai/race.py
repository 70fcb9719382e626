"""Judges a fight between two as a race: each needs so many seconds to wear the other down.

Every figure comes from the rule set's odds. Harm is the share of a man's remaining strength that a blow takes on
average. Only the four basic operations are used on floats, so that every platform comes to the same scores.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from tactics.ai import timeline
from tactics.ai.estimates import blow_he_would_choose, expected_blow
from tactics.ai.timeline import Blow, Hits
from tactics.engine.orders.preview import Preview
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.world import World

_LEAST_HARM = 0.01
"""Nobody is taken to be quite harmless, so that every race has an end."""
_MOST_STAGES = 6
_STAGES_A_HIT = 1.2
"""The stages of a race for each hit that it takes. This and `_MOST_STAGES` are fitted by benchmarks/fit_race.py."""
_USUAL_WAIT_S = 10
_MELEE_S = 25
"""How far ahead harm is counted in a melee."""
_LEAST_AT_STAKE = 1e-7
_PRECISION = 100_000
"""Scores are rounded, so that the last bit of a float never decides an order."""


class Assault(NamedTuple):
    """One man's attacks on the other: his next blow, and the like blows that follow it."""

    due_s: float
    next_harm: float
    next_wait_s: float
    later_harm: float
    later_wait_s: float
    besides: float
    """The harm each second that the victim takes from elsewhere, such as from other attackers."""
    stages: float
    """About how many hits it takes. The more, the less the time that it takes is a matter of luck."""
    victims_worth: float = 0
    """In a melee of several a side, what the victim's remaining strength is worth to his side. Otherwise 0."""
    next_hits: Hits | None = None
    later_hits: Hits | None = None
    """These two are given in a duel by the second, which is then followed blow by blow."""

    def tally(self) -> float:
        """In a melee, the worth of the harm that the assault does in the next `_MELEE_S` seconds."""
        later_s = _MELEE_S - self.due_s - self.next_wait_s
        return self.victims_worth * (self.next_harm + later_s * self.later_harm / self.later_wait_s)

    def seconds(self) -> float:
        """About how long it takes to put the victim out."""
        return self.due_s + max(_LEAST_HARM, 1 - self.next_harm) * self.stage_s() * self.stages

    def stage_s(self) -> float:
        """The mean seconds for one stage, by later blows and the harm from elsewhere."""
        return 1 / (self.stages * (min(1.0, max(self.later_harm, _LEAST_HARM)) / self.later_wait_s + self.besides))

    def idle_s(self) -> float:
        """The seconds lost before the later blows begin. Harm from elsewhere goes on meanwhile, and so lessens them."""
        return (self.due_s + self.next_wait_s) * (1 - self.besides * self.stage_s() * self.stages)

    def stages_left(self) -> list[tuple[int, float]]:
        """Each number of stages that the next blow may leave, with its chance."""
        stages = round(self.stages)
        whole, part = divmod(stages * min(max(self.next_harm, 0), 1 - _LEAST_HARM), 1)
        return [(stages - int(whole), 1 - part), (stages - int(whole) - 1, part)]

    def delayed(self, seconds: float) -> "Assault":
        return self._replace(due_s=self.due_s + seconds)

    def fading_to(self, usual: "Assault", lasts: float) -> "Assault":
        """An assault that is this one for a share `lasts` of the later blows, and the usual one for the rest."""
        return self._replace(
            stages=usual.stages,
            later_hits=_mean_hits(self.later_hits, usual.later_hits, lasts),
            later_harm=usual.later_harm + lasts * (self.later_harm - usual.later_harm),
            later_wait_s=usual.later_wait_s + lasts * (self.later_wait_s - usual.later_wait_s),
        )

    def or_else(self, other: "Assault", chance: float) -> "Assault":
        """The mean of two assaults, of which this one has the given chance."""
        means: dict[str, Any] = {
            name: chance * getattr(self, name) + (1 - chance) * getattr(other, name) for name in _AVERAGED
        }
        return other._replace(
            **means,
            next_hits=_mean_hits(self.next_hits, other.next_hits, chance),
            later_hits=_mean_hits(self.later_hits, other.later_hits, chance),
        )

    def finishes(self) -> timeline.Finishes:
        first = Blow(self.next_harm, self.next_hits or Hits(), self.next_wait_s)
        return timeline.finishes(self.due_s, first, Blow(self.later_harm, self.later_hits or Hits(), self.later_wait_s))


_AVERAGED = ("due_s", "next_harm", "next_wait_s", "later_harm", "later_wait_s", "besides", "victims_worth")


def _mean_hits(one: Hits | None, other: Hits | None, weight: float) -> Hits | None:
    if one is None or other is None:
        return other
    return Hits(*(weight * a + (1 - weight) * b for a, b in zip(one, other, strict=True)))


class Race(NamedTuple):
    mine: Assault
    his: Assault

    def chance(self) -> float:
        """His chance to win, over every way that the next blow each way can fall.

        In a melee no one race decides, and time saved is spent on the next foe, so this is the balance of harm instead.
        """
        return self.mine.tally() - self.his.tally() if self.mine.victims_worth else _chance(self.mine, self.his)

    def seconds(self) -> float:
        """About how long the two have left to fight."""
        return min(self.mine.seconds(), self.his.seconds())

    def gain(self, chance: float) -> float:
        """What it is worth to have that chance in place of this race's, as the harm that would do as much."""
        now = self.chance()
        if self.mine.victims_worth:
            return chance - now
        return (chance - now) / max(_LEAST_AT_STAKE, 2 * now * (1 - now))

    def or_else(self, other: "Race", chance: float) -> "Race":
        """The mean of two races, of which this one has the given chance."""
        return Race(self.mine.or_else(other.mine, chance), self.his.or_else(other.his, chance))

    def fading_to(self, usual: "Race", lasts: float) -> "Race":
        return Race(self.mine.fading_to(usual.mine, lasts), self.his.fading_to(usual.his, lasts))


@lru_cache(maxsize=256)
def _chance(mine: Assault, his: Assault) -> float:
    """A man's chance to win a race: blow by blow for as long as that can be done, and by stages for what is left."""
    by_stages = _chance_by_stages(mine, his)
    if mine.later_hits is None:
        return by_stages
    wins, undecided = timeline.chances(mine.finishes(), his.finishes())
    return wins + undecided * by_stages


def _chance_by_stages(mine: Assault, his: Assault) -> float:
    lead_s = his.idle_s() - mine.idle_s()
    own_stage_s, foes_stage_s, chance = mine.stage_s(), his.stage_s(), 0.0
    for (own, own_share), (foes, foes_share) in product(mine.stages_left(), his.stages_left()):
        if own and foes:
            own_s, foes_s = max(0, -lead_s) + own * own_stage_s, max(0, lead_s) + foes * foes_stage_s
            wins = _finishes_first(own, own_s, foes, foes_s)
        elif own or foes:
            wins = _lasts_until(mine.due_s, his, foes) if foes else 1 - _lasts_until(his.due_s, mine, own)
        else:
            wins = 0.5 if mine.due_s == his.due_s else mine.due_s < his.due_s
        chance += own_share * foes_share * wins
    return chance


def _finishes_first(stages: int, seconds: float, foes_stages: int, foes_seconds: float) -> float:
    """A man's chance to end all his stages before his foe does, if each stage may end at any moment."""
    speed, foes_speed = stages / seconds, foes_stages / foes_seconds
    next_is_his = speed / (speed + foes_speed)
    term = chance = math.prod([next_is_his] * stages)
    for lost in range(1, foes_stages):
        term *= (1 - next_is_his) * (stages + lost - 1) / lost
        chance += term
    return chance


def _lasts_until(second: float, assault: Assault, stages: int) -> float:
    """The chance that an assault, with so many stages left after its next blow, has not ended by this second."""
    exposed_s = max(0, second - assault.due_s - assault.next_wait_s / 2)
    return 1 - math.prod([exposed_s / (exposed_s + assault.stage_s())] * stages)


@dataclass(slots=True)
class Standing:
    """The blow that is expected each way between two fighters. One who cannot get at the other has none."""

    mine: Preview | None
    his: Preview | None

    @classmethod
    def of(cls, world: World, fighter: Fighter, foe: Fighter) -> "Standing":
        return cls(blow_he_would_choose(world, fighter, foe), expected_blow(world, foe, fighter))

    def race(self, due_s: tuple[float, float], besides: tuple[float, float]) -> Race:
        """The race of these blows. Each pair holds the figure for his own assault, and then that for the foe's."""
        return Race(
            _assault(self.mine, self.his, due_s[0], besides[0]), _assault(self.his, self.mine, due_s[1], besides[1])
        )


def _assault(blow: Preview | None, answer: Preview | None, due_s: float, besides: float) -> Assault:
    """A man's counterstrikes, which are the risk of his foe's blows, count toward his own assault."""
    wait_s, aim_s = (blow.wait, blow.aim_s) if blow else (_USUAL_WAIT_S, 0)
    dealt = harm(blow) + (answer.risk * wait_s / answer.wait if answer else 0)
    hits = rounded(_STAGES_A_HIT * blow.chances["hit"] / blow.harm) if blow and blow.harm else _MOST_STAGES
    return Assault(due_s + aim_s, dealt, wait_s, dealt, wait_s, besides, min(max(1, round(hits)), _MOST_STAGES))


@dataclass(slots=True)
class Choice:
    gain: float
    order: Order
    why: str

    def explained(self) -> Order:
        return self.order.model_copy(update={"why": self.why})


def best(choices: Iterable[Choice]) -> Choice | None:
    """The choice of most gain, and of equals the first."""
    return max(choices, key=lambda choice: rounded(choice.gain), default=None)


def harm(blow: Preview | None) -> float:
    return blow.harm if blow else 0.0


def rate(blow: Preview | None) -> float:
    """A blow's harm for each second that it takes."""
    return blow.harm / blow.wait if blow else 0.0


def rounded(score: float) -> float:
    return round(score * _PRECISION) / _PRECISION


def percent(blow: Preview | None, chance: str) -> str:
    return f"{blow.chances.get(chance, 0) if blow else 0:.0%}"
