"""What the screen after a fight says: who won, how, and what decided it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from tactics.engine.display.goal import goal_progress
from tactics.engine.display.log import outcome
from tactics.engine.display.view import FighterView
from tactics.engine.ruleset import RuleSet
from tactics.engine.state import events as ev
from tactics.engine.state.goal import FINISHES
from tactics.game.story import GROUND_CAUSES, Story, Tally, story_of
from tactics.game.story_turn import TurningBlow, amount, listed, turning_blow, went_out

Result = Literal["won", "lost", "drawn", "watched"]
_GROUND = {"slam": "the walls", "fall": "falls", "hazard": "hazards"}
_FINISHES = {"blow": "a blow", "shield": "a blow", "spell": "a spell", "bleeding": "bleeding"}
_FINISHES |= {str(cause): words for cause, words in FINISHES.items()}
_TELLING_SHARE, _TELLING_RATIO = 0.25, 1.4
"""Ours: the least share of a whole, and the least ratio between two sides, that is named as a cause."""
_MOST_CAUSES = 2


@dataclass(frozen=True, slots=True)
class Verdict:
    result: Result
    """How it went for the player: `watched` if he had no side, or several."""
    headline: str
    ending: str
    """How the fight ended, in a sentence or two. In a fight with a goal, why that was met or failed."""
    causes: tuple[str, ...]
    """The differences between the sides that account for the result, a sentence for each."""
    turning: TurningBlow | None
    table: Mapping[str, Mapping[str, str]]
    """The figures of the fight, by row and side."""
    story: Story
    own_side: str | None


def verdict_of(rules: RuleSet, events: Sequence[ev.Event], players: Collection[str] = ()) -> Verdict:
    """Judge a finished fight. `players` are the names of the fighters whom the user played."""
    story = story_of(rules, events)
    sides = {each.side for each in story.view.fighters.values() if each.name in players}
    own, winner = sides.pop() if len(sides) == 1 else None, story.end.winner
    goal = story.view.goal
    result: Result = "drawn" if winner is None else "watched" if own is None else "won" if winner == own else "lost"
    if result == "drawn" and goal and goal.side == own and story.end.reason == "goal":
        result = "lost"
    headline = {"won": "Victory", "lost": "Defeat", "drawn": "A draw", "watched": outcome(story.end)}[result]
    teller = _Teller(story, own)
    causes = tuple(_capitalized(each) for each in teller.causes())[:_MOST_CAUSES]
    return Verdict(result, headline, teller.ending(), causes, turning_blow(story), _table(story), story, own)


class _Teller:
    """Writes the verdict's sentences. The player's side is "you" in them, or "your side" if it has several fighters."""

    def __init__(self, story: Story, own: str | None) -> None:
        self.story, self.own, self.winner = story, own, story.end.winner
        beaten = [side for side in story.tallies if side != self.winner]
        last_hurt = {each.side: each.second for each in story.setbacks}
        self.loser = own if own in beaten else max(beaten, key=lambda side: last_hurt.get(side, 0), default=None)
        """The side that the winner is compared with: the player's, or else the one that held out longest."""

    def ending(self) -> str:
        story, end = self.story, self.story.end
        if end.reason == "goal":
            return self._goal_ending()
        if end.reason == "score":
            riders = list(story.view.fighters.values())
            if len(seated := [each.name for each in riders if "horse" in each.features]) == 1:
                return f"The joust goes to {seated[0]}, who is left in the saddle."
            scores = listed([f"{each.name} has {story.rules.display.card(each).score}" for each in riders])
            return f"The joust is {'decided on points' if self.winner else 'even'}: {scores}."
        if self.winner is None:
            return f"{_capitalized(outcome(end).partition(': ')[2])}."
        if self.loser is None:
            return "There was no other side."
        others = len(story.tallies) - 1
        fate = self._fate(self.loser) if others == 1 or self.loser == self.own else f"{others} other sides are beaten."
        return " ".join(map(_capitalized, (fate, *self._cost(self.winner))))

    def causes(self) -> Iterator[str]:
        story, winner, loser = self.story, self.winner, self.loser
        if loser is None or story.end.reason == "score" or not story.setbacks:
            return
        if missed := list(self._goal_missed()):
            yield from missed
            return
        strengths = story.strengths_before(story.end.second + 1)
        if winner is None or (story.end.reason == "goal" and strengths[winner] <= strengths[loser]):
            yield from self._standing(strengths)
            return
        won, lost = story.tallies[winner], story.tallies[loser]
        causes = list(self._ground(loser, lost))
        if (by_spells := lost.harm["spell"]) and by_spells >= _TELLING_SHARE * lost.harm.total():
            whole = amount(lost.harm.total(), story.rules.display.harm_unit)
            causes.append(f"spells dealt {by_spells} of the {whole} that {self._name(loser)} took.")
        if lost.surprise_hits > max(1, _TELLING_SHARE * won.hits):
            causes.append(f"{self._name(loser)} took {lost.surprise_hits} hits while still surprised.")
        if lost.cramped_blows > max(1, _TELLING_SHARE * lost.blows, _TELLING_RATIO * won.cramped_blows):
            some = f"all {lost.blows}" if lost.cramped_blows == lost.blows else f"{lost.cramped_blows} of {lost.blows}"
            causes.append(f"{self._name(loser)} struck {some} blows while cramped, at a penalty.")
        causes += self._blows(winner, loser, won, lost) if won.hits else ()
        if won.hits and not causes:
            victors, beaten = self._name(winner), self._name(loser)
            how = f"{victors} could take more" if won.harm.total() > lost.harm.total() else "it was close"
            dealt = f"{amount(lost.harm.total(), story.rules.display.harm_unit)} in {_hits(won.hits)}"
            causes.append(f"{how}: {beaten} took {dealt}, and {victors} took {won.harm.total()} in {lost.hits}.")
        yield from causes

    def _name(self, side: str) -> str:
        members = self.story.members(side)
        if side == self.own:
            return "you" if len(members) == 1 else "your side"
        return members[0].name if len(members) == 1 else _capitalized(side)

    def _goal_ending(self) -> str:
        view = self.story.view
        progress = goal_progress(view)
        assert view.goal is not None and progress is not None
        whose = "Your goal" if view.goal.side == self.own else f"The goal of {self._name(view.goal.side)}"
        if progress.result == "met":
            return f"{whose} is met: {self.story.end.why}."
        if all(each.out for each in self.story.members(view.goal.side)):
            return f"{whose} has failed. {_capitalized(self._fate(view.goal.side))}"
        return f"{whose} has failed: {self.story.end.why}."

    def _goal_missed(self) -> Iterator[str]:
        """How near a goal came to being met, if it failed for lack of time or because of the wrong finish."""
        story, goal, progress = self.story, self.story.view.goal, goal_progress(self.story.view)
        if goal is None or progress is None or progress.result != "failed":
            return
        failed = {part.key for part in progress.parts if part.result == "failed"}
        foes = [f for f in story.view.fighters.values() if f.side != goal.side and goal.defeat in (None, f.name)]
        if goal.by and "defeat" in failed:
            finishes = Counter(
                _FINISHES.get(each.finished_by, "a loss of nerve" if each.out == "fled" else "something else")
                for each in foes
            )
            who, finish = foes[0].name if len(foes) == 1 else "most foes", finishes.most_common(1)[0][0]
            who = "every foe" if len(foes) > 1 and len(finishes) == 1 else who
            yield f"what finished {who} was {finish}, and it had to be {FINISHES[goal.by]}."
            if any(each.gone_over for each in foes) and goal.by == "fall":
                yield "one who is already out when he goes over does not count."
        elif failed == {"within"} and (goal.defeat or not goal.reach_exit):
            tally, left = story.tallies[goal.side], [each for each in foes if not each.out]
            healths = [f"{each.name} at {story.rules.display.card(each).health:.0%} health" for each in left]
            if left:
                yield f"time ran out with {listed(healths) if len(left) <= 2 else f'{len(left)} foes still standing'}."
                yield f"{self._name(goal.side)} had hit with {tally.hits} of {amount(tally.blows, 'blows')}."

    def _standing(self, strengths: Mapping[str, float]) -> Iterator[str]:
        """Who had the better of a fight that strength did not decide."""
        first, second = sorted(strengths, key=strengths.__getitem__, reverse=True)[:2]
        shares = f"{strengths[first]:.0%}", f"{strengths[second]:.0%}"
        if shares[0] != shares[1]:
            left = f"{shares[0]} of strength left, against {shares[1]}"
            ahead = f"{self._name(first)} had the better of the fighting: {left}."
            yield f"the goal decided it. {_capitalized(ahead)}" if self.winner else ahead

    def _fate(self, side: str) -> str:
        members = self.story.members(side)
        fates = Counter(_fate_of(each) for each in members)
        if len(members) == len(fates) <= 2:
            return f"{listed([f'{each.name} {went_out(_fate_of(each))}' for each in members])}."
        what = {fate: went_out(fate).replace("was ", "were " if count > 1 else "was ") for fate, count in fates.items()}
        if len(members) == 2:
            return f"{listed([each.name for each in members])} {what[_fate_of(members[0])]}."
        if len(fates) == 1:
            return f"{self._name(side)} lost all {len(members)}: every one {went_out(_fate_of(members[0]))}."
        counts = listed([f"{count} {what[fate]}" for fate, count in fates.most_common()])
        return f"{self._name(side)} lost all {len(members)}: {counts}."

    def _cost(self, side: str) -> Iterator[str]:
        members = self.story.members(side)
        standing, harm = [each for each in members if not each.out], self.story.tallies[side].harm.total()
        if len(standing) < len(members):
            yield f"{self._name(side)} lost {len(members) - len(standing)} of {len(members)}."
        elif not harm:
            yield f"{self._name(side)} came through unhurt."
        elif len(members) > 1:
            yield f"{self._name(side)} lost nobody."
        else:
            yield f"{self._name(side)} took {amount(harm, self.story.rules.display.harm_unit)}."

    def _ground(self, loser: str, lost: Tally) -> Iterator[str]:
        size, unit = len(self.story.members(loser)), self.story.rules.display.harm_unit
        by_ground = {cause: lost.harm[cause] for cause in GROUND_CAUSES if lost.harm[cause]}
        if lost.lost_to_falls and lost.lost_to_falls >= _TELLING_SHARE * size:
            several = f"{self._name(loser)} lost {lost.lost_to_falls} of {size} over an edge."
            yield several if size > 1 else "a fall puts a fighter out, however little he is hurt."
        elif by_ground and sum(by_ground.values()) >= _TELLING_SHARE * lost.harm.total():
            what, whole = listed([_GROUND[cause] for cause in by_ground]), amount(lost.harm.total(), unit)
            share = "all" if sum(by_ground.values()) == lost.harm.total() else sum(by_ground.values())
            yield f"{what} dealt {share} of the {whole} that {self._name(loser)} took."

    def _blows(self, winner: str, loser: str, won: Tally, lost: Tally) -> Iterator[str]:
        victors, beaten, unit = self._name(winner), self._name(loser), self.story.rules.display.harm_unit
        dealt, taken = (each.harm["blow"] / max(1, other.hits) for each, other in ((lost, won), (won, lost)))
        many, few = (len(self.story.members(side)) for side in (winner, loser))
        hit_more, struck_more = won.hits >= _TELLING_RATIO * lost.hits, won.blows >= _TELLING_RATIO * lost.blows
        if lost.hits and not taken:
            yield f"{beaten} had {_hits(lost.hits)}, but never wounded {victors}."
        if not lost.blows:
            yield f"{beaten} never struck a blow."
        elif hit_more and struck_more:
            numbers = f"with {many} fighters to {few}, " * (many >= _TELLING_RATIO * few)
            counts = f"{won.blows} blows to {lost.blows}, and {_hits(won.hits)} to {lost.hits}"
            yield f"{numbers}{victors} struck more often: {counts}."
        elif hit_more:
            theirs = f"{beaten} with {lost.hits or 'none'} of {lost.blows}"
            yield f"{victors} hit with {won.hits} of {amount(won.blows, 'blows')}, and {theirs}."
        if taken and dealt >= max(_TELLING_RATIO * taken, taken + 1):
            yield f"{victors} hit harder: {_mean(dealt)} {unit} a hit, against {_mean(taken)}."


