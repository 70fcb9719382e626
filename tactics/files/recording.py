"""A fight in one JSON file: its scenario resolved, its seed, its inputs and its events."""

import base64
import io
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import Field, TypeAdapter, ValidationError

from tactics import __version__, rulesets
from tactics.common.errors import InputError, located
from tactics.common.resources import plain_values
from tactics.common.schema import Model, Name, Table, Whole
from tactics.engine.fight import Fight
from tactics.engine.predict.throws import NextThrow, next_throws
from tactics.engine.ruleset import RuleSet
from tactics.engine.state.events import Event, Start
from tactics.engine.state.inputs import Input, Intended, Ordered, Ruled
from tactics.engine.state.order import MAX_SECONDS
from tactics.engine.table.aftermath import Care
from tactics.files.maps import map_file
from tactics.files.maps.battle_map import BattleMap, Picture
from tactics.files.recorded_events import check_story, check_values, names_in
from tactics.files.saving import save
from tactics.files.scenario import Scenario, scenario_from
from tactics.files.sources import Source

FORMAT = 1
_PICTURE_PIXELS = 2048
_INPUTS = {kind.type: kind for kind in get_args(Input)}
Second = Annotated[Whole, Field(ge=0, le=MAX_SECONDS)]


class _Version(Model):
    format: Whole


class _File(_Version):
    tactics: str = ""
    scenario: Table
    picture: str | None = None
    seed: Annotated[Whole, Field(ge=0)]
    players: list[str] = Field(default_factory=list)
    second: Second
    watched: Second = 0
    seen: Second = 0
    rewound: bool = False
    aftermath: list[Care] = Field(default_factory=list)
    sees_everything: bool = False
    players_window: Name | None = None
    inputs: list[Table]
    events: list[Table]


@dataclass(frozen=True, slots=True)
class Recording:
    rules: RuleSet
    document: Table
    """The scenario, needing no other file."""
    map: BattleMap
    seed: int
    inputs: Sequence[Input]
    events: Sequence[Event]
    second: int
    """The last second that was played."""
    players: tuple[str, ...] = ()
    watched: int = 0
    """The second that was on the screen."""
    seen: int = 0
    """The latest whole second that a player has watched, though he may have stepped back since."""
    rewound: bool = False
    """True if a player has undone seconds that he had watched, or has taken new dice."""
    aftermath: tuple[Care, ...] = ()
    """The healing and rest that a game master has given after the fight."""
    sees_everything: bool = False
    """True if the user has the game master's view, whomever he plays."""
    players_window: str | None = None
    """The side that the players' window is open for."""

    @classmethod
    def of(cls, scenario: Scenario, fight: Fight) -> "Recording":
        return cls(
            scenario.rules, scenario.document, scenario.map, fight.seed, fight.inputs, fight.events, fight.second
        )

    def scenario(self, path: Path = Path("recording")) -> Scenario:
        """The scenario, rebuilt in order to play on. Watching needs only the events."""
        names = {None, *names_in(self.events), *_newcomers(self.inputs)}
        for number, given in enumerate(self.inputs, start=1):
            if isinstance(given, Ordered | Intended):
                action = self.rules.actions.get(given.order.do)
                if action is None or given.order.target not in names or action.fault(given.order):
                    raise InputError(f"{path}: input {number} is damaged: it is no order that these rules have")
        return scenario_from(Source(path, self.document, "toml"), picture=self.map.picture)

    def throws_by_second(self, fight: Fight) -> Iterator[tuple[int, Mapping[str, NextThrow]]]:
        """Replay on a fight that is at second 0, and give the knock-back forecasts at the end of each second.

        It stops where today's rules make the fight go another way than it was recorded.
        """
        fight.follow(self.inputs, self.second, fight.controllers)
        new, agreed = fight.events, 0
        while list(self.events[agreed : agreed + len(new)]) == new:
            yield fight.second, next_throws(fight)
            if fight.end or fight.second == self.second:
                return
            agreed, new = agreed + len(new), fight.step()


def first_difference(events: Sequence[Event], again: Sequence[Event]) -> int | None:
    """The second at which a fight, run again, first goes another way."""
    for old, new in zip(events, again, strict=False):
        if old != new:
            return min(old.second, new.second)
    extra = [*events[len(again) :], *again[len(events) :]]
    return extra[0].second if extra else None


