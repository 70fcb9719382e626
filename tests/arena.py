"""Small fights for tests. Any die that a test does not fix shows its middle face: d20 10, d10 5, d8 4, d6 3, d4 2."""

import json
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from textwrap import dedent

import esper

from tactics.engine.display.view import View
from tactics.engine.state.components import Armed, Cramped, Facing, Out, Reach, State
from tactics.files.scenario import load_scenario, scenario_from
from tactics.files.sources import Source
from tactics.grid import cells
from tactics.grid.geometry import bodies_overlap, body_cells, squared_distance
from tactics.grid.terrain import Terrain
from tactics.hackmaster.components import Health
from tactics.harnmaster.components import Condition

SHARED = Path(__file__).parents[2] / "shared"


def brawling(name, *sets):
    """A bundled scenario with its tacticians replaced by brawlers, who are many times quicker."""
    loaded = load_scenario(name, sets)
    entrants = (
        each
        if each.entry.control == "script"
        else replace(each, entry=each.entry.model_copy(update={"control": "brawler"}))
        for each in loaded.setup.entrants
    )
    return replace(loaded, setup=replace(loaded.setup, entrants=tuple(entrants)))


def room(picture):
    return Terrain.from_rows(dedent(picture).split())


def man(name, at, *orders, **keys):
    """A scripted swordsman with no modifiers, ready at second 1, who feels no pain."""
    usual = {"control": "script", "start": 1, "hp": 60, "threshold": 60, "weapon": "longsword"}
    entry = {"name": name, "at": list(at), "orders": list(orders), **usual, **keys}
    return {key: value for key, value in entry.items() if value is not None}


def red(*orders, at=(12, 6), **keys):
    return man("Red", at, *orders, **keys)


def blue(*orders, at=(17, 6), **keys):
    return man("Blue", at, *orders, **keys)


def order(do, second=1, **keys):
    return {"do": do, "second": second, **{key.rstrip("_"): value for key, value in keys.items()}}


def attack(target="Blue", second=1, **keys):
    return order("attack", second, target=target, **keys)


def move(to, second=1, **keys):
    return order("move", second, to=list(to), **keys)


def scenario(*fighters, size=(30, 12), rows=None, seconds=5, off=(), sets=(), **keys):
    document = {
        "map": {"rows": dedent(rows).strip("\n")} if rows else {"size": list(size)},
        "seconds": seconds,
        "house_rules": dict.fromkeys(off, False),
        "fighter": list(fighters),
        **keys,
    }
    return scenario_from(Source(Path("test.toml"), document, "toml"), sets)


def play(*fighters, **keys):
    """Play it out a second at a time, checking the invariants, and that every fixed face was called for."""
    loaded = scenario(*fighters, **keys)
    with loaded.fight(seed=0) as fight:
        with fight.world() as world:
            world.dice._random = lambda: 0.49
        view = watch(fight)
        assert not fight.unused_faces()
        return Story(loaded, fight.events, view)


class Story:
    def __init__(self, loaded, events, view):
        self.events = [json.loads(event.to_json()) for event in events]
        self.view = view
        self.rules = loaded.rules
        lines = filter(None, map(loaded.rules.display.log_line, events))
        self.log = [text for line in lines for text in (line.headline, *line.sums)]

    def all(self, kind, fighter=None, **fields):
        wanted = {"type": kind, **({"fighter": fighter} if fighter else {}), **fields}
        return [event for event in self.events if all(event.get(key) == value for key, value in wanted.items())]

    def values(self, kind, *keys, fighter=None, **fields):
        """The named fields of each such event: a tuple of them, or with one key, the bare value."""
        found = [tuple(event[key] for key in keys) for event in self.all(kind, fighter, **fields)]
        return found if len(keys) > 1 else [values[0] for values in found]

    def at(self, name):
        return self.view.fighters[name].at

    def states(self, name):
        return self.view.fighters[name].states

    def card(self, name):
        return self.rules.display.card(self.view.fighters[name])

    @property
    def refusals(self):
        return self.values("order_refused", "reason")


def watch(fight):
    """Step to the end. After every second the invariants hold, and the view of the events equals the world."""
    view = View.at_start(fight.events[0]).after(fight.events, fight.second)
    while not fight.end:
        before, events = view, fight.step()
        view = view.after(events, fight.second)
        if events:
            check_paths(before, events)
            check_bodies(view)
            with fight.world() as world:
                check_view(view, world, fight.rules)
    return view


def check_bodies(view):
    for fighter in view.standing:
        assert all(
            view.terrain.cell(*cell) not in cells.STOPS_BODIES for cell in body_cells(fighter.at, fighter.body.body_ft)
        )
    for a, b in combinations(view.standing, 2):
        assert not bodies_overlap(a.at, a.body.body_ft, b.at, b.body.body_ft), (a.name, b.name)


def check_paths(before, events):
    """Each move and push starts where he was, and goes a step at a time over open floor."""
    before = before.after([event for event in events if event.type == "join"], 0)
    at = {name: fighter.at for name, fighter in before.fighters.items()}
    widths = {name: fighter.body.body_ft for name, fighter in before.fighters.items()}
    ground = before.after([event for event in events if event.type == "door" and event.open], 0)
    for event in events:
        if event.type in ("break", "ground"):
            ground = ground.after([event], 0)
        opened = ground.terrain
        if event.type == "shape":
            widths[event.fighter] = event.body_ft
        if event.type in ("move", "knockback"):
            body_ft = widths[event.fighter]
            assert (event.path[0], event.path[-1]) == (at[event.fighter], event.to)
            at[event.fighter] = event.to
            if getattr(event, "cause", "") not in ("wake", "ruling"):
                for here, there in zip(event.path, event.path[1:], strict=False):
                    assert squared_distance(here, there) <= 2
                    assert all(opened.cell(*cell) not in cells.STOPS_BODIES for cell in body_cells(there, body_ft))


def check_view(view, world, rules):
    assert view.terrain.rows == world.terrain.rows
    assert {n: (each.item, each.at) for n, each in view.lying.items()} == {
        n: (each.item, each.at) for n, each in world.dropped_items()
    }
    for name, fighter in world.fighters.items():
        seen, cramped, out = view.fighters[name], fighter.get(Cramped) or Cramped(), fighter.get(Out)
        states = {each.name for each in esper.components_for_entity(fighter.entity) if isinstance(each, State)}
        assert (seen.at, seen.body, seen.out) == (fighter.at, fighter.body, out and out.reason)
        assert (seen.space_ft, seen.blocked, seen.penalty) == (cramped.space_ft, cramped.blocked, cramped.penalty)
        assert seen.toward == fighter[Facing].toward
        assert seen.due == world.second + world.rules.seconds_until_due(world, fighter)
        assert (seen.gear.weapon, seen.gear.reach) == (fighter[Armed].in_hand, fighter[Reach].reach_ft)
        assert set(seen.states) == states
        if condition := fighter.get(Condition):
            card = rules.display.card(seen)
            bare = [each.removesuffix(" (fall)").removesuffix(" (hazard)") for each in card.wounds]
            assert bare == list(map(str, condition.wounds))
            assert card.health_text == f"UP {condition.universal}"
        else:
            assert seen.hp == fighter[Health].hp