def _table(story: Story) -> dict[str, dict[str, str]]:
    """The rows of figures. A row for something that befell no side is left out, but for slams and being cramped."""

    def costing(count: int, harm: int) -> str:
        return f"{count}, for {harm}" if harm else str(count)

    rows: dict[str, Callable[[Tally], object]] = {
        "Blows that hit": lambda each: f"{each.hits} of {each.blows}",
        f"{story.rules.display.harm_unit.capitalize()} taken": lambda each: each.harm.total(),
        "Slams taken": lambda each: costing(each.slams, each.harm["slam"]),
        "Falls": lambda each: costing(each.falls, each.harm["fall"]),
        "From hazards": lambda each: each.harm["hazard"],
        "From spells": lambda each: each.harm["spell"],
        "From bleeding": lambda each: each.harm["bleeding"],
        "Collisions": lambda each: each.collisions,
        "Things broken": lambda each: each.things_broken,
        "Seconds cramped": lambda each: each.seconds_cramped,
        "Seconds pinned": lambda each: each.seconds_pinned,
    }
    always = (*list(rows)[:3], "Seconds cramped")
    table = {label: {side: str(read(each)) for side, each in story.tallies.items()} for label, read in rows.items()}
    return {label: row for label, row in table.items() if label in always or set(row.values()) != {"0"}}


def _fate_of(fighter: FighterView) -> str:
    return fighter.out or "wounds"


def _hits(count: int) -> str:
    return amount(count, "hits")


def _mean(harm: float) -> str:
    return f"{round(harm, 0 if harm >= 3 else 1):g}"


def _capitalized(words: str) -> str:
    return words[:1].upper() + words[1:]
