"""What a fight adds to the player's progress, and what he is offered after it."""

from functools import partial

from tactics.files.scenario import Scenario
from tactics.game.challenges import challenge_after
from tactics.game.credit import FIRST_FIGHT, bundled_scenario, challenge_key, why_no_credit
from tactics.game.gauntlet import FIGHTS, Gauntlet
from tactics.game.progress import Progress
from tactics.game.stars import stars_earned
from tactics.ui.ending.what_next import Choice, WhatNext
from tactics.ui.playback.session import Session
from tactics.ui.start.challenges import next_challenge, play_challenge
from tactics.ui.start.screen import StartScreen


def note_start(start: StartScreen, scenario: Scenario, seed: int) -> int:
    """Count a start of the gauntlet's present fight, by any road. Returns the seed: its own for that fight."""
    saved = start.lobby.saved
    gauntlet = saved.progress.gauntlet
    if gauntlet is None or not gauntlet.is_at(scenario):
        return seed
    saved.change(lambda progress: progress.with_gauntlet(gauntlet.begun()))
    return gauntlet.stage.dice_seed


def count_fight(start: StartScreen, session: Session) -> WhatNext:
    """Keep what the fight has earned, and return what may follow it."""
    scenario, saved = session.scenario, start.lobby.saved
    saved.refresh()
    gauntlet = saved.progress.gauntlet
    if gauntlet and gauntlet.title == scenario.setup.title:
        return _after_gauntlet_fight(start, session, gauntlet)
    if scenario.setup.title == bundled_scenario(FIRST_FIGHT).setup.title and scenario.coach:
        return _after_first_fight(start, session)
    if scenario.challenge:
        return _after_challenge(start, session)
    if start.skirmish.has_dealt(scenario):
        host = start.lobby.host
        choices = [
            Choice("Rematch", start.skirmish.fight),
            Choice("Another skirmish", partial(host.leave, "skirmish")),
            Choice("Start screen", host.leave),
        ]
        return WhatNext(choices=choices)
    return WhatNext()


def _after_first_fight(start: StartScreen, session: Session) -> WhatNext:
    host, saved = start.lobby.host, start.lobby.saved
    saved.change(Progress.with_first_fight_done)
    choices = [
        Choice("On to the challenges", partial(host.leave, "challenges")),
        Choice("Play it again", partial(play_challenge, host, session.scenario)),
        Choice("Start screen", host.leave),
    ]
    return WhatNext("That was the first fight. Each challenge teaches one more idea.", choices)


def _after_challenge(start: StartScreen, session: Session) -> WhatNext:
    host, saved, scenario = start.lobby.host, start.lobby.saved, session.scenario
    assert scenario.challenge is not None
    key = challenge_key(scenario)
    start.challenges.choose(scenario)
    again = Choice("Try again", partial(play_challenge, host, scenario))
    leave = Choice("Back to the lab", host.open_lab) if host.has_lab else Choice("Start screen", host.leave)
    ways_out = [Choice("All challenges", partial(host.leave, "challenges")), leave]
    reason = why_no_credit(scenario, session.players, session.inputs)
    if scenario.challenge.seed not in (None, session.seed):
        reason = "a puzzle is played with its own dice"
    if reason:
        return WhatNext(f"No stars are given, since {reason}.", [again, *ways_out], counts=False)
    best, earned = saved.progress.stars.get(key, 0), stars_earned(scenario, session.events, rewound=session.rewound)
    if not earned:
        return WhatNext(choices=[again, *ways_out])
    saved.change(lambda progress: progress.with_stars(key, earned).with_first_fight_done())
    note = f"Your best is {best} of 3 stars." if best > earned else "A new best." * (0 < best < earned)
    following = challenge_after(key) or next_challenge(saved.progress)
    if following is None or following.name == key:
        return WhatNext(note, [ways_out[0], again, ways_out[1]])

    def show_following() -> None:
        start.challenges.choose(bundled_scenario(following.name))
        host.leave("challenges")

    return WhatNext(note, [Choice("Next challenge", show_following), again, ways_out[1]])


def _after_gauntlet_fight(start: StartScreen, session: Session, before: Gauntlet) -> WhatNext:
    host, scenario = start.lobby.host, session.scenario
    to_the_page, leave = partial(host.leave, "gauntlet"), Choice("Start screen", host.leave)
    reason = why_no_credit(scenario, session.players, session.inputs)
    if not before.is_at(scenario) or session.seed != before.stage.dice_seed:
        reason = "its rules, fighters or dice were changed"
    if reason:
        note = f"The fight does not count for the gauntlet, since {reason}."
        return WhatNext(note, [Choice("Back to the gauntlet", to_the_page), leave], counts=False)
    gauntlet = before.after(before.result_of(scenario, session.fight_at(session.second), rewound=session.rewound))
    start.lobby.saved.change(lambda progress: progress.with_gauntlet(gauntlet).with_first_fight_done())
    assert gauntlet.result is not None
    if gauntlet.is_over:
        note = f"The gauntlet is over: {gauntlet.wins} of {FIGHTS} won, for {gauntlet.score:,} points."
        note += " Trying again earns half points." * (not gauntlet.result.won)
        return WhatNext(note, [Choice("See your score", to_the_page), leave])
    points = gauntlet.result.points(gauntlet.number)
    note = (
        f"Fight {gauntlet.number} of {FIGHTS} {'is' if gauntlet != before else 'stands as'} won, for {points} points."
    )
    return WhatNext(note, [Choice("Choose your reward", to_the_page), leave])
