"""The rubble, hazard or wall that a spell leaves in its area while it lasts."""

from dataclasses import replace

import esper

from tactics.engine.magic.areas import Aim
from tactics.engine.spatial.routes import Heading
from tactics.engine.state.effects import LingeringGround
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.spell_events import GroundChanged
from tactics.engine.state.world import World
from tactics.grid import cells
from tactics.grid.geometry import body_cells
from tactics.grid.terrain import LaidGround

_LIKE = {"rubble": cells.RUBBLE, "hazard": cells.HAZARD, "wall": cells.WALL}


def ground_left(world: World, aim: Aim) -> LaidGround | None:
    """The ground that a spell would leave. Ours: only floor and rubble change, and no wall rises under a body."""
    spell, zone, terrain = aim.spell, aim.zone, world.terrain
    if spell.ground is None or zone is None:
        return None
    kind = replace(cells.STANDARD[_LIKE[spell.ground]], name=spell.name)
    kind = replace(kind, damage=str(spell.ground_damage)) if spell.ground_damage else kind
    bodies = world.fighters.values() if spell.ground == "wall" else ()
    taken = {cell for each in bodies for cell in body_cells(each.at, each.body.body_ft)}
    free = (cell for cell in zone.cells(terrain) if terrain.cell(*cell) in (cells.FLOOR, cells.RUBBLE))
    covered = tuple(cell for cell in free if cell not in taken)
    return LaidGround(kind, covered, spell.appearance) if covered else None


def lay(world: World, caster: Fighter, ground: LaidGround, until: int | None) -> None:
    lingering = LingeringGround(ground, caster, until)
    world.add_entity(lingering)
    world.wake_at(until or 0)
    _change(world, lingering, on=True)


def clear_expired(world: World) -> None:
    for entity, lingering in sorted(esper.get_component(LingeringGround)):
        if lingering.until is not None and lingering.until <= world.second:
            esper.delete_entity(entity, immediate=True)
            _change(world, lingering, on=False)


def _change(world: World, lingering: LingeringGround, *, on: bool) -> None:
    (kind, covered, look), by = lingering.ground, lingering.by.name
    world.terrain = world.terrain.with_ground(lingering.ground, laid=on)
    world.revision += 1
    world.checked_at.pop("outcome", None)
    for _, heading in world.having(Heading):
        heading.path.clear()
    for fighter in world.crowd.standing:
        world.alert(fighter)
    world.emit(GroundChanged(world.second, by, kind.name, on, kind.like, kind.damage, covered, look, lingering.until))
