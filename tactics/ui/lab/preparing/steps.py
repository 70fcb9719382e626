"""The strip under the board while an encounter is prepared: the steps in order, and how the tool in hand is used."""

from collections.abc import Sequence

import pygame

from tactics.files.importers.plain_picture import NO_WALLS, has_guessed_scale
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.commands import Command
from tactics.ui.lab.tools import GROUP, TEMPLATE, Tools

HEIGHT = 96
_PAINTING = {
    "Polyline": "Click each corner. A double click, a right click or Esc ends the line, and Ctrl+Z takes back a "
    "corner. Lines are squared up and joined to walls nearby, unless you hold Shift.",
    "Circle": "Drag from the circle's middle to its rim; or with Shift, from rim to rim.",
    "Brush": "Drag to paint.",
    "Line": "Drag from one end of the line to the other.",
    "Rectangle": "Drag from one corner to the opposite one.",
}


def draw_steps(brush: Brush, rect: pygame.Rect, steps: Sequence[Command], tools: Tools) -> None:
    px, kind = brush.px, brush.type(13)
    brush.panel(rect)
    left = rect.left + px(10)
    for step in steps:
        button = pygame.Rect(left, rect.top + px(8), brush.button_width(step.button), px(30))
        brush.panel(button.inflate(2, 2), theme.GOLD if step.lit else theme.RAISED, 8)
        brush.button(button, step.button, step.run, lit=step.lit, tip=step.title)
        left = button.right + px(8)
    view = "Wheel: zoom.  Right drag: pan."
    if left + brush.type(12).width(view) + px(14) < rect.right:
        brush.text(view, brush.type(12), theme.DIM, midright=(rect.right - px(14), rect.top + px(23)))
    for number, line in enumerate(kind.wrap(advice(tools), rect.width - px(28))[:3]):
        brush.text(line, kind, theme.TEXT, topleft=(rect.left + px(14), rect.top + px(44 + 16 * number)))


def advice(tools: Tools) -> str:
    """What to do next with the tool in hand."""
    experiment = tools.experiment
    battle_map = experiment.draft.map
    if tools.tool == "Scale":
        now = "The scale is only a guess so far. " if has_guessed_scale(battle_map) else ""
        return (
            f"{now}Drag across one of the picture's squares, or several, from a corner to the opposite corner. "
            "That sets the scale, and lines the grid up."
        )
    if tools.tool == TEMPLATE:
        return f"Each click adds one {tools.template} to the side {tools.side}. Esc or a right click stops."
    if tools.tool == GROUP:
        return "Click where they start. Esc leaves them where they are."
    if tools.tool == "Door":
        return "Click a wall to set a door into it; a second door beside it makes one wide door. Drag to close a gap."
    if tools.paint:
        is_fresh = NO_WALLS in battle_map.notes and not (experiment.past or has_guessed_scale(battle_map))
        return f"{battle_map.notes[0]} {_PAINTING[tools.shape]}" if is_fresh else _PAINTING[tools.shape]
    if tools.tool != "Move":
        return f"{tools.described(tools.tool)[1]}."
    if not experiment.has_pair:
        return (
            "A fight needs two sides. On the right, Add puts templates on a side, and Add a party takes a saved party."
        )
    return (
        "Drag a token to move it, and click a door to open or shut it. Click a name on the right to make that fighter "
        "hide, wait or arrive later. Then Save, and Fight, at the top."
    )
