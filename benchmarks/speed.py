"""Each speed target beside its yardstick, as medians of alternating runs. Name some rows to run only those."""

import compileall
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from itertools import count
from pathlib import Path
from unittest.mock import patch

import tactics
from tactics.analysis.pool import spawn_pool
from tactics.analysis.running import running_odds
from tactics.analysis.stopping import StoppingRule
from tactics.engine.checkpoints import Checkpoints
from tactics.engine.state.events import Knockback
from tactics.files.recording import Recording
from tactics.files.scenario import Scenario, load_scenario, scenario_from
from tactics.files.sources import Source

RUNS = 7
DUEL = Path(__file__).with_name("duel.toml")
TACTICIANS = ["Red.control=tactician", "Blue.control=tactician"]
Row = tuple[str, str, str, bool]
"""The work, what was measured, the target, and whether it holds."""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def alternating(*measures: Callable[[], float]) -> list[float]:
    """The machine's speed drifts, so things that are compared take turns."""
    rounds = [[measure() for measure in measures] for _ in range(RUNS)]
    return [statistics.median(each) for each in zip(*rounds, strict=True)]


def a_fight(scenario: Scenario, fights: int) -> Callable[[], float]:
    """Every run has new seeds, so that no cache has seen its fights."""
    seeds = count()

    def fight_them() -> None:
        for _ in range(fights):
            with scenario.fight(next(seeds)) as fight:
                fight.run()

    return lambda: seconds(fight_them) / fights


def a_randint() -> float:
    return seconds(lambda: [random.randint(1, 20) for _ in range(200_000)]) / 200_000


def battle(a_side: int, control: str = "brawler") -> Scenario:
    """Two lines 20 ft apart in a hall 40 ft deep, with 6 ft of front to each man."""
    fighters = [
        {"name": f"{side} {n + 1}", "template": kind, "side": side, "at": [3 + 6 * n, y], "control": control}
        for n in range(a_side)
        for side, kind, y in (("Red", "guard", 10), ("Blue", "orc", 30))
    ]
    table = {"map": {"size": [6 * a_side, 40]}, "initiative_die": 4, "fighter": fighters}
    return scenario_from(Source(Path("battle"), table, "toml"))


def duels() -> Iterator[Row]:
    """The brawlers go first, before the tacticians' caches slow every collection of garbage."""
    brawl, clever = a_fight(load_scenario(DUEL), 400), a_fight(load_scenario(DUEL, TACTICIANS), 30)
    brawl()
    randint_s, brawl_s = alternating(a_randint, brawl)
    calls = brawl_s / randint_s
    yield "A duel of brawlers", f"{calls:,.0f} calls of `randint` ({brawl_s * 1000:.2f} ms)", "4,000", calls <= 4000
    for _ in range(5):
        clever()
    randint_s, clever_s = alternating(a_randint, clever)
    times = clever_s / randint_s / calls
    measured = f"{times:.1f} times that ({clever_s / randint_s:,.0f} calls, {clever_s * 1000:.1f} ms)"
    yield "A duel of tacticians, caches warm", measured, "10 times", times <= 10


def workers() -> Iterator[Row]:
    scenario, seeds = load_scenario(DUEL), count()

    def run(pool: Executor, jobs: int) -> None:
        deque(running_odds(scenario, next(seeds), StoppingRule(1000 * jobs), pool, jobs), maxlen=0)

    with spawn_pool(2) as both, spawn_pool(1) as one, spawn_pool(1) as other, ThreadPoolExecutor(2) as threads:
        measures = (
            lambda: seconds(lambda: run(both, 2)),
            lambda: seconds(lambda: list(threads.map(run, (one, other), (1, 1)))),
        )
        for measure in measures:
            measure()
        together_s, apart_s = alternating(*measures)
    measured = f"{apart_s / together_s:.0%} of two separate runs ({2000 / together_s:,.0f} fights a second)"
    yield "Two workers", measured, "85%", apart_s / together_s >= 0.85


def a_second(scenario: Scenario, fights: int, until: int) -> Callable[[], float]:
    seeds = count()

    def measure() -> float:
        start, played = time.perf_counter(), 0
        for _ in range(fights):
            with scenario.fight(next(seeds)) as fight:
                fight.run(until)
            played += fight.second
        return (time.perf_counter() - start) / played

    return measure


def crowds() -> Iterator[Row]:
    for control, until in (("brawler", 30), ("tactician", 12)):
        few_s, many_s = alternating(a_second(battle(10, control), 10, until), a_second(battle(100, control), 1, until))
        measured = f"{many_s / few_s:.1f} times ({many_s * 1000:.0f} ms for each of the first {until} seconds)"
        yield f"200 {control}s against 20", measured, "15 times", many_s / few_s <= 15


