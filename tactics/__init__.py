"""Tactics: a battle simulator in which reach and walls matter.

The commands, the files and the names in `__all__` are kept compatible. Every module is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "Estimate",
    "Fight",
    "Fighter",
    "InputError",
    "Odds",
    "Preview",
    "Risk",
    "Scenario",
    "__version__",
    "odds",
    "preview",
]

if TYPE_CHECKING:
    from tactics.api import Estimate, Fight, Fighter, Odds, Preview, Risk, Scenario, odds, preview
    from tactics.common.errors import InputError
else:

    def __getattr__(name: str) -> object:
        """The names load on first use, so that a command imports only what it needs."""
        if name not in __all__:
            raise AttributeError(f"module 'tactics' has no attribute {name!r}")
        return getattr(import_module("tactics.api"), name)

    def __dir__() -> list[str]:
        return __all__
