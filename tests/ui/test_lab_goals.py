import tomllib

import pytest

from tactics.common.errors import InputError
from tactics.engine.state.goal import Goal
from tactics.files.editing.draft_files import open_draft, save_draft
from tactics.files.scenario import find_source, load_scenario
from tactics.ui.lab.opening import experiment_at
from tests.ui.driving import click
from tests.ui.test_lab import lab, write  # noqa: F401


def test_a_goal_and_a_challenge_set_with_the_mouse_are_saved(window, lab, tmp_path):  # noqa: F811
    for button in ("Goal", "red", "Blue", "A slam", "Yes, with stars"):
        click(window, button)
    fields = [name for name, _, _ in window.brush.clickable if name.startswith("field")]
    for field, text in ((fields[1], "900 s"), (fields[3], "Mind the wall.")):
        click(window, field)
        write(window, text)
    click(window, "Apply")
    save_draft(lab.experiment.draft, lab.experiment.home, tmp_path / "mine.toml")
    saved = load_scenario(tmp_path / "mine.toml")
    assert (saved.setup.goal, saved.setup.seconds) == (Goal("red", defeat="Blue", by="slam", within=900), 900)
    assert saved.challenge.hint == "Mind the wall."
    for button in ("Goal", "No goal", "Apply"):
        click(window, button)
    assert lab.experiment.draft.scenario.setup.goal is None


def test_a_saved_challenge_keeps_its_table_and_its_goal_follows_a_new_name(tmp_path):
    draft, home = open_draft(find_source("guard-the-squire"))
    home = save_draft(draft, home, tmp_path / "mine.toml")
    save_draft(draft.with_keys("Squire", {"name": "Tom"}), home, tmp_path / "mine.toml")
    saved = tomllib.loads((tmp_path / "mine.toml").read_text(encoding="utf-8"))
    assert saved["goal"] == {"side": "you", "protect": "Tom"}
    assert saved["challenge"] == draft.document["challenge"] | {"second_star": {"unhurt": "Tom"}}


def test_a_goal_lets_go_of_a_removed_fighter_and_follows_a_new_side():
    assert open_draft(find_source("guard-the-squire"))[0].without("Squire").scenario.setup.goal == Goal("you")
    moved = open_draft(find_source("hold-the-door"))[0].with_keys("Borin", {"side": "dwarves"})
    assert moved.scenario.setup.goal == Goal("dwarves", hold_until=45)
    with pytest.raises(InputError, match="goal: within: must be a whole number"):
        moved.with_goal({"side": "orcs", "within": "soon"})


def test_the_lab_takes_what_is_left_of_a_fights_goal():
    loaded = load_scenario("hold-the-door")
    with loaded.fight(seed=1) as fight:
        fight.run(2)
        experiment = experiment_at(loaded, fight)
    experiment.close()
    assert experiment.draft.scenario.setup.goal == Goal("you", hold_until=43)
