"""Choosing a file to open, or a name to save under."""

import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

import platformdirs

from tactics.common.errors import InputError
from tactics.files.maps.battle_map import PICTURE_SUFFIXES
from tactics.ui import folders
from tactics.ui.kit.dialog import Dialog, Grid, Option, Row
from tactics.ui.kit.field import Field

OPENS = (".toml", ".json", ".dd2vtt", ".uvtt", ".df2vtt", ".tmx", ".tmj", ".xml", ".tsv", ".txt", *PICTURE_SUFFIXES)
_COLUMNS, _ROWS = 3, 8


class Browser:
    def __init__(
        self,
        title: str,
        suffixes: Collection[str],
        choose: Callable[[Path], None],
        cancel: Callable[[], None],
        save_as: Path | None = None,
    ) -> None:
        self.title, self.suffixes, self.choose, self.cancel, self.save_as = title, suffixes, choose, cancel, save_as
        self.name = Field(save_as.name if save_as else "", 660)
        self._replacing: Path | None = None
        start = save_as.parent if save_as else folders.documents()
        self._enter(start if start.is_dir() else Path.cwd())

    def dialog(self) -> Dialog:
        if path := self._replacing:
            keep = Option("Choose another name", partial(setattr, self, "_replacing", None))
            words = Row("", f"There is already a file {path}.")
            return Dialog("Replace it?", [words], [Option("Replace", partial(self.choose, path)), keep])
        places = {"Tactics": folders.documents(), "Home": Path.home(), "Downloads": platformdirs.user_downloads_path()}
        places |= {"Working folder": Path.cwd(), "Up": self.folder.parent}
        going = [Option(name, partial(self._enter, path)) for name, path in places.items() if path.is_dir()]
        pages = -(-len(self._entries) // (_COLUMNS * _ROWS))
        if pages > 1:
            going.append(
                Option(f"Page {self.page + 1} of {pages}", partial(setattr, self, "page", (self.page + 1) % pages))
            )
        listed = [
            Option(f"{path.name} /", partial(self._enter, path))
            if is_folder
            else Option(path.name, partial(self._pick, path), True)
            for path, is_folder in self._entries[self.page * _COLUMNS * _ROWS :][: _COLUMNS * _ROWS]
        ]
        rows = [
            Row("Name" if self.save_as else "Name or path", self.name),
            Row("In", f"…{str(self.folder)[-80:]}" if len(str(self.folder)) > 80 else str(self.folder)),
            Row("Go to", going),
            Row("", Grid(listed, _COLUMNS, _ROWS)),
        ]
        return Dialog(
            self.title, rows, [Option("Save" if self.save_as else "Open", self._go), Option("Cancel", self.cancel)]
        )

    def _enter(self, folder: Path) -> None:
        try:
            shown = [(Path(each), each.is_dir()) for each in os.scandir(folder) if not each.name.startswith(".")]
        except OSError as error:
            raise InputError(f"{folder}: cannot read it: {error.strerror}") from None
        self.folder, self.page = folder.resolve(), 0
        wanted = ((path, is_folder) for path, is_folder in shown if is_folder or path.suffix.lower() in self.suffixes)
        self._entries = sorted(wanted, key=lambda each: (not each[1], each[0].name.casefold()))

    def _pick(self, path: Path) -> None:
        if self.save_as:
            self.name.set(path.name)
        else:
            self.choose(path)

    def _go(self) -> None:
        """Enter the folder or choose the file that is typed. Quotes, which a file manager's copy adds, are dropped."""
        path = self.folder / os.path.expanduser(self.name.text.strip().strip('"'))  # noqa: PTH111 (as in `locate`)
        if os.path.isdir(path):  # noqa: PTH112
            self._enter(path)
            self.name.set(self.save_as.name if self.save_as else "")
            return
        if self.save_as and path.suffix.lower() not in self.suffixes:
            path = path.with_name(path.name + self.save_as.suffix)
        if self.save_as and os.path.exists(path):  # noqa: PTH110
            self._replacing = path
        else:
            self.choose(path)
