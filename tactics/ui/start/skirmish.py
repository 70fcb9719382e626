"""The quick skirmish's page: the choices, the map and rosters, and the odds as they come in."""

from functools import partial

import pygame

from tactics.analysis.background import BackgroundOdds
from tactics.analysis.pool import spawn_pool
from tactics.analysis.stopping import StoppingRule
from tactics.dice.roller import new_seed
from tactics.files.scenario import Scenario
from tactics.files.skirmish import FOES_SIDE, OWN_SIDE, SKILLS, skirmish, teams
from tactics.files.sources import bundled_maps
from tactics.game.fair_fights import HOPELESS, chance_by_ratings, is_fair, likely_fair, verdict
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.commands import ARROWS, Command
from tactics.ui.start.challenges import RULES_TITLES
from tactics.ui.start.page import GAP, Lobby, Page, columns, paragraph, split_down
from tactics.ui.start.pictures import draw_roster
from tactics.ui.start.placing import Placing

_SETTLES_S = 0.3
_TRIAL_FIGHTS, _ENOUGH_TO_SHOW = 100, 10
_RULES, _MAP, _OWN, _FOES, _SKILL, _PLAYERS = "Rules", "Map", "Your team", "Their team", "Their skill", "Players"
_ONE, _TWO = "one", "two at this screen"
_MOST_ACROSS = 4