def write_recording(recording: Recording, path: Path) -> None:
    picture = recording.map.picture
    head = {
        "format": FORMAT,
        "tactics": __version__,
        "scenario": recording.document,
        "picture": _shrunk(picture) if picture else None,
        "seed": recording.seed,
        "players": recording.players,
        "second": recording.second,
        "watched": recording.watched,
    }
    if recording.players:
        head |= {"seen": recording.seen, "rewound": recording.rewound}
    if recording.aftermath:
        head["aftermath"] = [each.model_dump(exclude_defaults=True) for each in recording.aftermath]
    views = {"sees_everything": recording.sees_everything, "players_window": recording.players_window}
    head |= {key: value for key, value in views.items() if value}
    inputs = ",\n".join(json.dumps(_input_table(each)) for each in recording.inputs)
    events = ",\n".join(event.to_json() for event in recording.events)
    save(path, f'{json.dumps(head)[:-1]},\n"inputs": [\n{inputs}\n],\n"events": [\n{events}\n]}}\n'.encode())


def read_recording(source: Source) -> Recording:
    with located(source.path):
        if source.kind != "recording":
            raise InputError("this is not a recording; make one with `tactics run --record FILE`")
        version = _Version.read({"format": source.document["format"]}).format
        if version > FORMAT:
            raise InputError(f"this recording has format {version}, from a newer Tactics; update Tactics to open it")
        plain_values(source.document | {"events": None})
        file = _File.read(source.document)
        check_values(file.events)
        rules = rulesets.rule_set(str(file.scenario.get("rules", rulesets.DEFAULT)))
        inputs = [_typed(_INPUTS, each, f"input {number}") for number, each in enumerate(file.inputs, start=1)]
        events = [
            _typed(rules.files.events, each, f"event {number}") for number, each in enumerate(file.events, start=1)
        ]
        check_story(rules, events, file.second)
        _check_rulings(rules, inputs, names_in(events) | _awaited(events))
        with located("map"):
            plain = map_file.read(file.scenario.get("map", {}), source.path.parent, source.path.stem)
    battle_map = BattleMap(plain.title, plain.terrain, Picture(file.picture) if file.picture else None, plain.floor)
    playing = tuple(file.players), file.watched, file.seen, file.rewound
    at_the_table = tuple(file.aftermath), file.sees_everything, file.players_window
    return Recording(rules, file.scenario, battle_map, file.seed, inputs, events, file.second, *playing, *at_the_table)


def _awaited(events: Sequence[Event]) -> set[str]:
    return {each.name for event in events if isinstance(event, Start) for each in event.awaited}


def _newcomers(inputs: Sequence[Input]) -> set[str]:
    return {str(each.ruling.entry.get("name")) for each in inputs if isinstance(each, Ruled) and each.ruling.entry}


def _check_rulings(rules: RuleSet, inputs: Sequence[Input], names: set[str]) -> None:
    """Refuse a ruling that names a fighter or a state that the fight does not have."""
    known = {None, *names, *_newcomers(inputs)}
    for number, given in enumerate(inputs, start=1):
        if isinstance(given, Ruled) and given.ruling.entry is None:
            if given.ruling.fighter not in known:
                raise InputError(
                    f"input {number} is damaged: its ruling is on {given.ruling.fighter!r}, who is not there"
                )
            if strays := [each for each in given.ruling.states if each not in rules.core.rulable_states]:
                raise InputError(f"input {number} is damaged: {strays[0]!r} is no state that can be ruled")


def _input_table(given: Input) -> Table:
    table = {field.name: getattr(given, field.name) for field in fields(given)}
    for key, value in table.items():
        if isinstance(value, Model):
            table[key] = value.model_dump(by_alias=True, exclude_defaults=True, exclude={"second"})
    return {"type": given.type, **table}


@cache
def _adapter(kind: type[Any]) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _typed(kinds: Any, table: Table, where: str) -> Any:
    kind = kinds.get(str(table.get("type")))
    if kind is None:
        raise InputError(f"{where} has the unknown type {table.get('type')!r}")
    try:
        return _adapter(kind).validate_python(table)
    except ValidationError as error:
        fault = error.errors()[0]
        why = (
            "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"].lower().removeprefix("value error, ")
        )
        raise InputError(f"{where} is damaged: {'.'.join(map(str, fault['loc']))}: {why}") from None


@cache
def _shrunk(picture: Picture) -> str:
    data = io.BytesIO()
    picture.decoded(_PICTURE_PIXELS).save(data, "JPEG", quality=85)
    return base64.b64encode(data.getvalue()).decode("ascii")
