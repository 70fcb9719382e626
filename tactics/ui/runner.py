"""Playing a fight ahead of the watcher, on a thread of its own, so that a long search never holds up a frame."""

import threading
from queue import Empty, SimpleQueue

from tactics.common.errors import located
from tactics.engine.events import Event
from tactics.files.scenario import Scenario
from tactics.ui.reel import Reel

_SECONDS_A_FRAME = 3


class Runner:
    def __init__(self, scenario: Scenario, seed: int) -> None:
        self._path = scenario.path
        with located(self._path):
            self._fight = scenario.fight(seed)
        self.reel = Reel(scenario.rules, self._fight.events)
        self._played: SimpleQueue[tuple[list[Event], int] | Exception] = SimpleQueue()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._play, daemon=True)
        self._thread.start()

    def collect(self) -> None:
        """Put what has been played onto the reel. What went wrong on the thread is raised here."""
        for _ in range(_SECONDS_A_FRAME):
            try:
                played = self._played.get_nowait()
            except Empty:
                return
            if isinstance(played, Exception):
                raise played
            self.reel.extend(*played)

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _play(self) -> None:
        try:
            with located(self._path), self._fight as fight:
                while not fight.end and not self._stopping.is_set():
                    self._played.put((fight.step(), fight.second))
        except Exception as error:
            self._played.put(error)
