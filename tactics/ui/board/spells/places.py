"""The places that the view should hold so that a spell can be seen."""

from collections.abc import Iterable

from tactics.engine.display import spells
from tactics.engine.display.view import View
from tactics.engine.state.spell_events import SpellCast
from tactics.grid.geometry import Point
from tactics.ui.playback.schedule import Cue

_LEFT_TO_THE_MARGIN_FT = 4
"""The view leaves room round every place, so this much of a burst's radius need not be asked for."""


def spell_places(view: View, cues: Iterable[Cue]) -> list[Point]:
    """The casters and marks of the spells that are being cast, or that are among these cues."""
    casts = [cue.event for cue in cues if isinstance(cue.event, SpellCast) and not cue.event.by_a_hit]
    casts += filter(None, (spells.casting(each) for each in view.fighters.values() if each.states))
    places = []
    for cast in casts:
        (x, y), radius = cast.at, max(0, cast.feet - _LEFT_TO_THE_MARGIN_FT) * (cast.shape == "burst")
        places += [cast.origin, (x - radius, y - radius), (x + radius, y + radius)]
    return places
