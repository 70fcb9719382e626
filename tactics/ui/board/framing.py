"""What the view must hold: the melee, with room round it, and for a player whatever he needs in order to choose."""

import math
from collections.abc import Iterable, Sequence

from tactics.engine.display.view import FighterView, View
from tactics.engine.state import events as ev
from tactics.grid.geometry import Point
from tactics.ui.board.camera import Camera
from tactics.ui.board.spells.places import spell_places
from tactics.ui.playback.schedule import Schedule, count_landed

_CLOSE_MARGIN_FT, _WIDE_MARGIN_FT, _LEAST_VIEW_FT = 5, 16, 21
_WHOLE_MAP_FT = 90, 50
"""Until there is a melee, a map up to this size is shown whole, and a larger one shows its fighters."""
_MELEE_FT, _ROUND_THE_CHOSEN_FT = 16, 15
_LEGIBLE_SCALE = 15
"""The pixels to a foot below which the view leaves out the melees that the chosen fighter is not in."""
_LEAST_SCALE = 6
_CLEAR_OF_THE_EDGE_FT = 3
_WORTH_A_CUT, _BETWEEN_CUTS_S = 1.3, 3.0
_AHEAD_S, _LATER_S, _LINGER_S = 1.5, (2, 4), 2.5
"""In the watcher's time: how soon before a move the view makes room for it, the later moments that a new view is to
hold as well, and how long the view stays on a melee that is over."""


