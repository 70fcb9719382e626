"""What a screen may ask of the window."""

from typing import Protocol

from tactics.ui.dialog import Opener
from tactics.ui.session import Session
from tactics.ui.settings import Settings


class Host(Protocol):
    settings: Settings

    def set(self, **changes: object) -> None: ...

    def open(self, name: str) -> None:
        """A scenario, a map or a recording."""

    def open_session(self, session: Session, at_second: int = 0) -> None: ...

    def leave(self) -> None:
        """Back to the start screen."""

    def show_dialog(self, opener: Opener) -> None: ...

    def close_dialog(self) -> None: ...

    def tell(self, title: str, message: str) -> None: ...
