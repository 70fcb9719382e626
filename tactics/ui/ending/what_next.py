"""What a way of playing, such as a challenge or the gauntlet, offers once a fight is over."""

from collections.abc import Sequence
from dataclasses import dataclass

from tactics.ui.kit.brush import Click


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    click: Click
    detail: str = ""
    """A sentence about the choice, shown when it is pointed at."""


@dataclass(frozen=True, slots=True)
class WhatNext:
    note: str = ""
    """A line above the choices, such as "Fight 2 of 5 is won"."""
    choices: Sequence[Choice] = ()
    """Up to four, the main one first. With none, the screen offers a rematch and the way back to the start."""
    may_retry: bool = True
    """Whether "Try again from there" is offered."""
    counts: bool = True
    """False if the fight earns no stars, as after a game master's ruling. `note` then says why."""
