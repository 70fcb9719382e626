"""Changes to a map's cells, kinds and size, and to the scripted orders that must follow a change."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from string import ascii_letters

from tactics.common.errors import InputError
from tactics.common.names import find, fold
from tactics.common.schema import Table
from tactics.engine.state.order import ScriptedOrder
from tactics.files.maps.battle_map import BattleMap, check_size
from tactics.grid import cells
from tactics.grid.geometry import Point
from tactics.grid.terrain import Terrain

Block = tuple[int, int, int, int]
"""Cells, as left, top, width and height."""


def painted(battle_map: BattleMap, blocks: Iterable[Block], char: str, but: Iterable[Point] = ()) -> BattleMap:
    """The map with `blocks` filled with the map character `char`, except for the cells in `but` and any off the map."""
    terrain, plan, before = battle_map.terrain, battle_map.terrain.plan, battle_map.terrain.drawn
    rows = list(before)
    for left, top, width, height in blocks:
        start, end = max(left, 0), min(left + width, plan.width)
        for y in range(max(top, 0), min(top + height, plan.height)) if start < end else ():
            rows[y] = rows[y][:start] + char * (end - start) + rows[y][end:]
    for x, y in but:
        rows[y] = rows[y][:x] + before[y][x] + rows[y][x + 1 :]
    return battle_map if tuple(rows) == before else replace(battle_map, terrain=terrain.redrawn(rows))


def with_kind(battle_map: BattleMap, kind: cells.Kind) -> BattleMap:
    """The map with `kind` in its legend. Any cells that are drawn with its character become of that kind."""
    terrain = battle_map.terrain
    if terrain.plan.kinds.get(kind.char) == kind:
        return battle_map
    kinds = {each.char: each for each in (*terrain.plan.legend, kind)}
    legend = tuple(each for char, each in kinds.items() if each != cells.STANDARD.get(char))
    return replace(battle_map, terrain=Terrain.from_rows(terrain.drawn, legend))


def free_char(battle_map: BattleMap, name: str) -> str:
    """A character that means nothing on this map yet: a letter of `name` if one is free."""
    for char in f"{name.lower()}{ascii_letters}":
        if char in ascii_letters and char not in battle_map.terrain.plan.kinds and char.lower() not in cells.STANDARD:
            return char
    raise InputError("The map's legend has no letter left for another kind.")


def resized(battle_map: BattleMap, area: Block) -> BattleMap:
    """The map cut or extended to `area`. New cells are floor, and the picture stays on the same cells."""
    left, top, width, height = area
    check_size(width, height)
    old, floor = battle_map.terrain.drawn, battle_map.terrain.plan.char_for(cells.FLOOR)
    rows = [floor * min(max(-left, 0), width) + row[max(left, 0) :] for row in old]
    rows = [(rows[y] if 0 <= y < len(old) else "")[:width].ljust(width, floor) for y in range(top, top + height)]
    plain = replace(battle_map, terrain=battle_map.terrain.redrawn(rows))
    if battle_map.picture is None:
        return plain
    x, y, across, down = battle_map.picture_area_ft
    return plain.with_picture(battle_map.picture.source, (x - left, y - top, across, down))


def relocated(moved: Callable[[Point], Point], order: Table) -> Table:
    """The order with each place that it names moved."""
    read = ScriptedOrder.read(order)
    places = {key: moved(at) for key, at in (("to", read.to), ("at", read.at)) if at and moved(at) != at}
    return order | {find(key, order) or key: list(at) for key, at in places.items()}


def retargeted(old: str, new: str | None, order: Table) -> Table | None:
    """The order with its target `old` renamed to `new`. If `new` is None, an order aimed at `old` gives None."""
    key = find("target", order)
    if key is None or fold(str(order[key])) != fold(old):
        return order
    return None if new is None else order | {key: new}
