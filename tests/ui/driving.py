"""Driving the window by posted events."""

import time

import pygame
import pytest


def post(window, kind, /, **fields):
    pygame.event.post(pygame.Event(kind, **fields))
    window.frame(0)


def press(window, key, typed="", mod=0):
    post(window, pygame.KEYDOWN, key=key, unicode=typed, mod=mod)


def type_(window, characters):
    for typed in characters:
        press(window, ord(typed), typed)


def on_timeline(window, second):
    timeline = window.screen.scene.timeline
    return timeline.x_of(second), timeline.rect.centery


def on_board(window, at):
    return tuple(map(round, window.screen.scene.board.camera.to_pixels(at)))


def click(window, at):
    if isinstance(at, str):
        at = next(rect.center for name, rect, _ in window.brush.clickable if name == at)
    post(window, pygame.MOUSEBUTTONDOWN, pos=at, button=1)
    post(window, pygame.MOUSEBUTTONUP, pos=at, button=1)


def wait_for(window, condition, elapsed_s=0):
    for _ in range(3000):
        window.frame(elapsed_s)
        if condition():
            return
        time.sleep(0.005)
    pytest.fail("it never came about")


def turn_of(window):
    wait_for(window, lambda: window.screen.turn or window.dialog or window.screen.ending.is_open, elapsed_s=3)
    return window.screen.turn
