"""The log, with each roll as a sum. Only the entries in sight are laid out, so its length costs nothing."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

import pygame

from tactics.engine.display.reports import LogLine
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.text import Type
from tactics.ui.kit.theme import Color
from tactics.ui.panels.folding import folded, is_foldable
from tactics.ui.panels.glossary import explain
from tactics.ui.playback.schedule import Cue, Schedule, count_landed

_Row = tuple[str, Type, Color]
_MOST_STAGGERED = 8
"""Up to this many new entries, about one blow's, are added one a frame: all at once would make the frame late."""


class Log:
    """An entry of the log is one line of the schedule, or a run of moves. A click opens a run, and shuts it again."""

    def __init__(self, schedule: Schedule, colors: Mapping[str, Color]) -> None:
        self.schedule, self.colors = schedule, colors
        self.rect = pygame.Rect(0, 0, 0, 0)
        self.with_reasons = False
        self._newest: int | None = None
        """While the log is scrolled back, the number of the entry at the bottom of the panel. Otherwise None."""
        self._landed = self._in_sight = 0
        self._starts: list[int] = []
        """The number of each entry's first line."""
        self._sorted: list[Cue] = []
        """The lines that have been sorted into entries."""
        self._opened: dict[int, range] = {}
        """For each line of a run that has been opened, the numbers of all the run's lines."""
        self._folds: dict[range, LogLine] = {}

    def scroll(self, entries: int) -> None:
        newest = max((self._newest or self._landed) + entries, self._in_sight, 1)
        self._newest = newest if newest < self._landed else None

    def draw(self, brush: Brush, rect: pygame.Rect, time: float) -> None:
        self.rect, px = rect, brush.px
        brush.panel(rect)
        lines = self.schedule.lines_with_reasons if self.with_reasons else self.schedule.lines
        lines_landed = count_landed(lines, time)
        self._sort_into_entries(lines, lines_landed)
        landed = bisect_left(self._starts, lines_landed)
        staggered = brush.is_live and 0 < landed - self._landed <= _MOST_STAGGERED
        self._landed = self._landed + 1 if staggered else landed
        newest = min(self._newest or self._landed, self._landed)
        inner = pygame.Rect(rect.left + px(42), rect.top + px(10), rect.width - px(54), rect.height - px(14))
        entries: list[tuple[range, list[_Row]]] = []
        height = 0
        for number in range(newest - 1, -1, -1):
            span = range(self._starts[number], self._starts[number + 1] if number + 1 < landed else lines_landed)
            rows = self._rows(brush, span, inner.width)
            height += sum(kind.line_height for _, kind, _ in rows) + px(6)
            if height > inner.height and entries:
                break
            entries.append((span, rows))
        self._in_sight = len(entries) if len(entries) == newest else 1
        brush.surface.set_clip(rect)
        y, last_second = inner.top, None
        for span, rows in reversed(entries):
            if (second := lines[span.start].event.second) != last_second:
                last_second = second
                brush.text(str(second), brush.type(12, "mono"), theme.FAINT, topright=(inner.left - px(9), y))
            place = pygame.Rect(inner.left, y, inner.width, sum(kind.line_height for _, kind, _ in rows))
            self._offer_to_fold(brush, place, span)
            for words, kind, color in rows:
                explain(brush, words, kind, brush.text(words, kind, color, topleft=(inner.left, y)))
                y += kind.line_height
            y += px(6)
        brush.scroll_bar(rect, newest - len(entries), len(entries), self._landed)
        brush.surface.set_clip(None)

    def _sort_into_entries(self, lines: Sequence[Cue], count: int) -> None:
        """Extend the entries to the first `count` lines. They begin afresh if a rewind has replaced any line."""
        known = len(self._sorted)
        if known > len(lines) or (known and lines[known - 1] is not self._sorted[-1]):
            self._starts, self._sorted, self._opened, self._folds = [], [], {}, {}
        for number in range(len(self._sorted), count):
            if not (number and self._folds_away(lines, number) and self._folds_away(lines, number - 1)):
                self._starts.append(number)
            self._sorted.append(lines[number])

    def _folds_away(self, lines: Sequence[Cue], number: int) -> bool:
        return is_foldable(lines[number].event) and number not in self._opened

    def _offer_to_fold(self, brush: Brush, place: pygame.Rect, span: range) -> None:
        if len(span) > 1:
            label, tip, run = "folded moves", f"Click to see these {len(span)} lines", span
        elif span.start in self._opened:
            label, tip, run = "opened moves", "Click to fold these lines", self._opened[span.start]
        else:
            return
        if brush.region(label, place, partial(self._flip, run), tip):
            brush.panel(place.inflate(brush.px(8), brush.px(4)), theme.RAISED, 4)

    def _flip(self, run: range) -> None:
        """Open a folded run, or fold an opened one."""
        if run.start in self._opened:
            self._opened = {number: each for number, each in self._opened.items() if each != run}
        else:
            self._opened |= dict.fromkeys(run, run)
        lines, before = self._sorted, len(self._starts)
        self._starts, self._sorted = [], []
        self._sort_into_entries(lines, len(lines))
        self._landed += len(self._starts) - before
        self._newest = self._newest and max(1, self._newest + len(self._starts) - before)

    def _rows(self, brush: Brush, span: range, width: int) -> list[_Row]:
        cue = self._sorted[span.start]
        if len(span) > 1:
            if span not in self._folds:
                self._folds[span] = folded([each.event for each in self._sorted[span.start : span.stop]])
            line, kind = self._folds[span], brush.type(13)
            color = theme.GOLD if line.tone == "wall" else theme.DIM
            return [(words, kind, color) for words in kind.wrap(f"{line.headline}\N{NO-BREAK SPACE}…", width)]
        assert cue.line is not None
        line = cue.line
        color = theme.GOLD if line.tone == "wall" else self.colors.get(getattr(cue.event, "fighter", ""), theme.TEXT)
        kind, mono = brush.type(13, "regular" if line.tone in ("quiet", "why") else "bold"), brush.type(11, "mono")
        rows = [
            (words, kind, theme.DIM if line.tone in ("quiet", "why") else color)
            for words in kind.wrap(line.headline, width)
        ]
        for written in line.sums:
            first, *rest = mono.wrap(_in_whole_terms(written), width - mono.width("  "))
            rows += [(words, mono, theme.DIM) for words in (first, *(f"  {each}" for each in rest))]
        return rows


@lru_cache(maxsize=256)
def _in_whole_terms(written: str) -> str:
    """A sum that can break only before a sign or after a comma, so that each number stays with its name."""
    return re.sub(r"(?<!,) (?![-+=])|(?<==) ", "\N{NO-BREAK SPACE}", written) if "=" in written else written