def forks() -> Iterator[Row]:
    with load_scenario(DUEL).fight(1) as duel:
        duel.run(15)
        [fork_s] = alternating(lambda: seconds(lambda: [duel.fork().close() for _ in range(200)]) / 200)
    yield "A fork of a duel", f"{fork_s * 1000:.2f} ms", "0.5 ms", fork_s <= 0.0005
    scenario = battle(50)
    with scenario.fight(1) as fight:
        fight.run(30)
        fork_s, replay_s = alternating(
            lambda: seconds(lambda: fight.fork().close()),
            lambda: seconds(lambda: scenario.fight(1, fight.inputs, 30).close()),
        )
    measured = f"{fork_s / replay_s:.1%} of a 30-second replay ({fork_s * 1000:.1f} ms)"
    yield "A fork of 100 fighters", measured, "10%", fork_s <= replay_s / 10
    with scenario.fight(1) as fight:
        checkpoints = Checkpoints()
        checkpoints.keep(fight)
        while not fight.end:
            fight.step()
            checkpoints.keep(fight)
        inputs, each_second = fight.inputs, range(fight.second, 0, -1)
        slowest_s = max(
            seconds(lambda to=to: checkpoints.replay(to, inputs, fight.controllers).close()) for to in each_second
        )
    measured = f"{slowest_s * 1000:.0f} ms for the slowest of {len(each_second)} seconds"
    yield "A rewind of 100 fighters", measured, "200 ms", slowest_s <= 0.2


def frames() -> Iterator[Row]:
    """The whole window, with SDL's dummy driver, so that the copy to the screen is left out.

    The man who is thrown is the chosen fighter, so that his threats are shown too.
    """
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    import pygame

    from tactics.ui.playback.session import Session
    from tactics.ui.window import Window

    scenario = load_scenario("courtyard", ["Guard.count=15", "Orc.count=14"])
    assert len(scenario.setup.entrants) == 40
    seeds = count()

    def knockbacks(window: Window) -> list[float]:
        with scenario.fight(next(seeds)) as fight:
            fight.run()
        window.open_session(Session.resume(Recording.of(scenario, fight)))
        playback, times = window.screen.playback, []
        while fight.second not in playback.schedule.throws:  # the replay that makes the overlay's forecasts
            time.sleep(0.01)
        throws = [cue for cue in playback.schedule.cues if isinstance(cue.event, Knockback)][:4]
        for cue in throws:
            window.screen.scene.chosen = cue.event.fighter
            playback.resume_from(max(cue.starts - 1, playback.time))
            while playback.time < cue.lands + 1.5:
                took = seconds(lambda: window.frame(1 / 60))
                times += [took] * (playback.time >= cue.starts)
        return sorted(times)

    def orders(window: Window) -> list[float]:
        """The frames of a player's stops in a crowd: the best places are weighed, and the mouse sweeps the floor."""
        window.open_session(Session.start(load_scenario("courtyard", ["*.control=brawler"]), next(seeds), ["Captain"]))
        screen, times, given = window.screen, [], None
        while len(times) < 400 and not screen.view.end and not screen.view.fighters["Captain"].out:
            window.frame(1)
            if (turn := screen.turn) is None or turn is given:
                time.sleep(0.005)
                continue
            for number in range(80 * turn.gives_orders):
                at = turn.at[0] + number // 4 % 9 - 4, turn.at[1] + number // 16 - 2
                pixel = tuple(map(round, screen.scene.board.camera.to_pixels(at)))
                pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=pixel))
                times.append(seconds(lambda: window.frame(1 / 60)))
            given = turn
            if turn.gives_orders:
                turn.give(turn.blow_at(turn.target))
            else:
                turn.answer(turn.question.choices[0])
        return sorted(times)

    rows = {"40 fighters, overlays, threats, a knock-back": knockbacks, "20 fighters, a player's marks": orders}
    with tempfile.TemporaryDirectory() as own, patch("platformdirs.user_data_path", lambda *names, **keys: Path(own)):
        window = Window((1600, 900))
        for what, measure in rows.items():
            runs = [run for _ in range(RUNS) if (run := measure(window))]
            usual, slow = (1000 * statistics.median(run[int(len(run) * part)] for run in runs) for part in (0.5, 0.99))
            measured = f"99 of 100 under {slow:.1f} ms (median {usual:.1f})"
            yield f"A frame at 1600x900: {what}", measured, "16 ms", slow <= 16
        window.close()


def command() -> Iterator[Row]:
    seeds = count()
    yardstick = [sys.executable, "-c", "import numpy, typer, rich.console; from pydantic import BaseModel"]

    def alley() -> list[str]:
        return [sys.executable, "-m", "tactics", "run", "alley", "--seed", str(next(seeds))]

    compileall.compile_dir(Path(tactics.__file__).parent, quiet=1)  # as installing it does

    ours_s, theirs_s = alternating(
        lambda: seconds(lambda: subprocess.check_output(alley())),
        lambda: seconds(lambda: subprocess.check_output(yardstick)),
    )
    measured = f"{ours_s / theirs_s:.2f} times the imports ({ours_s * 1000:.0f} ms)"
    yield "`tactics run alley`, whole process", measured, "2.5 times", ours_s / theirs_s <= 2.5
    if sys.platform == "linux":
        # A child starts with its parent's peak, so it is started from a small one.
        watch = "import resource, subprocess, sys; subprocess.check_output(sys.argv[1:]); "
        watch += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
        peak_mb = int(subprocess.check_output([sys.executable, "-c", watch, *alley()])) * 1024 / 1e6
        yield "Its memory", f"{peak_mb:.0f} MB", "100 MB", peak_mb < 100


if __name__ == "__main__":
    known = {rows.__name__: rows for rows in (duels, workers, crowds, forks, frames, command)}
    print("| Work | Measured | Target | Holds |\n|---|---|---|---|")
    for name in sys.argv[1:] or known:
        for work, measured, target, holds in known[name]():
            print(f"| {work} | {measured} | {target} | {'yes' if holds else 'no'} |", flush=True)
