"""What a screen may ask of the window."""

from collections.abc import Collection, Sequence
from typing import Literal, Protocol

from tactics.engine.state.inputs import Input
from tactics.files.scenario import Scenario
from tactics.ui.ending.what_next import WhatNext
from tactics.ui.kit.dialog import Opener
from tactics.ui.lab.experiment import Experiment
from tactics.ui.playback.session import Session
from tactics.ui.players.window import PlayersWindow
from tactics.ui.settings import Settings
from tactics.ui.table.choosing import FighterChoice

PageName = Literal["home", "challenges", "gauntlet", "skirmish", "lessons", "scenarios"]


class Host(Protocol):
    settings: Settings
    players: PlayersWindow | None
    real_dice: FighterChoice
    """Whose dice were last chosen to be real. It is offered again for the next encounter."""

    @property
    def has_lab(self) -> bool:
        """Whether there is a lab to go back to."""

    def set(self, **changes: object) -> None: ...

    def open(self, name: str) -> None:
        """Open a scenario, a map or a recording, by its path or its bundled name."""

    def browse(self) -> None:
        """Ask for a file, and open it."""

    def open_lab(self, experiment: Experiment | None = None) -> None:
        """Show the lab with this experiment, or else with the one that was open last."""

    def open_in_lab(self, scenario: Scenario) -> None:
        """Show the lab with the file that this scenario was read from."""

    def open_form(self) -> None:
        """Show the character form."""

    def restore_lab(self) -> None:
        """Show the lab with the newest work that was left unsaved."""

    def continue_fight(self) -> None:
        """Open the autosaved fight."""

    def open_session(self, session: Session, at_second: int = 0) -> None: ...

    def start_fight(
        self,
        scenario: Scenario,
        seed: int,
        players: Collection[str],
        real_dice: Sequence[Input] = (),
        *,
        as_game_master: bool = False,
    ) -> None:
        """`real_dice` are the inputs of second 0. A game master sees everything, whomever he runs."""

    def fight_ended(self, session: Session) -> WhatNext:
        """Count a finished fight towards the player's progress, and return what may follow it."""

    def leave(self, page: PageName = "home") -> None:
        """Go to a page of the start screen."""

    def show_players(self, side: str) -> None:
        """Open the players' window, or turn it to this side. The first window becomes the game master's."""

    def close_players(self) -> None: ...

    def show_dialog(self, opener: Opener) -> None: ...

    def close_dialog(self) -> None: ...

    def tell(self, title: str, message: str) -> None: ...
