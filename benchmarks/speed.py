"""How long a fight, a frame and a whole command take on this machine."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame

from tactics.dice import odds as dice_odds
from tactics.engine.forecast import forecast
from tactics.engine.orders import Order
from tactics.files.scenario import load_scenario
from tactics.hackmaster import odds as hackmaster_odds
from tactics.ui.brush import Brush
from tactics.ui.reel import Reel
from tactics.ui.scene import Scene

RUNS = 5


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def fight_ms(name: str | Path, fights: int) -> float:
    scenario = load_scenario(name)

    def fight_them() -> None:
        for seed in range(fights):
            with scenario.fight(seed) as fight:
                fight.run()

    return statistics.median(milliseconds(fight_them) for _ in range(RUNS)) / fights


def frame_ms(name: str) -> tuple[float, float]:
    """The median and the 99th percentile, over five seconds round the fight's most striking moment."""
    scenario, surface = load_scenario(name), pygame.Surface((1600, 900))
    with scenario.fight(1) as fight:
        fight.run()
    reel = Reel.of(scenario.rules, fight.events)
    runs = []
    for run in range(RUNS):
        # Each run is at a scale of its own, so that it finds none of the last one's sprites ready.
        scene, brush, start = Scene(scenario.map, reel), Brush(surface, 1.1 + run / 50), max(0, reel.highlight() - 2.5)
        scene.draw(brush, start)
        runs.append(sorted(milliseconds(scene.draw, brush, start + frame / 60) for frame in range(300)))
    return statistics.median(run[150] for run in runs), statistics.median(run[296] for run in runs)


def pointing_ms() -> tuple[float, float]:
    """The median and the worst over every legal attack, each with the foe's odds in return and nothing yet cached."""
    with load_scenario("alley", ["Red.start=1", "Blue.start=1"]).fight(1) as fight:
        orders = [order for order, why_not in fight.options("Red") if order.do == "attack" and not why_not]

        def point_at(order: Order) -> None:
            with fight.world() as world:
                forecast(world, world.fighters["Red"], order).blow.spread()

        def cold(order: Order) -> float:
            for module in (hackmaster_odds, dice_odds):
                for function in vars(module).values():
                    getattr(function, "cache_clear", lambda: None)()
            return milliseconds(point_at, order)

        times = [statistics.median(cold(order) for _ in range(RUNS)) for order in orders]
    return statistics.median(times), max(times)


def command_ms() -> float:
    command = [sys.executable, "-m", "tactics", "run", "alley", "--seed", "1"]
    return statistics.median(milliseconds(subprocess.check_output, command) for _ in range(RUNS))


if __name__ == "__main__":
    print(f"a fight of benchmarks/duel.toml: {fight_ms(Path(__file__).with_name('duel.toml'), 200):.1f} ms")
    print(f"a fight of alley, two tacticians: {fight_ms('alley', 4):.0f} ms")
    print("pointing at an order, cold: median {:.1f} ms, worst {:.1f} ms".format(*pointing_ms()))
    for each in ("alley", "courtyard"):
        print("a frame of {} at 1600x900: median {:.1f} ms, 99th percentile {:.1f} ms".format(each, *frame_ms(each)))
    print(f"tactics run alley, whole process: {command_ms():.0f} ms")
