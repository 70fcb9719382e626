"""The first page: one thing to play next, and a card for each way of playing."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial

import pygame

from tactics.common.errors import InputError
from tactics.dice.roller import new_seed
from tactics.game.challenges import challenges
from tactics.game.credit import FIRST_FIGHT, bundled_scenario, own_fighters
from tactics.game.gauntlet import FIGHTS
from tactics.ui import folders
from tactics.ui.board.board import Board
from tactics.ui.fog.schedule import SideSchedule
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush, Click
from tactics.ui.kit.commands import Command
from tactics.ui.lab.preparing.new_map import ask_for_new_map
from tactics.ui.lab.safety_copies import safety_copy_paths
from tactics.ui.recovery import peek_at_autosave
from tactics.ui.start.challenges import next_challenge, play_challenge
from tactics.ui.start.page import GAP, Lobby, Page, columns, draw_stars, paragraph, split_down
from tactics.ui.start.pictures import Tableau

_LOOP_S, _BEFORE_THE_HEIGHT_S = 7, 4
"""The banner plays a fight's most striking moment over and over, from this long before it."""
_FIRST_FIGHT_WORDS = "Step, strike, throw a man against a wall and pin him there. It takes about three minutes."


@dataclass(frozen=True, slots=True)
class _Offer:
    name: str
    label: str
    """The small line above the title, or in a card's corner."""
    title: str
    words: str
    click: Click
    picture: tuple[object, Callable[[], Tableau]]


def _picture_of(name: str) -> tuple[object, Callable[[], Tableau]]:
    return name, lambda: Tableau.at_its_height(bundled_scenario(name))


