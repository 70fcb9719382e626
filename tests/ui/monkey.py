"""Clicks, drags and types at random in the window. `python -m tests.ui.monkey FIRST LAST` tries a long run of seeds."""

import os
import sys
import traceback
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import platformdirs
import pygame

from tactics.files import saving
from tactics.files.scenario import load_scenario
from tactics.ui.playback.session import Session
from tactics.ui.window import Window
from tests.mixed_fights import mixed_scenario
from tests.ui.driving import click, post, press

KEYS = (
    pygame.K_ESCAPE,
    pygame.K_RETURN,
    pygame.K_TAB,
    pygame.K_BACKSPACE,
    pygame.K_DELETE,
    pygame.K_HOME,
    pygame.K_END,
)
ARROWS = (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN)
TYPED = "abcdefghijklmnopqrstuvwxyz0123456789111 -+,<&é"
SLOW_OR_FINAL = {"Quit", "Export", "Export elsewhere"}
LEAVING = {"Start screen", "Back"}


def play(window, name, seed):
    loaded = mixed_scenario(seed) if name == "mixed" else load_scenario(name)
    window.start_fight(loaded, seed, next(iter(loaded.setup.sides.values())))


def run_the_table(window, name, seed):
    loaded = mixed_scenario(seed) if name == "mixed" else load_scenario(name)
    window.show_players(next(iter(loaded.setup.sides)))
    window.start_fight(loaded, seed, [loaded.setup.entrants[0].name], as_game_master=True)


def after_a_fight(window, name, seed):
    window.open_session(Session.start(load_scenario(name), seed, ["Red"]))
    while not window.screen.ending.is_open:
        press(window, pygame.K_ESCAPE) if window.dialog else press(window, pygame.K_1, "1")
        window.frame(3)


SCREENS = {
    "start": lambda window, seed: None,
    "challenges": lambda window, seed: window.leave("challenges"),
    "gauntlet": lambda window, seed: window.leave("gauntlet"),
    "skirmish": lambda window, seed: window.leave("skirmish"),
    "first fight": lambda window, seed: play(window, "first-fight", seed),
    "a party": lambda window, seed: play(window, "fallen-chapel", seed),
    "a mixed fight": lambda window, seed: play(window, "mixed", seed),
    "the table": lambda window, seed: run_the_table(window, "guardroom", seed),
    "a mixed table": lambda window, seed: run_the_table(window, "mixed", seed),
    "the end": lambda window, seed: after_a_fight(window, "alley", seed),
    "the lab": lambda window, seed: window.open_lab(),
    "the character form": lambda window, seed: window.open_form(),
}


def poke(window, dice):
    """Do one thing that a user might."""
    anywhere = dice.randrange(window.brush.surface.width), dice.randrange(window.brush.surface.height)
    shunned = SLOW_OR_FINAL | (LEAVING if dice.random() < 0.8 else set())
    buttons = [rect.center for name, rect, _ in window.brush.clickable if name not in shunned]
    match dice.choices(("button", "click", "drag", "wheel", "key", "type", "wait"), (10, 3, 2, 1, 2, 4, 2))[0]:
        case "button" if buttons:
            at = dice.choice(buttons)
            post(window, pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))
            click(window, at)
        case "click" | "drag" as how:
            button = dice.choice((1, 1, 1, 2, 3))
            post(window, pygame.MOUSEBUTTONDOWN, pos=anywhere, button=button)
            moved = (dice.randint(-200, 200), dice.randint(-200, 200)) if how == "drag" else (0, 0)
            to, held = (anywhere[0] + moved[0], anywhere[1] + moved[1]), [button == n for n in (1, 2, 3)]
            post(window, pygame.MOUSEMOTION, pos=to, rel=moved, buttons=held)
            post(window, pygame.MOUSEBUTTONUP, pos=to, button=button)
        case "wheel":
            post(window, pygame.MOUSEWHEEL, x=0, y=(turn := dice.choice((-3, -1, 1, 3))), precise_x=0, precise_y=turn)
        case "key":
            press(window, dice.choice(KEYS + ARROWS), mod=dice.choice((0, 0, 0, pygame.KMOD_LSHIFT)))
        case "type":
            typed, mod = dice.choice(TYPED), dice.choice((0, 0, 0, 0, pygame.KMOD_LCTRL))
            press(window, ord(typed), typed, mod)
            post(window, pygame.TEXTINPUT, text=typed)
        case _:
            window.frame(dice.choice((0.1, 3)))


@contextmanager
def writing_only_in(folder):
    """The file browser can go anywhere, so a write outside the folder fails as on a read-only disk."""
    beside = saving._temporary_beside

    def guarded(path):
        if not path.resolve().is_relative_to(folder.resolve()):
            raise saving.WriteError(f"{path}: cannot write it: it is outside the test's folder")
        return beside(path)

    with patch.object(saving, "_temporary_beside", guarded):
        yield


def monkey(window, screen, seed, pokes, folder):
    dice = Random(f"{screen} {seed}")
    with writing_only_in(folder):
        SCREENS[screen](window, seed)
        for _ in range(pokes):
            window.frame(0.02)
            poke(window, dice)
            if window.dialog and any(name == "Export" for name, _, _ in window.brush.clickable):
                window.close_dialog()


def _try_seeds(seeds):
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    for seed in seeds:
        screen = list(SCREENS)[seed % len(SCREENS)]
        with TemporaryDirectory() as scratch:
            for name in ("user_config_path", "user_data_path", "user_documents_path"):
                setattr(platformdirs, name, lambda *names, folder=Path(scratch, name), **keys: folder)
            window = Window((1024, 576) if seed % 5 == 0 else (1280, 720))
            try:
                monkey(window, screen, seed, 250, Path(scratch))
            except Exception:
                print(f"Seed {seed}, {screen}:\n{traceback.format_exc(limit=-6)}")
                yield seed
            finally:
                window.close()


if __name__ == "__main__":
    failed = list(_try_seeds(range(int(sys.argv[1]), int(sys.argv[2]) + 1)))
    sys.exit(f"These seeds failed: {failed}" if failed else 0)
