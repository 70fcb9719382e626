"""Spells in files: their checks, recordings, and what carries over."""

import pytest

from tactics.common.errors import InputError
from tactics.files.scenario import scenario_from
from tactics.files.sources import Source
from tests.arena import blue, order, red, scenario


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "it does nothing"),
        ({"damage": "d6", "on_hit": "Zap"}, r"it sets itself off \(zap sets off zap\)"),
        ({"damage": "d6", "on_hit": "echo"}, r"it sets itself off \(zap sets off echo sets off zap\)"),
        ({"damage": "d6", "on_hit": "venon"}, "did you mean 'venom'"),
        ({"damage": "41d6"}, "at most 40 dice"),
        ({"damage": "lots"}, 'damage: must be a whole number from 1 to 1,000, or dice such as "2d6p"'),
        ({"damage": 1, "area": {"burst": 101}}, "area.burst: must be at most 100"),
        ({"damage": 1, "area": {"burst": 5, "cone": 5}}, "give one of burst, cone, line and across"),
        ({"damage": 1, "range": "far"}, 'range: must be a whole number from 1 to 2,000, or "touch" or "self"'),
        ({"state": "held", "lasts": 100_000}, "lasts: must be a whole number from 1 to 86,400"),
        ({"state": "held", "duration": 5}, "write `lasts`"),
        ({"force": "damage"}, "needs `damage`"),
        ({"ground": "wall"}, "needs an `area`"),
        ({"ends": "poison"}, "unknown state or spell 'poison'"),
    ],
)
def test_a_faulty_spell_is_refused_with_the_cause(keys, message):
    with pytest.raises(InputError, match=message):
        scenario(red(), blue(), spell=[{"name": "zap", **keys}], power=[{"name": "echo", "damage": 1, "on_hit": "zap"}])


def test_a_spell_may_be_typed_with_units_and_capitals():
    typed = {
        "Name": "Zap",
        "Range": "30 ft",
        "Seconds": "2 s",
        "Area": {"Burst": "10 ft"},
        "State": "Blind",
        "Lasts": "20 s",
    }
    spell = scenario(red(), blue(), spell=[typed]).roster.library.catalog.spells["Zap"]
    assert (spell.reach, spell.seconds, spell.area.feet, spell.state, spell.lasts.plus) == (30, 2, 10, "blind", 20)


def test_a_scenarios_document_holds_the_spells_that_it_needs_and_fights_alike():
    fang = {"name": "fang", "damage": "2d6", "speed": 5, "on_hit": "Venom"}
    caster = red(order("cast", spell="gust", target="Blue"), spells=["gust"], weapon="fang")
    loaded = scenario(caster, blue(), weapon=[fang])
    assert [each["name"] for each in loaded.document["spell"]] == ["gust", "venom"]
    again = scenario_from(Source(loaded.path, loaded.document, "toml"))
    with loaded.fight(3) as first, again.fight(3) as second:
        assert first.run() == second.run()


def test_spent_points_and_uses_carry_over():
    casts = order("cast", spell="gust", target="Blue"), order("cast", 9, spell="healing draught", target="Red")
    keys = {"class": "mage", "spells": ["gust"], "powers": ["healing draught"] * 2}
    loaded = scenario(red(*casts, **keys), blue(), seconds=14)
    with loaded.fight(1) as fight:
        fight.run()
        with fight.world() as world:
            table = loaded.rules.files.veteran(world.fighters["Red"], keys)
    assert (table["spell_points"], table["used"]) == (80, ["healing draught"])