class SkirmishPage(Page):
    title = "Quick skirmish"
    subtitle = "Drag your men to place them."
    hint = "Arrows choose and Enter presses. Drag a man to place him, or press P and then Shift and the arrows."

    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby)
        own, foe = list(teams())[:2]
        self.chosen = {
            _RULES: teams()[own].rules,
            _MAP: "alley",
            _OWN: own,
            _FOES: foe,
            _SKILL: "skilled",
            _PLAYERS: _ONE,
        }
        self.odds = BackgroundOdds(spawn_pool)
        self.tries = 0
        """How many matches the search for a fair fight has drawn, or 0 if there is no search."""
        self._maps = list(bundled_maps())
        self._placing: Placing | None = None
        self._odds_for: Scenario | None = None
        self._still_s = 0.0

    @property
    def placing(self) -> Placing:
        if self._placing is None:
            scenario = skirmish(*(self.chosen[row] for row in (_MAP, _OWN, _FOES, _SKILL)))
            played = [
                each.name for each in scenario.setup.entrants if each.side == OWN_SIDE or self.chosen[_PLAYERS] == _TWO
            ]
            self._placing = Placing(scenario, played)
        return self._placing

    @property
    def chance(self) -> float:
        """The chance to win: from the trial fights, or until there are enough, from the teams' ratings."""
        totals = self.odds.totals
        if totals and totals.fights >= _ENOUGH_TO_SHOW:
            return totals.share(OWN_SIDE).value
        return chance_by_ratings(self.chosen[_OWN], self.chosen[_FOES])

    def enter(self) -> None:
        self.focus = "Fight"

    def close(self) -> None:
        self.odds.close()
        self.tries = 0

    def has_dealt(self, scenario: Scenario) -> bool:
        """Whether this is the skirmish that the page shows."""
        return self._placing is not None and self._placing.scenario is scenario

    def fight(self) -> None:
        self.host.start_fight(self.placing.scenario, new_seed(), self.placing.movable)

    def commands(self) -> list[Command]:
        return [
            Command("Fight", ("f",), self.fight),
            Command("Find a random fair fight", ("r",), self._seek),
            Command("Choose the next man to place", ("p",), self._choose_next_man),
            *super().commands(),
        ]

    def takes_key(self, event: pygame.Event) -> bool:
        if event.key in ARROWS and event.mod & pygame.KMOD_SHIFT:
            self.placing.step(ARROWS[event.key])
            return True
        return super().takes_key(event)

    def handle(self, event: pygame.Event, mouse: tuple[int, int]) -> None:
        self.placing.handle(event)

    def update(self, elapsed_s: float) -> None:
        placing, totals = self.placing, self.odds.totals
        self.tries = 0 if placing.chosen or self.odds.trouble else self.tries
        if placing.scenario is not self._odds_for:
            self.odds.clear()
            self._odds_for, self._still_s = placing.scenario, 0
        elif not self.odds.is_started:
            self._still_s += elapsed_s
            if self._still_s >= _SETTLES_S and not placing.is_dragging:
                self.odds.start(placing.scenario, StoppingRule(_TRIAL_FIGHTS))
        elif self.tries and totals and (fair := is_fair(totals.share(OWN_SIDE), totals.fights)) is not None:
            if fair:
                self.tries = 0
            else:
                self._seek()

    def draw(self, brush: Brush, area: pygame.Rect, *, calm: bool) -> None:
        px, gap, placing = brush.px, brush.px(GAP), self.placing
        choices, right = columns(area, [3, 7], gap)
        self._draw_choices(brush, choices)
        board, strip = split_down(right, -px(186), gap)
        placing.draw(brush, board)
        own, foes, odds = columns(strip, [1, 1, 1.15], gap)
        draw_roster(brush, own, self.chosen[_OWN], placing.board, OWN_SIDE)
        draw_roster(brush, foes, self.chosen[_FOES], placing.board, FOES_SIDE)
        self._draw_odds(brush, odds)

    def _choices(self) -> dict[str, list[str]]:
        names = [name for name, team in teams().items() if team.rules == self.chosen[_RULES]]
        rows = {_RULES: list(RULES_TITLES), _MAP: self._maps, _OWN: names, _FOES: names, _SKILL: list(SKILLS)}
        return rows | {_PLAYERS: [_ONE, _TWO]}

    def _choose(self, row: str, choice: str) -> None:
        self.focus, self.tries = f"{row}: {choice}", 0
        if choice != self.chosen[row]:
            self.chosen[row], self._placing = choice, None
            if row == _RULES:
                self.chosen[_OWN], self.chosen[_FOES] = self._choices()[_OWN][:2]

    def _seek(self) -> None:
        """Draw a match that ought to be fair. `update` draws another if the trial fights show that it is not."""
        self.chosen |= zip((_MAP, _OWN, _FOES), likely_fair(self.chosen[_RULES], new_seed()), strict=True)
        self._placing, self.tries = None, self.tries + 1
        self.odds.clear()

    def _choose_next_man(self) -> None:
        names = list(self.placing.movable)
        self.placing.choose(names[(names.index(self.placing.chosen) + 1) % len(names) if self.placing.chosen else 0])

    def _draw_choices(self, brush: Brush, rect: pygame.Rect) -> None:
        px, top = brush.px, rect.top
        for row, choices in self._choices().items():
            top = paragraph(brush, row, brush.type(13, "bold"), theme.DIM, rect, top) + px(3)
            across = min(_MOST_ACROSS, len(choices))
            cells = columns(pygame.Rect(rect.left, top, rect.width, px(28)), [1] * across, px(4))
            for number, choice in enumerate(choices):
                cell = cells[number % across].move(0, number // across * px(32))
                color = theme.LIT if choice == self.chosen[row] else theme.PANEL
                label = RULES_TITLES.get(choice) or choice.capitalize()
                self.button(brush, cell, label, partial(self._choose, row, choice), color, f"{row}: {choice}")
            top = cell.bottom + px(11)
        button = pygame.Rect(0, 0, rect.width, px(40)).move_to(bottomleft=rect.bottomleft)
        self.button(brush, button, "A random fair fight", self._seek)

    def _draw_odds(self, brush: Brush, rect: pygame.Rect) -> None:
        px, totals, chance = brush.px, self.odds.totals, self.chance
        is_measured, is_hopeless = totals is not None and totals.fights >= _ENOUGH_TO_SHOW, chance < HOPELESS
        brush.panel(rect)
        inner, button = split_down(rect.inflate(-px(24), -px(20)), -px(40), px(4))
        headline = verdict(chance) if is_measured else f"{verdict(chance)}?"
        if self.tries:
            headline = f"Seeking a fair fight ({self.tries}) …"
        color = theme.BLOOD if is_hopeless else theme.TEXT
        top = paragraph(brush, headline, brush.type(19, "bold"), color, inner, inner.top, 1) + px(6)
        bar = pygame.Rect(inner.left, top, inner.width, px(10))
        brush.meter(bar, chance, self.placing.board.liveries[OWN_SIDE].color if is_measured else theme.FAINT)
        words = f"That is a guess from the teams alone. Trial fights so far: {totals.fights if totals else 0}."
        if totals and is_measured:
            share = totals.share(OWN_SIDE)
            words = (
                f"A good player won {totals.wins[OWN_SIDE]} of {totals.fights} trial fights from these places: "
                f"a chance of {100 * share.low:.0f} to {share.high:.0%}."
            )
        words = self.odds.trouble or words
        words += " Change a team, or expect to lose." * is_hopeless
        paragraph(brush, words, brush.type(13), theme.DIM, inner, bar.bottom + px(8))
        self.button(brush, button, "Fight anyway" if is_hopeless else "Fight", self.fight, theme.GOLD, "Fight")
