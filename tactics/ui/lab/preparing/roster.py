"""The lab's list of everyone in the encounter, side by side, with the fog switch above it."""

from collections.abc import Callable
from functools import partial

import pygame

from tactics import rulesets
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush, Click
from tactics.ui.kit.theme import Livery
from tactics.ui.lab.marks import secrets_of
from tactics.ui.lab.preparing.sides import Sides

_HEAD, _SIDE_ROW, _FIGHTER_ROW = 44, 36, 26


class RosterPanel:
    def __init__(self, sides: Sides, edit: Callable[[str], None]) -> None:
        self.sides, self.experiment, self._edit = sides, sides.experiment, edit
        self.rect = pygame.Rect(0, 0, 0, 0)
        self._scrolled = 0
        """How far the list is scrolled, at UI scale 1."""

    def scroll(self, clicks: int) -> None:
        self._scrolled -= 2 * _FIGHTER_ROW * clicks

    def flip_fog(self) -> None:
        draft = self.experiment.draft
        self.experiment.edit(draft.with_setting({"fog": not draft.scenario.setup.fog}))

    def draw(self, brush: Brush, rect: pygame.Rect) -> None:
        px, members, self.rect = brush.px, self.sides.members, rect
        brush.panel(rect)
        self._draw_head(brush, pygame.Rect(rect.left + px(10), rect.top + px(10), rect.width - px(20), px(26)))
        area = pygame.Rect(rect.left, rect.top + px(_HEAD), rect.width, rect.height - px(_HEAD + 6))
        height = _SIDE_ROW * len(members) + _FIGHTER_ROW * sum(max(1, len(names)) for names in members.values())
        self._scrolled = max(0, min(self._scrolled, height - int(area.height / brush.scale)))
        outer, y, liveries = brush.surface.get_clip(), -self._scrolled, theme.liveries(members)
        brush.surface.set_clip(area)
        for side, names in members.items():
            row = pygame.Rect(area.left + px(10), area.top + px(y + 8), area.width - px(20), px(24))
            self._draw_side(brush, row, side, len(names), liveries[side])
            y += _SIDE_ROW
            for name in names or [""]:
                if (row := row.move_to(top=area.top + px(y))).colliderect(area):
                    self._draw_fighter(brush, row, name)
                y += _FIGHTER_ROW
        brush.surface.set_clip(outer)
        brush.scroll_bar(area, self._scrolled, area.height / brush.scale + 1, height)
        if not self.experiment.draft.entrants:
            self._draw_rule_sets(brush, pygame.Rect(row.left, rect.bottom - px(36), row.width, px(26)))

    def _draw_head(self, brush: Brush, row: pygame.Rect) -> None:
        is_foggy = self.experiment.draft.scenario.setup.fog
        width = (row.width - brush.px(8)) // 3
        buttons: list[tuple[str, Click, str]] = [
            (
                "Add a party",
                self.sides.browse_for_party,
                "From a party file, such as the one that the last fight saved",
            ),
            ("New side", self.sides.open_form, "Each side fights all the others"),
            (f"Fog: {'on' if is_foggy else 'off'}", self.flip_fog, "Under fog, a side sees only what its fighters see"),
        ]
        for number, (label, click, tip) in enumerate(buttons):
            rect = pygame.Rect(row.left + number * (width + brush.px(4)), row.top, width, row.height)
            _button(brush, rect, label, label, click, tip, lit=is_foggy and number == 2)

    def _draw_side(self, brush: Brush, row: pygame.Rect, side: str, count: int, livery: Livery) -> None:
        px = brush.px
        brush.surface.fill(theme.RAISED, (row.left, row.top - px(5), row.width, 1))
        add = row.move_to(width=px(52)).move_to(right=row.right)
        offer = partial(self.sides.offer_templates, side, add)
        _button(brush, add, "Add", f"Add to {side}", offer, "Choose a template, then click where each stands", lit=True)
        edit = add.move(-px(56), 0)
        _button(
            brush, edit, "Edit", f"Edit the side {side}", partial(self.sides.open_form, side), "Rename or remove it"
        )
        if count:
            place = partial(self.sides.tools.take_group, self.sides.members[side])
            _button(brush, edit.move(-px(56), 0), "Place", f"Place {side}", place, "Click where they all stand")
        brush.mark((row.left + px(8), row.centery), livery, 6)
        title = side[0].upper() + side[1:]
        brush.text(
            title, brush.type(15, "bold"), livery.color, row.width - px(192), midleft=(row.left + px(21), row.centery)
        )

    def _draw_fighter(self, brush: Brush, row: pygame.Rect, name: str) -> None:
        px, experiment, small = brush.px, self.experiment, brush.type(11.5)
        if not name:
            brush.text("Nobody yet", brush.type(13), theme.FAINT, midleft=(row.left + px(21), row.centery))
            return
        entrant = experiment.draft.entrants[name]
        tip = "Click to change him: name, side, hidden, waits, arrives"
        if brush.region(f"Edit {name}", row, partial(self._open, name), tip) or name == experiment.chosen:
            brush.panel(row, theme.RAISED, 5)
        cross = row.move_to(width=px(24)).move_to(right=row.right)
        remove = lambda: experiment.edit(experiment.draft.without(name))  # noqa: E731
        ink = theme.BLOOD if brush.region(f"Remove {name}", cross, remove, f"Remove {name}") else theme.DIM
        brush.text("\N{MULTIPLICATION SIGN}", brush.type(16), ink, center=cross.center)
        card = experiment.schedule.card(experiment.schedule.fighters[name])
        health, ink = ("fallen", theme.BLOOD) if entrant.recruit.out_by else (card.health_text, theme.DIM)
        said = brush.text(health, brush.type(11.5, "mono"), ink, px(84), midright=(cross.left - px(2), row.centery))
        said = brush.text(secrets_of(entrant), small, theme.GOLD, px(140), midright=(said.left - px(8), row.centery))
        left = row.left + px(21)
        brush.text(name, brush.type(13.5), theme.TEXT, said.left - left - px(6), midleft=(left, row.centery))

    def _draw_rule_sets(self, brush: Brush, row: pygame.Rect) -> None:
        """The choice of rules, which is open only while there is nobody whose keys depend on them."""
        px, experiment = brush.px, self.experiment
        brush.text("Rules", brush.type(13), theme.DIM, midleft=(row.left + px(2), row.centery))
        for number, (name, form) in enumerate(rulesets.character_forms().items()):
            rect = pygame.Rect(row.left + px(52 + 114 * number), row.top, px(110), row.height)
            lit = name == experiment.draft.scenario.rules.name
            _button(brush, rect, form.title, form.title, partial(self._take_rules, name), "", lit=lit)

    def _take_rules(self, name: str) -> None:
        self.sides.tools.take("Move")
        self.experiment.edit(self.experiment.draft.with_rules(name))

    def _open(self, name: str) -> None:
        self.experiment.choose(name)
        self._edit(name)


def _button(
    brush: Brush, rect: pygame.Rect, label: str, name: str, click: Click, tip: str, *, lit: bool = False
) -> None:
    """A small button on the panel. `name` tells it from others that have its label."""
    color = theme.LIT if lit else theme.RAISED
    brush.panel(rect, theme.shade(color, 0.12) if brush.region(name, rect, click, tip) else color, 6)
    brush.text(label, brush.type(12.5), theme.TEXT, rect.width - brush.px(6), center=rect.center)
