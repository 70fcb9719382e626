"""What the mouse does on the lab's board: drag or add a token, measure, paint, trace, or fit the picture."""

import math
from collections.abc import Callable
from dataclasses import replace

import pygame

from tactics.common.errors import InputError
from tactics.common.schema import Table
from tactics.files.editing import tracing
from tactics.files.editing.reshaping import Block, painted
from tactics.grid import cells
from tactics.grid.geometry import Point, bodies_overlap, body_cells, squared_distance, straight_steps
from tactics.grid.lines import Spot
from tactics.ui.board.board import Board
from tactics.ui.kit import sketch
from tactics.ui.lab.experiment import Experiment
from tactics.ui.lab.preparing.polyline import Polyline

PAINTS = {
    "Wall": cells.WALL,
    "Floor": cells.FLOOR,
    "Obstacle": cells.OBSTACLE,
    "Rubble": cells.RUBBLE,
    "Door": cells.CLOSED_DOOR,
    "Exit": cells.EXIT,
    "Drop": cells.DROP,
    "Hazard": cells.HAZARD,
}
OWN_KIND = "Own kind"
"""The tool that paints with one of the characters that the map's legend adds."""
TEMPLATE, GROUP = "Template", "Group"
"""The tools that add a fighter at each click, and that gather some fighters round one click."""
TOOL_KEYS = dict(zip(("Move", "Ruler", *PAINTS, "Picture", "Scale"), "12345678dz9q", strict=True))
_TIPS = {
    "Move": "Drag a token, or click a door",
    "Ruler": "Drag to measure",
    "Picture": "Drag the picture; the wheel scales it",
    "Scale": "Drag across the picture's squares to set its scale",
}
SHAPES = ("Brush", "Line", "Rectangle", "Polyline", "Circle")
WIDTHS_FT = (1, 2, 3, 5)
_SNAP_FT = 3
_CLICK_PIXELS = 5
"""A press and a release no farther apart than this are a click, and not a drag."""


