"""The three stars of a challenge: one for the win, one for a win of a certain kind, and one for not rewinding."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tactics.engine.display.goal import goal_words
from tactics.engine.display.view import View
from tactics.engine.state import events as ev
from tactics.files.scenario import Scenario
from tactics.files.scenario_parts.challenge_table import SecondStar


class Star(NamedTuple):
    words: str
    """What earns the star, as an order to the player."""
    earned: bool


def stars(scenario: Scenario, events: Sequence[ev.Event] = (), *, rewound: bool = False) -> tuple[Star, ...]:
    """A challenge's three stars, or none for another scenario. Each needs a win, so none is earned before the end."""
    goal, challenge = scenario.setup.goal, scenario.challenge
    if goal is None or challenge is None:
        return ()
    has_won = any(isinstance(event, ev.End) and event.winner == goal.side for event in events[-1:])
    second = challenge.second_star
    return (
        Star(goal_words(goal), has_won),
        Star(f"Win {' and '.join(_demands(second))}", has_won and _is_met(second, goal.side, events)),
        Star("Win without rewinding", has_won and not rewound),
    )


def stars_earned(scenario: Scenario, events: Sequence[ev.Event], *, rewound: bool) -> int:
    return sum(star.earned for star in stars(scenario, events, rewound=rewound))


def _demands(star: SecondStar) -> Iterator[str]:
    def several(count: int, one: str, more: str) -> str:
        return one if count == 1 else f"{count} {more}"

    if star.within:
        yield f"within {several(star.within, 'a second', 'seconds')}"
    if star.nobody_down:
        yield "with nobody of yours down"
    if star.unhurt:
        yield f"with {star.unhurt} unhurt"
    if star.most_wounds is not None:
        yield f"with at most {several(star.most_wounds, 'one wound', 'wounds')}" if star.most_wounds else "unhurt"
    if star.slams:
        yield f"with {several(star.slams, 'a slam', 'slams')} dealt"
    if star.falls:
        yield f"with {several(star.falls, 'a foe', 'foes')} sent over the edge"
    if star.foes_out:
        yield f"with {several(star.foes_out, 'a foe', 'foes')} beaten"


def _is_met(star: SecondStar, side: str, events: Sequence[ev.Event]) -> bool:
    start, end = events[0], events[-1]
    assert isinstance(start, ev.Start)
    fighters = View.at_start(start).after(events, end.second).fighters
    own = {name for name, each in fighters.items() if each.side == side}
    foes = [each for name, each in fighters.items() if name not in own]
    wounded = [each.fighter for each in events if isinstance(each, ev.FighterEvent) and each.wound_cause]
    slams = sum(isinstance(each, ev.Slam) and each.fighter not in own for each in events)
    return (
        end.second <= (star.within or end.second)
        and not (star.nobody_down and any(fighters[name].out not in (None, "fled") for name in own))
        and star.unhurt not in wounded
        and (star.most_wounds is None or sum(name in own for name in wounded) <= star.most_wounds)
        and slams >= (star.slams or 0)
        and sum(each.gone_over for each in foes) >= (star.falls or 0)
        and sum(bool(each.out) for each in foes) >= (star.foes_out or 0)
    )
