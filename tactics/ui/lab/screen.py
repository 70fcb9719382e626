"""The lab's screen: tools, board, force slider, the two cards, and the odds of the whole fight."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from tactics.engine.forecast import Forecast
from tactics.files.battle_map import PICTURE_SUFFIXES
from tactics.files.scenario import find_source
from tactics.ui.board.board import Board
from tactics.ui.board.heat import HeatMap
from tactics.ui.board.overlays import OVERLAYS
from tactics.ui.board.stage import Plan
from tactics.ui.host import Host
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.commands import ARROWS, Command, draw_buttons
from tactics.ui.lab import cards, strip
from tactics.ui.lab.filing import Filing
from tactics.ui.lab.forms import FighterForm, MapForm
from tactics.ui.lab.lists import Lists
from tactics.ui.lab.marks import Marks
from tactics.ui.lab.outlook import Outlook
from tactics.ui.lab.popup import draw_popup
from tactics.ui.lab.rescue import Rescue
from tactics.ui.lab.tools import PAINTS, SHAPES, TOOLS, Tools
from tactics.ui.lobby import whom_to_play
from tactics.ui.scene import HEADING

_PALETTE, _SIDE, _GAP = 88, 344, 8
_SURVEY_S = 0.007


class LabScreen:
    hint = "Wheel: zoom.  Right drag: pan.  Shift and arrows: move him.  Drop a map, a party or a picture here."

    def __init__(self, host: Host, rescue: Rescue) -> None:
        self.host, self.rescue, self.bench = host, rescue, rescue.bench
        self.bench.restage()
        self.board = Board(self.bench.draft.map, self.bench.reel)
        self.tools, self.strip = Tools(self.bench, self.board), strip.Strip(self.bench)
        self.filing, self.lists = Filing(host, self.bench), Lists(self.bench)
        self.overlays, self.heat = set(OVERLAYS), HeatMap()
        self.outlook = Outlook(self.bench)
        self._sliding = False
        self._palette: dict[str, pygame.Rect] = {}

    def commands(self) -> list[list[Command]]:
        return [*self._top_bar(), [*self._strip_buttons(), *(each for group in self._tool_buttons() for each in group)]]

    def update(self, elapsed_s: float) -> None:
        bench = self.bench
        bench.time += elapsed_s
        self.board.show(bench.draft.map, bench.reel)
        self.rescue.update()
        self.outlook.update(elapsed_s)
        if "danger" in self.overlays:
            self.heat.follow(bench.demonstration.fight, bench.chosen, bench.other_than(bench.chosen), _SURVEY_S)

    def draw(self, brush: Brush, help_button: Command, *, calm: bool) -> None:
        px, whole, gap, bench = brush.px, brush.surface.get_rect(), brush.px(_GAP), self.bench
        mouse, brush.mouse = brush.mouse, (-1, -1) if self.lists.popup else brush.mouse
        *groups, last = self._top_bar()
        left = draw_buttons(brush, [*groups, [*last, help_button]], whole.right - gap, px(10))
        note = brush.text("not saved" * bench.is_unsaved, brush.type(12), theme.GOLD, midright=(left - px(12), px(27)))
        title = bench.draft.scenario.setup.title
        brush.text(title, brush.type(18, "bold"), theme.TEXT, note.left - px(24), midleft=(px(16), px(HEADING) // 2))
        side = pygame.Rect(whole.right - gap - px(_SIDE), px(HEADING), px(_SIDE), whole.height - px(HEADING) - gap)
        board = pygame.Rect(2 * gap + px(_PALETTE), side.top, 0, side.height - px(strip.HEIGHT) - gap)
        board.width = side.left - gap - board.left
        self._draw_board(brush, board, calm=calm)
        self._draw_palette(brush, gap, side.top)
        self.strip.draw(
            brush, pygame.Rect(board.left, board.bottom + gap, board.width, px(strip.HEIGHT)), self._strip_buttons()
        )
        for name in (bench.attacker, bench.target):
            rect, livery = (
                pygame.Rect(side.topleft, (side.width, px(cards.HEIGHT))),
                self.board.liveries[bench.draft.entrants[name].side],
            )
            cards.draw_card(
                brush, rect, bench, name, livery, self.lists.knobs(name), self.lists.turn, self._edit_fighter
            )
            side = pygame.Rect(side.left, rect.bottom + gap, side.width, side.bottom - rect.bottom - gap)
        self.outlook.draw(brush, side, self.board.liveries)
        brush.mouse = mouse
        if self.lists.popup:
            draw_popup(brush, self.lists.popup, self.lists.close)

    def takes_key(self, event: pygame.Event) -> bool:
        if self.lists.popup and event.key == pygame.K_ESCAPE:
            self.lists.close()
        elif event.key in ARROWS and getattr(event, "mod", 0) & pygame.KMOD_SHIFT and not self.tools.is_busy:
            (x, y), (dx, dy) = self.bench.points[self.bench.chosen], ARROWS[event.key]
            self.tools.carry(self.bench.chosen, (x + dx, y + dy))
            self.bench.drop()
        else:
            self.lists.close()
            return self.tools.is_busy
        return True

    def takes_file(self, name: str) -> bool:
        if Path(name).suffix.lower() in PICTURE_SUFFIXES:
            self._map_form().lay_picture(Path(name))
            return True
        return self.filing.bring_in(find_source(name))

    def handle(self, event: pygame.Event, mouse: tuple[int, int]) -> None:
        on_board = self.board.camera.rect.collidepoint(mouse) and not self.lists.popup
        if event.type == pygame.MOUSEWHEEL and on_board:
            self.tools.wheel(event.y, mouse)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button <= 3 and not self.tools.is_busy:
            self._sliding = self.strip.is_under(mouse)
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
        self.filing.before_leaving(leave)

    def close(self) -> None:
        self.rescue.flush()
        self.outlook.close()
        self.bench.close()

    def _top_bar(self) -> list[list[Command]]:
        bench, camera = self.bench, self.board.camera
        return [
            [
                Command("Undo", ("ctrl+z",), bench.undo, "Undo", bool(bench.past)),
                Command("Redo", ("ctrl+y", "ctrl+shift+z"), bench.redo, "Redo", bool(bench.future)),
            ],
            [
                Command(
                    f"{each.title} overlay", (each.key,), partial(self._flip, name), each.title, name in self.overlays
                )
                for name, each in OVERLAYS.items()
            ],
            [
                Command("Fit the map, or the fighters", ("f",), lambda: self.board.fit(bench.time), "Fit"),
                Command("Zoom in", ("i",), partial(camera.zoom, 1.3)),
                Command("Zoom out", ("o",), partial(camera.zoom, 1 / 1.3)),
                Command("Choose the next fighter", ("tab",), self._choose_next),
                Command("Edit the chosen fighter", ("e",), lambda: self._edit_fighter(bench.chosen)),
                Command(
                    "Remove the chosen fighter", ("delete",), lambda: bench.edit(bench.draft.without(bench.chosen))
                ),
                Command("Less force", ("left",), lambda: bench.set_force(bench.force - 1)),
                Command("More force", ("right",), lambda: bench.set_force(bench.force + 1)),
                Command("Open a scenario, map or party", ("ctrl+o",), self.host.browse, "Open"),
                Command("Save", ("ctrl+s",), self.filing.save, "Save", bench.is_unsaved),
                Command("Fight from here", ("return", "enter"), self._fight, "Fight", lit=True),
                Command(
                    "Save as, other maps, and leaving",
                    ("escape",),
                    partial(self.host.show_dialog, self.filing.menu),
                    "Menu",
                ),
            ],
        ]

    def _strip_buttons(self) -> list[Command]:
        bench = self.bench
        return [
            Command("The other one strikes", ("w",), lambda: bench.study(bench.target, bench.attacker), "Swap"),
            Command("Play a blow of this force", ("space",), bench.strike, "Strike", lit=True),
            Command("Press him: 5, 3, 2, 1 ft", ("p",), bench.press, "Press", lit=True),
            Command("Take back strikes and presses", ("backspace",), bench.reset, "Reset"),
        ]

    def _tool_buttons(self) -> list[list[Command]]:
        tools, paints = self.tools, self.tools.tool in PAINTS
        shapes = [
            Command(
                f"Paint with a {name.lower()}",
                (key,),
                partial(setattr, tools, "shape", name),
                name,
                paints and name == tools.shape,
            )
            for key, name in zip("blx", SHAPES, strict=True)
        ]
        return [
            [
                Command(tip, (str(number),), partial(self._take_tool, name), name, name == tools.tool)
                for number, (name, tip) in enumerate(TOOLS.items(), start=1)
            ],
            [*shapes, Command("Width of the brush", ("0",), tools.next_width, f"{tools.width_ft} ft wide")],
            [
                Command(
                    "Add a fighter", ("a",), lambda: self.lists.add_fighter(self._palette["Add fighter"]), "Add fighter"
                ),
                Command("House rules", ("u",), lambda: self.lists.house_rules(self._palette["Rules"]), "Rules"),
                Command(
                    "Title, size, floor and picture",
                    ("g",),
                    lambda: self.host.show_dialog(self._map_form().dialog),
                    "Map",
                ),
            ],
        ]

    def _draw_palette(self, brush: Brush, left: int, top: int) -> None:
        for group in self._tool_buttons():
            for command in group:
                rect = self._palette[command.button] = pygame.Rect(left, top, brush.px(_PALETTE), brush.px(28))
                brush.button(rect, command.button, command.run, lit=command.lit, tip=command.tip)
                top += brush.px(30)
            top += brush.px(12)

    def _draw_board(self, brush: Brush, rect: pygame.Rect, *, calm: bool) -> None:
        bench, blow, editing = (
            self.bench,
            self.bench.blows[self.bench.attacker],
            self.tools.tool not in ("Move", "Ruler"),
        )
        is_still = not bench.has_struck and bench.time >= bench.reel.length
        plan = Plan(bench.attacker, blow.at, bench.target) if isinstance(blow, Forecast) and is_still else None
        self.board.draw(
            brush,
            rect,
            bench.time,
            () if editing else self.overlays if plan else self.overlays - {"knockback"},
            bench.chosen,
            plan=None if editing else plan,
            calm=calm,
            heat=self.heat,
            more=Marks(bench, self.tools, self.strip.throw if is_still else None).overlay,
        )
        if trouble := self.rescue.trouble:
            corner = rect.right - brush.px(10), rect.bottom - brush.px(8)
            brush.text(
                f"no safety copy: {trouble}", brush.type(11, "mono"), theme.BLOOD, rect.width // 2, bottomright=corner
            )

    def _flip(self, overlay: str) -> None:
        self.overlays ^= {overlay}

    def _take_tool(self, tool: str) -> None:
        if tool == "Picture" and not self.bench.draft.map.picture:
            self._map_form().browse()
        else:
            self.tools.take(tool)

    def _choose_next(self) -> None:
        names = list(self.bench.draft.entrants)
        self.bench.choose(names[(names.index(self.bench.chosen) + 1) % len(names)])

    def _edit_fighter(self, name: str) -> None:
        self.host.show_dialog(FighterForm(self.host, self.bench, name).dialog)

    def _map_form(self) -> MapForm:
        return MapForm(self.host, self.bench, partial(self.tools.take, "Picture"))

    def _fight(self) -> None:
        self.host.show_dialog(partial(whom_to_play, self.host, self.bench.as_shown().scenario, seed=self.bench.seed))
