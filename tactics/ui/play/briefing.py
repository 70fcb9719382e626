"""The strip above the board: the goal and how it stands, a challenge's hint and stars, and a puzzle's coming dice."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import pygame

from tactics.engine.display.goal import goal_progress, goal_words
from tactics.engine.display.view import View
from tactics.files.scenario import Scenario
from tactics.game.stars import stars
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.commands import Command
from tactics.ui.playback.session import Session

_GOAL, _DICE_LINE, _GAP = 32, 19, 6
_MOST_DICE_LINES, _MOST_FACES = 3, 6
_ODDS_ARE_BLIND = "The odds below do not allow for these dice"
_RESULT_COLORS = {"open": theme.DIM, "met": (126, 206, 138), "failed": theme.BLOOD}

Faces = Mapping[tuple[str, str], Sequence[int]]
"""The fixed faces that are still to be rolled, by fighter and purpose."""


class Briefing:
    def __init__(self, session: Session, scenario: Scenario | None) -> None:
        """`scenario` is None for a fight that is only watched, which shows its goal and no more."""
        self._session, self._scenario = session, scenario
        self._challenge = scenario.challenge if scenario else None
        self.shows_hint = False
        self.faces: Faces = {}
        if scenario and self._challenge and self._challenge.seed is not None:
            entrants = scenario.setup.entrants
            self.faces = {(each.name, roll): faces for each in entrants for roll, faces in each.entry.dice.items()}
        self._rollers = list(dict.fromkeys(name for name, _ in self.faces))

    @property
    def is_puzzle(self) -> bool:
        return bool(self._rollers)

    @property
    def height(self) -> int:
        """The strip's height at UI scale 1. It stays the same all through a fight."""
        if self._session.schedule.start.goal is None:
            return 0
        return _GOAL + _GAP + _DICE_LINE * min(len(self._rollers), _MOST_DICE_LINES)

    def commands(self) -> list[Command]:
        return [Command("The challenge's hint and stars", ("f2",), self.flip_hint)] if self._challenge else []

    def flip_hint(self) -> None:
        self.shows_hint = not self.shows_hint

    def dice_lines(self, seen: Collection[str] = ()) -> list[str]:
        """The coming dice: a line for each fighter who has fixed dice, with any who are left over on the last.

        A side is shown a foe's dice only if he is among the `seen`.
        """
        lines = []
        schedule = self._session.schedule
        for name in (each for each in self._rollers if schedule.side in (None, schedule.cast[each]) or each in seen):
            rolls = [
                f"{roll.replace('_', ' ')} {' '.join(map(str, faces[:_MOST_FACES]))}{' …' * (len(faces) > _MOST_FACES)}"
                for (roller, roll), faces in self.faces.items()
                if roller == name and faces
            ]
            lines.append(f"{name}: {' · '.join(rolls) or 'no more fixed dice'}")
        last = _MOST_DICE_LINES - 1
        return lines[:last] + ["     ".join(lines[last:])] * (len(lines) > last)

    def draw(self, brush: Brush, strip: pygame.Rect, view: View, second: int, aside: pygame.Rect) -> None:
        """The hint is laid over the foot of `aside`, so that it hides none of the ground that it speaks of."""
        px, progress = brush.px, goal_progress(view if view.end else replace(view, second=max(0, second - 1)))
        if view.goal is None or progress is None:
            return
        rect = pygame.Rect(strip.topleft, (strip.width, strip.height - px(_GAP)))
        brush.panel(rect)
        y, right = rect.top + px(_GOAL) // 2, rect.right - px(12)
        if self._challenge:
            button = pygame.Rect(0, 0, px(54), px(24)).move_to(midright=(rect.right - px(4), y))
            brush.button(button, "Hint", self.flip_hint, lit=True, tip="The hint, and what earns each star  (F2)")
            right = button.left - px(10)
        has_won = view.end is not None and view.end.winner == view.goal.side
        for part in reversed(() if has_won else [each for each in progress.parts if each.key != "side"]):
            words, room = part.words[:1].upper() + part.words[1:], right - rect.centerx + px(40)
            if brush.type(13).width(words) <= room:
                right = brush.text(words, brush.type(13), _RESULT_COLORS[part.result], midright=(right, y)).left - px(
                    16
                )
        is_his = any(
            view.fighters[name].side == view.goal.side for name in self._session.players if name in view.fighters
        )
        whose = "Goal" if is_his else f"{view.goal.side.capitalize()}'s goal"
        x = brush.text(whose, brush.type(12), theme.DIM, rect.width // 5, midleft=(rect.left + px(12), y)).right + px(8)
        words = goal_words(view.goal)
        color = _RESULT_COLORS["met"] if has_won else theme.TEXT
        brush.text(words, brush.type_to_fit(words, right - x, 15, 11, "bold"), color, right - x, midleft=(x, y))
        if not view.end:
            self._draw_dice(brush, rect, view)
        if self.shows_hint:
            self._draw_hint(brush, aside)

    def _draw_dice(self, brush: Brush, rect: pygame.Rect, view: View) -> None:
        px, left = brush.px, rect.left + brush.px(96)
        for number, line in enumerate(self.dice_lines(view.fighters)):
            y, room = rect.top + px(_GOAL + _DICE_LINE * number + 6), rect.right - left - px(12)
            if number == 0:
                brush.text("Coming dice", brush.type(12), theme.DIM, midleft=(rect.left + px(12), y))
                if brush.type(13).width(line) + brush.type(12).width(_ODDS_ARE_BLIND) + px(20) <= room:
                    brush.text(_ODDS_ARE_BLIND, brush.type(12), theme.DIM, midright=(rect.right - px(12), y))
            brush.text(line, brush.type_to_fit(line, room, 13, 10), theme.GOLD, room, midleft=(left, y))

    def _draw_hint(self, brush: Brush, aside: pygame.Rect) -> None:
        assert self._scenario is not None
        assert self._challenge is not None
        px, kind, width = brush.px, brush.type(14), min(brush.px(420), aside.width)
        lines = [(line, theme.TEXT) for line in kind.wrap(self._challenge.hint, width - px(28))]
        for number, star in enumerate(stars(self._scenario), start=1):
            is_lost = number == 3 and self._session.rewound
            words = f"Star {number}: {star.words}{' (lost)' * is_lost}"
            lines += [(line, theme.FAINT if is_lost else theme.GOLD) for line in kind.wrap(words, width - px(28))]
        plate = pygame.Rect(0, 0, width, len(lines) * kind.line_height + px(24)).move_to(bottomright=aside.bottomright)
        brush.panel(plate, theme.RAISED)
        brush.region("the hint", plate, self.flip_hint)
        for number, (line, color) in enumerate(lines):
            brush.text(line, kind, color, topleft=(plate.left + px(14), plate.top + px(12) + number * kind.line_height))
