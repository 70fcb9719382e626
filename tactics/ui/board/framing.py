"""What the view must hold: the melee, with room round it, and for a player whatever he needs in order to choose."""

import math
from collections.abc import Iterable, Sequence

from tactics.engine.display.view import FighterView, View
from tactics.engine.state import events as ev
from tactics.grid.geometry import Point
from tactics.ui.board.camera import Camera
from tactics.ui.playback.schedule import Schedule, count_landed

_CLOSE_MARGIN_FT, _WIDE_MARGIN_FT = 7, 16
_WHOLE_MAP_FT = 90, 50
"""Until there is a melee, a map up to this size is shown whole, and a larger one shows its fighters."""
_MELEE_FT, _ROUND_THE_CHOSEN_FT = 16, 15
_LEGIBLE_SCALE = 15
"""The pixels to a foot below which the view leaves out the melees that the chosen fighter is not in."""
_CLEAR_OF_THE_EDGE_FT = 3
_WORTH_A_CUT, _BETWEEN_CUTS_S, _AHEAD_S = 1.25, 2.0, 2.5


class Framing:
    """Moves a camera as seldom as it can: when somebody is about to leave the view, or a much closer one will do."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._cut_at = -math.inf
        self._asked: object = None

    def open(self, view: View) -> None:
        self._frame_widely([each.at for each in view.standing or view.fighters.values()])

    def follow(self, schedule: Schedule, time: float, chosen: str | None, also: Sequence[Point] = ()) -> None:
        """Move the camera if need be. `also` are more places to keep in sight, if the melee can still be read."""
        camera, landed = self._camera, count_landed(schedule.cues, time)
        may_close_in = not 0 < time - self._cut_at < _BETWEEN_CUTS_S
        asked = landed, len(schedule.cues), chosen, tuple(also), may_close_in, tuple(camera.rect), camera.scale
        if asked == self._asked:
            return
        self._asked, view = asked, schedule.view_at(time)
        standing = [each for each in view.standing if each.is_on_the_map]
        melee = _in_melee(standing)
        if not melee:
            spots = [*(each.at for each in standing), *also]
            if not self._holds(spots, 1):
                self._frame_widely(spots)
                self._cut_at = time
            return
        if hero := next((each for each in standing if each.name == chosen), None):
            own = _round(hero, standing)
            fits = camera.scale_for(camera.around((each.at for each in melee + own), _CLOSE_MARGIN_FT))
            melee = melee + own if fits >= _LEGIBLE_SCALE else own
        names = {each.name for each in melee}
        ahead = (cue.event for cue in schedule.cues[landed : count_landed(schedule.cues, time + _AHEAD_S)])
        ends = [each.to for each in ahead if isinstance(each, ev.Moved | ev.Knockback) and each.fighter in names]
        spots = [*(each.at for each in melee), *ends]
        if also and camera.scale_for(camera.around([*spots, *also], _CLOSE_MARGIN_FT)) >= _LEGIBLE_SCALE * 0.7:
            spots += also
        area = camera.around(spots, _CLOSE_MARGIN_FT)
        is_far_off = may_close_in and camera.scale_for(area) > _WORTH_A_CUT * camera.scale
        if is_far_off or not self._holds(spots, _CLEAR_OF_THE_EDGE_FT):
            camera.frame(area)
            self._cut_at = time

    def _frame_widely(self, spots: Sequence[Point]) -> None:
        whole = self._camera.map
        is_large = whole.width > _WHOLE_MAP_FT[0] or whole.height > _WHOLE_MAP_FT[1]
        self._camera.frame(self._camera.around(spots, _WIDE_MARGIN_FT) if is_large else whole)

    def _holds(self, spots: Iterable[Point], clear_ft: float) -> bool:
        """Whether every spot is in sight, and this far from any edge of the view that hides a part of the map."""
        sight, whole = self._camera.in_sight(), self._camera.map
        return all(sight.contains(whole.clip(x - clear_ft, y - clear_ft, 2 * clear_ft, 2 * clear_ft)) for x, y in spots)


def _in_melee(standing: Sequence[FighterView]) -> list[FighterView]:
    """The fighters who are close to an enemy."""
    return [
        one
        for one in standing
        if one.foe or any(other.side != one.side and math.dist(one.at, other.at) <= _MELEE_FT for other in standing)
    ]


def _round(hero: FighterView, standing: Sequence[FighterView]) -> list[FighterView]:
    """The chosen fighter, those round him, and his nearest enemy however far off."""
    enemies = sorted((each for each in standing if each.side != hero.side), key=lambda f: math.dist(f.at, hero.at))
    return [each for each in standing if math.dist(each.at, hero.at) <= _ROUND_THE_CHOSEN_FT] + enemies[:1]
