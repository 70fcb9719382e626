"""The sound device. It is opened, and the sounds are made, on a thread, so that neither delays the window."""

import math
import os
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import numpy as np
import pygame

from tactics.ui.sound.sounds import FAINT, GREAT, SOUNDS, takes_of
from tactics.ui.sound.synthesis import RATE

_BUFFER_SAMPLES = 512
_CHANNELS = 6
_HEADROOM = 0.85
"""The peak of the loudest sound, which leaves room for others to play over it."""


class Speaker:
    """Plays sounds by name. It is silent until they are made, and for good if there is no device."""

    def __init__(self) -> None:
        self._takes: dict[str, deque[pygame.mixer.Sound]] = {}
        self._channels: list[pygame.mixer.Channel] = []
        self._ranks = [FAINT] * _CHANNELS
        """The rank of the sound that each channel last played."""
        self.opening = threading.Thread(target=self._open, name="sound")
        self.opening.start()

    def play(self, name: str, gain: float) -> None:
        """Play a sound's next take, at a gain from 0 to 1. The more that are playing, the softer a lesser one is."""
        if not (takes := self._takes.get(name)):
            return
        rank, free = SOUNDS[name].rank, [n for n, channel in enumerate(self._channels) if not channel.get_busy()]
        if rank < GREAT:
            if len(free) <= 1:  # the last channel is kept for a slam or a fall
                return
            gain /= math.sqrt(1 + sum(each > FAINT for n, each in enumerate(self._ranks) if n not in free))
        number = free[0] if free else self._ranks.index(min(self._ranks))
        self._ranks[number] = rank
        takes.rotate()
        takes[0].set_volume(gain)
        self._channels[number].play(takes[0])

    def _open(self) -> None:
        try:
            with _without_alsa_complaints():
                pygame.mixer.init(RATE, -16, 1, _BUFFER_SAMPLES, allowedchanges=0)
        except (pygame.error, NotImplementedError):  # there is no device, or pygame was built without its mixer
            return
        self._channels = [pygame.mixer.Channel(number) for number in range(_CHANNELS)]
        for name in SOUNDS:
            waves = (take * _HEADROOM * np.iinfo(np.int16).max for take in takes_of(name))
            self._takes[name] = deque(pygame.mixer.Sound(buffer=each.astype(np.int16).tobytes()) for each in waves)


@contextmanager
def _without_alsa_complaints() -> Iterator[None]:
    """Hide the lines that Linux's sound library writes straight to standard error when it finds no device."""
    if sys.platform != "linux" or sys.stderr is None:
        yield
        return
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)


@cache
def speaker() -> Speaker:
    """The program's one speaker, which starts to open when it is first asked for."""
    return Speaker()


def gain_of(volume: float) -> float:
    """The share of full amplitude for a volume, curved so that equal steps of volume sound about equal."""
    return float(volume**1.5)
