import tomllib

import pytest
from PIL import Image

from tactics.common.errors import InputError
from tactics.files.editing.amending import amended
from tactics.files.editing.draft_files import open_draft, save_draft
from tactics.files.editing.reshaping import painted
from tactics.files.scenario import find_source, load_scenario

SCENARIO = """\
# The gate, for Tuesday.
Title = "The gate"   # short, for the heading
map = "room.toml"
include = ["party.toml"]

[house_rules]
# We never liked it.
morale = false

# The captain.
[[fighter]]
name = "Red"
at = [4, 4]  # by the door
Armour = "leather"
weapon = "halberd"
specialization.halberd = { attack = 1 }

# He came late.
[[fighter]]
name = "Squire"
side = "red"
at = [4, 8]

[fighter.bonus.luck]
attack = 1

# Three is enough.
[[fighter]]
name = "Orc"
template = "orc"
count = 3
at = [22, 6]
# The end.
"""
ROOM = (
    '# Drawn on the train.\nfeet_per_char = 2  # to type less\nrows = """\n' + ("." * 15 + "\n") * 6 + '"""\n# Done.\n'
)
PARTY = '# Ours.\n[[fighter]]\nname = "Ann"\nside = "red"\nweapon = "mace"\n'


@pytest.fixture
def gate(tmp_path):
    for name, text in {"gate": SCENARIO, "room": ROOM, "party": PARTY}.items():
        (tmp_path / f"{name}.toml").write_text(text)
    return tmp_path / "gate.toml"


def comments(text):
    return [line[line.index("# ") :] for line in text.splitlines() if "# " in line]


def saved(gate, change, path=None):
    """The file must open as the draft stood."""
    draft, home = open_draft(find_source(gate))
    draft, path = change(draft), path or gate
    save_draft(draft, home, path)
    assert load_scenario(path).document == draft.scenario.document
    return path.read_text()


def test_saving_with_no_change_leaves_every_file_as_it_was(gate):
    assert saved(gate, lambda draft: draft) == SCENARIO
    assert gate.with_name("room.toml").read_text() == ROOM


def test_a_change_touches_only_its_own_line_and_keeps_his_spelling(gate):
    def change(draft):
        draft = draft.with_keys("Red", {"armor": "chainmail"}).with_setting({"house_rules": {"morale": True}})
        return draft.with_keys("Red", {"at": [3, 3]})

    assert saved(gate, change) == SCENARIO.replace("leather", "chainmail").replace("false", "true").replace(
        "[4, 4]", "[3, 3]"
    )


def test_a_new_key_goes_above_the_comment_that_heads_the_next_fighter(gate):
    text = saved(gate, lambda draft: draft.with_keys("Red", {"hp": 40}).with_keys("Squire", {"hp": 9}))
    assert "\n\n# He came late.\n[[fighter]]" in text
    assert "\n\n# Three is enough.\n[[fighter]]" in text
    assert comments(text) == comments(SCENARIO)


def test_removing_a_fighter_takes_only_his_own_comment(gate):
    text = saved(gate, lambda draft: draft.without("Squire"))
    assert comments(text) == [each for each in comments(SCENARIO) if each != "# He came late."]


def test_dragging_one_of_a_count_leaves_the_others_where_they_stood(gate):
    before = open_draft(find_source(gate))[0].points
    text = saved(gate, lambda draft: draft.with_points({"Orc 2": (14, 2)}))
    assert open_draft(find_source(gate))[0].points == before | {"Orc 2": (14, 2)}
    assert comments(text) == comments(SCENARIO)


def test_an_included_fighter_is_changed_here_and_his_own_file_is_left_alone(gate):
    text = saved(gate, lambda draft: draft.with_keys("Ann", {"weapon": "dagger"}))
    assert tomllib.loads(text)["fighter"][-1] == {"name": "Ann", "weapon": "dagger"}
    assert gate.with_name("party.toml").read_text() == PARTY


@pytest.mark.parametrize(
    "change",
    [
        lambda draft: draft.without("Ann"),
        lambda draft: draft.without("Orc 1").without("Orc 3"),
        lambda draft: draft.with_keys("Ann", {"name": 'Änne "[b]"'}),
        lambda draft: draft.with_keys("Orc 3", {"name": "Chief", "size": "huge"}),
        lambda draft: draft.with_template("Red", "ogre"),
        lambda draft: draft.with_newcomers([{"name": "Orc", "template": "wolf", "at": [14, 9]}]),
    ],
)
def test_what_is_saved_opens_as_it_was_edited(gate, change):
    assert saved(gate, change).startswith("# The gate, for Tuesday.")


def test_what_he_typed_into_the_file_meanwhile_is_kept(gate):
    draft, home = open_draft(find_source(gate))
    gate.write_text(SCENARIO.replace("count = 3", "count = 3\nhp = 12 # tired") + '[[fighter]]\nname = "Late"\n')
    save_draft(draft.with_keys("Red", {"weapon": "mace"}), home, gate)
    assert all(words in gate.read_text() for words in ("hp = 12 # tired", '"Late"', '"mace"'))


