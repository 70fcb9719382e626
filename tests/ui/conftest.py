import pytest

from tactics import ai
from tactics.engine.fight import Fight
from tactics.engine.state.inputs import Unanswered
from tactics.ui.play.orders.turn import Preferences, Turn
from tactics.ui.window import Window
from tests.arena import blue, red, scenario
from tests.ui.driving import turn_of


@pytest.fixture
def window():
    opened = Window((1280, 720))
    yield opened
    opened.close()


@pytest.fixture
def duel(window):
    window.start_fight(scenario(red(), blue(hp=500, threshold=500), seconds=200), 3, ["Red"])
    turn_of(window)
    return window.screen


@pytest.fixture
def stop_in():
    """Gives a function that plays a scenario to Red's first stop, or the last fight on to his next."""
    fights, preferences = [], []

    def play(loaded=None):
        if loaded:
            controllers = ai.controllers(loaded.setup, loaded.rules.hints, ["Red"])
            fights.append(Fight(loaded.setup, loaded.rules, controllers, 3))
            preferences.append(Preferences())
        fight = fights[-1]
        with pytest.raises(Unanswered):
            while not fight.end:
                fight.step()
        return Turn(fight, "Red", preferences[-1], lambda second, inputs: [fight.add(each) for each in inputs])

    yield play
    for fight in fights:
        fight.close()
