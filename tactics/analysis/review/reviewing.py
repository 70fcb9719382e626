"""A review from start to finish, worked out by an executor's workers.

How many rollouts it plays depends on counts of work and never on the clock, so its findings are the same anywhere.
"""

from collections.abc import Collection, Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import replace
from functools import partial
from statistics import fmean

from tactics.analysis.luck.fitting import FEWEST_FIGHTS
from tactics.analysis.review.chances import Chances
from tactics.analysis.review.findings import Review
from tactics.analysis.review.orders.alternatives import choices_at
from tactics.analysis.review.orders.mistakes import costliest, glancing_work
from tactics.analysis.review.rollouts.moments import Choices, Moment
from tactics.analysis.review.rollouts.players import usual_player
from tactics.analysis.review.rollouts.playing import Trial, pack
from tactics.analysis.review.rollouts.tasks import Workers, Working
from tactics.analysis.review.survey import Survey, survey
from tactics.common.errors import InputError
from tactics.engine.state.events import Joined
from tactics.engine.state.inputs import Ruled
from tactics.engine.state.setup import Setup
from tactics.files.recording import Recording

_DUEL_WORK = 5_500_000
"""The work that a duel of brawlers is given. Larger fights, and tacticians, are given up to `_MOST_DUELS` times it."""
_MOST_DUELS = 8
_CHANCES_SHARE = 0.4
_FIRST_LOOK, _LEAST_ROLLOUTS, _MOST_ROLLOUTS = 6, 16, 1000
"""The rollouts from each moment: before anything is shown, and in the end."""
_PILOTS = 3
_LEAST_LOOKED_AT, _MOST_LOOKED_AT = 12, 60


def running_review(
    recording: Recording,
    setup: Setup,
    executor: Executor,
    effort: float = 1,
    player: str | None = None,
    fighters: Collection[str] = (),
) -> Generator[Review]:
    """Yield the review so far ten times a second, and last the whole of it. Closing this leaves the executor idle.

    `player` is the AI of the rollouts. The orders looked at are those of `fighters`, or else of all whom no AI ran.
    """
    reviewer = _Reviewer(recording, setup, executor, effort, player or usual_player(setup), fighters)
    with closing(reviewer.work()) as working:
        for _ in working:
            yield reviewer.so_far
    yield reviewer.so_far


def sides_by_name(recording: Recording, setup: Setup) -> dict[str, str]:
    """Each fighter's side, with those whom a game master brought in."""
    joined = (each.who for each in recording.events if isinstance(each, Joined))
    return {each.name: each.side for each in setup.entrants} | {each.name: each.side for each in joined}


