"""What the lab adds to the board: the slider's throw, the ruler, the stroke being painted, and who is unseen."""

import pygame

from tactics.engine.predict.force_sums import Throw
from tactics.engine.spatial.space import gap_ft
from tactics.engine.state.setup import Entrant
from tactics.files.importers.plain_picture import has_guessed_scale
from tactics.grid import cells
from tactics.grid.geometry import Point, distance_ft
from tactics.grid.lines import Spot
from tactics.ui.board.fighters.names import NAMED_FROM_SCALE
from tactics.ui.board.marks.knockback import HAZARD
from tactics.ui.board.marks.overlays import Overlay
from tactics.ui.board.stage import Stage
from tactics.ui.kit import sketch, theme
from tactics.ui.lab.experiment import Experiment
from tactics.ui.lab.preparing.tracing_marks import TRACED_WALL, TracingMarks
from tactics.ui.lab.tools import GROUP, TEMPLATE, Tools

_MOST_NAMED = 24
_INKS = {
    cells.WALL: theme.STONE,
    cells.FLOOR: (96, 170, 230),
    cells.OBSTACLE: theme.WOOD,
    cells.CLOSED_DOOR: theme.GOLD,
    cells.DROP: theme.LIT,
    cells.HAZARD: HAZARD,
}


class Marks:
    def __init__(self, experiment: Experiment, tools: Tools, throw: Throw | None, traced: TracingMarks) -> None:
        self._traced = traced
        self.experiment, self.tools, self.throw = experiment, tools, throw if tools.tool in ("Move", "Ruler") else None
        self.overlay = Overlay("Lab", "", self._draw, self._label)

    def _draw(self, stage: Stage) -> None:
        tools, battle_map = self.tools, self.experiment.draft.map
        if battle_map.picture and (self.experiment.is_preparing or tools.paint):
            with_grid = tools.tool == "Picture" or (tools.tool == "Scale" and not has_guessed_scale(battle_map))
            self._traced.draw(stage.surface, stage.camera, battle_map, with_grid=with_grid)
        for name, entrant in self.experiment.draft.entrants.items():
            if secrets_of(entrant) and name in stage.poses:
                _dashed_ring(stage, stage.poses[name].at, entrant.recruit.body.token_ft / 2)
        if self.throw and self.throw.flight.feet:
            target, path = stage.view.fighters[self.experiment.target], self.throw.path
            ring = stage.camera.all_to_pixels(sketch.oval(path[-1], target.body.body_ft * 0.62))
            sketch.stroke(stage.surface, theme.WHITE, [*ring, ring[0]], 2)
            stage.paint([(theme.WHITE, sketch.oval(step, 0.1, corners=10)) for step in path[1:]])
        if ends := self._ruler(stage):
            angle = sketch.bearing(*ends) + 1.5708
            ticks = [sketch.bar(sketch.step(at, angle, 0.5), sketch.step(at, angle, -0.5), 0.12) for at in ends]
            sketch.stroke(stage.surface, theme.WHITE, stage.camera.all_to_pixels(ends), 2)
            for tick in ticks:
                stage.paint([(theme.WHITE, tick)])

    def _label(self, stage: Stage) -> None:
        tools = self.tools
        if tools.paint:
            is_traced = tools.paint.like == cells.WALL and self.experiment.draft.map.picture
            self._stroke(stage, TRACED_WALL if is_traced else _INKS.get(tools.paint.like, theme.DIM))
        elif tools.tool == "Scale" and tools.trail:
            (x0, y0), (x1, y1) = tools.trail[0], tools.trail[-1]
            corners = stage.camera.all_to_pixels([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0), (x1, y1)])
            sketch.stroke(stage.surface, theme.GOLD, corners, 2)
        elif tools.tool in (TEMPLATE, GROUP) and stage.camera.rect.collidepoint(mouse := stage.labels.brush.mouse):
            _dashed_ring(stage, stage.camera.to_feet(mouse), 2.5)
            words = f"Add: {tools.template}" if tools.tool == TEMPLATE else "Click where they start"
            stage.labels.pill(words, theme.GOLD, mouse, above=True, radius=2.5 * stage.camera.scale)
        elif tools.tool == "Picture" and self.experiment.draft.map.picture:
            left, top, width, height = self.experiment.draft.map.picture_area_ft
            (x0, y0), (x1, y1) = (tools.trail[0], tools.trail[-1]) if tools.trail else ((0, 0), (0, 0))
            corners = stage.camera.all_to_pixels(sketch.box(left + x1 - x0, top + y1 - y0, width, height))
            sketch.stroke(stage.surface, theme.GOLD, [*corners, corners[0]], 2)
            at = stage.camera.rect.centerx, stage.camera.rect.top + stage.labels.brush.px(8)
            stage.labels.pill(f"picture: {width:.1f} x {height:.1f} ft", theme.GOLD, at, above=False)
        self._label_fighters(stage)
        if ends := self._ruler(stage):
            stage.labels.pill(
                _measured(stage, *ends),
                theme.WHITE,
                stage.over(sketch.between(*ends, 0.5), 0.3),
                above=True,
                solid=True,
            )

    def _label_fighters(self, stage: Stage) -> None:
        """Say who hides, waits or arrives later. In an encounter, also name those whom the board leaves unnamed."""
        names = self.experiment.is_preparing and stage.camera.scale < NAMED_FROM_SCALE
        for fighter in stage.on_board:
            if names and fighter.name not in stage.involved and len(stage.on_board) <= _MOST_NAMED:
                stage.say(fighter, fighter.name, stage.livery(fighter).color, above=False, size=10.5)
            if (entrant := self.experiment.draft.entrants.get(fighter.name)) and (words := secrets_of(entrant)):
                stage.say(fighter, words, theme.GOLD, above=True, size=10.5)

    def _ruler(self, stage: Stage) -> tuple[Point, Point] | None:
        """The ruler's ends, or None with another tool. Until the user drags it, it joins attacker and target."""
        if self.tools.tool != "Ruler" or not (self.tools.ruler or self.experiment.has_pair):
            return None
        return self.tools.ruler or (
            stage.view.fighters[self.experiment.attacker].at,
            stage.view.fighters[self.experiment.target].at,
        )

    def _stroke(self, stage: Stage, ink: theme.Color) -> None:
        tools, camera, mouse = self.tools, stage.camera, stage.labels.brush.mouse
        if not tools.trail and not camera.rect.collidepoint(mouse):
            return
        blocks = tools.blocks(tools.trail or [camera.to_feet(mouse)])
        for left, top, width, height in blocks:
            (x0, y0), (x1, y1) = camera.all_to_pixels([(left, top), (left + width, top + height)])
            rect = pygame.Rect(round(x0), round(y0), round(x1) - round(x0), round(y1) - round(y0)).clip(camera.rect)
            stage.surface.fill(ink, rect)
        if not blocks or tools.door_at(camera.to_feet(mouse)) is not None:
            return
        if len(tools.trail) > 1 and tools.shape == "Rectangle":
            size = f"{blocks[0][2]} x {blocks[0][3]} ft"
        elif len(tools.trail) > 1 and tools.shape == "Circle" and tools.tool != "Door":
            size = f"{2 * tools.circle(tools.trail)[1]:g} ft across"
        elif len(blocks) > 1 and tools.shape != "Brush":
            size = f"{distance_ft(blocks[0][:2], blocks[-1][:2]) + 1} ft"
        else:
            return
        stage.labels.pill(size, theme.TEXT, (mouse[0], mouse[1] - stage.labels.brush.px(14)), above=True)


def secrets_of(entrant: Entrant) -> str:
    """A few words on whether a fighter hides, waits or arrives later; empty if he does none of those."""
    entry = entrant.entry
    return " · ".join(
        ["hidden"] * entry.hidden + ["waits"] * entry.waits + [f"at {entry.arrives} s"] * bool(entry.arrives)
    )


def _dashed_ring(stage: Stage, center: Spot, radius_ft: float) -> None:
    ring = stage.camera.all_to_pixels(sketch.oval(center, radius_ft))
    for dash in zip(ring[::2], ring[1::2], strict=True):
        sketch.stroke(stage.surface, theme.GOLD, dash, 2)


def _measured(stage: Stage, start: Point, end: Point) -> str:
    """The ruler's label. Between two fighters it also gives the gap between tokens, which reach is compared with."""
    feet, ends = distance_ft(start, end), [each for each in stage.view.standing if each.at in (start, end)]
    if len(ends) < 2:
        return f"{feet} ft"
    return f"gap {gap_ft(*ends)} ft · {feet} ft apart" + (
        "" if stage.view.terrain.clear(start, end) else " · a wall between"
    )
