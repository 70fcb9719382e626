import json

import pytest

from tactics.files.sources import read_source


@pytest.fixture
def source(tmp_path):
    """Save text, or a table as JSON, under a name that says nothing of its format."""

    def save(content, name="map.txt"):
        (tmp_path / name).write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
        return read_source(tmp_path / name)

    return save
