"""Where each fighter is at one instant, and how he holds himself."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from tactics.engine.display.spells import casting
from tactics.engine.display.view import FighterView, View
from tactics.engine.orders.breaking import PIERCING
from tactics.engine.state import events as ev
from tactics.engine.state.spell_events import SpellCast
from tactics.grid.lines import Spot
from tactics.ui.kit.sketch import bearing, between, step
from tactics.ui.playback.schedule import IMPACT, Cue

_TURNS_A_SECOND = 14
_STRIDE_FT = 8
_DOWN = frozenset(("prone", "pain"))
_STAGGER_S, _RECOVERY_S = 0.5, 0.25
LEAN_FT = 0.95
"""How far a man leans out over a drop before he falls, or falls back."""


@dataclass(slots=True)
class Pose:
    at: Spot
    angle: float
    space_ft: float
    moving: bool = False
    lunge_ft: float = 0
    swing: float = 0
    """Radians by which his weapon is drawn back."""
    thrust_ft: float = 0
    committed: float = 0
    """How far he has gone into his blow: from 0, on guard, to 1, as it lands."""
    foe_ft: float = math.inf
    flourish: str = ""
    """The motion of a wing, tail or tentacle."""
    effort: float = 0
    stride: int = 0
    strikes_with_offhand: bool = False
    is_off_balance: bool = False
    """True while he teeters at an edge, or staggers from a collision."""

    @property
    def near(self) -> Spot:
        """His place to the half foot, so that the walls round him are not traced afresh for each frame of a move."""
        return round(self.at[0] * 2) / 2, round(self.at[1] * 2) / 2


class Poser:
    """Works out each frame's poses. It remembers the last frame, so that fighters turn and rings squeeze smoothly."""

    def __init__(self) -> None:
        self._last: dict[str, Pose] = {}
        self._time = -math.inf

    def poses(self, view: View, cues: Sequence[Cue], time: float) -> dict[str, Pose]:
        poses = {name: Pose(f.at, bearing((0, 0), f.toward), f.space_ft) for name, f in view.fighters.items()}
        for cue in cues:
            if isinstance(cue.event, ev.Moved | ev.Knockback) and time < cue.lands:
                _travel(poses[cue.event.fighter], cue.event, progress(cue, time))
        for name, fighter in view.fighters.items():
            if fighter.foe and not fighter.out:
                pose, foe = poses[name], poses[fighter.foe]
                pose.angle, pose.foe_ft = bearing(pose.at, foe.at), math.dist(pose.at, foe.at)
            elif fighter.states and (cast := casting(fighter)):
                _face_his_mark(poses, cast)
        for cue in cues:
            if isinstance(cue.event, ev.Attack) and (share := progress(cue, time) * IMPACT) < 1:
                striker, target = cue.event.fighter, cue.event.target
                poses[striker].strikes_with_offhand = cue.event.off_hand
                _strike(poses[striker], poses[target], view.fighters[striker], cue.event.motion, share)
                if cue.event.riposte:
                    _strike(poses[target], poses[striker], view.fighters[target], cue.event.riposte, share)
            elif isinstance(cue.event, ev.ThingStruck) and cue.event.cause == "blow":
                _strike_thing(poses[cue.event.fighter], view, cue.event, progress(cue, time) * IMPACT)
            elif isinstance(cue.event, SpellCast) and not view.fighters[cue.event.fighter].foe:
                _face_his_mark(poses, cue.event)
            elif isinstance(cue.event, ev.Fall):
                _teeter(poses[cue.event.fighter], cue, cue.event, time)
                poses[cue.event.fighter].is_off_balance &= _was_standing(view.fighters[cue.event.fighter], cue, cues)
            elif isinstance(cue.event, ev.Collision) and (share := (time - cue.lands) / _STAGGER_S) < 1:
                _stagger(poses[cue.event.fighter], poses[cue.event.by], view.fighters[cue.event.fighter], share)
        self._ease(poses, time)
        return poses

    def _ease(self, poses: dict[str, Pose], time: float) -> None:
        if 0 < time - self._time < 0.5:
            left = math.exp(-_TURNS_A_SECOND * (time - self._time))
            for name in poses.keys() & self._last.keys():
                pose = poses[name]
                turn = math.remainder(self._last[name].angle - pose.angle, math.tau)
                squeeze = self._last[name].space_ft - pose.space_ft
                pose.angle += turn * left if abs(turn) > 0.03 else 0
                pose.space_ft += squeeze * left**0.6 if abs(squeeze) > 0.05 else 0
        self._last, self._time = poses, time


def progress(cue: Cue, time: float) -> float:
    """How far a cue has got: 0 as it starts and 1 as it lands."""
    return (time - cue.starts) / (cue.lands - cue.starts) if cue.lands > cue.starts else 1


def along(path: Sequence[Spot], share: float) -> Spot:
    """A place on a path of grid steps, with their corners smoothed away."""

    def raw(index: float) -> Spot:
        index = min(max(index, 0), len(path) - 1)
        return between(path[math.floor(index)], path[math.ceil(index)], index % 1)

    index = share * (len(path) - 1)
    span = min(1.0, index, len(path) - 1 - index)
    return between(raw(index - span), raw(index + span), 0.5)


