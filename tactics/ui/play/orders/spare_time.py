"""The odds that a player's turn needs are worked out a piece at a time, in what is left of each frame."""

import time
from collections.abc import Iterator

from tactics.engine.state.order import Order
from tactics.ui.board.marks.step_marks import StepMarks
from tactics.ui.play.orders.turn import Turn

_ANOTHER_PIECE_BY_S, _FIRST_PIECE_BY_S = 0.009, 0.01
"""How far into a frame a piece may begin: any piece, and the frame's first. A piece takes a millisecond or two."""
_LATE_AS_A_RULE = 40
"""After so many late frames in a row, each gets a share for this work all the same."""
_A_LATE_FRAMES_SHARE_S = 0.005


class SpareTime:
    """Works out the odds of the order that is pointed at, then those on the buttons, and then the best places."""

    def __init__(self, steps: StepMarks) -> None:
        self._steps = steps
        self._turn: Turn | None = None
        self._wanted: Order | None = None
        self._shown: Order | None = None
        self._ready: set[Order] = set()
        self._pointed: Iterator[bool] = iter(())
        self._late_frames = 0

    def follow(self, turn: Turn | None) -> None:
        if turn is not self._turn:
            self._turn, self._wanted, self._shown, self._ready, self._pointed = turn, None, None, set(), iter(())

    def to_show(self, pointed: Order | None) -> Order | None:
        """The order on the board whose odds are to be shown: the one pointed at, or until those are ready, the last."""
        is_ready = pointed is None or pointed.spell is not None or pointed in self._ready
        self._wanted = None if is_ready else pointed
        if is_ready:
            self._shown = pointed
        return self._shown

    def work(self, frame_began: float) -> None:
        """Use the rest of the frame. A late frame gets no work, unless all are late, as on a slow machine."""
        now = time.perf_counter()
        self._late_frames = self._late_frames + 1 if now > frame_began + _FIRST_PIECE_BY_S else 0
        if 0 < self._late_frames < _LATE_AS_A_RULE:
            return
        until = now + _A_LATE_FRAMES_SHARE_S if self._late_frames else frame_began + _ANOTHER_PIECE_BY_S
        while self._piece() and time.perf_counter() < until:
            pass

    def _piece(self) -> bool:
        """Do the most pressing piece. Returns False if there was none."""
        if (turn := self._turn) is None:
            return False
        if next(self._pointed, False):
            return True
        if self._wanted and self._wanted not in self._ready:
            self._pointed = self._pieces_for(turn, self._wanted)
            return next(self._pointed)
        if blow := next((each for each in turn.blows_on_the_page().values() if not turn.has_forecast(each)), None):
            turn.forecast(blow)
            return True
        return self._steps.weigh_one()

    def _pieces_for(self, turn: Turn, order: Order) -> Iterator[bool]:
        """Work out an order's odds in pieces. It is shown even if the mouse has moved on, so the board keeps up."""
        if order.to:
            yield from self._steps.weighing(order.to)
        if (then := turn.blow_after(order)) and then.order:
            turn.forecast(then.order, order)
            yield True
        turn.plan(order)
        self._ready.add(order)
        if self._wanted:
            self._shown = order
        yield True