def test_a_file_that_he_has_left_broken_is_not_written_over(gate):
    draft, home = open_draft(find_source(gate))
    gate.write_text("title = ")
    with pytest.raises(InputError, match="not valid TOML"):
        save_draft(draft, home, gate)
    assert gate.read_text() == "title = "


def wall(draft, block):
    return draft.with_points({}, painted(draft.map, [block], "#"))


def test_a_map_keeps_its_comments_and_its_scale_while_that_still_fits(gate):
    saved(gate, lambda draft: wall(draft, (28, 0, 2, 2)))
    assert gate.with_name("room.toml").read_text() == ROOM.replace("." * 15, "." * 14 + "#", 1)
    saved(gate, lambda draft: wall(draft, (0, 11, 1, 1)))
    room = gate.with_name("room.toml").read_text()
    assert "\nfeet_per_char" not in room
    assert comments(room) == ["# Drawn on the train.", "# feet_per_char = 2  # to type less", "# Done."]


@pytest.mark.parametrize("named", ["map.size = [30, 12]", "map = { size = [30, 12] }", "[map]\nsize = [30, 12]"])
def test_a_map_inside_the_scenario_stays_inside_it(gate, named):
    gate.write_text(SCENARIO.replace('map = "room.toml"\n', "").replace("[house_rules]", f"{named}\n[house_rules]"))
    assert "#" in tomllib.loads(saved(gate, lambda draft: wall(draft, (0, 11, 1, 1))))["map"]["rows"]


def test_saving_elsewhere_leaves_the_old_files_and_needs_none_of_them(gate, tmp_path_factory):
    other = tmp_path_factory.mktemp("other") / "copy.toml"
    assert "include" not in saved(gate, lambda draft: wall(draft, (0, 11, 1, 1)), other)
    assert (gate.read_text(), gate.with_name("room.toml").read_text()) == (SCENARIO, ROOM)


def test_a_bundled_scenario_and_one_changed_by_set_have_no_file_to_write_over(gate):
    assert open_draft(find_source("alley"))[1].path is None
    draft, home = open_draft(find_source(gate), ["Red.weapon=mace"])
    assert (home.path, home.map_path, draft.entrants["Red"].entry.weapon) == (None, None, "mace")


def test_the_last_of_a_side_can_be_removed():
    assert list(open_draft(find_source("alley"))[0].without("Red").entrants) == ["Blue"]


def test_a_picture_stays_on_its_cells_when_the_map_is_resized_and_saved(gate, tmp_path_factory):
    path = tmp_path_factory.mktemp("pictures") / "red.png"
    Image.new("RGB", (100, 100), "red").save(path)

    def change(draft):
        return draft.cut_to((-10, 0, 40, 20), draft.map.with_picture(path, (0, 0, 10, 10)))

    saved(gate, change)
    opened = load_scenario(gate).map
    image = opened.picture.decoded(400)
    assert (opened.picture_area_ft, image.size) == ((10, 0, 10, 10), (400, 200))
    assert [image.getpixel(at) == (255, 0, 0) for at in ((95, 50), (105, 50), (195, 95), (205, 50))] == [0, 1, 1, 0]


def test_a_map_cannot_be_cut_from_under_a_fighter(gate):
    draft = open_draft(find_source(gate))[0]
    with pytest.raises(InputError, match=r"Orc.*off the map"):
        draft.cut_to((0, 0, 12, 12), draft.map)


def test_cells_typed_into_the_map_meanwhile_are_kept_over_two_saves(gate):
    draft, home = open_draft(find_source(gate))
    gate.with_name("room.toml").write_text(ROOM.replace("." * 15, "." * 14 + "o", 1))
    for block in ((0, 10, 2, 2), (2, 10, 2, 2)):
        draft = wall(draft, block)
        home = save_draft(draft, home, gate)
    rows = load_scenario(gate).map.terrain.rows
    assert (rows[0][-3:], rows[11][:5]) == (".oo", "####.")


def test_a_map_that_he_has_meanwhile_resized_is_not_written_over(gate):
    draft, home = open_draft(find_source(gate))
    wider = ROOM.replace("." * 15, "." * 16)
    gate.with_name("room.toml").write_text(wider)
    with pytest.raises(InputError, match="use Save as"):
        save_draft(wall(draft, (0, 11, 1, 1)), home, gate)
    assert gate.with_name("room.toml").read_text() == wider


def test_painting_a_copy_leaves_the_map_of_the_original(gate):
    draft, home = open_draft(find_source(gate))
    copy = gate.with_name("copy.toml")
    save_draft(wall(draft, (0, 11, 1, 1)), save_draft(draft, home, copy), copy)
    assert gate.with_name("room.toml").read_text() == ROOM
    assert load_scenario(copy).map.terrain.rows[11][:2] == "#."


