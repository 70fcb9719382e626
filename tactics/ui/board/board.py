"""The board: the map and all that is on it, in the order that it is painted."""

from collections.abc import Collection, Sequence

import pygame

from tactics.engine.display.log import outcome
from tactics.files.maps.battle_map import BattleMap
from tactics.grid.geometry import Point
from tactics.ui.art.places.ground import Ground
from tactics.ui.board.camera import Camera
from tactics.ui.board.fighters import names, rings, tokens
from tactics.ui.board.fighters.labels import Labels
from tactics.ui.board.fighters.poses import Poser
from tactics.ui.board.framing import Framing
from tactics.ui.board.impacts import crashes, effects, embers, falls
from tactics.ui.board.marks import goals, intents, plans
from tactics.ui.board.marks.heat_map import HeatMap
from tactics.ui.board.marks.overlays import OVERLAYS, Overlay
from tactics.ui.board.marks.step_marks import StepMarks
from tactics.ui.board.spells import aim
from tactics.ui.board.spells.sights import SpellSights
from tactics.ui.board.stage import Plan, Stage
from tactics.ui.fog import marks
from tactics.ui.fog.veil import Veil
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.playback.schedule import Schedule


class Board:
    def __init__(self, battle_map: BattleMap, schedule: Schedule) -> None:
        plan = battle_map.terrain.plan
        self.schedule, self._map = schedule, battle_map
        self.ground = Ground(battle_map)
        self.camera = Camera(plan.width, plan.height)
        self.liveries = theme.liveries(schedule.sides)
        self.veil = Veil(schedule)
        self._poser, self._spells = Poser(), SpellSights()
        self.labels: Labels | None = None
        """The labels of the last frame."""
        self.note = ""
        """Small words for the board's lower right corner, such as the fight's seed."""
        self._framing = Framing(self.camera)
        self._framing.open(schedule.view_at(0))
        self._keeps_whole_map = False

    def show(self, battle_map: BattleMap, schedule: Schedule) -> None:
        """Show a map or a fight that has been edited, and leave the view where it is."""
        if schedule is not self.schedule:
            self.schedule, self.liveries = schedule, theme.liveries(schedule.sides)
            self.veil = Veil(schedule)
        if battle_map is not self._map:
            self._map = battle_map
            self.camera.resize_map(battle_map.terrain.plan.width, battle_map.terrain.plan.height)
            self.ground = Ground(battle_map)

    def frame_fighters(self, time: float, *, closely: bool = False) -> None:
        view = self.schedule.view_at(time)
        if spots := [each.at for each in view.standing or view.fighters.values()]:
            self.camera.frame_spots(spots, 9 if closely else 16)

    def frame_action(self, start: float, end: float) -> None:
        """Frame everywhere that anyone goes between these times."""
        end = self.schedule.foreseeable(start, end)
        times = [
            start,
            *(cue.lands for cue in self.schedule.cues if start <= cue.lands <= end and hasattr(cue.event, "to")),
        ]
        if spots := [each.at for time in times for each in self.schedule.view_at(time).fighters.values()]:
            self.camera.frame_spots(spots, 5)

    def fit(self, time: float) -> None:
        """Frame the whole map and keep to it; or if the whole map is framed already, follow the fighters again."""
        self._keeps_whole_map = self.camera.framed is not self.camera.map
        if self._keeps_whole_map:
            self.camera.frame(self.camera.map)
        else:
            self.frame_fighters(time, closely=True)

    def follow(self, time: float, chosen: str | None = None, needed: Sequence[Point] = ()) -> None:
        """Close in on the melee and keep it and the `needed` places in sight, until the user moves the view."""
        if self.camera.framed is not None and not self._keeps_whole_map:
            self._framing.in_sight = self.veil.corners(time)
            way_out = goals.nearest_exit(self.schedule.view_at(time), chosen)
            self._framing.follow(self.schedule, time, chosen, way_out, needed)

    def fighter_at(self, pixel: tuple[int, int], time: float) -> str | None:
        spot = pygame.Vector2(self.camera.to_feet(pixel))
        view = self.schedule.view_at(time)
        hits = [f for f in view.fighters.values() if f.is_on_the_map and spot.distance_to(f.at) <= f.body.token_ft / 2]
        return min(hits, key=lambda each: (bool(each.out), spot.distance_to(each.at))).name if hits else None

    def draw(
        self,
        brush: Brush,
        rect: pygame.Rect,
        time: float,
        overlays: Collection[str] = (),
        chosen: str | None = None,
        *,
        plan: Plan | None = None,
        linger_s: float = 0,
        calm: bool = False,
        labeled: bool = True,
        says_outcome: bool = True,
        heat: HeatMap | None = None,
        steps: StepMarks | None = None,
        more: Overlay | None = None,
    ) -> None:
        surface, schedule = brush.surface, self.schedule
        self.camera.set_rect(rect, brush.density)
        view, cues = schedule.view_at(time), schedule.playing_at(time)
        upcoming, second, throws = schedule.next_attacker(time), schedule.second_at(time), schedule.throws_at(time)
        shown_at = time
        if linger_s:  # the count has stopped for a player, and what has just happened dies away
            cues, time = [cue for cue in cues if cue.lands <= time], time + linger_s
        poses = self._poser.poses(view, cues, time)
        labels = self.labels = Labels(brush, rect, self.labels)
        stage = Stage(
            surface,
            self.camera,
            labels,
            schedule.rules,
            schedule.card,
            view,
            time,
            second,
            cues,
            poses,
            self.liveries,
            chosen,
            upcoming,
            plan,
            calm,
            heat if "danger" in overlays else None,
            throws,
            steps,
        )
        shown = {name: overlay for name, overlay in OVERLAYS.items() if name in overlays and not view.end}
        if stage.is_spectacle:
            shown.pop("reach", None)
        if stage.aim:  # the overlays tell of blows, and would be mistaken for the spell's
            shown = {}
        shown |= {"more": more} if more else {}
        outer = surface.get_clip()
        surface.set_clip(rect.clip(outer))
        self.ground.draw(
            surface,
            self.camera,
            view.terrain,
            hurried=brush.is_live,
            is_busy=stage.is_throwing or bool(steps and not steps.is_whole),
            damaged=view.damaged,
        )
        self._spells.draw_floor(stage)
        tokens.draw_floor_level(stage)
        for overlay in shown.values():
            overlay.draw(stage)
        self._spells.draw_under(stage)
        effects.draw_under(stage)
        rings.draw_rings(stage)
        embers.draw_glow(stage, self.ground.scenery.hazards.masks.get("coals"))
        embers.draw_under_men(stage)
        goals.draw(stage)
        plans.draw(stage)
        crashes.draw_bursts(stage, self.ground.scenery)
        self.veil.draw(surface, self.camera, shown_at)
        if labeled:
            marks.draw(stage)
        intents.draw_later_blows(stage)
        tokens.draw_figures(stage)
        intents.draw_next_blows(stage)
        plans.draw_best_places(stage)
        self._spells.draw_over(stage)
        effects.draw_over(stage, self.ground.scenery)
        if (jolt := effects.shake(stage)) != (0, 0):
            surface.scroll(*jolt)
        if labeled:
            self._label(stage, shown, says_outcome=says_outcome)
        surface.set_clip(outer)

    def _label(self, stage: Stage, overlays: dict[str, Overlay], *, says_outcome: bool) -> None:
        """Names are given room before all that comes and goes, so that they stay where they are."""
        labels, rect = stage.labels, stage.camera.rect
        labels.keep_clear(self._scale_bar(labels.brush, rect))
        if self.note:
            labels.keep_clear(self._draw_note(labels.brush, rect))
        tokens.keep_bodies_clear(stage)
        falls.keep_clear(stage)
        plans.keep_marks_clear(stage)
        aim.keep_flights_clear(stage)
        if stage.view.end and says_outcome:
            top = rect.centerx, rect.top + labels.brush.px(8)
            words = "Victory" if stage.view.end.winner == "you" else outcome(stage.view.end)
            labels.pill(words, theme.GOLD, top, above=False, size=22, is_tied=False)
        for name in ("danger", "more"):
            if name in overlays:
                overlays.pop(name).label(stage)
        names.label(stage, self._spells.effects)
        labels.settle()
        for add_labels in (goals.label, plans.label, effects.label, self._spells.label, marks.label):
            add_labels(stage)
            labels.settle()
        for name in () if stage.is_throwing else sorted(overlays, key=lambda name: name != "knockback"):
            overlays[name].label(stage)
        labels.draw()

    def _draw_note(self, brush: Brush, board: pygame.Rect) -> pygame.Rect:
        kind, room = brush.type(11, "mono"), board.width // 2
        plate = pygame.Rect(0, 0, min(kind.width(self.note), room) + brush.px(12), brush.px(20))
        plate.bottomright = board.right - brush.px(4), board.bottom - brush.px(4)
        brush.panel(plate, theme.BACKGROUND, 6, 200)
        brush.text(self.note, kind, theme.DIM, room, center=plate.center)
        return plate

    def _scale_bar(self, brush: Brush, board: pygame.Rect) -> pygame.Rect:
        feet = next((each for each in (5, 10, 20, 50, 100, 200) if each * self.camera.scale >= brush.px(44)), 500)
        length, kind = round(feet * self.camera.scale), brush.type(12)
        plate = pygame.Rect(0, 0, length + kind.width(f"{feet} ft") + brush.px(26), brush.px(24))
        plate.bottomleft = board.left + brush.px(8), board.bottom - brush.px(8)
        brush.panel(plate, theme.BACKGROUND, 6, 200)
        left, thick = plate.left + brush.px(9), max(1, brush.px(2))
        brush.surface.fill(theme.TEXT, (left, plate.centery, length, thick))
        for x in (left, left + length - thick):
            brush.surface.fill(theme.TEXT, (x, plate.centery - brush.px(4), thick, brush.px(4)))
        brush.text(f"{feet} ft", kind, theme.TEXT, midleft=(left + length + brush.px(8), plate.centery))
        return plate