class Framing:
    """Moves a camera as seldom as it can: when somebody is about to leave the view, or a much closer one will do."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._cut_at = -math.inf
        self._asked: object = None
        self.in_sight: Sequence[Point] = ()
        """Under fog, the corners of what the side sees round it. Out of melee, the view holds that and no more."""

    def open(self, view: View) -> None:
        self._frame_widely(
            [each.at for each in view.standing or view.fighters.values()] or [each.at for each in view.awaited]
        )

    def follow(
        self,
        schedule: Schedule,
        time: float,
        chosen: str | None,
        also: Sequence[Point] = (),
        needed: Sequence[Point] = (),
    ) -> None:
        """Move the camera if need be.

        `also` are more places to keep in sight, if the melee can still be read. The `needed` places, and those of
        spells, are kept for as long as fighters can be told apart.
        """
        camera, landed = self._camera, count_landed(schedule.cues, time)
        may_close_in = not 0 < time - self._cut_at < _BETWEEN_CUTS_S
        lately = (
            count_landed(schedule.cues, time - _LINGER_S),
            count_landed(schedule.cues, schedule.foreseeable(time, time + _AHEAD_S)),
        )
        asked = landed, lately, chosen, tuple(also), tuple(needed), may_close_in, tuple(camera.rect), camera.scale
        if asked == self._asked:
            return
        self._asked, view = asked, schedule.view_at(time)
        melee = self._melee(view, chosen) or self._melee(schedule.view_at(max(0, time - _LINGER_S)), chosen)
        if not melee:
            spots = [*(each.at for each in view.standing if each.is_on_the_map), *also]
            is_over = len({each.side for each in view.standing}) < 2 and not also and (view.end or not view.known_to)
            if self.in_sight and not view.end:
                self._frame_the_seen([*spots, *self.in_sight])
            elif spots and not (is_over or self._holds(spots, 1)):
                self._frame_widely(spots)
                self._cut_at = time
            return
        ahead = (cue.event for cue in schedule.cues[landed : lately[1]])
        spots = [each.to for each in ahead if isinstance(each, ev.Moved | ev.Knockback) and each.fighter in melee]
        spots += [view.fighters[name].at for name in melee]
        if also and self._scale_for([*spots, *also]) >= _LEGIBLE_SCALE * 0.7:
            spots += also
        needed = [*needed, *spell_places(view, schedule.cues[lately[0] : lately[1]])]
        if needed and self._scale_for([*spots, *needed]) >= _LEAST_SCALE:
            spots += needed
        is_held = self._holds(spots, _CLEAR_OF_THE_EDGE_FT)
        if is_held and not (may_close_in and self._scale_for(spots) > _WORTH_A_CUT * camera.scale):
            return
        for later in (schedule.view_at(schedule.foreseeable(time, time + wait_s)) for wait_s in _LATER_S):
            spots += [later.fighters[name].at for name in self._melee(later, chosen)]
        if not is_held or self._scale_for(spots) > _WORTH_A_CUT * camera.scale:
            camera.close_in(camera.around(spots, _CLOSE_MARGIN_FT), self._scale_for(spots))
            self._cut_at = time

    def _melee(self, view: View, chosen: str | None) -> set[str]:
        """The names of those to keep in sight. Empty if nobody is close to an enemy."""
        standing = [each for each in view.standing if each.is_on_the_map]
        melee = _in_melee(view, standing)
        if melee and (hero := next((each for each in standing if each.name == chosen), None)):
            own = _round(hero, standing)
            melee = melee + own if self._scale_for([each.at for each in melee + own]) >= _LEGIBLE_SCALE else own
        return {each.name for each in melee}

    def _scale_for(self, spots: Sequence[Point]) -> float:
        """The scale that holds these spots. It stops short of hiding the ground that a man could be thrown onto."""
        camera = self._camera
        roomy = min(camera.rect.size) / _LEAST_VIEW_FT
        return min(camera.scale_for(camera.around(spots, _CLOSE_MARGIN_FT)), max(roomy, _LEGIBLE_SCALE * 1.15))

    def _frame_the_seen(self, spots: Sequence[Point]) -> None:
        camera, area = self._camera, self._camera.around(spots, _CLEAR_OF_THE_EDGE_FT)
        scale = min(camera.scale_for(area), self._scale_for(spots[:1]))
        if camera.framed is camera.map or not self._holds(spots, 0) or scale > _WORTH_A_CUT * camera.scale:
            camera.close_in(area, scale)
            camera.center = area.center  # in the dark, the map's edge is no reason to be off center

    def _frame_widely(self, spots: Sequence[Point]) -> None:
        whole = self._camera.map
        is_large = whole.width > _WHOLE_MAP_FT[0] or whole.height > _WHOLE_MAP_FT[1]
        self._camera.frame(self._camera.around(spots, _WIDE_MARGIN_FT) if is_large else whole)

    def _holds(self, spots: Iterable[Point], clear_ft: float) -> bool:
        """Whether every spot is in sight, and this far from any edge of the view that hides a part of the map."""
        sight, whole = self._camera.in_sight(), self._camera.map
        return all(sight.contains(whole.clip(x - clear_ft, y - clear_ft, 2 * clear_ft, 2 * clear_ft)) for x, y in spots)


def _in_melee(view: View, standing: Sequence[FighterView]) -> list[FighterView]:
    """The fighters who are close to an enemy, and not hidden from him."""
    names = {each.name for each in standing}
    return [
        one
        for one in standing
        if (one.foe in names)
        or any(
            other.side != one.side and math.dist(one.at, other.at) <= _MELEE_FT and _meet(view, one, other)
            for other in standing
        )
    ]


def _meet(view: View, one: FighterView, other: FighterView) -> bool:
    """Whether two enemies know of each other. A side's own view holds only the foes that it sees."""
    return bool(view.known_to) or (view.is_seen_by(one.side, other) and view.is_seen_by(other.side, one))


def _round(hero: FighterView, standing: Sequence[FighterView]) -> list[FighterView]:
    """The chosen fighter, those round him, and his nearest enemy however far off."""
    enemies = sorted((each for each in standing if each.side != hero.side), key=lambda f: math.dist(f.at, hero.at))
    return [each for each in standing if math.dist(each.at, hero.at) <= _ROUND_THE_CHOSEN_FT] + enemies[:1]
