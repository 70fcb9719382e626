"""The timeline under the board: the blows and spells so far, and the second at which each fighter is next due."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import pygame

from tactics.engine.display.view import FighterView
from tactics.engine.state import events as ev
from tactics.engine.state.spell_events import SpellCast
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.sketch import Shape, Sprite
from tactics.ui.kit.theme import Color, Livery
from tactics.ui.playback.schedule import Schedule, count_landed, is_hazard_wound

_SECONDS_SHOWN, _SECONDS_AHEAD = 50, 16
MOST_LANES = 6
_LANE = 19
_ON_TOP = {"broke": 1, "caught": 2, "fell": 3}
"""Which pip shows, of several in one place: the highest here, or else the earliest."""


class Timeline:
    def __init__(
        self,
        schedule: Schedule,
        liveries: Mapping[str, Livery],
        go_to: Callable[[int], None],
        most_lanes: int = MOST_LANES,
        fighters: Sequence[FighterView] | None = None,
    ) -> None:
        """With more fighters than `most_lanes`, each side has a lane. By default they are all of the schedule's."""
        self.schedule, self.go_to = schedule, go_to
        fighters = list(schedule.fighters.values()) if fighters is None else fighters
        by_side = len(fighters) > most_lanes
        self._colors = {each.name: liveries[each.side].color for each in fighters}
        lanes = {each.name: each.side if by_side else each.name for each in fighters}
        self._titles = {lanes[each.name]: liveries[each.side].color for each in fighters}
        if not 0 < len(self._titles) <= MOST_LANES:
            lanes, self._titles = dict.fromkeys(lanes, "all"), {"all": theme.DIM}
        self._lane_of = {name: list(self._titles).index(lane) for name, lane in lanes.items()}
        self.rect = pygame.Rect(0, 0, 0, 0)
        self._first, self._left, self._second_width = 0, 0, 1.0
        self._held = False

    def in_place_of(self, last: "Timeline") -> "Timeline":
        """This timeline, going on with any drag that the last one had begun."""
        self._held, self._first = last._held, last._first
        return self

    def x_of(self, second: int) -> int:
        return round(self._left + (second - self._first) * self._second_width)

    def press(self, at: tuple[int, int]) -> bool:
        """Start a drag if `at` is on the timeline, and return whether it is.

        The timeline does not scroll during a drag, so that the second under the mouse stays there.
        """
        self._held = bool(self.rect.collidepoint(at))
        if self._held:
            self.drag(at)
        return self._held

    def drag(self, to: tuple[int, int]) -> None:
        self.go_to(self._first + round((to[0] - self._left) / self._second_width))

    def release(self) -> None:
        self._held = False

    def height(self, brush: Brush) -> int:
        return brush.px(32 + _LANE * len(self._titles))

    def draw(self, brush: Brush, rect: pygame.Rect, time: float) -> None:
        schedule, px, kind = self.schedule, brush.px, brush.type(12, "bold")
        brush.panel(rect)
        second = schedule.second_at(time)
        first = self._first if self._held else max(0, -(-(second + _SECONDS_AHEAD - _SECONDS_SHOWN) // 10) * 10)
        left = rect.left + px(30) + min(px(96), max(map(kind.width, self._titles)))
        second_width = (rect.right - px(20) - left) / _SECONDS_SHOWN
        self.rect, self._first, self._left, self._second_width = rect, first, left, second_width

        def at(count: int, lane: int) -> tuple[int, int]:
            return self.x_of(count), rect.top + px(34 + _LANE * lane)

        for lane, (title, color) in enumerate(self._titles.items()):
            y = at(0, lane)[1]
            brush.text(title, kind, color, px(96), midleft=(rect.left + px(12), y))
            brush.surface.fill(theme.RAISED, (left, y - 1, second_width * _SECONDS_SHOWN, 2))
        for count in range(first, first + _SECONDS_SHOWN + 1, 5):
            brush.text(str(count), brush.type(11, "mono"), theme.FAINT, center=(self.x_of(count), rect.top + px(13)))
        brush.surface.fill(theme.GOLD, (at(second, 0)[0] - 1, rect.top + px(22), 2, rect.height - px(27)))
        pips = []
        for cue in reversed(schedule.blows[: count_landed(schedule.blows, time)]):
            if cue.event.second < first:
                break
            assert isinstance(cue.event, ev.FighterEvent)
            pips.append((_pip_name(cue.event), cue.event.second, cue.event.fighter))
        pips.sort(key=lambda pip: _ON_TOP.get(pip[0], 0))
        view = schedule.view_at(time)
        due = [
            (count, each.name) for each in view.standing if not view.end for count in (each.due, each.other_hand_due)
        ]
        pips += [("due", count, name) for count, name in due if second < count <= first + _SECONDS_SHOWN]
        # In a crowd many pips are alike and in one place, and only the topmost of those is drawn.
        marks = [(what, count, self._colors[name], self._lane_of[name]) for what, count, name in pips]
        for what, count, color, lane in reversed(dict.fromkeys(reversed(marks))):
            _pip(what, color, brush.scale).draw(brush.surface, at(count, lane))


def _pip_name(event: ev.FighterEvent) -> str:
    match event:
        case ev.Attack():
            return event.outcome
        case ev.Fall():
            return "caught" if event.caught else "fell"
        case ev.ThingStruck() if event.broken:
            return "broke"
        case ev.ThingStruck(cause="blow"):
            return "chipped"
        case ev.Collision():
            return "collision"
        case SpellCast():
            return "spell" if event.stage == "done" else "spell lost"
    return "hazard" if is_hazard_wound(event) else "slam"


@lru_cache(maxsize=128)
def _pip(what: str, color: Color, scale: float) -> Sprite:
    shapes: list[Shape]
    match what:
        case "slam":
            shapes = [(theme.GOLD, sketch.star((0, 0), 9, 4, 7))]
        case "collision":
            shapes = [(color, sketch.star((0, 0), 9, 3.5, 4))]
        case "spell" | "spell lost":
            shapes = [(color, sketch.mark((0, 0), 8, 4)), (theme.WHITE, sketch.mark((0, 0), 3.5, 4))]
            shapes += [(theme.PANEL, sketch.mark((0, 0), 5.5, 4))] if what == "spell lost" else []
        case "fell" | "caught":
            down: list[Shape] = [(theme.GOLD, [(-9, -7), (9, -7), (0, 9)])]
            shapes = [(theme.PANEL, sketch.oval((0, 0), 9.5)), *down]
            shapes += [(theme.PANEL, [(-5, -4.7), (5, -4.7), (0, 4.3)])] if what == "caught" else []
        case "broke":
            halves = (
                [(-7, -7), (0, -7), (-3, -1), (1, 2), (-2, 7), (-7, 7)],
                [(7, -7), (3, -7), (0, -2), (4, 2), (1, 7), (7, 7)],
            )
            shapes = [(theme.PANEL, sketch.oval((0, 0), 9.5)), *((theme.GOLD, half) for half in halves)]
        case "chipped":
            shapes = [(color, sketch.box(-4.5, -4.5, 9, 9, 1))]
        case "hazard":
            shapes = [(theme.BLOOD, [(-5.5, 5), (0, -6), (5.5, 5)])]
        case "due":
            shapes = [(color, sketch.oval((0, 0), 6)), (theme.PANEL, sketch.oval((0, 0), 4))]
        case "miss":
            shapes = [(theme.mix(color, theme.PANEL, 0.25), sketch.bar((-3.5, y), (3.5, -y), 2.2)) for y in (-3.5, 3.5)]
        case "shield":
            shapes = [(theme.mix(color, theme.PANEL, 0.25), [(-4.5, -5), (4.5, -5), (4.5, 1), (0, 6), (-4.5, 1)])]
        case _:
            shapes = [(color, sketch.oval((0, 0), 6))]
    return Sprite.of(shapes, scale)
