import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_module_and_folder_that_the_architecture_page_names_exists():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    homes = [ROOT, *(ROOT / "tactics" / package for package in ("", "engine", "hackmaster", "ui"))]
    named = re.findall(r"`([\w/-]+(?:\.py|\.tsv|/))`", page)
    assert len(named) > 40
    assert [name for name in named if not any((home / name).exists() for home in homes)] == []
