"""Recordings to review, and a review that needs no other process."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from tactics.analysis.review.reviewing import running_review
from tactics.analysis.review.rollouts.playing import pack
from tactics.analysis.review.survey import survey
from tactics.files.recording import Recording
from tests.arena import blue, order, red, scenario


def recorded(loaded, *inputs, seed=1, players=(), until=None):
    with loaded.fight(seed, inputs) as fight:
        fight.run(until)
        return replace(Recording.of(loaded, fight), players=tuple(players))


def thrown_away():
    """Red, who would almost surely win, gives up."""
    return recorded(scenario(red(order("surrender"), hp=40), blue(hp=4, control="brawler"), seconds=40))


def reviewed(recording, effort=0.02, workers=1, **keys):
    with ThreadPoolExecutor(workers) as pool:
        *_, last = running_review(recording, recording.scenario().setup, pool, effort, **keys)
    return last


def surveyed(recording, *names):
    packed = pack(recording, "brawler")
    return packed, survey(packed, recording.events, recording.second, names)
