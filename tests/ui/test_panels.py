"""The log's folded lines, the meanings of abbreviations, and the cards of a crowd."""

import re

import pygame
import pytest

from tactics.ui.kit.brush import Brush
from tactics.ui.kit.theme import liveries
from tactics.ui.panels.cards import Cards
from tactics.ui.panels.folding import folded, is_foldable
from tactics.ui.panels.glossary import explain, terms_in
from tactics.ui.panels.log import Log
from tactics.ui.playback.schedule import Schedule
from tests.arena import blue, brawling, man, move, red, scenario


def schedule_of(loaded, seed=0):
    with loaded.fight(seed) as fight:
        fight.run()
        return Schedule.of(loaded.rules, fight.events)


def brush(mouse=(-1, -1)):
    return Brush(pygame.Surface((400, 700)), 1, mouse)


@pytest.mark.parametrize(
    ("fighters", "line"),
    [
        ([red(move((2, 6), pace="walk")), blue(at=(27, 6))], "Red moves 10 ft"),
        (
            [red(move((2, 6), pace="walk")), blue(move((27, 2), second=2), at=(27, 9))],
            "Red moves 10 ft, Blue moves 7 ft",
        ),
        ([man(f"M{y}", (2, y), move((12, y)), side="red") for y in (2, 6, 10)] + [blue(at=(28, 6))], "3 fighters move"),
        (
            [red(move((24, 6))), blue(at=(29, 6), weapon="halberd")],
            "Red moves 12 ft; Blue is cramped at \N{MINUS SIGN}2",
        ),
    ],
)
def test_a_run_of_moves_is_one_line(fighters, line):
    run = [cue.event for cue in schedule_of(scenario(*fighters)).lines if is_foldable(cue.event)]
    assert (len(run) > 1, folded(run).headline) == (True, line)


def test_a_click_opens_a_run_and_another_folds_it():
    schedule = schedule_of(scenario(red(move((2, 6), pace="walk")), blue(at=(27, 6))))
    log, moves = Log(schedule, {}), sum(is_foldable(cue.event) for cue in schedule.lines)

    def drawn():
        log.draw(painted := brush(), pygame.Rect(0, 0, 344, 600), schedule.length)
        return painted.clickable

    ((name, _, click),) = drawn()
    click()
    assert (name, [each[0] for each in drawn()]) == ("folded moves", ["opened moves"] * moves)
    drawn()[-1][2]()
    assert len(drawn()) == 1
    schedule.cut_after(1)
    assert not drawn(), "a rewind has left a run of one line"


@pytest.mark.parametrize("name", ["press-gang", "harn-bridge", "harn-rider"])
def test_every_abbreviation_in_a_real_fight_has_a_meaning(name):
    schedule = schedule_of(brawling(name), 1)
    lines = [text for cue in schedule.lines for text in (cue.line.headline, *cue.line.sums)]
    cards = [schedule.card(each) for each in schedule.fighters.values()]
    lines += [text for card in cards for text in (card.gear, card.penalties, card.health_text, *card.wounds)]
    found = 0
    for line in lines:
        explained = {start for start, _, _ in terms_in(line)}
        for short in re.finditer(r"\b([A-Z]{2,}|[A-Z]\*?\d|\d*d\d+p?)\b", line):
            found += 1
            assert short.start() in explained, line
    assert found > 20


def test_pointing_at_a_term_explains_that_term():
    line, tips = "PP 4: -20 EML", []
    for before in ("P", "PP 4: -2", "PP 4: -20 E"):
        kind = brush().type(13)
        pointed = brush((kind.width(before), 8))
        explain(pointed, line, kind, pointed.text(line, kind, (0, 0, 0), topleft=(0, 0)))
        tips.append(pointed.tip.partition(",")[0].partition(": the")[0])
    assert tips == ["PP: physical penalty", "", "EML: effective mastery level"]


def test_dice_are_read_out():
    assert terms_in("d20p[7]")[0][2].endswith("A d20 goes on with a d6. The faces rolled are in the brackets.")
    assert terms_in("3d6+2")[0][2] == "3d6+2: 3 dice with 6 sides each, added up, with +2 on the total."
    assert not terms_in("Guard 2 and Ed6 are up")


def test_twenty_cards_are_in_sight_with_one_open():
    fighters = [man(f"M{n}", (3 + 5 * (n % 10), 3 + 20 * (n // 10)), side=f"s{n // 10}") for n in range(20)]
    schedule, room = schedule_of(scenario(*fighters, size=(60, 30), seconds=1)), pygame.Rect(0, 0, 344, 396)
    cards, painted = Cards(schedule, liveries(["s0", "s1"]), print), brush()
    cards.draw(painted, room, schedule.view_at(0), 0, "M19")
    assert [rect.height for _, rect, _ in painted.clickable] == [20] * 20
    assert 20 * 11 + 100 < cards.rect.height <= room.height


def test_long_notes_take_three_lines_of_a_card_and_are_whole_in_its_tip():
    heights, notes = [], "Owes the innkeeper. " * 20
    for keys in ({}, {"notes": notes}):
        schedule, painted = schedule_of(scenario(red(**keys), blue(), seconds=1)), brush((100, 10))
        Cards(schedule, liveries(["red", "blue"]), print).draw(
            painted, pygame.Rect(0, 0, 344, 396), schedule.view_at(0), 0, None
        )
        heights.append(painted.clickable[0][1].height)
    assert heights[1] - heights[0] == 3 * 19
    assert painted.tip == notes.strip()
