"""The pages that list the bundled lessons and scenarios, each with a picture."""

from functools import partial

import pygame

from tactics.files.sources import bundled_scenarios
from tactics.game.credit import FIRST_FIGHT, bundled_scenario
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.start.page import GridPage, Lobby, paragraph, split_down
from tactics.ui.start.pictures import Tableau

_WALL_LESSONS = ("lesson-reach", "lesson-cramped-space", "lesson-knockback", "lesson-pressing")
_GROUND_LESSONS = ("lesson-drops", "lesson-hazards", "lesson-breakage", "lesson-collisions")
_FIRST = (
    FIRST_FIGHT,
    *_WALL_LESSONS,
    *_GROUND_LESSONS,
    "lesson-spells",
    "alley-story",
    "alley",
    "press-gang",
    "guardroom",
    "night-assault",
)
_SECOND_GAME = "harn-"


class LibraryPage(GridPage):
    def __init__(self, lobby: Lobby, *, lessons: bool) -> None:
        super().__init__(lobby)
        self.title = "Lessons" if lessons else "Scenarios"
        self.subtitle = (
            "Short fights to watch, each with one rule explained." if lessons else "Play any side, or watch."
        )
        rest = sorted(
            (name for name in bundled_scenarios() if name not in _FIRST), key=lambda name: name.startswith(_SECOND_GAME)
        )
        self.names = [name for name in (*_FIRST, *rest) if ("lesson" in name or name == FIRST_FIGHT) == lessons]
        self.focus = self.names[0]

    def draw(self, brush: Brush, area: pygame.Rect, *, calm: bool) -> None:
        self.draw_grid(brush, area, self.names, 4, 3 if len(self.names) <= 12 else 3.25)

    def draw_card(self, brush: Brush, rect: pygame.Rect, name: str) -> None:
        self.card(brush, name, rect, partial(self.host.open, name))
        if rect.colliderect(brush.surface.get_clip()):
            px, scenario = brush.px, bundled_scenario(name)
            picture, words = split_down(rect.inflate(-px(10), -px(10)), -px(57), px(5))
            self.gallery.draw(brush, picture, name, partial(Tableau.at_its_height, scenario))
            words.inflate_ip(-px(14), 0)
            top = paragraph(brush, scenario.setup.title, brush.type(15, "bold"), theme.TEXT, words, words.top, 1)
            paragraph(brush, scenario.description, brush.type(12.5), theme.DIM, words, top)
