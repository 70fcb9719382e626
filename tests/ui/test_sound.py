"""Which sounds a fight makes and when, the sounds themselves, and the volume."""

from pathlib import Path

import numpy as np
import pygame
import pytest

from tactics.files.scenario import load_scenario
from tactics.ui.playback.schedule import PLUNGE_S, Schedule
from tactics.ui.settings import load_settings
from tactics.ui.sound import soundtrack
from tactics.ui.sound.sounds import SOUNDS, wave_of
from tactics.ui.sound.soundtrack import Soundtrack
from tactics.ui.sound.speaker import Speaker
from tests.arena import attack, blue, man, red, scenario
from tests.ui.driving import click, on_timeline, press, type_, wait_for

EXAMPLES = Path(__file__).parents[1] / "examples"
FRAME_S = 1 / 60


def schedule_of(loaded):
    with loaded.fight(0) as fight:
        fight.run()
        return Schedule.of(loaded.rules, fight.events)


def heard(schedule, speed=1, players=()):
    track, step = Soundtrack(schedule), FRAME_S * speed
    frames = range(round(schedule.length / step) + 1)
    return [noise for n in frames for noise in track.heard(n * step, (n + 1) * step, speed, players)]


def example(name):
    return schedule_of(load_scenario(EXAMPLES / f"{name}.toml"))


def blow(damage=0, hp=60):
    striker = red(attack(), damage=damage, dice={"attack": [11], "damage": [2, 2]})
    return scenario(striker, blue(hp=hp, dice={"defense": [2]}), seconds=3)


@pytest.mark.parametrize(
    ("name", "sound", "event", "later_s"),
    [
        ("core-shield", "shield", "attack", 0),
        ("harn-wall-slam", "slam", "slam", 0),
        ("harn-thorax-slash", "hit", "injury", 0),
        ("ground-through-the-door", "burst", "break", 0),
        ("spell-burst-and-slam", "blast", "damage", 0),
        ("spell-cure", "cure", "heal", 0),
        ("ground-over-the-edge", "landing", "fall", PLUNGE_S),
    ],
)
def test_a_sound_comes_as_its_event_lands(name, sound, event, later_s):
    schedule = example(name)
    lands = next(cue.lands for cue in schedule.cues if cue.event.type == event)
    assert next(noise.time for noise in heard(schedule) if noise.name == sound) == pytest.approx(lands + later_s)


def test_a_harder_blow_is_louder():
    """The forces are 2 + 2 + 2 for the margin, and 20 more."""
    light, heavy = (next(each for each in heard(schedule_of(blow(plus))) if "hit" in each.name) for plus in (0, 20))
    assert (light.name, light.loudness) == ("hit", pytest.approx(0.3 + 0.7 * 6 / 32))
    assert (heavy.name, heavy.loudness) == ("heavy hit", pytest.approx(0.3 + 0.7 * 26 / 32))


def test_the_last_tune_is_the_players():
    schedule = schedule_of(blow(hp=1))
    assert [heard(schedule, players=each)[-1].name for each in (["Red"], ["Blue"])] == ["victory", "defeat"]


def test_at_speed_only_what_matters_is_heard():
    schedule = example("harn-wall-slam")
    usual, double, fastest = ({noise.name for noise in heard(schedule, speed)} for speed in (1, 2, 8))
    assert usual - double == {"swing"}
    assert fastest - {"victory", "draw"} == {"slam"}


def test_six_men_who_fall_together_make_one_thud():
    fighters = []
    for n in range(6):
        fighters += [
            man(f"R{n}", (12, 3 + 6 * n), attack(f"B{n}"), side="red", dice={"attack": [11], "damage": [2, 2]}),
            man(f"B{n}", (17, 3 + 6 * n), side="blue", hp=1, dice={"defense": [2]}),
        ]
    names = [noise.name for noise in heard(schedule_of(scenario(*fighters, size=(30, 36))))]
    assert (names.count("hit"), names.count("body")) == (6, 1)


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_peaks_at_its_level_and_does_not_click(name):
    wave = wave_of(name)
    assert np.abs(wave).max() == pytest.approx(SOUNDS[name].level)
    assert max(abs(wave[0]), abs(wave[-1]), abs(wave.mean())) < 0.005


def test_with_no_device_the_speaker_is_silent(monkeypatch):
    def refuse(*arguments, **keys):
        raise pygame.error("no such audio device")

    monkeypatch.setattr(pygame.mixer, "init", refuse)
    silent = Speaker()
    silent.opening.join()
    silent.play("slam", 1)
    assert not silent._takes


def test_the_window_sounds_what_it_plays_but_not_a_jump_and_keeps_the_volume(window, monkeypatch):
    played = []
    listener = type("Listener", (), {"play": lambda self, name, gain: played.append(name)})()
    monkeypatch.setattr(soundtrack, "speaker", lambda: listener)
    window.start_fight(blow(), 0, [])
    wait_for(window, lambda: window.screen.schedule.is_whole)
    click(window, on_timeline(window, 2))
    click(window, on_timeline(window, 0))
    assert not played
    press(window, pygame.K_RIGHT)
    window.frame(2)
    assert sorted(played) == ["hit", "swing"]
    type_(window, ",,,,")
    click(window, on_timeline(window, 0))
    press(window, pygame.K_RIGHT)
    window.frame(2)
    assert (len(played), load_settings().volume) == (2, 0)
