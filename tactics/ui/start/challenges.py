"""The page of challenges: a card for each, and beside them the chosen one's idea, goal and stars."""

from functools import partial

import pygame

from tactics.common.errors import located
from tactics.dice.roller import new_seed
from tactics.files.scenario import Scenario
from tactics.game.challenges import Challenge, challenges
from tactics.game.credit import bundled_scenario, challenge_key, own_fighters
from tactics.game.progress import Progress
from tactics.game.stars import stars
from tactics.ui.host import Host
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.start.dialogs import whom_to_play
from tactics.ui.start.page import GAP, GridPage, Lobby, columns, draw_stars, paragraph, split_down
from tactics.ui.start.pictures import Tableau

RULES_TITLES = {"hackmaster": "HackMaster", "harnmaster": "HârnMaster"}


def next_challenge(progress: Progress) -> Challenge | None:
    """The first challenge that is not yet won, or else the first that lacks a star."""
    unfinished = [each for each in challenges() if progress.stars.get(each.name, 0) < 3]
    return min(unfinished, key=lambda each: progress.stars.get(each.name, 0) > 0, default=None)


def play_challenge(host: Host, scenario: Scenario) -> None:
    seed = scenario.challenge.seed if scenario.challenge else None
    host.start_fight(scenario, new_seed() if seed is None else seed, own_fighters(scenario))


class ChallengesPage(GridPage):
    title = "Challenges"

    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby)
        self.chosen = ""
        self._own: dict[str, Scenario] = {}
        """The user's own challenges that have been opened, by their keys."""
        self._is_chosen_in_sight = False

    def choose(self, scenario: Scenario) -> None:
        """Make this the chosen challenge, and give it a card if it is not a bundled one."""
        key = challenge_key(scenario)
        if key not in self._keys():
            with located(scenario.path):  # a fault in its picture or its first dice is told now, and not while drawing
                self.gallery.tableau(("opening", key), partial(Tableau.at_the_start, scenario))
            self._own = {key: scenario} | self._own
        self.chosen = key

    def enter(self) -> None:
        won, upcoming = self.saved.progress.stars, next_challenge(self.saved.progress)
        self.focus = self.chosen = self.chosen or (upcoming.name if upcoming else self._keys()[0])
        self._is_chosen_in_sight = False
        total = sum(won.get(each.name, 0) for each in challenges())
        self.subtitle = f"Each is about one idea. You have {total} of {3 * len(challenges())} stars."

    def move_focus(self, name: str) -> None:
        super().move_focus(name)
        self.chosen = name if name in self._keys() else self.chosen

    def draw(self, brush: Brush, area: pygame.Rect, *, calm: bool) -> None:
        grid, pane = columns(area, [9, 4], brush.px(GAP + 6))
        self.draw_grid(brush, grid, self._keys(), 4, 3 if len(self._keys()) <= 12 else 3.3)
        self._draw_chosen(brush, pane)
        if not self._is_chosen_in_sight:
            self._is_chosen_in_sight = True
            self.move_focus(self.chosen)

    def draw_card(self, brush: Brush, rect: pygame.Rect, name: str) -> None:
        px = brush.px
        self.card(brush, name, rect, partial(self._press, name), theme.RAISED if name == self.chosen else theme.PANEL)
        if not rect.colliderect(brush.surface.get_clip()):
            return
        scenario = self._scenario(name)
        picture, words = split_down(rect.inflate(-px(10), -px(10)), -px(70), px(5))
        self._draw_picture(brush, picture, name)
        plate = pygame.Rect(picture.left + px(4), picture.top + px(4), px(62), px(22))
        brush.panel(plate, theme.BACKGROUND, 6, 220)
        draw_stars(brush, (plate.left + px(5), plate.centery), self.saved.progress.stars.get(name, 0))
        words.inflate_ip(-px(10), 0)
        title = brush.type_to_fit(scenario.setup.title, words.width - px(4), 14, 12, "bold")
        paragraph(brush, scenario.setup.title, title, theme.TEXT, words, words.top, 1)
        paragraph(brush, _idea(scenario), brush.type(12), theme.DIM, words, words.top + px(20))

    def _keys(self) -> list[str]:
        return [*self._own, *(each.name for each in challenges())]

    def _scenario(self, key: str) -> Scenario:
        return self._own.get(key) or bundled_scenario(key)

    def _press(self, key: str) -> None:
        """Choose a challenge, or play it if it is chosen already."""
        if key == self.chosen:
            play_challenge(self.host, self._scenario(key))
        else:
            self.move_focus(key)

    def _draw_picture(self, brush: Brush, rect: pygame.Rect, key: str) -> None:
        self.gallery.draw(brush, rect, ("opening", key), partial(Tableau.at_the_start, self._scenario(key)))

    def _draw_chosen(self, brush: Brush, pane: pygame.Rect) -> None:
        px, key, scenario = brush.px, self.chosen, self._scenario(self.chosen)
        brush.panel(pane)
        picture, rest = split_down(pane.inflate(-px(10), -px(10)), pane.height * 38 // 100, px(12))
        self._draw_picture(brush, picture, key)
        words, buttons = split_down(rest.inflate(-px(24), 0).move(0, -px(4)), -px(42), px(8))
        is_puzzle = scenario.challenge is not None and scenario.challenge.seed is not None
        kinds = (
            ["Your own"] * (key in self._own)
            + [RULES_TITLES[scenario.rules.name]]
            + ["a puzzle, with fixed dice"] * is_puzzle
        )
        top = paragraph(brush, scenario.setup.title, brush.type(21, "bold"), theme.TEXT, words, words.top, 2)
        top = paragraph(brush, " · ".join(kinds), brush.type(12.5), theme.DIM, words, top)
        top = paragraph(brush, _idea(scenario), brush.type(14), theme.TEXT, words, top + px(8), 5)
        best = self.saved.progress.stars.get(key, 0)
        heading = f"Goal and stars · your best is {best} of 3" if best else "Goal and stars"
        top = paragraph(brush, heading, brush.type(13, "bold"), theme.GOLD, words, top + px(12)) + px(4)
        beside = pygame.Rect(words.left + px(24), words.top, words.width - px(24), words.height)
        for number, star in enumerate(stars(scenario)):
            draw_stars(brush, (words.left, top + px(9)), int(best == 3 or (best > 0 and number == 0)), 1)
            top = paragraph(
                brush, star.words, brush.type(14), theme.DIM if number else theme.TEXT, beside, top, 3
            ) + px(5)
        play, other = columns(buttons, [3, 2], px(8))
        self.button(brush, play, "Play", partial(play_challenge, self.host, scenario), theme.GOLD)
        seed = scenario.challenge.seed if scenario.challenge else None
        in_the_lab = partial(self.host.open_in_lab, scenario) if scenario.path.is_file() else None
        ways = partial(whom_to_play, self.host, scenario, in_the_lab, seed)
        self.button(brush, other, "Watch or edit", partial(self.host.show_dialog, ways))


def _idea(scenario: Scenario) -> str:
    return (scenario.challenge and scenario.challenge.idea) or scenario.description
