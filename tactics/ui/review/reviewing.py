"""The review as a part of the fight's screen. It stays up while the user goes back and forth through the fight."""

from functools import partial

import pygame

from tactics.analysis.pool import spawn_pool
from tactics.analysis.review import wording
from tactics.analysis.review.background import BackgroundReview
from tactics.analysis.review.findings import Comparison, Review, Swing
from tactics.engine.spatial.routes import Spot, route
from tactics.engine.state.inputs import Input, Intended
from tactics.ui.board.stage import Plan
from tactics.ui.ending.what_next import Choice
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.play.controls import FightControls
from tactics.ui.review.chart import ChanceChart, chances_at, sides_from_the_bottom
from tactics.ui.review.findings import Findings
from tactics.ui.scene import Scene

_DEEPER, _DEEPEST = 4, 64
"""How many times more rollouts each deeper look plays, and the most that it comes to."""


class Reviewing:
    def __init__(self, controls: FightControls, scene: Scene) -> None:
        self._controls, self._scene = controls, scene
        self.is_open = False
        self.may_retry = True
        self.work: BackgroundReview | None = None
        self.chosen: Comparison | None = None
        self.chart, self.findings = ChanceChart(scene.board.liveries), Findings(scene.board.liveries)
        self._shallower: Review | None = None
        self._plan: Plan | None = None
        self._is_dragging = False

    @property
    def review(self) -> Review | None:
        """What there is to show. A deeper look replaces the last one only when it has tried the orders."""
        latest = self.work.so_far if self.work else None
        return latest if self._shallower is None or (latest and latest.compared is not None) else self._shallower

    def open(self, *, may_retry: bool) -> None:
        if self.work is None or self.work.trouble:
            self._start(1)
        self.is_open, self.may_retry = True, may_retry

    def leave(self) -> None:
        """Go back to the screen after the fight. The work goes on, and is there if he comes back."""
        self.is_open = False
        self._controls.playback.go_to(len(self._controls.schedule.ends))

    def forget(self) -> None:
        if self.work:
            self.work.close()
        self.is_open, self.work, self._shallower, self.chosen = False, None, None, None

    def takes(self, event: pygame.Event, mouse: tuple[int, int]) -> bool:
        """Scroll the column, or follow a drag along the chart. Returns whether the event was used."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._is_dragging = self.chart.plot.collidepoint(mouse)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._is_dragging = False
        if self._is_dragging:
            self._controls.playback.go_to(self.chart.second_at(mouse[0]))
        return self._is_dragging or self.findings.scroll(event, mouse)

    def draw_bar(self, brush: Brush, rect: pygame.Rect) -> None:
        px, review, second = brush.px, self.review, self._controls.second
        brush.panel(rect)
        head = pygame.Rect(rect.left + px(14), rect.top + px(6), rect.width - px(22), px(26))
        body = pygame.Rect(rect.left + px(6), head.bottom + px(6), rect.width - px(14), rect.height - px(40))
        head.width = self._draw_state(brush, head) - head.left
        x = brush.text("Chance to win", brush.type(15, "bold"), theme.TEXT, midleft=head.midleft).right + px(22)
        if review is None or not review.chances:
            words = self.work.trouble if self.work and self.work.trouble else "Playing the fight on, many times over"
            brush.text(words, brush.type(15), theme.DIM, body.width, center=body.center)
            return
        now = chances_at(review, second)
        for side in sides_from_the_bottom(review):
            livery, words, kind = self._scene.board.liveries[side], wording.capital(side), brush.type(14, "bold")
            if x + kind.width(f"{words} 100%") + px(20) < head.right:
                brush.mark((x, head.centery), livery, 4.5)
                brush.text(f"{words} {now[side]:.0%}", kind, livery.color, midleft=(x + px(10), head.centery))
                x += kind.width(f"{words} 100%") + px(26)
        self.chart.draw(brush, body, review, second, self.chosen, self.show)
        if self.chosen and self._controls.playback.time == self._controls.schedule.ends[self.chosen.second - 1]:
            self._scene.plan = self._plan

    def draw_side(self, brush: Brush, rect: pygame.Rect) -> None:
        self.findings.draw(brush, rect, self.review, self.chosen, self.show, self._buttons)

    def show(self, found: Comparison | Swing) -> None:
        """Stop just before an order, with the better one drawn on the board; or replay a second's dice."""
        playback = self._controls.playback
        playback.go_to(found.second - 1)
        if isinstance(found, Comparison):
            self.chosen, self._plan = found, self._better_on_the_board(found)
        elif found.second:
            self.chosen = None
            playback.step_on()

    def try_it(self, found: Comparison) -> None:
        """Go back to the decision, make the better one, and play on with the player in charge."""
        session, (first, *rest) = self._controls.session, found.better.plan.inputs
        inputs: list[Input] = [*found.lead_up, first]
        if len(rest) == 1 and session.rules.actions[(then := found.better.plan.orders[1].order).do].strikes:
            inputs.append(Intended(first.second, first.fighter, then, found.better.plan.orders[0].beat))
        players = dict.fromkeys((*session.players, found.fighter))
        self._controls.send(found.second - 1, inputs, players, afresh=True)

    def _start(self, effort: float) -> None:
        session = self._controls.session
        setup, self._shallower = session.scenario.setup, self.review if effort > 1 else None
        self.work = BackgroundReview(session.recording(session.second), setup, spawn_pool(), effort)

    def _draw_state(self, brush: Brush, head: pygame.Rect) -> int:
        """Draw the buttons and the progress at the right of the chart's heading. Returns where they begin."""
        assert self.work is not None
        px, work, right = brush.px, self.work, head.right
        choices = [Choice("Close the review", self.leave, "Back to the result  (Esc)")]
        is_done = work.so_far is not None and not work.so_far.doing
        if work.trouble:
            choices.append(Choice("Start again", partial(self._start, work.effort), work.trouble))
        elif is_done and work.effort < _DEEPEST:
            detail = f"Plays {_DEEPER} times as many fights, which halves the intervals and finds smaller mistakes."
            choices.append(Choice("Look deeper", partial(self._start, work.effort * _DEEPER), detail))
        for each in choices:
            place = pygame.Rect(0, head.top, brush.button_width(each.label), head.height).move_to(right=right)
            brush.button(place, each.label, each.click, lit=True, tip=each.detail)
            right = place.left - px(6)
        if is_done:
            return right
        meter = pygame.Rect(right - px(96), head.centery - px(3), px(90), px(6))
        brush.meter(meter, work.so_far.progress if work.so_far else 0, theme.BLOOD if work.trouble else theme.GOLD)
        words = "Stopped" if work.trouble else work.so_far.doing if work.so_far else "Starting"
        return brush.text(words, brush.type(12), theme.DIM, midright=(meter.left - px(8), head.centery)).left

    def _buttons(self, found: Comparison) -> list[Choice]:
        show = Choice("Show me", partial(self.show, found), "Goes to just before it, and draws the better order.")
        words = "Gives the better order, and plays on with the same dice. This ends the review."
        return [Choice("Try it from here", partial(self.try_it, found), words), show] if self.may_retry else [show]

    def _better_on_the_board(self, found: Comparison) -> Plan | None:
        orders = [each.order for each in found.better.plan.orders]
        to = next((each.to for each in reversed(orders) if each.to), None)
        with self._controls.session.fight_at(found.second - 1).world() as world:
            if (fighter := world.fighters.get(found.fighter)) is None:
                return None  # he arrives in this very second
            if to:
                then = "".join(f", then {each.do.replace('_', ' ')}" for each in orders[1:])
                path = tuple(route(world, fighter, Spot(to)) or ())
                return Plan(found.fighter, to, None, path, f"{wording.advice(found)}: go here{then}")
            target = next((each.target for each in orders if each.target in world.fighters), None)
            return Plan(found.fighter, fighter.at, target, note=f"{wording.advice(found)}: {found.better.words}")