class Tools:
    def __init__(self, experiment: Experiment, board: Board, on_scale_dragged: Callable[[Spot, Spot], None]) -> None:
        self.experiment, self.board, self._on_scale_dragged = experiment, board, on_scale_dragged
        self.polyline = Polyline(experiment)
        self.template = self.side = ""
        self._group: list[str] = []
        self._pressed_at = self._moved_to = 0, 0
        self._starts_line = False
        self._door: tuple[object, list[Point]] = None, []
        self.tool, self.shape, self.width_ft = "Move", SHAPES[0], 1
        self.own_char = ""
        self.trail: list[Spot] = []
        """The mouse's path since its button was pressed, in feet."""
        self.ruler: tuple[Point, Point] | None = None
        self._held: tuple[str, Spot] | None = None
        self._panning_from: tuple[int, int] | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self.trail)

    @property
    def paint(self) -> cells.Kind | None:
        """The kind of cell that the tool paints. None for any other tool, or if an undo has taken the kind away."""
        char = self.own_char if self.tool == OWN_KIND else PAINTS.get(self.tool, "")
        return self.experiment.draft.map.terrain.plan.kinds.get(char)

    def take(self, tool: str) -> None:
        self.tool, self.ruler = tool, None
        self.polyline.end()

    def take_shape(self, shape: str) -> None:
        """Take a shape, and with it the wall, unless the tool in hand is one that paints shapes."""
        self.take(self.tool if self.paint and not (self.tool == "Door" and shape in SHAPES[3:]) else "Wall")
        self.shape = shape

    def take_template(self, template: str, side: str) -> None:
        self.take(TEMPLATE)
        self.template, self.side = template, side

    def take_group(self, names: list[str]) -> None:
        self.take(GROUP)
        self._group = names

    def stop(self) -> bool:
        """End a polyline, or the placing of fighters. Returns whether either was under way."""
        if self.tool in (TEMPLATE, GROUP):
            self.take("Move")
            return True
        was_tracing = self.polyline.last is not None
        self.polyline.end()
        return was_tracing

    @property
    def traces(self) -> bool:
        """Whether each click makes a corner of a polyline."""
        return self.paint is not None and self.shape == "Polyline" and self.tool != "Door"

    @property
    def is_dragged(self) -> bool:
        return math.dist(self._pressed_at, self._moved_to) > _CLICK_PIXELS

    def door_at(self, spot: Spot) -> list[Point] | None:
        """The cells of the door that a click here would set into a wall. None if the click would set none."""
        terrain = self.experiment.draft.map.terrain
        if self.tool != "Door" or (self.trail and self.is_dragged) or not (wall := tracing.wall_near(terrain, spot)):
            return None
        if self._door[0] != (terrain, wall):
            self._door = (terrain, wall), tracing.door_in(terrain, wall)
        return self._door[1]

    def corner_at(self, spot: Spot) -> Point:
        return self.polyline.corner_at(spot, freely=_is_shift_held())

    def circle(self, trail: list[Spot]) -> tuple[Spot, float]:
        """The middle and the radius of the circle that a drag gives, to the half foot."""
        (x, y), end = sketch.between(trail[0], trail[-1], 0.5 * _is_shift_held()), trail[-1]
        center = round(2 * x) / 2, round(2 * y) / 2
        return center, min(round(2 * math.dist(center, end)) / 2, cells.MAX_SIDE_FT)

    def take_paint(self, char: str) -> None:
        """Take the tool that paints this map character."""
        self.take(next((name for name, each in PAINTS.items() if each == char), OWN_KIND))
        self.own_char = char if self.tool == OWN_KIND else self.own_char

    def described(self, tool: str) -> tuple[str, str]:
        """A tool's button and tip. A paint whose character the legend has given to another kind takes its name."""
        if tool not in PAINTS:
            return tool, _TIPS[tool]
        kind = self.experiment.draft.map.terrain.plan.kinds[PAINTS[tool]]
        return tool if kind.like == kind.char else kind.name.capitalize(), f"Paint {kind.name}"

    def next_width(self) -> None:
        self.width_ft = WIDTHS_FT[(WIDTHS_FT.index(self.width_ft) + 1) % len(WIDTHS_FT)]

    def blocks(self, trail: list[Spot]) -> list[Block]:
        """The rectangles of cells that a stroke along this trail would paint."""
        points, width = [(math.floor(x), math.floor(y)) for x, y in trail], self.width_ft
        if (door := self.door_at(trail[0])) is not None:
            return [(x, y, 1, 1) for x, y in door]
        if self.shape == "Rectangle":
            (left, right), (top, bottom) = (sorted((points[0][axis], points[-1][axis])) for axis in (0, 1))
            return [(left, top, right - left + 1, bottom - top + 1)]
        if self.traces:
            stroke = tracing.sealed(filter(None, (self.polyline.last, self.corner_at(trail[-1]))))
        elif self.shape in SHAPES[3:] and self.tool == "Door":
            terrain = self.experiment.draft.map.terrain
            ends = [tracing.corner_for(terrain, spot, None) for spot in (trail[0], trail[-1])]
            stroke = [cell for cell in tracing.sealed(ends) if cell not in ends or terrain.cell(*cell) != cells.WALL]
        elif self.shape == "Circle":
            stroke = tracing.circle(*self.circle(trail)) if len(trail) > 1 else points
        else:
            stroke = points[:1]
            for point in points[-1:] if self.shape == "Line" else points:
                stroke += straight_steps(stroke[-1], point)
        return [(x - width // 2, y - width // 2, width, width) for x, y in dict.fromkeys(stroke)]

    def press(self, pixel: tuple[int, int], button: int) -> None:
        spot, name = self.board.camera.to_feet(pixel), self.board.fighter_at(pixel, self.experiment.time)
        if button == pygame.BUTTON_LEFT and self.tool == "Move" and name:
            at = self.experiment.view.fighters[name].at
            self._held = name, (at[0] - spot[0], at[1] - spot[1])
            self.experiment.choose(name)
        elif button != pygame.BUTTON_LEFT or self.tool == "Move":
            self._panning_from = pixel
        self.trail = [spot] if button == pygame.BUTTON_LEFT else []
        self._pressed_at = self._moved_to = pixel
        self._starts_line = bool(self.trail) and self.traces and self.polyline.last is None
        if self._starts_line:
            self.polyline.end()
            self.polyline.add(self.corner_at(spot))

    def move(self, pixel: tuple[int, int]) -> None:
        camera, self._moved_to = self.board.camera, pixel
        self.trail += [camera.to_feet(pixel)] if self.trail else []
        if self._panning_from:
            camera.pan(pixel[0] - self._panning_from[0], pixel[1] - self._panning_from[1])
            self._panning_from = pixel
        elif self._held and self.trail:
            (name, (dx, dy)), (x, y) = self._held, self.trail[-1]
            self.carry(name, (round(x + dx), round(y + dy)))
        elif self.trail and self.tool == "Ruler":
            self.ruler = self._snapped(self.trail[0]), self._snapped(self.trail[-1])

    def release(self) -> None:
        trail, held, was_panning = self.trail, self._held, self._panning_from is not None
        blocks = self.blocks(trail) if trail and self.paint else []
        self.trail, self._held, self._panning_from = [], None, None
        if held:
            self.experiment.drop()
        elif not trail:
            if was_panning and not self.is_dragged:
                self.stop()
        elif kind := self.paint:
            self._finish_stroke(trail, blocks, kind)
        elif self.tool in (TEMPLATE, GROUP):
            self._place((round(trail[-1][0]), round(trail[-1][1])))
        elif self.tool == "Scale" and self.is_dragged and self.experiment.draft.map.picture:
            self._on_scale_dragged(trail[0], trail[-1])
        elif self.tool == "Move" and not self.is_dragged:
            self._swing_door((math.floor(trail[0][0]), math.floor(trail[0][1])))
        elif len(trail) > 1 and self.tool == "Picture":
            left, top, width, height = self.experiment.draft.map.picture_area_ft
            self._lay_picture((left + trail[-1][0] - trail[0][0], top + trail[-1][1] - trail[0][1], width, height))

    def wheel(self, clicks: int, pixel: tuple[int, int]) -> None:
        if self.tool != "Picture":
            self.board.camera.zoom(1.15**clicks, pixel)
            return
        (x, y), (left, top, width, height) = self.board.camera.to_feet(pixel), self.experiment.draft.map.picture_area_ft
        by = (1.003 if _is_shift_held() else 1.03) ** clicks
        self._lay_picture((x + (left - x) * by, y + (top - y) * by, width * by, height * by))

    def carry(self, name: str, to: Point) -> None:
        """Drag the fighter to the point nearest `to` where he fits. If none is within 3 ft, he stays put."""
        experiment, span = self.experiment, range(-_SNAP_FT, _SNAP_FT + 1)
        around = sorted(
            ((to[0] + dx, to[1] + dy) for dx in span for dy in span), key=lambda at: squared_distance(at, to)
        )
        body_ft = experiment.view.fighters[name].body.body_ft
        fighters = experiment.schedule.fighters
        others = [(at, fighters[each].body.body_ft) for each, at in experiment.points.items() if each != name]
        for at in around:
            if experiment.draft.map.terrain.fits(at, body_ft) and not any(
                bodies_overlap(at, body_ft, *other) for other in others
            ):
                if at != experiment.points[name]:
                    experiment.drag({name: at})
                return

    def _snapped(self, spot: Spot) -> Point:
        near = (each.at for each in self.experiment.view.standing if math.dist(spot, each.at) <= each.body.body_ft)
        return next(near, (round(spot[0]), round(spot[1])))

    def _finish_stroke(self, trail: list[Spot], blocks: list[Block], kind: cells.Kind) -> None:
        is_sealed = self.shape in SHAPES[3:]
        if self.traces:
            corner = self.corner_at(trail[-1])
            if self.is_dragged or not self._starts_line:
                self._trace(blocks, kind)
                self.polyline.add(corner)
        elif self.tool == "Door" and not self.is_dragged and (is_sealed or self.door_at(trail[0]) is not None):
            if not self.door_at(trail[0]):
                raise InputError("A door needs a wall with room on both sides. Click on one, or drag across a gap.")
            self._trace(blocks, kind)
        elif not is_sealed:
            self._paint(blocks, kind)
        elif self.is_dragged:
            self._trace(blocks, kind)

    def _trace(self, blocks: list[Block], kind: cells.Kind) -> None:
        """Paint every one of the blocks, so as to leave no gap. A fighter who is in the way steps aside."""
        draft = self.experiment.as_shown()
        if (changed := painted(draft.map, blocks, kind.char)) is not draft.map:
            self.experiment.edit(draft.on_redrawn_map(changed))

    def _place(self, near: Point) -> None:
        """Add the template's fighter here, or gather the group here."""
        experiment, draft = self.experiment, self.experiment.as_shown()
        if self.tool == GROUP:
            experiment.edit(draft.gathered([name for name in self._group if name in draft.entrants], near))
            self.take("Move")
            return
        keys: Table = {"name": self.template.capitalize(), "template": self.template, "side": self.side}
        experiment.edit(draft.with_newcomers([keys | {"at": list(draft.place_for(keys, near))}]))
        experiment.choose(next(name for name in experiment.draft.entrants if name not in draft.entrants))

    def _paint(self, blocks: list[Block], kind: cells.Kind) -> None:
        """Paint the blocks with this kind of cell. A kind that stops bodies leaves out the cells under fighters."""
        draft = self.experiment.as_shown()
        under = (cell for each in draft.entrants.values() for cell in body_cells(each.at, each.recruit.body.body_ft))
        changed = painted(draft.map, blocks, kind.char, under if kind.like in cells.STOPS_BODIES else ())
        if changed is not draft.map:
            self.experiment.edit(draft.with_points({}, changed))

    def _swing_door(self, cell: Point) -> None:
        draft = self.experiment.draft
        terrain = draft.map.terrain
        if (door := terrain.plan.door_at.get(cell)) is None:
            return
        kind, swung = terrain.plan.kind_at(cell), terrain.with_door(door, closed=door not in terrain.closed)
        redrawn = terrain.redrawn(swung.drawn)
        if redrawn.plan.kind_at(cell) != kind:
            raise InputError(f"The {kind.name} is of the map's own kind, and can be swung only in a fight.")
        self.experiment.edit(draft.with_points({}, replace(draft.map, terrain=redrawn)))

    def _lay_picture(self, area_ft: tuple[float, float, float, float]) -> None:
        draft = self.experiment.draft
        if picture := draft.map.picture:
            self.experiment.edit(
                draft.with_points({}, draft.map.with_picture(picture.source, area_ft)), undo_group="picture"
            )


def _is_shift_held() -> bool:
    return bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
