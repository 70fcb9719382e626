"""The start screen: the heading, and whichever of its pages is open."""

from collections.abc import Callable

import pygame

from tactics.game.progress import ProgressFile
from tactics.ui import folders
from tactics.ui.failed_saves import draw_trouble
from tactics.ui.host import Host, PageName
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.commands import Command, draw_buttons
from tactics.ui.start.challenges import ChallengesPage
from tactics.ui.start.gauntlet import GauntletPage
from tactics.ui.start.home import HomePage
from tactics.ui.start.library import LibraryPage
from tactics.ui.start.page import Lobby, Page
from tactics.ui.start.pictures import Gallery
from tactics.ui.start.skirmish import SkirmishPage

_LEAST_ROOM = 1200, 680
"""With less room than this at scale 1, a page is drawn smaller."""


class StartScreen:
    def __init__(self, host: Host) -> None:
        self.lobby = lobby = Lobby(host, ProgressFile(folders.progress_file()), Gallery())
        self.challenges, self.gauntlet, self.skirmish = ChallengesPage(lobby), GauntletPage(lobby), SkirmishPage(lobby)
        self._pages: dict[PageName, Page] = {
            "home": HomePage(lobby),
            "challenges": self.challenges,
            "gauntlet": self.gauntlet,
            "skirmish": self.skirmish,
            "lessons": LibraryPage(lobby, lessons=True),
            "scenarios": LibraryPage(lobby, lessons=False),
        }
        self.page = self._pages["home"]
        self.page.enter()

    @property
    def hint(self) -> str:
        return self.page.hint

    def turn_to(self, name: PageName) -> None:
        self.lobby.saved.refresh()
        self.page = self._pages[name]
        self.page.targets = {}
        self.page.enter()

    def commands(self) -> list[list[Command]]:
        return [self.page.commands()]

    def update(self, elapsed_s: float) -> None:
        self.page.update(elapsed_s)

    def draw(self, brush: Brush, help_button: Command, *, calm: bool) -> None:
        whole, page = brush.surface.get_rect(), self.page
        fitted = brush.scaled(
            min(1, *(has / brush.px(needs) for has, needs in zip(whole.size, _LEAST_ROOM, strict=True)))
        )
        px = fitted.px
        title = fitted.text(page.title, fitted.type(28, "bold"), theme.TEXT, midleft=(px(24), px(36)))
        left = draw_buttons(fitted, [*self.commands(), [help_button]], whole.right - px(24), px(20))
        room = left - title.right - px(30)
        fitted.text(page.subtitle, fitted.type(15), theme.DIM, room, midleft=(title.right + px(18), px(40)))
        page.targets, self.lobby.gallery.is_busy = {}, False
        page.draw(fitted, pygame.Rect(px(24), px(70), whole.width - px(48), whole.height - px(92)), calm=calm)
        if trouble := self.lobby.saved.trouble:
            corner = pygame.Rect(px(16), whole.bottom - px(36), whole.width, px(36))
            draw_trouble(fitted, corner, "Progress is not being saved", trouble)
        brush.tip = fitted.tip

    def takes_key(self, event: pygame.Event) -> bool:
        return self.page.takes_key(event)

    def handle(self, event: pygame.Event, mouse: tuple[int, int]) -> None:
        self.page.handle(event, mouse)

    def takes_file(self, name: str) -> bool:
        return False

    def before_quitting(self, leave: Callable[[], None]) -> None:
        leave()

    def close(self) -> None:
        self.page.close()
