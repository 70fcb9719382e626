import pytest

from tactics.ui.window import Window


@pytest.fixture
def window():
    opened = Window((1280, 720))
    yield opened
    opened.close()
