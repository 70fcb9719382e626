"""The second window, which shows the players what their side sees."""

import re
from types import SimpleNamespace

import pygame
import pytest

from tactics.ui.fog.schedule import SideSchedule
from tactics.ui.kit.brush import Brush
from tactics.ui.playback.session import Session
from tactics.ui.sound import soundtrack
from tests.arena import attack, blue, brawling, man, red, scenario
from tests.ui.driving import click, post, press, turn_of, wait_for


def shown(window):
    window.frame(0)
    view, surface = window.players.view, pygame.Surface((1120, 630))
    view.board.labels = None
    view.draw(Brush(surface, 1), view.time_for(window.screen.playback.time), None, 0, calm=True)
    return pygame.image.tobytes(surface, "RGB")


def test_a_foes_numbers_change_no_pixel(window):
    def after_a_hit(hp, damage):
        dice = {"attack": [15], "damage": damage}
        loaded = scenario(
            red(attack(), dice=dice), blue(hp=hp, threshold=hp, dice={"defense": [2]}, start=9), seconds=3
        )
        window.open_session(Session.start(loaded, 1))
        screen = window.screen
        wait_for(window, lambda: screen.schedule.is_whole)
        screen.playback.go_to(1)
        picture = shown(window)
        return picture, window.players.view.foe_words(screen.view.fighters["Blue"])[0]

    window.show_players("red")
    light, heavier, grave = after_a_hit(60, [2, 2]), after_a_hit(45, [5, 4]), after_a_hit(16, [5, 4])
    assert (light[1], heavier[1], grave[1]) == ("hurt", "hurt", "badly hurt")
    assert light[0] == heavier[0] != grave[0]


@pytest.mark.parametrize("name", ["guardroom", "harn-ambush"])
def test_no_line_about_a_foe_has_a_number_but_feet(name):
    loaded = brawling(name)
    with loaded.fight(seed=1) as fight:
        fight.run(90)
        whole = SideSchedule.of(loaded.rules, fight.events)
    vague = SideSchedule(loaded.rules, whole.seconds[0], is_vague=True)
    vague.look_through(whole.sides[0])
    vague.follow(whole)
    lines = [cue.line for cue in vague.lines if whole.cast.get(getattr(cue.event, "fighter", "")) == whole.sides[1]]
    assert any("is wounded" in line.headline for line in lines)
    allowed = "|".join([*whole.cast, r"\d+ ft"])
    assert [line for line in lines if re.search(r"\d", re.sub(allowed, "", line.headline + line.callout))] == []
    assert not any(cue.line.sums for cue in vague.lines)


def test_only_what_the_players_side_knows_of_is_heard(window, monkeypatch):
    heard = []
    monkeypatch.setattr(soundtrack, "speaker", lambda: SimpleNamespace(play=lambda name, gain: heard.append(name)))
    brawl = [blue(attack("Troll"), at=(20, 3)), man("Troll", (25, 3))]
    loaded = scenario(red(at=(3, 3)), *brawl, rows="\n".join(["." * 9 + "#" + "." * 20] * 7), fog=True, seconds=2)
    for side, hears_blows in (("red", False), ("blue", True)):
        window.show_players(side)
        window.open_session(Session.start(loaded, 1))
        wait_for(window, lambda: window.screen.schedule.is_whole)
        wait_for(window, lambda: window.screen.second == 2, elapsed_s=0.4)
        assert ("swing" in heard) == hears_blows


def test_it_opens_from_the_menu_follows_a_rewind_and_closes_alone(window):
    window.start_fight(brawling("guardroom"), 1, ["Dame Ysolde"])
    turn, screen = turn_of(window), window.screen
    press(window, pygame.K_ESCAPE)
    click(window, "Show it for party")
    click(window, "Back to the fight")
    assert screen.schedule.side is None
    first, players = screen.second, window.players.view.schedule
    turn = turn_of(window)
    turn.give(turn.move_to((30, 23)))
    turn_of(window)
    assert "Orc 1" in players.fighters
    assert "Goblin" not in players.fighters
    screen.playback.go_to(first)
    turn = turn_of(window)
    turn.give(turn.move_to((19, 17)))
    turn_of(window)
    assert len(players.ends) == len(screen.schedule.ends)
    assert players.view_at(players.length).fighters["Dame Ysolde"].at == screen.view.fighters["Dame Ysolde"].at
    assert (19, 17) in [cue.event.to for cue in players.cues if cue.event.type == "move"]
    post(window, pygame.KEYDOWN, key=pygame.K_F11, unicode="", mod=0, window=window.players.window)
    assert window.players.is_full_screen
    post(window, pygame.WINDOWCLOSE, window=window.players.window)
    assert (window.players, window.is_open, window.dialog) == (None, True, None)
