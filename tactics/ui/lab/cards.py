"""Draws a fighter's card in the lab: his editable gear and body, his cramped penalty, and the odds of his blow."""

from collections.abc import Callable
from functools import partial

import pygame

from tactics.engine.display.lab import Knob
from tactics.engine.predict.blows import Forecast
from tactics.grid.geometry import distance_ft
from tactics.ui.board.marks.overlays import space_words
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.theme import Livery
from tactics.ui.lab.experiment import Experiment

HEIGHT = 206
_COLUMNS = 3


def draw_card(
    brush: Brush,
    rect: pygame.Rect,
    experiment: Experiment,
    name: str,
    livery: Livery,
    knobs: list[Knob],
    open_list: Callable[[str, Knob, pygame.Rect], None],
    edit: Callable[[str], None],
) -> None:
    px, fighter = brush.px, experiment.view.fighters[name]
    brush.region(f"{name}'s card", rect, partial(experiment.choose, name))
    if name == experiment.chosen:
        brush.panel(rect.inflate(2, 2), theme.mix(livery.color, theme.PANEL, 0.45), 9)
    brush.panel(rect)
    left, width, middle = rect.left + px(12), rect.width - px(24), rect.top + px(19)
    brush.mark((left + px(6), middle), livery, 6)
    button = pygame.Rect(left + width - px(50), middle - px(12), px(50), px(24))
    hovered = brush.region(
        f"Edit {name}", button, partial(edit, name), "Name, side, template, any other key; remove him"
    )
    brush.panel(button, theme.LIT if hovered else theme.RAISED, 6)
    brush.text("Edit", brush.type(12.5), theme.TEXT, center=button.center)
    health = experiment.draft.scenario.rules.display.card(fighter).health_text
    said = brush.text(health, brush.type(12, "mono"), theme.DIM, px(110), midright=(button.left - px(10), middle))
    brush.text(name, brush.type(17, "bold"), livery.color, said.left - left - px(26), midleft=(left + px(19), middle))
    for number, knob in enumerate(knobs):
        row, column = divmod(number, _COLUMNS)
        cell = pygame.Rect(
            left + column * (width + px(4)) // _COLUMNS,
            rect.top + px(36 + 37 * row),
            (width - px(8)) // _COLUMNS,
            px(34),
        )
        hovered = brush.region(f"{name}'s {knob.label}", cell, partial(open_list, name, knob, cell))
        brush.panel(cell, theme.LIT if hovered else theme.RAISED, 6)
        brush.text(knob.label, brush.type(10), theme.DIM, topleft=(cell.left + px(7), cell.top + px(2)))
        brush.text(
            knob.value, brush.type(13), theme.TEXT, cell.width - px(10), topleft=(cell.left + px(7), cell.top + px(14))
        )
    words = space_words(fighter) or "room to fight: no penalty"
    color = theme.GOLD if fighter.penalty else theme.DIM
    brush.text(words[0].upper() + words[1:], brush.type(13, "bold"), color, width, topleft=(left, rect.top + px(113)))
    _blow(brush, pygame.Rect(left, rect.top + px(135), width, px(64)), experiment, name, livery)


def _blow(brush: Brush, rect: pygame.Rect, experiment: Experiment, name: str, livery: Livery) -> None:
    px, seen, kind = brush.px, experiment.blows[name], brush.type(12)
    if not isinstance(seen, Forecast):
        for number, line in enumerate(kind.wrap(f"No blow: {seen}.", rect.width)[:3]):
            brush.text(line, kind, theme.DIM, topleft=(rect.left, rect.top + number * kind.line_height))
        return
    closes = distance_ft(seen.at, experiment.schedule.fighters[name].at)
    heading = f"His blow on {experiment.other_than(name)}" + (f", after closing {closes} ft" if closes else "")
    brush.text(heading, kind, theme.DIM, rect.width, topleft=rect.topleft)
    width = (rect.width + px(10)) // _COLUMNS
    for number, (label, chance) in enumerate(list(seen.blow.shown_chances().items())[: 2 * _COLUMNS]):
        row, column = divmod(number, _COLUMNS)
        cell = pygame.Rect(rect.left + column * width, rect.top + px(18 + 24 * row), width - px(10), px(16))
        figure = brush.text(f"{chance:.0%}", brush.type(12, "mono"), theme.TEXT, midright=cell.midright)
        brush.text(label, brush.type(11), theme.TEXT, figure.left - cell.left - px(1), midleft=cell.midleft)
        brush.meter(pygame.Rect(cell.bottomleft, (cell.width, px(4))), chance if chance >= 0.005 else 0, livery.color)
