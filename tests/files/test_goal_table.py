import pytest

from tactics.common.errors import InputError
from tactics.files.recording import Recording, read_recording, write_recording
from tactics.files.sources import read_source
from tests.arena import blue, man, red, scenario


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ({"hold_until": 3}, "goal.side: must be given"),
        ({"side": "rad"}, "goal.side: unknown side 'rad'; did you mean 'red'"),
        ({"side": "red", "defeat": "Bleu"}, "goal.defeat: unknown fighter 'Bleu'; did you mean 'Blue'"),
        ({"side": "red", "defeat": "Orc"}, "'Orc' is a group; name one of them, such as 'Orc 1'"),
        ({"side": "red", "defeat": "Red"}, "Red is on the side 'red' himself"),
        ({"side": "red", "protect": "Blue"}, "Blue is on the side 'blue'"),
        ({"side": "red", "reach_exit": True}, "the map has no exit"),
        ({"side": "red", "reach_exit": 3}, "must be true, or the name"),
        ({"side": "red", "by": "magic"}, "choose from slam, fall, hazard"),
        ({"side": "red", "hold_until": 0}, "must be at least 1"),
        ({"side": "red", "hold_until": 9}, "write seconds = 9 or more"),
        ({"side": "red", "hold_until": 4, "within": 3}, "nobody can hold out for 4 s within 3 s"),
        ({"side": "red", "survive": 4}, "write hold_until = 60"),
        ("win", "must be a table"),
    ],
)
def test_a_bad_goal_is_refused_with_its_cause(goal, message):
    with pytest.raises(InputError, match=message):
        scenario(red(), blue(), man("Orc", (25, 6), count=2), goal=goal)


def test_a_goal_that_the_ground_rules_out_gets_a_note():
    rows = "\n".join([">..#" + "." * 26] * 12)
    assert scenario(red(), blue(), rows=rows, goal={"side": "red", "by": "fall", "reach_exit": True}).notes == (
        "goal.by: no foe can be finished by a fall, since the map has no drop",
        "goal.reach_exit: Red has no way to any exit",
    )


def test_a_recording_keeps_the_goal_and_the_challenge(tmp_path):
    challenge = {"hint": "Wait.", "second_star": {"unhurt": "red"}, "seed": 0}
    loaded = scenario(
        red(), blue(), goal={"side": "red", "hold_until": 4}, challenge=challenge, sets=["goal.hold_until=3"]
    )
    with loaded.fight(seed=1) as fight:
        fight.run()
    write_recording(Recording.of(loaded, fight), tmp_path / "fight.json")
    recording = read_recording(read_source(tmp_path / "fight.json"))
    again = recording.scenario()
    assert (list(recording.events), fight.end.second) == (fight.events, 3)
    assert (again.setup.goal, again.challenge) == (loaded.setup.goal, loaded.challenge)
    assert again.challenge.second_star.unhurt == "Red"


def test_a_challenge_with_no_goal_needs_a_side_called_you():
    assert scenario(red(side="you"), blue(), challenge={"hint": "Hit him."}).setup.goal.is_to_beat_everyone
    with pytest.raises(InputError, match='side = "you"'):
        scenario(red(), blue(), challenge={"hint": "Hit him."})


@pytest.mark.parametrize(
    ("sets", "hit_points"),
    [
        (["*.hp=9"], [9, 9, 9, 9]),
        (["Party.hp=9"], [9, 60, 60, 60]),
        (["blue.hp=9"], [60, 9, 60, 60]),  # the fighter Blue, and not the orcs of the side blue
        (["Orc 2.hp=7", "Red.hp=8", "party.hp=5", "*.hp=9"], [8, 9, 9, 7]),
        (["Orc.side=party", "party.hp=9"], [9, 60, 9, 9]),
    ],
)
def test_a_side_or_a_star_in_an_override_stands_for_its_fighters(sets, hit_points):
    loaded = scenario(red(side="party"), blue(), man("Orc", (25, 6), count=2, side="blue"), sets=sets)
    assert [each.recruit.hp for each in loaded.setup.entrants] == hit_points


def test_an_override_for_an_unknown_side_offers_the_nearest():
    with pytest.raises(InputError, match="unknown fighter 'prty'; did you mean 'party'"):
        scenario(red(side="party"), blue(), sets=["prty.hp=9"])
