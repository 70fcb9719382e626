import pytest

from tactics.common.errors import InputError
from tactics.engine.spatial.space import gap_ft
from tactics.files.scenario import load_scenario
from tactics.files.sources import bundled_maps, bundled_scenarios
from tests.arena import brawling, watch

CLEAN = """\
map.size = [30, 12]

[[fighter]]
name = "Red"
control = "brawler"
at = [5, 6]
weapon = "longsword"
armor = "chain mail"
defense = 2
hp = 30

[[fighter]]
name = "Blue"
control = "brawler"
at = [20, 6]
weapon = "mace"
"""


@pytest.fixture
def load(tmp_path):
    def load_text(text, *sets, name="fight.toml"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_scenario(path, sets)

    return load_text


def events(scenario, seed=1):
    with scenario.fight(seed) as fight:
        fight.run()
        return fight.events


def entrants(scenario):
    return {each.name: each for each in scenario.setup.entrants}


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("\n", "\r\n"),
        "\N{ZERO WIDTH NO-BREAK SPACE}" + CLEAN,
        CLEAN.replace('"longsword"', '"Long Sword"').replace('"chain mail"', '"chain_mail"'),
        CLEAN.replace("armor", "Armour")
        .replace("defense", "DEFENCE")
        .replace("fighter", "Fighter")
        .replace("map.size", "Map.Size"),
        CLEAN.replace("hp = 30", 'hp = "30"').replace("[5, 6]", '["5", 6.0]'),
        CLEAN.replace("[5, 6]", '"5, 6"').replace("[20, 6]", '["20 ft", "6\'"]').replace("[30, 12]", '"30 x 12 ft"'),
        CLEAN.replace('"Red"', '" Red "') + 'shield = "None"\ncarried = "none"\n',
    ],
    ids=["windows line ends", "byte order mark", "names", "keys", "quoted numbers", "feet", "padding and none"],
)
def test_a_file_as_people_type_it_gives_the_same_fight(load, typed):
    assert events(load(typed)) == events(load(CLEAN))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"mace"', '"mase"', "fighter 'Blue': weapon: unknown weapon 'mase'; did you mean 'mace'?"),
        ("hp = 30", "hp = 30\nwepon = 1", "fighter 'Red': unknown key 'wepon'; did you mean 'weapon'?"),
        ("hp = 30", "speed = 5", "speed: it goes with dice for `damage`, or with a weapon"),
        ("hp = 30", "seconds = 5", "seconds does not belong here; move it above the first [[fighter]]"),
        ("hp = 30", "str = 15/73", "go in straight quotes"),
        ("hp = 30", 'routine = ["bite"]', "add longsword to `routine`"),
        ("hp = 30", 'orders = [{ do = "give ground" }]', 'write do = "defend", with = "give_ground"'),
        ("hp = 30", "position = [3, 4]", "his point is given as in at = [20, 15]"),
        ("hp = 30", 'carried = "dagger, spear"', 'where several are allowed write ["dagger", "spear"]'),
        ("hp = 30", "specialization.mace = 1", "values (attack, speed, initiative, defense, damage), not 1"),
        ("map.size", "size", "size does not belong here; it is a key of the map: write map.size"),
        pytest.param(
            CLEAN, "map = 'yard'\n[fighter.Ann]\nhp = 3", 'write [[fighter]] and under it name = "Ann"', id="dot"
        ),
        ("hp = 30", "hp = true", "fighter 'Red': hp: must be a number, not true"),
        ("hp = 30", "hp = nan", "fighter 'Red': hp: must be a number, not nan"),
        ("hp = 30", "hp = 0", "fighter 'Red': hp: must be at least 1, not 0"),
        ("hp = 30", 'hp = "lots"', "fighter 'Red': hp: must be a whole number, not 'lots'"),
        ("hp = 30", "hp = 30\nHP = 31", "hp is given twice"),
        ("hp = 30", "str = 15.73", 'str: must be a score from 1 to 20, with any fraction as in "15/73", not 15.73'),
        ("hp = 30", 'hp = "30 ft"', "hp: must be a whole number, not '30 ft'"),
        ("[5, 6]", "[5]", "at: must be two numbers of feet, such as [12, 7]"),
        ("[5, 6]", "[30, 6]", "at: [30, 6] is off the map; on this one his x must be 1 to 29"),
        ("[5, 6]", "[19, 7]", "fighter 'Blue': at: at [20, 6] he is on top of Red"),
        (
            "map.size = [30, 12]",
            'map = "yard"\n[[fighter]]\nname = "X"\nat = [23, 2]',
            "is in a wall; the nearest free point is [21, 2]",
        ),
        ('"Blue"', '"red"', "two fighters are named 'red'"),
        ('"Blue"', '"Bl\\u001bue"', "holds a control character"),
        ('name = "Blue"', "", "fighter 2: name: must be given"),
        (
            '"Blue"',
            '"Blue"\nside = "Red"',
            "a fight needs two sides or more, and all its fighters are on the side 'red'",
        ),
        ('"mace"', '"pike"\nshield = "small"', "shield: a pike takes both hands"),
        ('"mace"', '"mace"\ntemplate = "ork"', "template: unknown template 'ork'; did you mean 'orc'?"),
        ('"mace"', '"mace"\ncount = 1000', "at most 1,000 fighters"),
        ('"mace"', '"mace"\norders = [{ do = "attack" }]', "orders (item 1): attack needs `target`"),
        ('"mace"', '"mace"\norders = [{ do = "stand", pace = "jog" }]', "stand takes no `pace`"),
        (
            '"mace"',
            '"mace"\norders = [{ do = "attack", target = "Rod" }]',
            "unknown fighter 'Rod'; did you mean 'Red'?",
        ),
        (
            '"mace"',
            '"mace"\norders = [{ do = "attack", target = "Red", style = "called" }]',
            "style called needs `aim`: body,",
        ),
        (
            '"mace"',
            '"mace"\norders = [{ do = "attack", target = "Red", power = true }]',
            "style normal takes no `power`",
        ),
        ('"mace"', '"mace"\ndice.atack = [3]', "unknown roll 'atack'; did you mean 'attack'?"),
        (
            "map.size",
            "house_rules.wall_slams = false\nmap.size",
            "unknown house rule 'wall_slams'; did you mean 'wall_slam'?",
        ),
        ("map.size", "seconds = 86401\nmap.size", "seconds: must be at most 86,400"),
        (
            "map.size",
            'weapon = [{ name = "x", damage = "2q6", speed = 3 }]\nmap.size',
            "weapon 'x': damage: cannot read the dice",
        ),
        ("map.size", 'template = [{ name = "x", template = "x" }]\nmap.size', "'x' is built on itself"),
        ("map.size", 'template = [{ name = "x", hp = -1 }]\nmap.size', "template 'x': hp: must be at least 1"),
        ("map.size", 'include = ["fight.toml"]\nmap.size', "includes itself"),
        ("[30, 12]", "[2001, 12]", "each side must be 1 to 2,000 ft"),
        ("map.size = [30, 12]", 'map = "ally"', "map: unknown map 'ally'; did you mean 'alley'?"),
        ("map.size = [30, 12]", "", "map: give a bundled name"),
        ("hp = 30", "hp = ", "this is not valid TOML: Invalid value (at line 10"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_what_would_be_right(load, old, new, message):
    with pytest.raises(InputError) as refused:
        load(CLEAN.replace(old, new))
    assert message in str(refused.value)
    assert "fight.toml: " in str(refused.value)


def test_every_mistake_is_listed_at_once(load):
    with pytest.raises(InputError) as refused:
        load(CLEAN.replace("longsword", "x").replace("hp = 30", "hp = -1").replace("mace", "y"))
    assert len(str(refused.value).splitlines()) == 3


def test_a_file_that_is_not_utf_8_says_so(load):
    with pytest.raises(InputError, match="save it again as UTF-8"):
        load(CLEAN.encode("utf-16"))


def test_a_group_is_numbered_and_placed_around_its_point_with_room_to_fight(load):
    loaded = load(CLEAN.replace('"Blue"', '"Orc"\ntemplate = "orc"\ncount = 3'))
    with loaded.fight(1) as fight, fight.world() as world:
        _, *orcs = world.fighters.values()
        assert [(orc.name, orc.side) for orc in orcs] == [("Orc 1", "orc"), ("Orc 2", "orc"), ("Orc 3", "orc")]
        assert orcs[0].at == (20, 6)
        assert all(1 <= gap_ft(orcs[0], orc) <= 3 for orc in orcs[1:])


def test_a_party_file_is_included_and_a_fighter_of_the_same_name_is_laid_over_it(load, tmp_path):
    party = """
        weapon = [{ name = "cleaver", damage = "d8", speed = 9 }]
        fighter = [{ name = "Red", hp = 44, carried = ["cleaver"], level = 5 }]
    """
    (tmp_path / "party.toml").write_text(party)
    entry = entrants(load('include = ["party.toml"]\n' + CLEAN))["Red"].entry
    assert (entry.hp, entry.level, entry.carried, entry.weapon) == (30, 5, ["cleaver"], "longsword")


def test_a_mistake_in_an_included_fighter_names_that_file(load, tmp_path):
    (tmp_path / "party.toml").write_text('[[fighter]]\nname = "Ann"\nlevel = 99\n')
    with pytest.raises(InputError, match=r"fighter 'Ann' \(from party.toml\): level: must be at most 20"):
        load('include = "party.toml"\n' + CLEAN)


def test_set_changes_a_fighter_a_group_one_of_a_group_and_the_scenario(load):
    sets = (
        "red.Weapon=Short Sword",
        "Red.at=7,3",
        "Red.str=15/73",
        "Red.bonus.zodiac.attack=1",
        "Blue.count=2",
        "Blue.hp=9",
        "Blue 2.hp=4",
    )
    loaded = load(CLEAN, *sets, "house_rules.wall_slam=false", "seconds=20")
    red, one, two = loaded.setup.entrants
    assert (red.entry.weapon, red.at, red.entry.strength.fraction, red.entry.bonus["zodiac"].attack) == (
        "short sword",
        (7, 3),
        73,
        1,
    )
    assert (one.entry.hp, two.entry.hp, loaded.setup.switches["wall_slam"], loaded.setup.seconds) == (9, 4, False, 20)


@pytest.mark.parametrize(
    ("text", "message"),
    [("Rde.hp=3", "unknown fighter 'Rde'"), ("Red.hp", "write KEY=VALUE"), ("secnds=3", "did you mean 'seconds'")],
)
def test_a_bad_set_is_refused(load, text, message):
    with pytest.raises(InputError, match=message):
        load(CLEAN, text)


def test_fighters_with_no_point_are_placed_where_they_can_fight(load):
    assert events(load(CLEAN.replace("at = ", "# ")))[-1].reason == "last_side"


@pytest.mark.parametrize("name", bundled_maps())
def test_the_alleys_duel_can_be_moved_to_any_bundled_map(name):
    assert events(brawling("alley", f"map={name}"))[-1].reason in ("last_side", "all_out")


@pytest.mark.parametrize("name", bundled_scenarios())
def test_each_bundled_scenario_is_fought_to_a_finish(name):
    """Brawlers stand in for a large crowd of tacticians, whom the seeded catalog has too."""
    loaded = load_scenario(name)
    with (loaded if len(loaded.setup.entrants) <= 6 else brawling(name)).fight(1) as fight:
        watch(fight)
        assert fight.end.winner


@pytest.mark.parametrize("name", [name for name in bundled_scenarios() if name.startswith(("lesson", "alley-story"))])
def test_a_captioned_fight_sets_every_switch_fixes_every_die_and_has_no_order_refused(name):
    loaded = load_scenario(name)
    assert all(f"\n{switch} = " in loaded.path.read_text(encoding="utf-8") for switch in loaded.setup.switches)
    with loaded.fight(1) as fight:
        fight.run()
        assert not fight.unused_faces()
    assert "order_refused" not in {event.type for event in fight.events}
    # Lots still decide who is listed first within a second.
    assert len({frozenset(event.to_json() for event in events(loaded, seed)[1:]) for seed in range(5)}) == 1


def test_at_least_half_of_the_alleys_fights_have_a_slam():
    alley = brawling("alley")
    assert sum(any(event.type == "slam" for event in events(alley, seed)) for seed in range(1, 201)) >= 100


def test_a_key_that_a_templates_finished_numbers_mask_gets_a_note(load):
    notes = load(CLEAN + 'template = "orc"\narmor = "plate mail"\n').notes
    assert notes == ("fighter 'Blue': armor does not change the template's finished dr and defense; set dr itself",)


def test_a_party_named_on_the_command_line_is_found_in_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ann.toml").write_text('[[fighter]]\nname = "Ann"\nweapon = "mace"\nshield = "Medium Shield"\n')
    ann, *others = load_scenario("alley", ["include=ann.toml"]).setup.entrants
    assert (ann.name, ann.entry.shield, len(others)) == ("Ann", "medium", 2)


def test_no_mistake_in_the_catalog_a_template_a_fighter_or_the_map_hides_another(load):
    text = """
        map = "ally"
        house_rules.wall_slams = false
        weapon = [{ name = "cleaver", damage = "d8" }, { name = "hook", speed = 5 }]
        armor = [{ name = "apron", dr = -1 }]
        template = [{ name = "butcher", hp = 0 }]
        fighter = [
          { name = "A", template = "butcher", weapon = "cleaver", armor = "apron", level = 0 },
          { name = "B", template = "ork", count = 2, strength = 12 },
          { name = "C", count = -1, zodiac = 3 },
        ]
    """
    with pytest.raises(InputError) as refused:
        load(text)
    assert [line.partition("fight.toml: ")[2] for line in str(refused.value).splitlines()] == [
        "weapon 'cleaver': speed: must be given",
        "weapon 'hook': damage: must be given",
        "armor 'apron': dr: must be at least 0, not -1",
        "template 'butcher': hp: must be at least 1, not 0",
        "fighter 'A': level: must be at least 1, not 0",
        "fighter 'B': template: unknown template 'ork'; did you mean 'orc'?",
        "fighter 'B': unknown key 'strength'; did you mean 'str'?",
        "fighter 'C': count: must be at least 0, not -1",
        "fighter 'C': unknown key 'zodiac'; look up the keys in the manual, or keep the line as a comment after a #",
        "map: unknown map 'ally'; did you mean 'alley'?",
        "house_rules: unknown house rule 'wall_slams'; did you mean 'wall_slam'?",
    ]


def test_every_point_off_the_map_is_listed(load):
    with pytest.raises(InputError, match=r"'Red': at: \[5, 6\] is off the map.*\n.*'Blue': at: \[20, 6\] is off"):
        load(CLEAN.replace("[30, 12]", "[4, 4]"))


@pytest.mark.parametrize("quoted", ["'our\\{}.toml'", '"our\\\\{}.toml"', '"our\\{}.toml"'])
def test_a_path_may_have_backslashes_even_one_that_toml_takes_for_an_escape(load, tmp_path, quoted):
    (tmp_path / "our").mkdir()
    (tmp_path / "our" / "tower.toml").write_text("size = [33, 12]")
    (tmp_path / "our" / "friends.toml").write_text('[[fighter]]\nname = "Ann"\nweapon = "mace"')
    paths = f"map = {quoted.format('tower')}\ninclude = {quoted.format('friends')}"
    loaded = load(CLEAN.replace("map.size = [30, 12]", paths))
    assert (loaded.map.terrain.plan.width, list(entrants(loaded))) == (33, ["Ann", "Red", "Blue"])


def test_a_fighter_with_only_a_name_and_a_place_gets_a_note(load):
    assert load(CLEAN + '[[fighter]]\nname = "Ann"\nat = [9, 9]\n[[fighter]]\nname = "Bleu"\n').notes == (
        "fighter 'Ann': he has only a name and a place, and so is an unarmed stranger; "
        "give him a `template` or a `weapon`, or `include` his party file",
        "fighter 'Bleu': he has only a name and a place, and so is an unarmed stranger; did you mean 'Blue'?",
    )


def test_a_weapon_may_be_copied_from_a_book_with_its_units_fractions_and_dashes(load):
    mace = '[[weapon]]\nname = "mace"\ndamage = "2d6!p\u20131"\nspeed = "11 s"\nreach = "3½ ft"\n'
    red, blue = load(CLEAN.replace("defense = 2", 'defense = "\u22122"') + mace).setup.entrants
    weapon = blue.recruit.sheet.weapon
    assert (red.entry.defense, str(weapon.damage), weapon.speed, weapon.reach) == (-2, "2d6p-1", 11, 3.5)
