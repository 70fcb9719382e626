"""What a screen may ask of the window."""

from collections.abc import Collection
from typing import Protocol

from tactics.files.scenario import Scenario
from tactics.ui.dialog import Opener
from tactics.ui.session import Session
from tactics.ui.settings import Settings


class Host(Protocol):
    settings: Settings

    def set(self, **changes: object) -> None: ...

    def open(self, name: str) -> None:
        """A scenario, a map or a recording."""

    def open_session(self, session: Session, at_second: int = 0) -> None: ...

    def start_fight(self, scenario: Scenario, seed: int, players: Collection[str]) -> None: ...

    def leave(self) -> None:
        """Back to the start screen."""

    def show_dialog(self, opener: Opener) -> None: ...

    def close_dialog(self) -> None: ...

    def tell(self, title: str, message: str) -> None: ...
