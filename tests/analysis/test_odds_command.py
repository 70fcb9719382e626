import csv
import json
import os
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from tactics.analysis.outcome import outcome_of
from tactics.analysis.report.labels import plain_label
from tactics.analysis.variants import cautions, load_variants
from tactics.ui.playback.session import Session

GROUND = ("falls", "hazard_damage", "things_broken", "collisions")
BRAWL = ("alley", "--set", "Red.control=brawler", "--set", "Blue.control=brawler", "--seed", 1)


@pytest.fixture(autouse=True)
def pools(monkeypatch, tmp_path):
    """Threads stand in for the processes, which test_workers.py starts for real."""
    started = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tactics.cli.workers.command_pool", lambda jobs: started.append(jobs) or ThreadPoolExecutor(1))
    return started


def test_json_counts_the_fights_that_run_gives_for_those_seeds(tactics):
    code, out, err = tactics("odds", *BRAWL, "--fights", 4, "--json")
    runs = (tactics("run", *BRAWL, "--seed", 1_000_000_000 + n, "--json")[1] for n in range(4))
    ends = [json.loads(each.splitlines()[-1]) for each in runs]
    winners, found = [end["winner"] for end in ends], json.loads(out)
    assert (code, err, found["fights"], found["seed"], found["draws"]) == (0, "", 4, 1, winners.count(None))
    assert found["wins"] == {"red": winners.count("red"), "blue": winners.count("blue")}
    assert found["seconds"]["mean"] == sum(end["second"] for end in ends) / 4


def test_each_printed_command_shows_that_very_fight_in_the_window(tactics, monkeypatch):
    watched = []

    def watch(first):
        first(SimpleNamespace(start_fight=play))

    def play(scenario, seed, players):
        session = Session.start(scenario, seed, players)
        while not session.schedule.is_whole:
            session.collect()
        session.close()
        watched.append(outcome_of(session.events))

    monkeypatch.setattr("tactics.ui.window.has_display", lambda: True)
    monkeypatch.setattr("tactics.ui.window.open_window", watch)
    sets = ("--set", "Red.control=player", "--set", "seconds=6", "--set", "Blue.side=Bob's $men", "--set", "Red.hp=9")
    arguments = ("odds", *BRAWL, *sets, "--vary", "Red.at=[20, 12],[23,16]", "--fights", 2)
    shown = [each[kind] for each in json.loads(tactics(*arguments, "--json")[1]) for kind in ("typical", "extreme")]
    for fight in shown:
        assert tactics(*shlex.split(fight["command"])[1:])[0] == 0
    facts = ("seed", "winner", "seconds", "slam_damage")
    assert [[getattr(each, fact) for fact in facts] for each in watched] == [[f[fact] for fact in facts] for f in shown]
    quote = '"' if os.name == "nt" else "'"
    assert f"--set {quote}Red.at=[20, 12]{quote} --side none --seed 100000000" in shown[0]["command"]
    assert f"\n    {shown[-1]['command']}\n" in tactics(*arguments)[1]


def test_with_two_keys_each_value_is_measured_from_the_first_with_the_other_key_held(tactics):
    varied = ("--vary", "Red.hp=900,1", "--vary", "house_rules.morale=true,false", "--set", "Blue.hp=30")
    *_, last = found = json.loads(tactics("odds", *BRAWL, *varied, "--fights", 3, "--json")[1])
    assert [len(each["differences"]) for each in found] == [0, 1, 1, 2]
    by_hp, by_morale = last["differences"]
    assert (by_hp["key"], by_hp["from"]) == ("Red.hp", {"Red.hp": "900", "house_rules.morale": "false"})
    assert by_hp["shares"]["red"]["value"] == pytest.approx(
        (last["wins"]["red"] - found[1]["wins"]["red"]) / 3, abs=1e-6
    )
    assert by_hp["shares"]["red"]["value"] < 0 == by_morale["shares"]["red"]["value"]


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("Red.at", ["[20,12]", "[21, 12]"]),
        ("Red.carried", ['["dagger","mace"]', "[]"]),
        ("Red.bonus", ["{ a = { attack = 1, damage = 1 } }", "{}"]),
        ("Red.side", ['"Us, [mostly"', "O'Brien", "D'Arcy", "'a,b'"]),
    ],
)
def test_a_value_may_hold_commas(key, values):
    assert [each.values[key] for each in load_variants("alley", (), [f"{key}={', '.join(values)}"])] == values


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--vary Red.weapon=halberd,longswrod", "with Red.weapon=longswrod: "),
        ("--vary Red.at=20,12", "two numbers of feet, such as [12, 7]"),
        ("--vary Red.at=[20,12],[21,12", "brackets do not match"),
        ("--vary Red.weapon=halberd", "two values or more"),
        ("--vary Red.weapon=halberd,,mace", "two values or more"),
        ("--vary Red.hp=1,2,1", "1 is given twice"),
        ("--vary Red.hp=1,2 --vary red.HP=3,4", "one key or two different ones"),
        ("--vary Red.hp=1,2 --vary Blue.hp=1,2 --vary seconds=1,2", "one key or two different ones"),
        ("--fights 5 --error 1", "not both"),
        ("--fights 0", "from 1 to"),
        ("--error nan", "from 0.01 to 50"),
        ("--csv gone/x.csv", "there is no folder 'gone'"),
        ("--csv .", "not a plain file"),
        (f"--csv {'x' * 300}.csv", "cannot write it"),
        ("--csv x.png --plot x.png", "the file for --csv"),
        ("--csv x.csv --plot x.bmp", "end the name in .png"),
    ],
)
def test_bad_input_is_refused_before_any_fight(tactics, pools, tmp_path, arguments, message):
    code, out, err = tactics("odds", "alley", *arguments.split())
    assert (code, out, pools, list(tmp_path.iterdir())) == (2, "", [], [])
    assert message in err


