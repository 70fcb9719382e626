"""What a player has achieved, and the file that keeps it."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field

from tactics.common.errors import InputError
from tactics.common.resources import read_text
from tactics.common.schema import Model, Whole
from tactics.files.saving import WriteError, prepared, save, set_aside
from tactics.game.gauntlet import FIGHTS, Count, Gauntlet
from tactics.game.gauntlet_plan import Seed

FORMAT = 1
_BEST_KEPT = 10


class Score(Model):
    """A finished gauntlet."""

    seed: Seed
    wins: Annotated[Whole, Field(ge=0, le=FIGHTS)]
    points: Count


class Progress(Model):
    format: Annotated[Whole, Field(ge=1)]
    first_fight_done: bool = False
    stars: dict[str, Annotated[Whole, Field(ge=0, le=3)]] = Field(default_factory=dict)
    """The most stars won at each challenge, by `challenge_key`."""
    gauntlet: Gauntlet | None = None
    """The gauntlet under way, or the last one finished."""
    best_gauntlets: list[Score] = Field(default_factory=list)

    def with_first_fight_done(self) -> Self:
        return self.model_copy(update={"first_fight_done": True})

    def with_stars(self, key: str, stars: int) -> Self:
        return self.model_copy(update={"stars": self.stars | {key: max(stars, self.stars.get(key, 0))}})

    def with_gauntlet(self, gauntlet: Gauntlet) -> Self:
        """Progress with this as the present gauntlet. A finished one joins the best, which hold each seed once."""
        scores = list(self.best_gauntlets)
        if gauntlet.is_over and gauntlet.wins:
            scores.append(Score(seed=gauntlet.seed, wins=gauntlet.wins, points=gauntlet.score))
        best_of_seed = {each.seed: each for each in sorted(scores, key=lambda each: each.points)}
        best = sorted(best_of_seed.values(), key=lambda each: -each.points)[:_BEST_KEPT]
        return self.model_copy(update={"gauntlet": gauntlet, "best_gauntlets": best})


Change = Callable[[Progress], Progress]


class ProgressFile:
    """Progress on disk. Each change is made to what the file then holds, so that two windows can share it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.progress = self._stored = Progress(format=FORMAT)
        self.trouble = ""
        """Why progress is not being saved, or "" if it is."""
        self._notices: list[str] = []
        self._unsaved: list[Change] = []
        self.refresh()

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    def take_notices(self) -> list[str]:
        """What the player has yet to be told about the file."""
        notices, self._notices = self._notices, []
        return notices

    def change(self, change: Change) -> None:
        """Make a change and save it. If it cannot be saved, it holds in memory and is tried again with the next."""
        self._unsaved.append(change)
        self.refresh()

    def refresh(self) -> None:
        """Read the file again, and write any changes that it lacks."""
        try:
            self.flush()
        except WriteError as error:
            if str(error) != self.trouble:
                self._notices.append(f"{error}\nUntil that is put right, what you win lasts only until you quit.")
            self.trouble = str(error)

    def flush(self) -> None:
        """As `refresh`, but raises WriteError if the file cannot be used."""
        try:
            self._stored = self._read()
        finally:
            self.progress = self._stored
            for change in self._unsaved:
                self.progress = change(self.progress)
        if self.progress != self._stored:
            self.write_to(prepared(self.path))
        self._stored, self._unsaved, self.trouble = self.progress, [], ""

    def write_to(self, path: Path) -> None:
        save(path, self.progress.model_dump_json(indent=1).encode())

    def _read(self) -> Progress:
        try:
            self.path.open("rb").close()
        except (FileNotFoundError, NotADirectoryError):
            return self._without_a_file()
        except OSError as error:
            raise WriteError(f"{self.path}: cannot read it: {error.strerror}") from None
        try:
            document = json.loads(read_text(self.path))
            version = document.get("format") if isinstance(document, dict) else None
            if not isinstance(version, int) or version <= FORMAT:
                return Progress.read(document)
        except (InputError, ValueError, RecursionError) as error:
            fate = set_aside(self.path)
            if self.path.exists():
                raise WriteError(f"{self.path}: it is damaged. {fate}") from None
            self._notices.append(f"{self.path} is damaged: {error}\n{fate}")
            return self._without_a_file()
        raise WriteError(f"{self.path}: it is from a newer Tactics, and is left as it is; update Tactics to use it")

    def _without_a_file(self) -> Progress:
        """Empty progress. Whatever was read before the file went is written again."""
        known, empty = self._stored, Progress(format=FORMAT)
        if known != empty:
            self._unsaved.insert(0, lambda _: known)
        return empty