class _Reviewer:
    def __init__(
        self,
        recording: Recording,
        setup: Setup,
        executor: Executor,
        effort: float,
        player: str,
        fighters: Collection[str],
    ) -> None:
        self._recording, self._effort = recording, effort
        self._workers = Workers(executor, pack(recording, player))
        sides = sides_by_name(recording, setup)
        unrun = {*recording.players, *(each.name for each in setup.entrants if each.entry.control == "script")}
        reviewed = tuple(name for name in sides if name in (fighters or unrun))
        self._review = Review(
            setup.title,
            tuple(dict.fromkeys(sides.values())),
            sides[(reviewed or tuple(sides))[0]],
            recording.second,
            player,
            reviewed,
            tuple(_notes(recording, setup)),
        )
        self._budget = effort * _DUEL_WORK * min(_MOST_DUELS, (len(sides) - 1) * (1 if player == "brawler" else 2))
        self._expected = self._budget
        self._next_seed = 0

    @property
    def so_far(self) -> Review:
        progress = min(0.99, self._workers.work / self._expected) if self._review.doing else 1
        return replace(self._review, rollouts=self._workers.rollouts, progress=progress)

    def work(self) -> Working[None]:
        workers, found = self._workers, (yield from self._survey())
        self._note(doing="Working out the chances")
        pilots = [Trial(Moment(found.last * part // 4), None, self._seeds(_PILOTS)) for part in range(4)]
        endings = yield from workers.endings(pilots, self._budget)
        work_each = fmean(each.work for some in endings for each in some)
        for_chances = self._budget * (_CHANCES_SHARE if found.decisions else 2 * _CHANCES_SHARE)
        chances = Chances(self._recording, found, self._review.sides, for_chances / work_each / _LEAST_ROLLOUTS)
        in_all = self._rollouts_a_moment(for_chances / work_each / len(chances))
        for_orders = self._budget * (1 - _CHANCES_SHARE) * bool(found.decisions)
        self._expected = in_all * len(chances) * work_each + for_orders
        before_orders = min(in_all, max(in_all // 3, FEWEST_FIGHTS))
        while chances.rollouts < before_orders:
            yield from self._refine(chances, min(before_orders, 3 * chances.rollouts or _FIRST_LOOK), in_all, work_each)
        self._note(doing="Looking at the orders")
        choices = yield from self._worth_a_look(found, for_orders, work_each)
        compared = yield from costliest(workers, choices, for_orders, work_each, found.last, self._seeds)
        self._note(compared=compared, doing="Refining the chances")
        for rollouts in (2 * in_all // 3, in_all):
            yield from self._refine(chances, rollouts, in_all, work_each)
        self._note(doing="")

    def _survey(self) -> Working[Survey]:
        recording, review = self._recording, self._review
        task = partial(survey, self._workers.packed, recording.events, recording.second, review.reviewed)
        (found,) = yield from self._workers.results([task])
        if found.last < 0:
            raise InputError("under this version's rules the recording goes another way from the start")
        if found.last < recording.second:
            note = f"Under this version's rules the recording goes another way at second {found.last + 1}."
            self._note(notes=(*review.notes, f"{note} The review stops before it."))
        self._note(last=found.last, decisions=len(found.decisions))
        return found

    def _rollouts_a_moment(self, affordable: float) -> int:
        """Where it is not far off, it is raised to the number from which the luck can be taken out."""
        least = FEWEST_FIGHTS if affordable > 0.6 * FEWEST_FIGHTS else _LEAST_ROLLOUTS
        return int(max(_FIRST_LOOK, min(max(affordable, least), _MOST_ROLLOUTS * self._effort)))

    def _refine(self, chances: Chances, rollouts: int, in_all: int, work_each: float) -> Working[None]:
        if rollouts > chances.rollouts:
            seeds = self._seeds(rollouts - chances.rollouts)
            yield from chances.extend(self._workers, seeds, work_each, adjusts=in_all >= FEWEST_FIGHTS)
            self._note(opening=chances.opening, chances=chances.curve, before_dice=chances.before_dice)
            self._note(swings=chances.swings, luck=chances.luck, is_luck_rough=not chances.has_every_roll)

    def _worth_a_look(self, found: Survey, work: float, work_each: float) -> Working[Sequence[Choices]]:
        """The decisions' choices. If there are too many, those in which the tactician agrees are dropped first."""
        most = round(_MOST_LOOKED_AT * max(1, self._effort))
        by_doubt = sorted(found.decisions, key=lambda each: -self._doubt(each.side, each.moment.second))[:most]
        every = yield from self._workers.results([partial(choices_at, self._workers.packed, each) for each in by_doubt])
        kept: list[Choices] = []
        for each in sorted(every, key=lambda each: each.is_advised):
            work -= glancing_work(each, work_each, found.last) * bool(each.others)
            if work > 0 or len(kept) < _LEAST_LOOKED_AT or not each.others:
                kept.append(each)
        self._note(looked_at=len(kept))
        return kept

    def _doubt(self, side: str, second: int) -> float:
        """How much an order may matter: most if the chance is even or is about to fall, and least if it is settled."""
        curve = self._review.chances
        before = [curve[0], *(each for each in curve if each.second < second)][-1].shares[side].value
        after = [*(each for each in curve if each.second >= second), curve[-1]][0].shares[side].value
        return before * (1 - before) + max(0, before - after)

    def _seeds(self, count: int) -> range:
        """Seeds that no other rollout of this review has had."""
        self._next_seed += count
        return range(self._next_seed - count, self._next_seed)

    def _note(self, **changes: object) -> None:
        self._review = replace(self._review, **changes)  # type: ignore[arg-type]


def _notes(recording: Recording, setup: Setup) -> Iterator[str]:
    if any(each.entry.dice for each in setup.entrants):
        yield "This fight had fixed dice. The review rolls them afresh, and counts what they showed as luck."
    if any(isinstance(each, Ruled) and (each.ruling.fighter or each.ruling.entry) for each in recording.inputs):
        yield "The chances allow for a ruling only once it has been made."
    if setup.holds_surprises:
        yield "The chances allow for foes who were unseen or still to come, which a player cannot."
