from pathlib import Path

from tactics.files.editing.draft import Draft
from tactics.files.editing.numbers import Kind, fewest_of, kinds_in, with_number_of
from tactics.files.scenario import find_source, load_scenario


def draft_of(name):
    return Draft.of(find_source(name).document, load_scenario(name).map, Path("test.toml"))


def test_a_group_only_has_its_count_changed():
    draft, goblins = draft_of("goblin-crypt"), Kind("Goblin", "goblins")
    for number in (1, 8):
        changed = with_number_of(draft, goblins, number)
        assert changed.document["fighter"] == [
            *draft.document["fighter"][:3],
            draft.document["fighter"][3] | {"count": number},
        ]
    assert fewest_of(draft, goblins) == 1


def test_a_lone_fighter_is_copied_or_removed_and_nobody_else_moves():
    draft, troll = draft_of("fallen-chapel"), Kind("Troll", "monsters")
    more = with_number_of(draft, troll, 3)
    assert kinds_in(more)[troll] == ["Troll", "Troll 2", "Troll 3"]
    assert draft.points.items() <= more.points.items()
    assert more.entrants["Troll 3"].recruit.full_hp == draft.entrants["Troll"].recruit.full_hp
    assert (fewest_of(draft, troll), troll in kinds_in(with_number_of(draft, troll, 0))) == (0, False)


def test_one_who_was_moved_out_of_his_group_keeps_his_place():
    draft, goblins = draft_of("goblin-crypt").with_points({"Goblin 1": (9, 17)}), Kind("Goblin", "goblins")
    fewer, more = (with_number_of(draft, goblins, number) for number in (2, 7))
    assert (kinds_in(fewer)[goblins], fewer.points["Goblin 1"]) == (["Goblin 1", "Goblin 2"], (9, 17))
    assert more.points.keys() - draft.points.keys() == {"Goblin 7"}
