"""What can be seen of a fight, folded from its events alone."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self

from tactics.engine.display.sides.sightings import OUT_OF_SIGHT, Looked, Lost, Noticed, Spotted
from tactics.engine.state import events as ev
from tactics.engine.state.components import FULL_SPACE_FT
from tactics.engine.state.fighter import Body
from tactics.engine.state.goal import Goal
from tactics.engine.state.sight import Sighted
from tactics.engine.state.spell_events import GroundChanged, Healed
from tactics.grid.cells import STANDARD
from tactics.grid.geometry import Point
from tactics.grid.terrain import LaidGround, Terrain


@dataclass(frozen=True, slots=True)
class FighterView:
    name: str
    side: str
    body: Body
    figure: str
    at: Point
    hp: int | None
    full_hp: int | None
    notes: str = ""
    toward: Point = (1, 0)
    foe: str | None = None
    gear: ev.Gear | None = None
    features: tuple[str, ...] = ()
    shed: ev.Shed | None = None
    states: tuple[str, ...] = ()
    space_ft: int = FULL_SPACE_FT
    blocked: bool = False
    penalty: int = 0
    due: int = 1
    other_hand_due: int = 0
    out: str | None = None
    finished_by: str = ""
    gone_over: bool = False
    traded: frozenset[str] = frozenset()
    """The names of the fighters with whom he has traded blows."""
    seen_by: frozenset[str] = frozenset()
    """Under fog, the other sides that see him."""
    record: tuple[ev.FighterEvent, ...] = ()
    """His other events, from which the rule set makes his card."""

    @property
    def is_on_the_map(self) -> bool:
        return self.out != "fled" and not self.gone_over and not self.is_lost

    @property
    def is_lost(self) -> bool:
        """Whether this is only how a side last saw him."""
        return OUT_OF_SIGHT in self.states


@dataclass(frozen=True, slots=True)
class View:
    second: int
    switches: Mapping[str, bool]
    terrain: Terrain
    fighters: Mapping[str, FighterView]
    lying: Mapping[int, ev.Dropped] = field(default_factory=dict)
    end: ev.End | None = None
    damaged: Mapping[Point, int] = field(default_factory=dict)
    """The hit points left to each door or piece of furniture that has been struck, by its `Thing.key`."""
    goal: Goal | None = None
    fog: bool = False
    expected: tuple[ev.Awaited, ...] = ()
    """Everyone who was to arrive after the start."""
    known_to: str | None = None
    """The side whose knowledge this is, or None for a view of everything."""

    @classmethod
    def at_start(cls, start: ev.Start) -> Self:
        fighters = {each.name: _newly(each) for each in start.fighters}
        return cls(
            0,
            start.house_rules,
            _terrain_of(start.map.rows, start.map.legend),
            fighters,
            goal=start.goal,
            fog=start.fog,
            expected=start.awaited,
        )

    @property
    def standing(self) -> list[FighterView]:
        return [fighter for fighter in self.fighters.values() if not fighter.out and not fighter.is_lost]

    @property
    def awaited(self) -> list[ev.Awaited]:
        """Those who are still to arrive."""
        return [each for each in self.expected if each.name not in self.fighters]

    def is_seen_by(self, side: str, fighter: FighterView) -> bool:
        return side == fighter.side or (side in fighter.seen_by if self.fog else "hidden" not in fighter.states)

    def after(self, events: Iterable[ev.Event], second: int) -> "View":
        terrain, fighters, lying, end = self.terrain, dict(self.fighters), dict(self.lying), self.end
        damaged, known_to = self.damaged, self.known_to
        for event in _unpacked(events):
            match event:
                case Looked():
                    known_to = event.side
                case Spotted():
                    fighters[event.fighter] = event.found
                case Lost():
                    fighters |= {name: replace(f, foe=None) for name, f in fighters.items() if f.foe == event.fighter}
                    fighters[event.fighter] = replace(
                        fighters[event.fighter], states=(OUT_OF_SIGHT,), foe=None, out=None
                    )
                case ev.End():
                    end = event
                case ev.Joined():
                    fighters[event.fighter] = _newly(event.who)
                case ev.DoorMoved():
                    terrain = terrain.with_door(terrain.plan.door_at[event.at], closed=not event.open)
                case ev.ThingStruck():
                    thing = terrain.plan.thing_at[event.at]
                    terrain = terrain.with_broken([thing]) if event.broken else terrain
                    damaged = {**damaged, thing.key: event.hp}
                case GroundChanged():
                    terrain = terrain.with_ground(laid_by(event), laid=event.on)
                case ev.Dropped():
                    lying[event.id] = event
                case ev.Taken(id=int(taken)):
                    del lying[taken]
                case ev.Attack(is_melee=True):
                    for one, other in ((event.fighter, event.target), (event.target, event.fighter)):
                        fighters[one] = replace(fighters[one], traded=fighters[one].traded | {other})
                case ev.FighterEvent():
                    fighters[event.fighter] = _fold(fighters[event.fighter], event)
        fixed = self.goal, self.fog, self.expected
        return View(second, self.switches, terrain, fighters, lying, end, damaged, *fixed, known_to)


def _unpacked(events: Iterable[ev.Event]) -> Iterator[ev.Event]:
    for event in events:
        yield from event.changes if isinstance(event, Noticed) else (event,)


_terrain_of = lru_cache(maxsize=2)(Terrain.from_rows)
"""The lab starts a view at each foot of a drag, and must not work out the map again each time."""


def laid_by(event: GroundChanged) -> LaidGround:
    return LaidGround(replace(STANDARD[event.like], name=event.name, damage=event.damage), event.cells, event.look)


def _newly(who: ev.Entered) -> FighterView:
    body = Body(who.body_ft, who.token_ft)
    return FighterView(who.name, who.side, body, who.figure, who.at, who.hp, who.full_hp, who.notes)


def _fold(fighter: FighterView, event: ev.FighterEvent) -> FighterView:
    match event:
        case ev.Moved() | ev.Knockback():
            return replace(fighter, at=event.to)
        case Sighted():
            return replace(fighter, seen_by=fighter.seen_by ^ {event.side})
        case ev.Faced():
            return replace(fighter, toward=event.toward, foe=event.foe)
        case ev.Gear():
            return replace(fighter, gear=event)
        case ev.Due():
            return replace(fighter, due=event.next, other_hand_due=event.other_hand)
        case ev.Space():
            return replace(fighter, space_ft=event.space, blocked=event.blocked, penalty=event.penalty)
        case ev.StateChanged():
            others = tuple(state for state in fighter.states if state != event.state)
            return replace(fighter, states=(*others, event.state) if event.on else others)
        case ev.Damage(hp=hp) | ev.Overruled(hp=int(hp)) | Healed(hp=int(hp)):
            return replace(fighter, hp=hp, record=(*fighter.record, event))
        case ev.WentOut():
            fighter = fighter if fighter.out else replace(fighter, finished_by=event.finished_by)
            return replace(fighter, out=event.reason, space_ft=FULL_SPACE_FT, blocked=False, penalty=0)
        case ev.Woke():
            return replace(fighter, out=None, gone_over=False)
        case ev.Fall():
            return replace(fighter, gone_over=not event.caught)
        case ev.Shaped():
            body, shed = Body(event.body_ft, event.token_ft), event.sheds or fighter.shed
            return replace(fighter, body=body, features=event.features, shed=shed)
        case ev.Attack() | ev.Caption() | ev.OrderRefused() | ev.Reasoned() | ev.Taken():
            return fighter
        case _:
            return replace(fighter, record=(*fighter.record, event))
