"""Finding the costliest orders: some rollouts pick the suspects, and others, with new dice, try them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from tactics.analysis.review.findings import Comparison
from tactics.analysis.review.rollouts.estimates import USUAL_ERROR_RATE, Results, change
from tactics.analysis.review.rollouts.moments import Choice, Choices
from tactics.analysis.review.rollouts.playing import LONGEST_S, Ending, Trial
from tactics.analysis.review.rollouts.tasks import Workers, Working

GLANCE_S, LEAST_GLANCES = 15, 4
"""The length of the first, short rollouts, and the fewest of them for a plan."""
_LEAST_SIFTING, _LEAST_IN_A_TRIAL = 8, 24
_SIFTED, _SUSPECTS = 8, 4
_WORTH_A_TRIAL = 0.02
_GLANCING_SHARE, _SIFTING_SHARE = 0.22, 0.26
_MOST_ROLLOUTS = 4000


@dataclass(slots=True)
class _Suspect:
    choices: Choices
    other: Choice
    promise: float = 0
    """How much better the other plan has looked so far."""


def glancing_work(choices: Choices, work_each: float, last: int) -> float:
    """About the least work that looking at a decision takes."""
    return (len(choices.others) + 1) * LEAST_GLANCES * work_each * _glance_share(last) / _GLANCING_SHARE


def costliest(
    workers: Workers,
    decisions: Sequence[Choices],
    work: float,
    work_each: float,
    last: int,
    seeds: Callable[[int], range],
) -> Working[list[Comparison]]:
    """Spend about so much `work`, at `work_each` a whole rollout. `seeds` gives so many that have not been used."""

    def affordable(share: float, suspects: Sequence[_Suspect], each: float, least: int) -> range:
        plans = len(suspects) + len({id(each.choices) for each in suspects})
        return seeds(max(least, min(_MOST_ROLLOUTS, int(share * work / (each * max(plans, 1))))))

    suspects = [_Suspect(each, other) for each in decisions for other in each.others]
    glance = work_each * _glance_share(last)
    yield from _weigh(workers, suspects, affordable(_GLANCING_SHARE, suspects, glance, LEAST_GLANCES), GLANCE_S, glance)
    suspects = _most_promising(suspects, _SIFTED, 2)
    sifting = affordable(_SIFTING_SHARE, suspects, work_each, _LEAST_SIFTING)
    yield from _weigh(workers, suspects, sifting, LONGEST_S, work_each)
    suspects = _most_promising([each for each in suspects if each.promise > _WORTH_A_TRIAL], _SUSPECTS, 1)
    fresh = affordable(1 - _GLANCING_SHARE - _SIFTING_SHARE, suspects, work_each, _LEAST_IN_A_TRIAL)
    pairs = yield from _both_ways(workers, suspects, fresh, LONGEST_S, work_each, measures_luck=True)
    found = [_verdict(each, *pair, len(suspects)) for each, pair in zip(suspects, pairs, strict=True)]
    return sorted(found, key=lambda each: -each.cost.value)


def _glance_share(last: int) -> float:
    """About what part of a whole rollout's work a short one takes."""
    return min(1, 1.5 * GLANCE_S / max(last, 1))


def _weigh(workers: Workers, suspects: Sequence[_Suspect], seeds: range, seconds: int, work: float) -> Working[None]:
    pairs = yield from _both_ways(workers, suspects, seeds, seconds, work)
    for suspect, (played, other) in zip(suspects, pairs, strict=True):
        side = suspect.choices.decision.side
        gain = fmean(_score(each, side) for each in other) - fmean(_score(each, side) for each in played)
        suspect.promise = gain if seconds == GLANCE_S else (2 * gain + suspect.promise) / 3


def _score(ending: Ending, side: str) -> float:
    """From 0 to 1. Half is for winning, and half for the strength that is left, which tells more in few rollouts."""
    lead = ending.strengths[side] - max(each for other, each in ending.strengths.items() if other != side)
    return ((ending.winner == side) if ending.winner else 0.5 + lead / 2) / 2 + 0.25 + lead / 4


def _most_promising(suspects: Sequence[_Suspect], most: int, for_one_decision: int) -> list[_Suspect]:
    """The `most` that promise most, and besides them each fighter's own best."""
    kept: list[_Suspect] = []
    for each in sorted(suspects, key=lambda each: -each.promise):
        is_his_first = all(other.choices.played.plan.fighter != each.choices.played.plan.fighter for other in kept)
        has_room = len(kept) < most and sum(other.choices is each.choices for other in kept) < for_one_decision
        if has_room or (is_his_first and each.promise > _WORTH_A_TRIAL):
            kept.append(each)
    return kept


def _both_ways(
    workers: Workers,
    suspects: Sequence[_Suspect],
    seeds: range,
    seconds: int,
    work: float,
    *,
    measures_luck: bool = False,
) -> Working[list[tuple[list[Ending], list[Ending]]]]:
    """For each suspect, the endings after what was played and after the other plan, with the same dice."""
    pairs = [
        [
            Trial(each.choices.decision.moment, choice.plan, seeds, seconds, measures_luck)
            for choice in (each.choices.played, each.other)
        ]
        for each in suspects
    ]
    trials = list(dict.fromkeys(trial for pair in pairs for trial in pair))
    endings = dict(zip(trials, (yield from workers.endings(trials, work)), strict=True))
    return [(endings[played], endings[other]) for played, other in pairs]


def _verdict(suspect: _Suspect, played: Sequence[Ending], other: Sequence[Ending], suspects: int) -> Comparison:
    """The suspects share the error rate between them, which is Bonferroni's correction."""
    choices, side = suspect.choices, suspect.choices.decision.side
    before, after = Results.of(played, side), Results.of(other, side)
    return Comparison(
        second=choices.decision.moment.second,
        fighter=choices.played.plan.fighter,
        side=side,
        played=choices.played,
        better=suspect.other,
        chance=before.chance.value,
        cost=change(before, after, USUAL_ERROR_RATE / suspects),
        rollouts=len(played),
        lead_up=choices.lead_up,
    )
