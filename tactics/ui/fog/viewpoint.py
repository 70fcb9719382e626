"""Through whose eyes the fight screen looks."""

from functools import partial

from tactics.engine.fight import Fight
from tactics.engine.predict.as_seen import FightAsSeen
from tactics.ui.kit.commands import Command
from tactics.ui.kit.dialog import Option, Row
from tactics.ui.playback.playhead import Playhead
from tactics.ui.playback.session import Session

_MOST_SIDES_OFFERED = 5


class Viewpoint:
    """Whoever plays one side sees what it sees, and anyone else sees everything, until he chooses otherwise."""

    def __init__(self, session: Session, playback: Playhead) -> None:
        self._session, self._playback, self._schedule = session, playback, session.schedule
        self._chosen: list[str | None] = [None] * session.sees_everything
        """Empty, or the one side that the user has chosen. None there is the game master's view of everything."""
        self._as_seen: tuple[object, FightAsSeen] | None = None
        self.update()

    def choose(self, side: str | None) -> None:
        self._chosen, self._session.sees_everything = [side], side is None
        self.update()

    def show_everything(self) -> None:
        self.choose(None)

    def may_order(self, name: str) -> bool:
        return self._schedule.side in (None, self._schedule.cast.get(name))

    def carry_over(self, last: "Viewpoint") -> None:
        """Keep a game master's full view for a rematch."""
        if last._chosen == [None] and last._schedule.start.title == self._schedule.start.title:
            self.show_everything()

    def next_side(self) -> None:
        sides = [None, *self._schedule.sides, None]
        self.choose(sides[sides.index(self._schedule.side) + 1])

    def commands(self) -> list[Command]:
        return [
            Command("See what the next side sees, or everything", ("f3",), self.next_side)
        ] * self._schedule.has_secrets

    @property
    def note(self) -> str:
        """Words for the board's corner."""
        side = self._schedule.side
        return f"what {side} can see" if side else "game master's view" * self._schedule.has_secrets

    def update(self) -> None:
        schedule, playback = self._schedule, self._playback
        played = {schedule.cast[name] for name in self._session.players if name in schedule.cast}
        side = self._chosen[0] if self._chosen else played.pop() if len(played) == 1 else None
        if (side := side if schedule.has_secrets else None) != schedule.side:
            second, was_playing, was_at_the_end = playback.second, playback.playing, playback.is_at_the_end
            schedule.look_through(side)
            playback.go_to(len(schedule.ends) if was_at_the_end else second)
            playback.playing = was_playing

    def as_seen(self, fight: Fight, name: str | None = None) -> Fight:
        """The fight to ask for odds and orders: that of the side on show, or else that of this fighter's side."""
        schedule = self._schedule
        side = schedule.cast.get(name or "", schedule.side)
        if side is None or not schedule.has_secrets:
            return fight
        terrain = schedule.view_at(self._playback.time).terrain
        if self._as_seen is None or self._as_seen[0] != (fight, side, terrain):
            self._as_seen = (fight, side, terrain), FightAsSeen(fight, side, terrain)
        return self._as_seen[1]

    def rows(self) -> list[Row]:
        """The menu's row, for a fight in which anything can be unseen."""
        schedule = self._schedule
        views = {"Everything, as game master": None}
        sides = {f"What {side} can see": side for side in schedule.sides[:_MOST_SIDES_OFFERED]}
        options = [
            Option(words, partial(self.choose, side), side == schedule.side) for words, side in (views | sides).items()
        ]
        return [Row("You see", options)] if schedule.has_secrets else []
