from collections import Counter

import pytest

from tactics.analysis.balancing import Aim, search
from tactics.analysis.casualties import Casualties
from tactics.analysis.totals import Totals
from tactics.common.errors import InputError


def searched(aim, start, fewest=1, room=99):
    """Each foe adds a tenth to the chance of losing, and a fifth to that of a fall. Gives the fights played too."""
    played = Counter()

    def trial(number):
        if number > room:
            raise InputError("no room")
        for fights in range(10, 1000, 10):
            played[number] += 10
            lost, fell = (min(fights, fights * number // share) for share in (10, 5))
            wins = Counter({"us": fights - lost, "them": lost})
            yield Totals(("us", "them"), fights, wins, casualties=Casualties(any_down=Counter(us=fell)))

    *_, found = search(aim, trial, start, fewest, 40)
    assert found.trying is None
    return found, played


@pytest.mark.parametrize("start", [1, 5, 6, 30])
def test_it_finds_the_number_from_either_side(start):
    found, _ = searched(Aim("us", False, 0.52), start)
    assert (found.nearest, found.risks[5].value, found.risks[5].margin <= 0.07) == (5, 0.5, True)


def test_the_risk_of_a_fall_and_none_at_all():
    assert searched(Aim("us", True, 0.75), 2)[0].nearest == 4
    assert searched(Aim("us", True, 0.05), 2, fewest=0)[0].nearest == 0
    assert searched(Aim("us", True, 0.05), 2)[0].nearest == 1


def test_few_fights_are_spent_far_from_the_answer():
    _, played = searched(Aim("us", False, 0.52), 30)
    assert (played[30], played[5] > 100, len(played) <= 7) == (20, True, True)


def test_it_stops_where_there_is_no_more_room():
    assert searched(Aim("us", False, 0.75), 1, room=3)[0].nearest == 3