class HomePage(Page):
    title = "Tactics"
    subtitle = "Fights in which reach and walls matter."
    hint = "Arrows choose and Enter plays. Drop a scenario, a map, a picture or a recording on the window to open it."

    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby)
        self._leads: list[_Offer] = []
        self._shown_s = 0.0

    def enter(self) -> None:
        """Choose what to lead with: the first fight, the fight that was left, or else the next challenge."""
        first = [] if self.saved.progress.first_fight_done else [self._first_fight()]
        self._leads = [*first, *self._fight_to_continue()] or [self._next_challenge()]
        self.focus, self._shown_s = self._leads[0].name, 0

    def commands(self) -> list[Command]:
        host = self.host
        resume = Command("Go on with the last fight", ("c",), host.continue_fight)
        unsaved = Command(
            "Go on with what was not saved in the lab", ("u",), host.restore_lab, "Unsaved work", lit=True
        )
        return [
            Command("Play the first fight", ("f",), self._play_first_fight),
            *([resume] if folders.fights_to_continue() else []),
            Command("Challenges", ("h",), partial(host.leave, "challenges")),
            Command("Gauntlet", ("g",), partial(host.leave, "gauntlet")),
            Command("Quick skirmish", ("q",), partial(host.leave, "skirmish")),
            Command("Watch a rule being explained", ("e",), partial(host.leave, "lessons"), "Lessons"),
            Command("Play or watch a scenario", ("s",), partial(host.leave, "scenarios"), "Scenarios"),
            Command("Drag fighters about, and edit maps", ("l",), host.open_lab, "Lab"),
            Command(
                "Prepare an encounter from a picture, or on a blank map",
                ("n",),
                partial(ask_for_new_map, host),
                "New map",
            ),
            Command("Type in a character or a stat block", ("y",), host.open_form, "Characters"),
            *([unsaved] if safety_copy_paths() else []),
            Command("Open a scenario, map, picture or recording", ("o", "ctrl+o"), host.browse, "Open"),
        ]

    def update(self, elapsed_s: float) -> None:
        self._shown_s += elapsed_s

    def draw(self, brush: Brush, area: pygame.Rect, *, calm: bool) -> None:
        gap = brush.px(GAP)
        upper, lower = split_down(area, round(area.height * 0.53), gap)
        banner, *beside = columns(upper, [2, 1][: len(self._leads)], gap)
        self._draw_banner(brush, banner, self._leads[0], calm=calm)
        for rect, offer in zip(
            [*beside, *columns(lower, [1, 1, 1], gap)], [*self._leads[1:], *self._modes()], strict=True
        ):
            self._draw_offer(brush, rect, offer)

    def _play_first_fight(self) -> None:
        scenario = bundled_scenario(FIRST_FIGHT)
        self.host.start_fight(scenario, new_seed(), own_fighters(scenario))

    def _first_fight(self) -> _Offer:
        picture = _picture_of("alley-story")
        return _Offer(
            "First fight", "Start here", "Your first fight", _FIRST_FIGHT_WORDS, self._play_first_fight, picture
        )

    def _fight_to_continue(self) -> list[_Offer]:
        if not folders.fights_to_continue():
            return []
        words, picture = "Go on with the fight that you left.", _picture_of("alley")
        with suppress(InputError):  # the fault is told if he asks for the fight
            if saved := peek_at_autosave():
                schedule = SideSchedule.of(saved.rules, saved.events, saved.second)
                played = {schedule.cast[name] for name in saved.players if name in schedule.cast}
                if schedule.has_secrets and len(played) == 1 and not saved.sees_everything:
                    schedule.look_through(played.pop())  # the picture gives away no more than the fight did
                tableau = Tableau(Board(saved.map, schedule), schedule.ends[min(saved.watched, saved.second)])
                words, picture = f"{schedule.start.title}, at second {saved.watched}.", (object(), lambda: tableau)
        return [_Offer("Continue", "Where you left off", "Continue", words, self.host.continue_fight, picture)]

    def _next_challenge(self) -> _Offer:
        challenge = next_challenge(self.saved.progress)
        if challenge is None:
            words, click = (
                "Every challenge has its three stars. Try for a better score.",
                partial(self.host.leave, "gauntlet"),
            )
            return _Offer("Next", "Up next", "The gauntlet", words, click, _picture_of("forge-raid"))
        scenario = bundled_scenario(challenge.name)
        play = partial(play_challenge, self.host, scenario)
        picture = ("opening", challenge.name), partial(Tableau.at_the_start, scenario)
        return _Offer("Next", "Your next challenge", challenge.title, challenge.idea, play, picture)

    def _modes(self) -> list[_Offer]:
        progress, leave = self.saved.progress, self.host.leave
        stars = f"{sum(progress.stars.get(each.name, 0) for each in challenges())} of {3 * len(challenges())}"
        gauntlet, best = progress.gauntlet, progress.best_gauntlets
        standing = f"Best: {best[0].points:,} points" if best else ""
        if gauntlet and not gauntlet.is_over:
            standing = "A reward is waiting" if gauntlet.result else f"At fight {gauntlet.number} of {FIGHTS}"
        return [
            _Offer(name, label, name, words, partial(leave, page), _picture_of(scenario))  # type: ignore[arg-type]
            for name, label, words, page, scenario in (
                (
                    "Challenges",
                    stars,
                    "Short fights with a goal and three stars. Each is about one idea.",
                    "challenges",
                    "ogre-cellar",
                ),
                (
                    "Gauntlet",
                    standing,
                    "Five fights in a row. Wounds carry over, and each win earns a reward.",
                    "gauntlet",
                    "forge-raid",
                ),
                (
                    "Quick skirmish",
                    "",
                    "Pick a map and two teams, see the odds, and place your men.",
                    "skirmish",
                    "press-gang",
                ),
            )
        ]

    def _draw_banner(self, brush: Brush, rect: pygame.Rect, offer: _Offer, *, calm: bool) -> None:
        px = brush.px
        self.card(brush, offer.name, rect, offer.click)
        inner = rect.inflate(-px(10), -px(10))
        words = pygame.Rect(inner.left + px(28), inner.top, min(px(400), inner.width * 2 // 5), inner.height - px(76))
        picture = pygame.Rect(words.right - px(20), inner.top, inner.right - words.right + px(20), inner.height)
        if calm or offer.name == "Continue" or not self._shown_s:
            self.gallery.draw(brush, picture, *offer.picture)
        else:
            self.gallery.tableau(*offer.picture).draw(
                brush, picture, (self._shown_s + _BEFORE_THE_HEIGHT_S) % _LOOP_S - _BEFORE_THE_HEIGHT_S
            )
        brush.surface.blit(_fade((px(130), picture.height)), picture)
        top = paragraph(brush, offer.label.upper(), brush.type(13, "bold"), theme.GOLD, words, rect.centery - px(116))
        top = paragraph(
            brush,
            offer.title,
            brush.type_to_fit(offer.title, words.width - px(8), 40, 26, "bold"),
            theme.TEXT,
            words,
            top + px(2),
            2,
        )
        top = paragraph(brush, offer.words, brush.type(16), theme.DIM, words, top + px(6))
        button = pygame.Rect(words.left, top + px(18), px(150), px(44))
        brush.panel(button, theme.GOLD)
        brush.text("Play", brush.type(18, "bold"), theme.BACKGROUND, center=button.center)

    def _draw_offer(self, brush: Brush, rect: pygame.Rect, offer: _Offer) -> None:
        px = brush.px
        self.card(brush, offer.name, rect, offer.click)
        picture, words = split_down(rect.inflate(-px(10), -px(10)), -px(72), px(8))
        self.gallery.draw(brush, picture, *offer.picture)
        words.inflate_ip(-px(20), 0)
        top = paragraph(brush, offer.title, brush.type(21, "bold"), theme.TEXT, words, words.top)
        label = brush.text(offer.label, brush.type(14, "bold"), theme.GOLD, midright=(words.right, words.top + px(14)))
        if offer.name == "Challenges":
            draw_stars(brush, (label.left - px(22), label.centery), 1, 1)
        paragraph(brush, offer.words, brush.type(14), theme.DIM, words, top + px(2))


@lru_cache(maxsize=2)
def _fade(size: tuple[int, int]) -> pygame.Surface:
    """The panel's color, thinning to nothing from left to right."""
    strip = pygame.Surface((size[0], 1), pygame.SRCALPHA)
    for x in range(size[0]):
        strip.set_at((x, 0), (*theme.PANEL, round(255 * min(1, 1.15 * (1 - x / size[0])) ** 2)))
    return pygame.transform.scale(strip, size)
