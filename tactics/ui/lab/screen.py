"""The lab's screen: tools, board and odds, with either the whole encounter or one blow's cards and force slider."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame

from tactics.common.errors import InputError
from tactics.engine.predict.blows import Forecast
from tactics.files.importers.plain_picture import has_guessed_scale
from tactics.files.saving import WriteError
from tactics.files.scenario import find_source
from tactics.grid.lines import Spot
from tactics.ui.board.board import Board
from tactics.ui.board.marks.heat_map import HeatMap
from tactics.ui.board.marks.overlays import OVERLAYS
from tactics.ui.board.stage import Plan
from tactics.ui.character.to_the_lab import is_party
from tactics.ui.failed_saves import draw_trouble
from tactics.ui.host import Host
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.commands import ARROWS, Command, draw_buttons
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.lab import cards, force_slider
from tactics.ui.lab.dropdowns import Dropdowns
from tactics.ui.lab.fair_form import FairForm
from tactics.ui.lab.forms import FighterForm, MapForm
from tactics.ui.lab.goal_form import GoalForm
from tactics.ui.lab.kinds import kinds_list
from tactics.ui.lab.marks import Marks
from tactics.ui.lab.popup import draw_popup
from tactics.ui.lab.preparing import steps
from tactics.ui.lab.preparing.new_map import ask_for_new_map, open_picture
from tactics.ui.lab.preparing.roster import RosterPanel
from tactics.ui.lab.preparing.scale_form import ScaleForm
from tactics.ui.lab.preparing.sides import Sides
from tactics.ui.lab.preparing.tracing_marks import TracingMarks
from tactics.ui.lab.safety_copies import SafetyCopy
from tactics.ui.lab.saving import Saving
from tactics.ui.lab.tools import GROUP, OWN_KIND, SHAPES, TEMPLATE, TOOL_KEYS, Tools
from tactics.ui.lab.win_odds import WinOdds
from tactics.ui.scene import HEADING
from tactics.ui.start.dialogs import whom_to_play

_PALETTE, _SIDE, _GAP, _TABS, _ODDS = 88, 344, 8, 28, 224
_HEAT_MAP_PER_FRAME_S = 0.007


class LabScreen:
    hint = "Wheel: zoom.  Right drag: pan.  Shift and arrows: move him.  Drop a map, a party or a picture here."

    def __init__(self, host: Host, safety_copy: SafetyCopy) -> None:
        self.host, self.safety_copy, self.experiment = host, safety_copy, safety_copy.experiment
        self.experiment.restage()
        self.board = Board(self.experiment.draft.map, self.experiment.schedule)
        self.tools = Tools(self.experiment, self.board, self._ask_for_scale)
        self.strip, self._traced = force_slider.ForceSlider(self.experiment), TracingMarks()
        self.saving, self.dropdowns = Saving(host, self.experiment), Dropdowns(self.experiment)
        self.overlays, self.heat = set(OVERLAYS), HeatMap()
        self.win_odds = WinOdds(self.experiment)
        self._sliding = False
        self._palette: dict[str, pygame.Rect] = {}
        self.roster = RosterPanel(Sides(host, self.tools, self.dropdowns), self._edit_fighter)
        if self.experiment.is_preparing:
            self.board.camera.frame(self.board.camera.map)
        if has_guessed_scale(self.experiment.draft.map):
            self.tools.take("Scale")
        elif not self.experiment.draft.entrants:
            self._trace("Polyline")

    def commands(self) -> list[list[Command]]:
        tools = (each for group in self._tool_buttons() for each in group)
        return [*self._top_bar(), [*self._strip_buttons(), *tools, self._make_it_fair()]]

    def update(self, elapsed_s: float) -> None:
        experiment = self.experiment
        experiment.time += elapsed_s
        self.board.show(experiment.draft.map, experiment.schedule)
        self.safety_copy.update()
        self.win_odds.update(elapsed_s)
        if experiment.newcomers and experiment.is_preparing:
            self.tools.take_group(experiment.newcomers)
        experiment.newcomers = []
        if "danger" in self.overlays and not experiment.is_preparing:
            self.heat.follow(
                experiment.demonstration.fight,
                experiment.chosen,
                experiment.other_than(experiment.chosen),
                _HEAT_MAP_PER_FRAME_S,
            )

    def draw(self, brush: Brush, help_button: Command, *, calm: bool) -> None:
        px, whole, gap, experiment = brush.px, brush.surface.get_rect(), brush.px(_GAP), self.experiment
        mouse, brush.mouse = brush.mouse, (-1, -1) if self.dropdowns.popup else brush.mouse
        *groups, last = self._top_bar()
        left = draw_buttons(brush, [*groups, [*last, help_button]], whole.right - gap, px(10))
        note = brush.text(
            "not saved" * experiment.is_unsaved, brush.type(12), theme.GOLD, midright=(left - px(12), px(27))
        )
        title, room = experiment.draft.scenario.setup.title, note.left - px(24)
        brush.text(
            title, brush.type_to_fit(title, room, 18, 13, "bold"), theme.TEXT, room, midleft=(px(16), px(HEADING) // 2)
        )
        side = pygame.Rect(whole.right - gap - px(_SIDE), px(HEADING), px(_SIDE), whole.height - px(HEADING) - gap)
        strip_height = px(steps.HEIGHT if experiment.is_preparing else force_slider.HEIGHT)
        board = pygame.Rect(2 * gap + px(_PALETTE), side.top, 0, side.height - strip_height - gap)
        board.width = side.left - gap - board.left
        self._draw_board(brush, board, calm=calm)
        self._draw_palette(brush, pygame.Rect(gap, side.top, px(_PALETTE), side.height))
        self._draw_tabs(brush, side.move_to(height=px(_TABS)))
        side.top, side.height = side.top + px(_TABS + 4), side.height - px(_TABS + 4)
        strip = pygame.Rect(board.left, board.bottom + gap, board.width, strip_height)
        if experiment.is_preparing:
            steps.draw_steps(brush, strip, self._steps(), self.tools)
            self.roster.draw(brush, side.move_to(height=side.height - px(_ODDS) - gap))
            side = side.move_to(height=px(_ODDS)).move_to(bottom=side.bottom)
        else:
            self.strip.draw(brush, strip, self._strip_buttons())
            side = self._draw_cards(brush, side)
        self.win_odds.draw(
            brush, side, self.board.liveries, self._make_it_fair(), partial(setattr, self.dropdowns, "popup")
        )
        brush.mouse = mouse
        if self.dropdowns.popup:
            draw_popup(brush, self.dropdowns.popup, self.dropdowns.close)

    def _draw_tabs(self, brush: Brush, rect: pygame.Rect) -> None:
        tabs = (
            (True, "The encounter", "Everyone in the fight, fog, and the steps from a picture to a map  (V)"),
            (False, "One blow", "Two fighters' gear, and the odds and throw of a blow between them  (V)"),
        )
        for number, (preparing, label, tip) in enumerate(tabs):
            tab = pygame.Rect(rect.left + number * (rect.width // 2 + 2), rect.top, rect.width // 2 - 2, rect.height)
            show = partial(self._show, preparing=preparing)
            brush.button(tab, label, show, lit=preparing == self.experiment.is_preparing, tip=tip)

    def _draw_cards(self, brush: Brush, side: pygame.Rect) -> pygame.Rect:
        """Draw the attacker's and the target's cards at the top of `side`, and return the room that is left."""
        px, gap, experiment = brush.px, brush.px(_GAP), self.experiment
        for name in (experiment.attacker, experiment.target):
            rect, livery = (
                pygame.Rect(side.topleft, (side.width, px(cards.HEIGHT))),
                self.board.liveries[experiment.draft.entrants[name].side],
            )
            cards.draw_card(
                brush,
                rect,
                experiment,
                name,
                livery,
                self.dropdowns.knobs(name),
                self.dropdowns.open_knob,
                self._edit_fighter,
            )
            side = pygame.Rect(side.left, rect.bottom + gap, side.width, side.bottom - rect.bottom - gap)
        return side

    def takes_key(self, event: pygame.Event) -> bool:
        if self.dropdowns.popup and event.key == pygame.K_ESCAPE:
            self.dropdowns.close()
        elif self.tools.is_busy:
            return True
        elif event.key in (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_KP_ENTER) and self.tools.stop():
            self.dropdowns.close()
        elif event.key in ARROWS and getattr(event, "mod", 0) & pygame.KMOD_SHIFT and self.experiment.chosen:
            (x, y), (dx, dy) = self.experiment.points[self.experiment.chosen], ARROWS[event.key]
            self.tools.carry(self.experiment.chosen, (x + dx, y + dy))
            self.experiment.drop()
        else:
            self.dropdowns.close()
            return False
        return True

    def takes_file(self, name: str) -> bool:
        source = find_source(name)
        if self.experiment.is_preparing and is_party(source):
            self.roster.sides.add_party(source)
            return True
        if source.kind != "picture":
            return self.saving.bring_in(source)
        actions = [
            Option("Open it as a new map", partial(open_picture, self.host, source.path)),
            Option("Put it under this map", partial(self._map_form().lay_picture, source.path)),
            Option("Cancel", self.host.close_dialog),
        ]
        words = "A new map has no walls and no fighters. Unsaved work is kept, and the start screen offers it again."
        dialog = Dialog(source.path.name, [Row("", words)], actions)
        self.host.show_dialog(lambda: dialog)
        return True

    def handle(self, event: pygame.Event, mouse: tuple[int, int]) -> None:
        on_board = self.board.camera.rect.collidepoint(mouse) and not self.dropdowns.popup
        if event.type == pygame.MOUSEWHEEL and on_board:
            self.tools.wheel(event.y, mouse)
        elif event.type == pygame.MOUSEWHEEL and self.experiment.is_preparing and self.roster.rect.collidepoint(mouse):
            self.roster.scroll(event.y)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= 3 and not self.tools.is_busy:
            self._sliding = not self.experiment.is_preparing and self.strip.is_under(mouse)
            if on_board:
                self.tools.press(mouse, event.button)
        elif event.type == pygame.MOUSEMOTION:
            self.tools.move(mouse)
        elif event.type == pygame.MOUSEBUTTONUP and event.button <= 3:
            self._sliding = False
            self.tools.release()
        if self._sliding:
            self.strip.slide(mouse)

    def before_quitting(self, leave: Callable[[], None]) -> None:
        self.saving.before_leaving(leave)

    def close(self) -> None:
        with suppress(WriteError):  # the window asks the user before it lets go of work that is not on disk
            self.safety_copy.flush()
        self.win_odds.close()
        self.experiment.close()

    def _top_bar(self) -> list[list[Command]]:
        experiment, camera = self.experiment, self.board.camera
        return [
            [
                Command("Undo", ("ctrl+z",), experiment.undo, "Undo", bool(experiment.past)),
                Command("Redo", ("ctrl+y", "ctrl+shift+z"), experiment.redo, "Redo", bool(experiment.future)),
            ],
            [
                Command(
                    f"{each.title} overlay", (each.key,), partial(self._flip, name), each.title, name in self.overlays
                )
                for name, each in OVERLAYS.items()
                if not experiment.is_preparing
            ],
            [
                Command("Fit the map, or the fighters", ("f",), lambda: self.board.fit(experiment.time), "Fit"),
                Command("Zoom in", ("i",), partial(camera.zoom, 1.3)),
                Command("Zoom out", ("o",), partial(camera.zoom, 1 / 1.3)),
                *self._fighter_commands(),
                Command(
                    "The encounter, or one blow", ("v",), lambda: self._show(preparing=not experiment.is_preparing)
                ),
                Command("Fog on or off", ("ctrl+f",), self.roster.flip_fog),
                Command("A new map, from a picture or blank", ("ctrl+n",), partial(ask_for_new_map, self.host), "New"),
                Command("Open a scenario, map, picture or party", ("ctrl+o",), self.host.browse, "Open"),
                Command("Save", ("ctrl+s",), self.saving.save, "Save", experiment.is_unsaved),
                Command("Fight from here", ("return", "enter"), self._fight, "Fight", lit=True),
                Command(
                    "Save as, other maps, and leaving",
                    ("escape",),
                    partial(self.host.show_dialog, self.saving.menu),
                    "Menu",
                ),
            ],
        ]

    def _fighter_commands(self) -> list[Command]:
        experiment = self.experiment
        if not experiment.chosen:
            return []
        return [
            Command("Choose the next fighter", ("tab",), self._choose_next),
            Command("Edit the chosen fighter", ("e",), lambda: self._edit_fighter(experiment.chosen)),
            Command(
                "Remove the chosen fighter",
                ("delete",),
                lambda: experiment.edit(experiment.draft.without(experiment.chosen)),
            ),
        ]

    def _steps(self) -> list[Command]:
        """The steps from a picture to a fight, each of which takes up a tool."""
        tools, is_wall = self.tools, self.tools.tool == "Wall"
        steps = [
            ("Set the scale", "Drag across a square", partial(self._take_tool, "Scale"), tools.tool == "Scale"),
            (
                "Trace walls",
                "Click each corner",
                partial(self._trace, "Polyline"),
                is_wall and tools.shape == "Polyline",
            ),
            (
                "Round walls",
                "Drag from the middle",
                partial(self._trace, "Circle"),
                is_wall and tools.shape == "Circle",
            ),
            ("Set doors", "Click a wall", partial(tools.take, "Door"), tools.tool == "Door"),
            (
                "Move fighters",
                "Add them on the right",
                partial(tools.take, "Move"),
                tools.tool in ("Move", TEMPLATE, GROUP),
            ),
        ]
        shown = steps if self.experiment.draft.map.picture else steps[1:]
        return [Command(tip, (), run, label, lit) for label, tip, run, lit in shown]

    def _strip_buttons(self) -> list[Command]:
        experiment = self.experiment
        if experiment.is_preparing:
            return []
        return [
            Command("Less force", ("left",), lambda: experiment.set_force(experiment.force - 1)),
            Command("More force", ("right",), lambda: experiment.set_force(experiment.force + 1)),
            Command(
                "The other one strikes",
                ("w",),
                lambda: experiment.study(experiment.target, experiment.attacker),
                "Swap",
            ),
            Command("Play a blow of this force", ("space",), experiment.strike, "Strike", lit=True),
            Command("Press him: 5, 3, 2, 1 ft", ("p",), experiment.press, "Press", lit=True),
            Command("Take back strikes and presses", ("backspace",), experiment.reset, "Reset"),
        ]

    def _tool_buttons(self) -> list[list[Command]]:
        tools, paints = self.tools, self.tools.paint is not None
        shapes = [
            Command(
                f"Paint with a {name.lower()}",
                (key,),
                partial(tools.take_shape, name),
                name,
                paints and name == tools.shape,
            )
            for key, name in zip("blxtc", SHAPES, strict=True)
        ]
        takes = []
        for name, key in TOOL_KEYS.items():
            button, tip = tools.described(name)
            takes.append(Command(tip, (key,), partial(self._take_tool, name), button, name == tools.tool))
        tip = "The map's own kinds; depth, damage, bars"
        kinds = Command(tip, ("n",), self._open_kinds, "Kinds", paints and tools.tool == OWN_KIND)
        return [
            [*takes[:-2], kinds, *takes[-2:]],
            [*shapes, Command("Width of the brush", ("0",), tools.next_width, f"{tools.width_ft} ft wide")],
            [
                Command(
                    "Add a fighter",
                    ("a",),
                    self._add_fighter,
                    "Add fighter",
                ),
                Command("Type in a character or a stat block", ("y",), self.host.open_form, "Characters"),
                Command("House rules", ("u",), lambda: self.dropdowns.house_rules(self._palette["Rules"]), "Rules"),
                Command(
                    "A side's goal, and a challenge's hint and stars",
                    ("j",),
                    lambda: self.host.show_dialog(GoalForm(self.host, self.experiment).dialog),
                    "Goal",
                    self.experiment.draft.scenario.setup.goal is not None,
                ),
                Command(
                    "Title, size, floor and picture",
                    ("g",),
                    lambda: self.host.show_dialog(self._map_form().dialog),
                    "Map",
                ),
            ],
        ]

    def _draw_palette(self, brush: Brush, area: pygame.Rect) -> None:
        groups, top = self._tool_buttons(), area.top
        pitch = min(brush.px(30), (area.height - brush.px(12) * (len(groups) - 1)) // sum(map(len, groups)))
        for group in groups:
            for command in group:
                rect = self._palette[command.button] = pygame.Rect(area.left, top, area.width, pitch - brush.px(2))
                brush.button(rect, command.button, command.run, lit=command.lit, tip=command.tip)
                top += pitch
            top += brush.px(12)

    def _draw_board(self, brush: Brush, rect: pygame.Rect, *, calm: bool) -> None:
        experiment, blow = self.experiment, self.experiment.blows.get(self.experiment.attacker)
        editing = experiment.is_preparing or self.tools.tool not in ("Move", "Ruler")
        is_still = not experiment.has_struck and experiment.time >= experiment.schedule.length
        plan = (
            Plan(experiment.attacker, blow.at, experiment.target, course=blow.blow.course)
            if isinstance(blow, Forecast) and is_still
            else None
        )
        self.board.draw(
            brush,
            rect,
            experiment.time,
            () if editing else self.overlays if plan else self.overlays - {"knockback"},
            experiment.chosen or None,
            plan=None if editing else plan,
            calm=calm,
            heat=self.heat,
            more=Marks(
                experiment, self.tools, self.strip.throw if is_still and not editing else None, self._traced
            ).overlay,
        )
        if trouble := self.safety_copy.trouble:
            draw_trouble(brush, rect, "No safety copy is being kept", trouble)

    def _flip(self, overlay: str) -> None:
        self.overlays ^= {overlay}

    def _take_tool(self, tool: str) -> None:
        if tool in ("Picture", "Scale") and not self.experiment.draft.map.picture:
            self._map_form().browse()
        else:
            self.tools.take(tool)

    def _show(self, *, preparing: bool) -> None:
        if not preparing:
            self._need_two_sides()
        self.experiment.is_preparing = preparing
        self.experiment.reset()
        self.tools.take("Move")

    def _trace(self, shape: str) -> None:
        self.tools.take("Wall")
        self.tools.take_shape(shape)

    def _ask_for_scale(self, start: Spot, end: Spot) -> None:
        self.host.show_dialog(
            ScaleForm(self.host, self.experiment, start, end, partial(self._trace, "Polyline")).dialog
        )

    def _add_fighter(self) -> None:
        """Offer the templates: for the chosen fighter's side, or for a side that has nobody yet."""
        experiment, sides, beside = self.experiment, self.roster.sides, self._palette["Add fighter"]
        if experiment.is_preparing:
            empty = (side for side, names in sides.members.items() if not names)
            sides.offer_templates(next(empty, "") or experiment.draft.entrants[experiment.chosen].side, beside)
        else:
            self.dropdowns.add_fighter(beside)

    def _need_two_sides(self) -> None:
        if not self.experiment.has_pair:
            raise InputError("A fight needs two sides. Put somebody on each, with Add or Add a party, on the right.")

    def _make_it_fair(self) -> Command:
        def open_form() -> None:
            self._need_two_sides()
            self.host.show_dialog(FairForm(self.host, self.win_odds).dialog)

        return Command("Make it fair", ("=",), open_form)

    def _open_kinds(self) -> None:
        self.dropdowns.popup = kinds_list(self.host, self.tools, self._palette["Kinds"], self.dropdowns.close)

    def _choose_next(self) -> None:
        names = list(self.experiment.draft.entrants)
        self.experiment.choose(names[(names.index(self.experiment.chosen) + 1) % len(names)])

    def _edit_fighter(self, name: str) -> None:
        self.host.show_dialog(FighterForm(self.host, self.experiment, name).dialog)

    def _map_form(self) -> MapForm:
        return MapForm(self.host, self.experiment, partial(self.tools.take, "Picture"))

    def _fight(self) -> None:
        self._need_two_sides()
        self.host.show_dialog(
            partial(whom_to_play, self.host, self.experiment.as_shown().scenario, seed=self.experiment.seed)
        )
