"""Turns the mouse and keys into orders and answers while the player has a turn."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from tactics.engine.display.menu import FIRST_PAGE, SPELLS
from tactics.engine.state.order import Order
from tactics.grid.geometry import Point
from tactics.ui.board.board import Board
from tactics.ui.kit.commands import ARROWS, Command
from tactics.ui.kit.keys import digit_of
from tactics.ui.play.orders import order_bar
from tactics.ui.play.orders.seats import Slot, page_keys
from tactics.ui.play.orders.turn import Turn


def pointed_on_board(
    turn: Turn, board: Board, mouse: tuple[int, int], time: float, snapped: Callable[[Point], Point]
) -> Order | None:
    """The attack, break, move or spell that the mouse or the keyboard's cursor points at on the board, if any.

    `snapped` draws the mouse onto a marked place that it is near.
    """
    if turn.cursor:
        return _at_cursor(turn, turn.cursor)
    if not board.camera.rect.collidepoint(mouse):
        return None
    if turn.spells.chosen:
        return _spell_at(turn, board, mouse, time)
    if (name := board.fighter_at(mouse, time)) in turn.foes:
        return turn.blow_at(str(name))
    x, y = board.camera.to_feet(mouse)
    if breaking := turn.break_at((math.floor(x), math.floor(y))):
        return breaking
    to = snapped((round(x), round(y)))
    return turn.move_to(to) if to != turn.at and board.camera.map.collidepoint(to) else None


def _spell_at(turn: Turn, board: Board, mouse: tuple[int, int], time: float) -> Order:
    """An area is aimed at a fighter only from over his body, so that the floor beside him can be aimed at too."""
    spot, name = board.camera.to_feet(mouse), board.fighter_at(mouse, time)
    if name and turn.spells.takes_a_point:
        fighter = board.schedule.view_at(time).fighters[name]
        name = name if math.dist(spot, fighter.at) <= fighter.body.body_ft / 2 else None
    return turn.spells.order_at((round(spot[0]), round(spot[1])), name)


def press(turn: Turn, event: pygame.Event) -> bool:
    """Handle a digit, or an arrow with Shift, which have no Command. Returns False for any other key."""
    typed = digit_of(event)
    if event.key in ARROWS and getattr(event, "mod", 0) & pygame.KMOD_SHIFT and turn.gives_orders:
        (x, y), (dx, dy) = turn.cursor or _first_cursor(turn), ARROWS[event.key]
        turn.cursor, turn.pointed = (x + dx, y + dy), None
    elif not typed:
        return False
    else:
        _click_key(turn, typed)
    return True


def _click_key(turn: Turn, key: str) -> None:
    for number, slot in enumerate(turn.slots()):
        if slot.key == key:
            turn.pointed = number  # so that the bar explains an order that is not legal
            _click(turn, slot)
            return


def _open_page(turn: Turn, key: str) -> None:
    turn.open_page(FIRST_PAGE)
    _click_key(turn, key.upper())


def _next_option(turn: Turn) -> None:
    if turn.answers:
        turn.answers.next_option()
    else:
        order_bar.cycle_blow_after_a_step(turn)


def commands(turn: Turn) -> list[Command]:
    return [
        Command("Point at the next order", ("down",), partial(_point, turn, 1)),
        Command("Point at the one before", ("up",), partial(_point, turn, -1)),
        Command("Give the order pointed at", ("return", "enter"), partial(_confirm, turn)),
        Command("Back to the first page", ("backspace",), partial(back, turn)),
        *(
            Command(f"Orders: {page.lower()}", (key,), partial(_open_page, turn, key))
            for page, key in page_keys(turn.fight.rules.display.menu).items()
        ),
        Command("Blow after a step, or counterstrike", (";",), partial(_next_option, turn)),
        Command("Next target", ("t",), turn.next_target),
        Command("How he defends", ("d",), partial(order_bar.cycle_stance, turn)),
        Command("When he repeats a blow", ("u",), partial(order_bar.flip_repeat, turn)),
        Command("Pace", ("p",), partial(order_bar.cycle_pace, turn)),
        Command("Carry on as he was", ("c",), turn.carry_on),
    ]


def _first_cursor(turn: Turn) -> Point:
    """Where the keyboard's cursor starts: at the fighter, or where the seat that is pointed at aims his spell."""
    slots = turn.slots()
    order = slots[(turn.pointed or 0) % len(slots)].order if turn.spells.chosen else None
    return turn.spells.aim(order).at if order else turn.at


def _at_cursor(turn: Turn, cursor: Point) -> Order:
    if turn.spells.chosen:
        return turn.spells.order_at(cursor, turn.spells.fighter_on(cursor))
    return turn.break_at(cursor) or turn.move_to(cursor)


def _point(turn: Turn, by: int) -> None:
    turn.cursor, turn.pointed = None, min(by, 0) if turn.pointed is None else turn.pointed + by


def back(turn: Turn) -> None:
    """Go from aiming a spell to the list of spells, or from any page to the first."""
    turn.cursor = None
    turn.open_page(SPELLS if turn.spells.chosen else FIRST_PAGE)


def _confirm(turn: Turn) -> None:
    if turn.cursor:
        turn.give(_at_cursor(turn, turn.cursor))
    else:
        slots = turn.slots()
        _click(turn, slots[(turn.pointed or 0) % len(slots)])


def _click(turn: Turn, slot: Slot) -> None:
    """Press a button. If that starts or ends the aiming of a spell, the keyboard points at the first new seat."""
    chosen = turn.spells.chosen
    slot.click()
    if turn.spells.chosen is not chosen:
        turn.cursor, turn.pointed = None, 0
