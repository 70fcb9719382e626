import pygame

from tactics.engine.display.reports import Figure, Mark
from tactics.engine.state.inputs import TableDice
from tactics.ui.kit.brush import Brush
from tactics.ui.panels.figure import HEIGHT, WIDTH, draw_figure
from tactics.ui.playback.session import Session
from tests.arena import attack
from tests.harnmaster.arena import MF, MS, blue, red, scenario
from tests.ui.conftest import window  # noqa: F401
from tests.ui.driving import click, on_board, type_, wait_for


def test_a_player_picks_a_defense_then_steps_and_strikes_with_one_click(window):  # noqa: F811
    loaded = scenario(red(attack(), dice={"attack": MF}), blue(dice={"defense": MS}), seconds=20)
    window.open_session(Session.start(loaded, 3, ["Blue"]))
    for words, choice in (("His defense?", "Block"), *(("tactical advantage", each) for each in (";", (17, 3)))):
        wait_for(window, lambda words=words: window.screen.turn and words in window.screen.turn.prompt, elapsed_s=3)
        if choice == ";":
            type_(window, choice * 2)
        else:
            click(window, choice if isinstance(choice, str) else on_board(window, choice))
    wait_for(window, lambda: window.screen.session.second >= 1)
    his = [event for event in window.screen.session.events if event.second == 1 and event.type in ("move", "attack")]
    assert (his[1].to, his[2].fighter, his[2].aspect, his[2].aim) == ((17, 3), "Blue", "edge", "high")


def test_a_real_d100_is_typed_in(window):  # noqa: F811
    window.open_session(
        Session.start(scenario(red(attack()), blue(), seconds=20), 3, ["Red"], [TableDice(0, ("Red",))])
    )
    wait_for(window, lambda: window.screen.turn, elapsed_s=3)
    click(window, "Edge mid")
    wait_for(window, lambda: window.screen.table.question, elapsed_s=3)
    type_(window, "00\r")
    wait_for(window, lambda: any(getattr(each, "choice", None) == "100" for each in window.screen.session.inputs))


def drawn(figure):
    brush = Brush(pygame.Surface((WIDTH, HEIGHT)), 1)
    draw_figure(brush, brush.surface.get_rect(), figure, faded=False)
    return pygame.surfarray.array3d(brush.surface)


def test_the_figure_shows_armor_and_an_injury_each_in_its_place():
    bare = drawn(Figure({}, ()))
    xs, ys = (drawn(Figure({}, (Mark("thigh", "left", "S2", 0.25),))) != bare).any(axis=2).nonzero()
    assert (xs.min() > WIDTH / 2 - 2, ys.min() > HEIGHT / 2) == (True, True)
    assert (drawn(Figure({"skull": "plate"}, ())) != bare).any(axis=2).nonzero()[1].max() < HEIGHT / 8