def test_an_included_file_cannot_be_saved_over(gate):
    with pytest.raises(InputError, match="includes that file"):
        save_draft(*open_draft(find_source(gate)), gate.with_name("party.toml"))
    assert gate.with_name("party.toml").read_text() == PARTY


IN_BRACES = """\
map.size = [30, 12]  # a room
fighter = [
  # One.
  { name = "Red", at = [4, 4], orders = [{ do = "move", to = [8, 4] }, { do = "attack", target = "Blue" }] },  # a
  { name = "Blue", at = [14, 4] },  # b
  { name = "Green", at = [24, 4] },  # c
]
"""


def test_fighters_in_braces_keep_their_comments_and_a_script_follows_a_new_name(gate):
    gate.write_text(IN_BRACES)
    assert saved(gate, lambda draft: draft.with_points({"Blue": (15, 4)})) == IN_BRACES.replace("14", "15")
    text = saved(gate, lambda draft: draft.with_keys("Blue", {"name": "Azure"}))
    assert (text.count("Azure"), comments(text)) == (2, comments(IN_BRACES))


def test_orders_that_are_aimed_at_a_fighter_go_with_him(gate):
    gate.write_text(IN_BRACES)
    red, green = tomllib.loads(saved(gate, lambda draft: draft.without("Blue")))["fighter"]
    assert (red["orders"], green["name"]) == ([{"do": "move", "to": [8, 4]}], "Green")


def test_widening_a_room_on_the_left_moves_the_places_in_a_script(gate):
    gate.write_text(IN_BRACES)
    expected = IN_BRACES.replace("[24", "[44").replace("[14", "[34").replace("[8", "[28").replace("[4,", "[24,")
    assert saved(gate, lambda draft: draft.cut_to((-20, 0, 50, 12), draft.map)) == expected.replace("30", "50")


def test_comments_stay_with_their_tables_when_a_weapon_lies_between_two_fighters(gate):
    weapon = '# Mine.\n[[weapon]]\nname = "mace"\nreach = 3\n\n'
    gate.write_text(SCENARIO.replace("# He came late.", weapon + "# He came late."))
    text = saved(gate, lambda draft: draft.with_keys("Red", {"hp": 40}))
    assert "# Mine.\n[[weapon]]" in text
    assert '# He came late.\n[[fighter]]\nname = "Squire"' in text


def test_the_comment_above_the_first_fighter_is_his_own(gate, tmp_path_factory):
    other = tmp_path_factory.mktemp("other") / "copy.toml"
    assert '# The captain.\n[[fighter]]\nname = "Red"' in saved(gate, lambda draft: draft, other)
    assert "captain" not in saved(gate, lambda draft: draft.without("Red"))


def test_a_monster_is_offered_the_finished_numbers_that_count_for_him(gate):
    draft = open_draft(find_source(gate))[0]
    knobs = draft.scenario.rules.lab.knobs(draft.entrants["Orc 1"].recruit)
    assert [(knob.label, knob.value) for knob in knobs[2:]] == [
        ("DR", "3"),
        ("Attack", "+3"),
        ("Size", "medium"),
        ("Damage", "+2"),
    ]
    assert draft.with_keys("Orc 1", knobs[-1].settings[-1].keys).entrants["Orc 1"].entry.damage == 20


@pytest.mark.parametrize(
    ("text", "after", "expected"),
    [
        ("a = 1\nb = 2  # why\nc = 3\n", {"a": 5, "c": 3}, "a = 5\n# b = 2  # why\nc = 3\n"),
        ("a = 1  # same\nb = 2  # same\n", {"b": 2}, "# a = 1  # same\nb = 2  # same\n"),
        ('a = "#1"\nb = 2\n', {"b": 2}, "b = 2\n"),
        ("a.x = 1  # one\nb = 2\na.y = 3  # two\n", {"b": 2}, "# a.x = 1  # one\nb = 2\n# a.y = 3  # two\n"),
        ("a.x = 1  # one\na.y = 3\n", {"a": {"y": 3}}, "# a.x = 1  # one\na.y = 3\n"),
        ("a = [\n  1,  # one\n  2,\n]\n", {"a": [2]}, "# 1,  # one\na = [2]\n"),
        ("b = 2\n[a]  # luck\n# Ours.\nx = 1\n", {"b": 2}, "b = 2\n# [a]  # luck\n# Ours.\n"),
    ],
    ids=["a key", "comments alike", "no comment", "dotted keys", "one dotted key", "a list", "a table"],
)
def test_a_removed_line_with_a_comment_stays_as_a_comment(text, after, expected):
    assert amended(text, tomllib.loads(text), after) == expected


def test_another_template_keeps_the_comments_on_the_keys_that_it_removes(gate):
    gate.write_text(SCENARIO.replace('"halberd"\n', '"halberd"  # his father\'s\n'))
    text = saved(gate, lambda draft: draft.with_template("Red", "orc"))
    assert '# by the door\n# weapon = "halberd"  # his father\'s\n' in text
