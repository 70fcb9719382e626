"""The screen after a fight. It takes the place of the order bar and the side column, and leaves the board in sight."""

from dataclasses import dataclass, replace
from functools import partial

import pygame

from tactics.game.stars import Star, stars
from tactics.game.story_turn import TurningBlow
from tactics.game.verdict import Verdict, verdict_of
from tactics.ui.ending.account import Account
from tactics.ui.ending.banner import draw_banner, draw_choices
from tactics.ui.ending.what_next import Choice, WhatNext
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.commands import Command
from tactics.ui.play.menus import Menus
from tactics.ui.playback.schedule import LONGEST_CUE
from tactics.ui.review.reviewing import Reviewing

_REVIEW, _REVIEW_TIP = "Review", "Each side's chance to win, its luck, and the orders that cost most (A)."
_OPENS_AFTER_S = 1.0
"""How long after the last blow's pause the screen comes up."""
_HELD_BACK = "The account of the fight is held back, since it tells of what your side has not seen."
_COLORS = {"won": theme.GOLD, "lost": theme.BLOOD, "drawn": theme.TEXT}


@dataclass(frozen=True, slots=True)
class _Shown:
    verdict: Verdict
    what_next: WhatNext
    stars: tuple[Star, ...]
    account: Account


class Ending:
    """Shows whenever the playhead is at the end of a finished fight, so going back on the timeline puts it away."""

    def __init__(self, menus: Menus) -> None:
        self.menus, self.host, self.controls, self.session = menus, menus.host, menus.controls, menus.session
        self.shown: _Shown | None = None
        self.shows_account = True
        """False while the user has asked for the cards and the log in place of the account."""
        self.reviewing = Reviewing(self.controls, menus.scene)
        self._age_s = 0.0

    @property
    def was_seen(self) -> bool:
        return self.shown is not None

    @property
    def is_open(self) -> bool:
        return self.was_seen and (self._is_due or self.reviewing.is_open)

    def forget(self) -> None:
        """Drop this ending, because the fight is being played on from an earlier second."""
        self.shown, self.shows_account, self._age_s = None, True, 0
        self.reviewing.forget()

    def update(self, elapsed_s: float) -> None:
        if self._is_due:
            self._age_s += elapsed_s if self.shown else 0
            if not self.shown:
                self.shown, self.shows_account = self._sum_up(), not self._has_unmet_foes

    def commands(self) -> list[Command]:
        if not self.shown or not self.is_open:
            return []
        if self.reviewing.is_open:
            return [Command("Close the review", ("escape", "a"), self.reviewing.leave)]
        main = self._choices(self.shown)[0]
        retry = [each for each in self._at_the_blow(self.shown) if each.label != "Watch it"]
        return [
            Command(main.label, ("return", "enter"), main.click),
            Command(_REVIEW, ("a",), self._review),
            *(Command(each.label, ("backspace",), each.click) for each in retry),
        ]

    def takes(self, event: pygame.Event, mouse: tuple[int, int]) -> bool:
        """Use an event that is for the review, or that scrolls the account, and return whether it was."""
        if self.reviewing.is_open:
            return self.reviewing.takes(event, mouse)
        return bool(self.shown and self.is_open and self.shows_account and self.shown.account.scroll(event, mouse))

    def draw_bar(self, brush: Brush, rect: pygame.Rect) -> None:
        assert self.shown is not None
        if self.reviewing.is_open:
            self.reviewing.draw_bar(brush, rect)
            return
        shown, scene = self.shown, self.menus.scene
        verdict = shown.verdict
        color = _COLORS.get(verdict.result) or scene.board.liveries[verdict.story.end.winner or ""].color
        holds_back = self._has_unmet_foes and not self.shows_account
        verdict = replace(verdict, ending=_HELD_BACK) if holds_back else verdict
        draw_banner(brush, rect, verdict, color, shown.what_next.note, shown.stars, self._age_s)
        flip = partial(setattr, self, "shows_account", not self.shows_account)
        asks = "Tell me everything" if holds_back else "What decided it"
        aside = Choice("Cards and log" if self.shows_account else asks, flip)
        review = Choice(_REVIEW, self._review, _REVIEW_TIP + " It tells of what your side has not seen." * holds_back)
        draw_choices(brush, rect, self._choices(shown), [] if scene.presenting else [review, aside])

    def draw_side(self, brush: Brush, rect: pygame.Rect) -> None:
        assert self.shown is not None
        if self.reviewing.is_open:
            self.reviewing.draw_side(brush, rect)
        else:
            self.shown.account.draw(brush, rect, self._at_the_blow(self.shown))

    def _review(self) -> None:
        assert self.shown is not None
        self.shows_account = True
        self.reviewing.open(may_retry=self.shown.what_next.may_retry)

    @property
    def _is_due(self) -> bool:
        schedule, session = self.controls.schedule, self.session
        is_late = self.controls.playback.time >= schedule.length - LONGEST_CUE + _OPENS_AFTER_S
        return schedule.is_whole and is_late and not session.is_resuming and session.diverged_at is None

    @property
    def _has_unmet_foes(self) -> bool:
        """True if the side on show has never seen some of its foes, whom a rematch would have to find."""
        schedule = self.controls.schedule
        met = schedule.view_at(schedule.length).fighters
        return schedule.side is not None and any(
            side != schedule.side and name not in met for name, side in schedule.cast.items()
        )

    def _sum_up(self) -> _Shown:
        session = self.session
        verdict, what_next = verdict_of(session.rules, session.events, session.players), self.host.fight_ended(session)
        goal = verdict.story.view.goal
        challenge = session.scenario.challenge if goal and goal.side == verdict.own_side else None
        counts = challenge and what_next.counts
        earned = stars(session.scenario, session.events, rewound=session.rewound) if counts else ()
        hint = challenge.hint if challenge and verdict.result != "won" else ""
        return _Shown(verdict, what_next, earned, Account(verdict, self.menus.scene.board.liveries, hint))

    def _choices(self, shown: _Shown) -> list[Choice]:
        menus, host = self.menus, self.host
        again = [Choice("Rematch", menus.rematch), Choice(menus.walls_label, menus.flip_walls)]
        aftermath = Choice("Aftermath", menus.open_aftermath, "Wounds, healing and rest, and the party's next fight.")
        is_at_a_table = self.session.has_table_work or host.players is not None
        return list(shown.what_next.choices) or [
            *([aftermath, *again] if is_at_a_table else [*again, aftermath]),
            Choice("Back to the lab", host.open_lab) if host.has_lab else Choice("Start screen", host.leave),
        ]

    def _at_the_blow(self, shown: _Shown) -> list[Choice]:
        if (blow := shown.verdict.turning) is None:
            return []
        watch = Choice(
            "Watch it", partial(self._watch, blow), f"Replays from second {blow.second}, and changes nothing."
        )
        if not self.session.players or not shown.what_next.may_retry:
            return [watch]
        words = f"Goes back to second {blow.second - 1}, for you to give other orders."
        words += " That costs the third star." * bool(shown.stars and not self.session.rewound)
        return [Choice("Try again from there", partial(self._try_again, blow), words), watch]

    def _watch(self, blow: TurningBlow) -> None:
        self.controls.playback.resume_from(self.controls.schedule.ends[blow.second - 1])

    def _try_again(self, blow: TurningBlow) -> None:
        """Stop just before the blow, with the turn given to the player's fighter who had a part in it."""
        self.controls.playback.go_to(blow.second - 1)
        self.menus.scene.chosen = next((name for name in blow.fighters if name in self.session.players), None)