def test_the_table_is_written_though_nobody_reads_the_output(tactics, monkeypatch):
    def gone(lines):
        raise BrokenPipeError

    monkeypatch.setattr("tactics.cli.odds.show", gone)
    with pytest.raises(BrokenPipeError):
        tactics("odds", *BRAWL, "--fights", 1, "--csv", "x.csv")
    assert "\nred,1," in Path("x.csv").read_text(encoding="utf-8")


def test_the_scenario_is_not_written_over(tactics):
    Path("room.toml").write_text("size = [20, 9]")
    assert tactics("odds", "room.toml", "--csv", "./room.toml")[0] == 2
    assert Path("room.toml").read_text() == "size = [20, 9]"


def test_a_chart_without_matplotlib_says_what_to_install(tactics, pools, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    code, _, err = tactics("odds", "alley", "--plot", "x.png")
    assert (code, pools, "pip install matplotlib" in err) == (2, [], True)


def test_scripts_and_fixed_dice_hold_in_every_fight_and_get_a_note(tactics):
    _, out, err = tactics("odds", "alley-story", "--fights", 2, "--json")
    assert (json.loads(out)["wins"], json.loads(out)["seconds"]["mean"]) == ({"red": 2, "blue": 0}, 43)
    assert all(words in err for words in ("'Red': his fixed dice fall the same", "'Blue': he follows his script"))


def test_a_face_too_large_for_its_die_is_bad_input_though_a_worker_finds_it(tactics):
    code, out, err = tactics("odds", *BRAWL, "--set", "Red.dice.attack=21")
    assert (code, out, "alley.toml: fighter 'Red': dice.attack: a d20 cannot show 21" in err) == (2, "", True)


def test_fighters_who_cannot_meet_draw_and_it_says_why(tactics):
    Path("cells.toml").write_text('rows = """\n..#..\n..#..\n"""\nfeet_per_char = 5')
    apart = ("--set", "Red.at=4,4", "--set", "Blue.at=20,4")
    out = tactics("odds", "cells.toml", *apart, "--error", 5)[1]
    assert all(words in out for words in ("(100 fights", "95.4 to 100.0%", "nobody could reach a foe in 100"))


def test_names_stay_text_in_the_terminal_the_table_and_the_chart(tactics, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    names = ("--set", "Red.side==1+1", "--set", "title=$x$ [red]", "--vary", r"Blue.side=[red],$\x$,-é")
    code, out, err = tactics("odds", *BRAWL, *names, "--fights", 1, "--csv", "x.csv", "--plot", "x.svg")
    assert (code, err, "$x$ [red]" in out, "\n  [red] " in out) == (0, "", True, True)
    rows = list(csv.DictReader(Path("x.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["side"] for row in rows] == ["'=1+1", "[red]", "'=1+1", r"$\x$", "'=1+1", "'-é"]
    assert [(row["Blue.side"], row["Blue.side change"]) for row in rows[-2:]] == [("'-é", "0.0"), ("'-é", "")]
    assert {"$x$ [red]", "=1+1", r"$\x$"} <= set(ElementTree.parse("x.svg").getroot().itertext())


def test_with_nothing_varied_the_chart_shows_the_lengths(tactics):
    assert tactics("odds", "alley-story", "--fights", 1, "--plot", "x.svg")[0] == 0
    assert "half end within 43 s" in Path("x.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "side", "figures"),
    [
        ("lesson-drops", "blue", {"knockbacks": 1, "falls": 1}),  # he catches himself the first time
        ("lesson-hazards", "raider", {"knockbacks": 2, "hazard_damage": 3 + 3 + 17 + 4 + 5}),
        ("lesson-breakage", "blue", {"knockbacks": 2, "things_broken": 1}),  # flying on is the same knock-back
        ("lesson-collisions", "blue", {"knockbacks": 2, "falls": 1, "collisions": 2}),
    ],
)
def test_json_counts_what_the_ground_did_to_a_side(tactics, name, side, figures):
    walls = json.loads(tactics("odds", name, "--fights", 1, "--json")[1])["walls"][side]
    assert (dict.fromkeys(GROUND, 0) | figures).items() <= walls.items()


def test_the_text_has_only_the_figures_of_the_ground_that_came_up(tactics):
    assert "\n  In an average fight  Falls  Collisions\n" in tactics("odds", "lesson-collisions", "--fights", 1)[1]
    assert "In an average fight" not in tactics("odds", "lesson-knockback", "--fights", 1)[1]


def test_new_columns_come_after_those_that_programs_read_by_position(tactics):
    tactics("odds", "lesson-drops", "--fights", 1, "--vary", "seconds=20,30", "--csv", "x.csv")
    heads, *_, last = csv.reader(Path("x.csv").read_text(encoding="utf-8-sig").splitlines())
    assert heads[:19] == [
        *("seconds", "side", "fights", "wins", "draws", "share", "share_low", "share_high", "mean_seconds"),
        *("median_seconds", "knockbacks", "slams", "slam_damage", "seconds_cramped", "seed", "seconds change"),
        *("seconds change_low", "seconds change_high", "falls"),
    ]
    assert (heads[18:23], last[18:23]) == ([*GROUND, "any_down"], ["1.0", "0.0", "0.0", "0.0", "1.0"])


def test_under_harnmaster_hazard_damage_is_the_impact_that_gets_past_armor(tactics):
    ground = f'map={{ rows = {["^" * 6 + "." * 24] * 20}, legend."^".damage = "d6+20" }}'
    sets = [word for each in (ground, "Red.at=[3, 3]", "Red.control=script", "seconds=1") for word in ("--set", each)]
    events = map(json.loads, tactics("run", "harn-alley", *sets, "--seed", 1_000_000_000, "--json")[1].splitlines())
    burn = next(each for each in events if each["type"] == "injury" and each["cause"] == "hazard")
    walls = json.loads(tactics("odds", "harn-alley", *sets, "--seed", 1, "--fights", 1, "--json")[1])["walls"]
    assert burn["impact"] > burn["effective"] == walls["red"]["hazard_damage"]


def test_the_knock_backs_of_a_fighter_who_arrives_later_count_for_his_side(tactics, tmp_path):
    (tmp_path / "late.toml").write_text(
        """
        map.size = [30, 12]
        fighter = [
          { name = "Ogre", template = "ogre", control = "brawler" },
          { name = "Late", template = "knight", control = "brawler", arrives = 3 },
        ]
        """
    )
    code, printed, _ = tactics("odds", tmp_path / "late.toml", "--fights", 5, "--seed", 1, "--jobs", 1, "--json")
    assert (code, json.loads(printed)["walls"]["late"]["knockbacks"] > 0) == (0, True)


@pytest.mark.parametrize(
    ("values", "label"),
    [
        ({"*.control": "brawler"}, "Everyone played by the brawler"),
        ({"Orc.count": "0", "house_rules.walls": "false"}, "No Orc; wall rules off"),
        ({"Sir J. Doe.count": "2"}, "Sir J. Doe \N{MULTIPLICATION SIGN} 2"),
        ({"Red.hp": "30", "map": '"inn, cellar.toml"'}, "Red's hit points: 30; map: inn, cellar.toml"),
        ({"guards.weapon": "pike", "goal.hold_until": "45"}, "Guards' weapon: pike; goal's hold until: 45"),
    ],
)
def test_a_charts_labels_are_plain_words(values, label):
    assert plain_label(values) == label


def test_a_chart_of_variants_shows_what_changed_and_who_fell(tactics):
    varied = ("--set", "seconds=1", "--vary", "Ghoul.count=0,2", "--fights", 1)
    assert tactics("odds", "fallen-chapel", "--set", "*.control=brawler", *varied, "--plot", "x.svg")[0] == 0
    shown = {"No Ghoul", "Ghoul 2", "Mirel", "Someone goes down", "Slam damage taken", "Length of a fight", "1 s"}
    assert shown <= set(ElementTree.parse("x.svg").getroot().itertext())


def test_a_wall_rule_that_varying_them_all_cannot_change_gets_a_note():
    def notes(*sets):
        return cautions(load_variants("alley", sets, ["house_rules.walls=true,false"]))

    assert notes() == []
    assert notes("house_rules.pressing=true") == ["house_rules.pressing is named by itself, so it stays on"]
