"""The gauntlet's page: choosing a seed, the next fight, the rewards, and the score."""

from contextlib import suppress
from functools import partial

import pygame

from tactics.common.errors import InputError
from tactics.dice.roller import new_seed
from tactics.game.credit import own_fighters
from tactics.game.gauntlet import FIGHTS, FOES_SIDE, OWN_SIDE, Gauntlet, RewardKind, stage_scenario
from tactics.game.gauntlet_plan import Stage, typed_seed
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.commands import Command
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.kit.field import Field
from tactics.ui.recovery import peek_at_autosave
from tactics.ui.start.page import GAP, Lobby, Page, columns, paragraph, split_down
from tactics.ui.start.pictures import Tableau, draw_roster

_HOW_IT_GOES = (
    "Five fights, each harder than the last. Wounds carry over, and after each win you take one reward: "
    "a rest, gear or a companion. A lost fight ends the gauntlet."
)
_HOW_IT_IS_SCORED = (
    "A win scores 100 times its number, up to 100 for the health that your hero keeps, and 25 for each of up to four "
    "slams or falls. Rewinding a fight, or beginning it again, halves its points."
)
_REWARD_TITLES: dict[RewardKind, str] = {"rest": "Rest", "gear": "Gear", "companion": "Companion"}


class GauntletPage(Page):
    title = "Gauntlet"

    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby)
        self._fresh = Gauntlet(seed=new_seed())
        """The gauntlet that is on offer while the player has none."""
        self._can_resume = False

    @property
    def gauntlet(self) -> Gauntlet:
        return self.saved.progress.gauntlet or self._fresh

    def enter(self) -> None:
        gauntlet, self._can_resume = self.gauntlet, False
        with suppress(InputError):  # a damaged autosave is not offered
            if gauntlet.starts and not gauntlet.result and (saved := peek_at_autosave()):
                self._can_resume = gauntlet.is_at(saved.scenario()) and saved.seed == gauntlet.stage.dice_seed
        self.focus = "Another gauntlet" if gauntlet.is_over else "" if gauntlet.result else "Fight"
        self.subtitle = f"Seed {gauntlet.seed}" + (
            f" · {gauntlet.score:,} points"
            if gauntlet.results
            else ". A friend who types it gets these same five fights."
        )

    def commands(self) -> list[Command]:
        return [
            Command("Play the gauntlet of a seed that you type", ("t",), self._ask_for_seed, "Type a seed"),
            Command("Play another gauntlet", ("n",), lambda: self._begin(new_seed()), "New seed"),
            *super().commands(),
        ]

    def draw(self, brush: Brush, area: pygame.Rect, *, calm: bool) -> None:
        gauntlet, gap = self.gauntlet, brush.px(GAP)
        track, rest = split_down(area, area.height * 26 // 100, gap)
        for number, (rect, stage) in enumerate(
            zip(columns(track, [1] * FIGHTS, gap), gauntlet.plan.stages, strict=True), start=1
        ):
            self._draw_stop(brush, rect, number, stage)
        if gauntlet.is_over:
            score, best = columns(rest, [3, 2], gap)
            self._draw_score(brush, score)
            self._draw_best(brush, best)
            return
        ahead, choices = split_down(rest, -brush.px(128), gap)
        self._draw_fight_ahead(brush, ahead)
        if gauntlet.result:
            self._draw_rewards(brush, choices)
        else:
            self._draw_briefing(brush, choices)

    def _keep(self, gauntlet: Gauntlet) -> None:
        self.saved.change(lambda progress: progress.with_gauntlet(gauntlet))
        self.enter()

    def _begin(self, seed: int) -> None:
        """Turn to the gauntlet of this seed, after asking if that would give up one that is under way."""

        def begin() -> None:
            self.host.close_dialog()
            self._keep(Gauntlet(seed=seed))

        old = self.gauntlet
        if old.is_over or not (old.results or old.starts):
            begin()
            return
        words = f"Gauntlet {old.seed} is under way, with {old.score:,} points. It would be given up, with no score."
        actions = [Option("Give it up", begin), Option("Keep it", self.host.close_dialog)]
        self.host.show_dialog(lambda: Dialog("Give up this gauntlet?", [Row("", words)], actions))

    def _ask_for_seed(self) -> None:
        field = Field(self.gauntlet.seed, 160)
        rows = [Row("Seed", field), Row("", "Equal seeds give the same hero, fights, rewards and dice.")]
        actions = [
            Option("Use this seed", lambda: self._begin(typed_seed(field.text))),
            Option("Cancel", self.host.close_dialog),
        ]
        self.host.show_dialog(lambda: Dialog("Type a seed", rows, actions))

    def _fight(self) -> None:
        if self._can_resume:
            self.host.continue_fight()
            return
        gauntlet = self.gauntlet
        self._keep(gauntlet)
        scenario = gauntlet.scenario()
        self.host.start_fight(scenario, gauntlet.stage.dice_seed, own_fighters(scenario))

    def _draw_stop(self, brush: Brush, rect: pygame.Rect, number: int, stage: Stage) -> None:
        px, gauntlet = brush.px, self.gauntlet
        result = gauntlet.results[number - 1] if number <= len(gauntlet.results) else None
        is_next = number == len(gauntlet.results) + 1 and not gauntlet.is_over
        brush.panel(rect, theme.LIT if is_next else theme.PANEL)
        picture, words = split_down(rect.inflate(-px(10), -px(10)), -px(38), px(4))
        party = [gauntlet.plan.hero.fighter]
        self.gallery.draw(
            brush, picture, stage.dice_seed, lambda: Tableau.at_the_start(stage_scenario("Ahead", stage, party), 3)
        )
        if not is_next:
            brush.surface.fill((120, 120, 120) if result else (190, 190, 190), picture, pygame.BLEND_RGB_MULT)
        if result:
            verdict, color = (f"Won: {result.points(number)}", theme.GOLD) if result.won else ("Lost", theme.BLOOD)
            brush.text(verdict, brush.type(22, "bold"), color, center=picture.center)
        words.inflate_ip(-px(10), 0)
        top = paragraph(brush, f"{number}. {stage.band.name}", brush.type(14, "bold"), theme.TEXT, words, words.top, 1)
        taken = f"then {gauntlet.reward_taken(number)}" if result and result.reward else stage.ground.kind
        paragraph(brush, f"{stage.ground.map.capitalize()} · {taken}", brush.type(12), theme.DIM, words, top, 1)

    def _draw_fight_ahead(self, brush: Brush, rect: pygame.Rect) -> None:
        px, gauntlet = brush.px, self.gauntlet
        stage, key = gauntlet.plan.stages[len(gauntlet.results)], gauntlet.model_dump_json(exclude={"starts"})

        def make() -> Tableau:
            return Tableau.at_the_start(stage_scenario("Ahead", stage, gauntlet.party(len(gauntlet.results))), 5)

        own, middle, foes = columns(rect, [1, 1.7, 1], px(GAP))
        brush.panel(middle)
        picture, words = split_down(middle.inflate(-px(10), -px(10)), -px(22), px(6))
        self.gallery.draw(brush, picture, key, make)
        kind = brush.type_to_fit(stage.ground.tip, words.width, 13, 10)
        brush.text(stage.ground.tip, kind, theme.TEXT, words.width, center=words.center)
        board = self.gallery.tableau(key, make).board
        draw_roster(brush, own, "Your party", board, OWN_SIDE)
        cunning = ", who use the ground" * (stage.control != "brawler")
        draw_roster(brush, foes, f"The next foes{cunning}", board, FOES_SIDE)

    def _draw_rewards(self, brush: Brush, rect: pygame.Rect) -> None:
        px = brush.px
        heading, cards = split_down(rect, px(22), px(6))
        cost = f", but {' and '.join(fallen)} fell" if (fallen := self.gauntlet.fallen()) else ""
        words = f"Fight {self.gauntlet.number} is won{cost}. Take one reward."
        brush.text(words, brush.type(16, "bold"), theme.GOLD, midleft=heading.midleft)
        for card, reward in zip(columns(cards, [1, 1, 1], px(GAP)), self.gauntlet.rewards(), strict=True):
            title = _REWARD_TITLES[reward.kind]
            self.card(brush, title, card, partial(self._take, reward.kind), theme.RAISED)
            inner = card.inflate(-px(28), -px(20))
            brush.text(title.upper(), brush.type(12, "bold"), theme.GOLD, topright=(inner.right, inner.top + px(4)))
            top = paragraph(brush, reward.name, brush.type(18, "bold"), theme.TEXT, inner, inner.top)
            paragraph(brush, reward.about, brush.type(13), theme.shade(theme.DIM, 0.3), inner, top + px(2))

    def _take(self, kind: RewardKind) -> None:
        self._keep(self.gauntlet.rewarded(kind))

    def _draw_briefing(self, brush: Brush, rect: pygame.Rect) -> None:
        px, gauntlet = brush.px, self.gauntlet
        panel, button = columns(rect, [2.7, 1], px(GAP))
        brush.panel(panel)
        inner, hero = panel.inflate(-px(28), -px(20)), gauntlet.plan.hero
        top = paragraph(
            brush, f"{hero.fighter['name']}. {hero.about}", brush.type(15, "bold"), theme.TEXT, inner, inner.top
        )
        top = paragraph(brush, _HOW_IT_GOES, brush.type(13), theme.DIM, inner, top + px(6))
        paragraph(brush, _HOW_IT_IS_SCORED, brush.type(13), theme.DIM, inner, top + px(6))
        label = (
            f"Begin fight {gauntlet.number} again, for half points"
            if gauntlet.starts
            else f"Begin fight {gauntlet.number}"
        )
        label = f"Go on with fight {gauntlet.number}" if self._can_resume else label
        self.button(brush, button.inflate(0, -px(64)), label, self._fight, theme.GOLD, "Fight")

    def _draw_score(self, brush: Brush, rect: pygame.Rect) -> None:
        px, gauntlet = brush.px, self.gauntlet
        brush.panel(rect)
        inner, buttons = split_down(rect.inflate(-px(48), -px(36)), -px(42), px(8))
        headline = (
            "You ran the gauntlet" if gauntlet.wins == FIGHTS else f"The gauntlet ends at fight {gauntlet.number}"
        )
        top = paragraph(brush, headline, brush.type(18, "bold"), theme.TEXT, inner, inner.top)
        top = paragraph(brush, f"{gauntlet.score:,} points", brush.type(46, "bold"), theme.GOLD, inner, top)
        top = paragraph(
            brush,
            f"Tell a friend to type the seed {gauntlet.seed}, and compare.",
            brush.type(14),
            theme.DIM,
            inner,
            top,
        ) + px(12)
        for number, result in enumerate(gauntlet.results, start=1):
            parts = ", ".join(f"{points:+} for {what}" for what, points in result.parts(number).items() if points)
            top = paragraph(
                brush, f"Fight {number}:  {parts or 'lost'}", brush.type(14), theme.TEXT, inner, top, 1
            ) + px(6)
        another, again, _ = columns(buttons, [1, 1, 1], px(8))
        self.button(brush, another, "Another gauntlet", lambda: self._begin(new_seed()), theme.GOLD)
        self.button(brush, again, "This seed again", partial(self._begin, gauntlet.seed))

    def _draw_best(self, brush: Brush, rect: pygame.Rect) -> None:
        px, best = brush.px, self.saved.progress.best_gauntlets
        brush.panel(rect)
        inner = rect.inflate(-px(36), -px(36))
        top = paragraph(brush, "Your best gauntlets", brush.type(18, "bold"), theme.TEXT, inner, inner.top)
        words = "Click one to play its seed again." if best else "Win a fight, and the gauntlet will be listed here."
        top = paragraph(brush, words, brush.type(13), theme.DIM, inner, top) + px(8)
        for number, score in enumerate(best):
            row = pygame.Rect(inner.left, top + number * px(32), inner.width, px(28))
            color = theme.LIT if score.seed == self.gauntlet.seed else theme.RAISED
            self.card(brush, f"Seed {score.seed}", row, partial(self._begin, score.seed), color)
            brush.text(f"Seed {score.seed}", brush.type(14), theme.TEXT, midleft=(row.left + px(12), row.centery))
            brush.text(f"{score.wins} of {FIGHTS} won", brush.type(14), theme.DIM, center=row.center)
            brush.text(
                f"{score.points:,}", brush.type(14, "bold"), theme.GOLD, midright=(row.right - px(12), row.centery)
            )
