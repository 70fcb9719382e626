"""Which sounds a fight makes, when and how loudly, and which are left out so that a crowd is not a din."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from tactics.engine.state import events as ev
from tactics.engine.state.spell_events import Healed, SpellCast
from tactics.game.story import is_impact
from tactics.ui.art.materials import hazard_look, is_water
from tactics.ui.playback.schedule import PLUNGE_S, Cue, Schedule, count_landed, is_hazard_wound
from tactics.ui.sound.sounds import FAINT, GREAT, SOUNDS, USUAL
from tactics.ui.sound.speaker import gain_of, speaker

_FULL_FORCE, _HEAVY_FORCE, _USUAL_FORCE, _FULL_SLAM = 32, 18, 12, 14
_SOFTEST = 0.3
_SWING_S = 0.15
"""How long before a blow lands the weapon is heard."""
_EARLIEST_S = 0.6
"""No sound starts longer than this before its event lands."""
_FASTEST = {FAINT: 1, USUAL: 2, GREAT: 8}
"""The highest speed of play at which the sounds of each rank are heard."""
_REPEAT_S = 0.11
"""The least time, for the listener, between two plays of one sound."""
_MOST_AT_ONCE = 3


class Noise(NamedTuple):
    time: float
    name: str
    loudness: float = 1


class Soundtrack:
    def __init__(self, schedule: Schedule) -> None:
        self.schedule = schedule
        self._last_played: dict[str, float] = {}
        self._near: dict[int, tuple[Cue, list[Noise]]] = {}
        """The cues round the playhead by number, with their sounds, which are worked out once and not each frame."""

    def play(self, since: float, until: float, speed: float, volume: float, players: Collection[str]) -> None:
        """Play the sounds of the stretch that the playhead has just run through. A jump is not such a stretch."""
        if volume:
            device = speaker()
            for noise in self.heard(since, until, speed, players):
                device.play(noise.name, noise.loudness * gain_of(volume))

    def heard(self, since: float, until: float, speed: float = 1, players: Collection[str] = ()) -> list[Noise]:
        """The sounds to start for a stretch of the schedule: the few that matter most, and none twice running."""
        if until <= since:
            return []
        cues = self.schedule.cues
        near = range(count_landed(cues, since - PLUNGE_S), count_landed(cues, until + _EARLIEST_S))
        known, self._near = self._near, {}
        for number in near:
            is_known = number in known and known[number][0] is cues[number]
            self._near[number] = known[number] if is_known else (cues[number], list(self._noises(number, players)))
        due = [each for _, noises in self._near.values() for each in noises if since < each.time <= until]
        chosen: list[Noise] = []
        for noise in sorted(due, key=lambda each: (SOUNDS[each.name].rank, each.loudness), reverse=True):
            is_repeat = 0 <= until - self._last_played.get(noise.name, -1) < _REPEAT_S * speed
            if speed <= _FASTEST[SOUNDS[noise.name].rank] and not is_repeat and len(chosen) < _MOST_AT_ONCE:
                self._last_played[noise.name] = until
                chosen.append(noise)
        return chosen

    def _noises(self, number: int, players: Collection[str]) -> Iterator[Noise]:
        cue = self.schedule.cues[number]
        event, lands = cue.event, cue.lands
        match event:
            case ev.Attack():
                yield Noise(cue.starts, "bow") if event.motion == "shoot" else Noise(lands - _SWING_S, "swing")
                if event.outcome == "shield":
                    name = "shield" if self._is_on_a_shield(event) else "parry"
                    yield Noise(lands, name, _loudness(self._force_on_shield(number)))
            case ev.Slam():
                yield Noise(lands, "slam", 0.3 + 0.7 * _loudness(event.damage, _FULL_SLAM))
            case ev.ThingStruck(broken=True):
                yield Noise(lands, "burst", 0.3 + 0.7 * _loudness(event.roll.total))
            case ev.ThingStruck():
                yield Noise(lands, "knock", _loudness(event.roll.total))
            case ev.Fall(caught=True):
                yield Noise(lands, "scrape")
            case ev.Fall():
                yield Noise(lands, "plunge")
                yield Noise(lands + PLUNGE_S, "splash" if is_water(event.name) else "landing")
            case ev.Collision() | ev.StateChanged(state="prone" | "pain", on=True):
                yield Noise(lands, "body")
            case ev.WentOut() if event.reason not in ("fled", "surrendered", "fell"):
                yield Noise(lands + _SWING_S, "body")
            case ev.ItemDamage(broken=True):
                yield Noise(lands, "snap")
            case ev.DoorMoved():
                yield Noise(lands, "door")
            case SpellCast(stage="done"):
                yield Noise(cue.starts, "cast")
            case ev.Damage(cause="spell"):
                yield Noise(lands, "blast" if event.force else "hit", _loudness(event.force or event.damage))
            case Healed():
                yield Noise(lands, "cure")
            case ev.End():
                yield Noise(lands + _SWING_S, self._ending(event, players))
            case ev.FighterEvent() if is_hazard_wound(event):
                yield Noise(lands, "sizzle") if self._is_on_coals(cue, event) else Noise(lands, "hit", _SOFTEST)
            case _ if is_impact(event):
                force, wound = _force_and_wound(event)
                name = "armor" if wound <= 0 else "heavy hit" if force >= _HEAVY_FORCE else "hit"
                yield Noise(lands, name, _loudness(force))

    def _is_on_a_shield(self, blocked: ev.Attack) -> bool:
        """False if a weapon made the block, which only a rule set that names the `guard_weapon` allows."""
        guard = getattr(blocked, "guard_weapon", None)
        return guard is None or "shield" in guard or guard == "buckler"

    def _force_on_shield(self, number: int) -> int:
        """The force of the attack in this cue, if a later event of that instant gives it."""
        cues = self.schedule.cues
        after = (cue.event for cue in cues[number : count_landed(cues, cues[number].lands)])
        return next((_force_and_wound(each)[0] for each in after if isinstance(each, ev.Damage)), _USUAL_FORCE)

    def _is_on_coals(self, cue: Cue, wound: ev.FighterEvent) -> bool:
        view = self.schedule.view_at(cue.lands)
        fighter = view.fighters[wound.fighter]
        hazard = view.terrain.hazard_under(fighter.at, fighter.body.body_ft)
        return hazard is not None and hazard_look(hazard) == "coals"

    def _ending(self, end: ev.End, players: Collection[str]) -> str:
        sides = {each.side for each in self.schedule.fighters.values() if each.name in players}
        return "draw" if end.winner is None else "defeat" if sides and end.winner not in sides else "victory"


def _loudness(force: int, full: int = _FULL_FORCE) -> float:
    return _SOFTEST + (1 - _SOFTEST) * min(1, max(0, force) / full)


def _force_and_wound(event: ev.Event) -> tuple[int, int]:
    """How hard a blow struck, and how much of it got past armor. HârnMaster calls them impact and effective impact."""
    if isinstance(event, ev.Damage):
        return event.force or event.damage, event.wound
    return getattr(event, "impact", 0), getattr(event, "effective", 0)