def flown(event: ev.Knockback, share: float) -> Spot:
    """How much of his flight a thrown man has covered. He slows to a stop, unless something stops him first."""
    share = min(share, 1)
    return between(event.path[0], event.to, share if event.stopped_by else 1 - (1 - share) ** 2)


def _travel(pose: Pose, event: ev.Moved | ev.Knockback, share: float) -> None:
    pose.moving = True
    if isinstance(event, ev.Knockback):
        pose.at = flown(event, share)
        pose.lunge_ft = -0.35 * share
    else:
        pose.at = along(event.path, share)
        if event.pace:
            pose.stride = 1 if share * len(event.path) // _STRIDE_FT % 2 else -1
            pose.angle = bearing(along(event.path, max(0, share - 0.2)), along(event.path, min(1, share + 0.2)))


def _face_his_mark(poses: dict[str, Pose], cast: SpellCast) -> None:
    pose, mark = poses[cast.fighter], poses[cast.target].at if cast.target else cast.at
    if not pose.moving and mark != pose.at:
        pose.angle = bearing(pose.at, mark)


def _strike(pose: Pose, target: Pose, fighter: FighterView, motion: str, share: float) -> None:
    """Pose an attacker, who draws back, strikes home at `IMPACT`, and recovers."""
    drawn = _curve(share, (0, 0), (0.38, 1), (IMPACT, 0), (0.72, -0.25), (1, 0))
    pose.committed = _curve(share, (0, 0), (0.38, 0), (IMPACT, 1), (0.72, 1), (1, 0))
    at_him = bearing(pose.at, target.at)
    if motion == "couch":  # his horse keeps its line, and he points across it
        pose.swing = math.remainder(at_him - pose.angle, math.tau) * _curve(share, (0, 0), (0.3, 1), (0.8, 1), (1, 0))
        pose.thrust_ft = 0.6 * pose.committed
        return
    if motion in ("lash", "buffet", "seize"):
        pose.flourish, pose.effort = motion, pose.committed - 0.6 * max(0, drawn)
    if motion == "lash":
        turn = math.remainder(at_him + math.pi - pose.angle, math.tau)
        pose.angle += turn * _curve(share, (0, 0), (IMPACT, 1), (0.72, 1), (1, 0))
        return
    pose.angle = at_him
    if motion in ("shoot", "throw"):
        pose.thrust_ft = -0.5 * drawn
        return
    gear = fighter.gear if motion != "shove" else None
    weapon = (gear.offhand if pose.strikes_with_offhand else gear.weapon) if gear else None
    arm_ft = weapon.length_ft * 0.85 if weapon else 0.6 + 1.5 * (fighter.body.body_ft - 2)
    short_ft = math.dist(pose.at, target.at) - 1.6 - arm_ft
    pose.lunge_ft = pose.committed * min(max(short_ft, 0.3), 3.2)
    if motion == "swing":
        pose.swing = 1.25 * drawn
    elif not pose.flourish:
        pose.thrust_ft = 0.6 * pose.committed - 0.8 * drawn


def _strike_thing(pose: Pose, view: View, event: ev.ThingStruck, share: float) -> None:
    if share < 1:
        cell = event.at[0] + 0.5, event.at[1] + 0.5
        as_a_foe = Pose(step(cell, bearing(pose.at, cell), 0.6), 0, 0)
        _strike(pose, as_a_foe, view.fighters[event.fighter], "thrust" if event.roll == PIERCING else "swing", share)


def _teeter(pose: Pose, cue: Cue, event: ev.Fall, time: float) -> None:
    """Pose a man with his back to the drop. He sways out, nearly recovers, and sways out farther."""
    if time < cue.lands:
        share = progress(cue, time)
        sways = [(0.3, -0.75), (0.6, -0.25)] if event.rolls else []
        pose.lunge_ft = _curve(share, (0, -0.35), *sways, (1, -LEAN_FT))
        pose.angle = bearing(event.toward, (0, 0)) + 0.25 * math.sin(share * math.tau * 1.5) * bool(sways)
        pose.moving = pose.is_off_balance = True
    elif event.caught and time < cue.lands + _RECOVERY_S:
        pose.lunge_ft = _curve((time - cue.lands) / _RECOVERY_S, (0, -LEAN_FT / 2), (0.6, 0.25), (1, 0))


def _was_standing(fighter: FighterView, fall: Cue, cues: Sequence[Cue]) -> bool:
    """Whether he was on his feet until the blow that has brought him to the edge."""
    return _DOWN.isdisjoint(fighter.states) or any(
        isinstance(each := cue.event, ev.StateChanged)
        and (each.fighter, each.second, each.on) == (fighter.name, fall.event.second, True)
        and each.state in _DOWN
        for cue in cues
    )


def _stagger(pose: Pose, flier: Pose, fighter: FighterView, share: float) -> None:
    """Pose a man who has been struck by a flying body."""
    pose.at = step(pose.at, bearing(flier.at, pose.at), _curve(share, (0, 0), (0.2, 0.55), (1, 0)))
    pose.angle += 0.45 * math.sin(share * math.tau) * (1 - share)
    pose.is_off_balance = _DOWN.isdisjoint(fighter.states)


def _curve(x: float, *knots: Spot) -> float:
    (x0, y0), (x1, y1) = next((a, b) for a, b in pairwise(knots) if x <= b[0])
    share = (x - x0) / (x1 - x0)
    return y0 + (y1 - y0) * share * share * (3 - 2 * share)
