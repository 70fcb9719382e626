# What PyInstaller makes for `python3 dev.py bundle`: one folder with two programs that share their libraries.
# PyInstaller runs this file as Python, and gives it the names that are not imported here.
import sys
from pathlib import Path

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))

import pygame

from tactics.ui.kit.icon import icon

picture = str(Path(workpath, "icon.png"))
pygame.image.save(icon(256), picture)

found = Analysis(
    [str(ROOT / "packaging" / "start.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "assets"), "tactics/assets"), (str(ROOT / "maps"), "tactics/maps")],
    hiddenimports=[f"matplotlib.backends.backend_{kind}" for kind in ("agg", "pdf", "svg")],
    excludes=["tkinter", "pytest", "mypy"],
)
modules = PYZ(found.pure)
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=picture)
    for name, console in (("Tactics", False), ("tactics-command", True))
]
COLLECT(*programs, found.binaries, found.datas, [("Tactics.png", picture, "DATA")], name="Tactics")
