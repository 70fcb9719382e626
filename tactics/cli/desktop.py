"""The program that is started by a double click, or by dropping a file on its icon. It has no terminal."""

import sys

from tactics.cli import prepare_process


def main() -> None:
    prepare_process()
    from tactics.common.errors import InputError
    from tactics.ui.window import Window, open_window

    def open_dropped_file(window: Window) -> None:
        try:
            window.open(sys.argv[1])
        except InputError as error:
            window.tell("That cannot be opened", str(error))

    open_window(open_dropped_file if sys.argv[1:] else None)
