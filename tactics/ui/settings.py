"""The user's settings, kept between runs."""

from typing import Annotated

from pydantic import Field

from tactics.common.errors import InputError
from tactics.common.resources import parse_toml, read_text
from tactics.common.schema import Model, Number
from tactics.files.saving import save
from tactics.ui import folders

SMALLEST, LARGEST = 0.8, 2.0


class Settings(Model):
    ui_scale: Annotated[Number, Field(ge=SMALLEST, le=LARGEST)] = 1.0
    shake_and_flash: bool = True
    own_dice: bool = False
    """Has no effect. It is read so that a settings file that has it still opens."""
    best_places: bool = True
    """Whether the board marks the best places to stand."""
    volume: Annotated[Number, Field(ge=0, le=1)] = 0.8


def load_settings() -> Settings:
    """The saved settings, or the defaults if their file is missing or damaged, so that the window always opens."""
    try:
        return Settings.read(parse_toml(read_text(folders.settings_file())))
    except InputError:
        return Settings()


def save_settings(settings: Settings) -> None:
    text = "".join(f"{key} = {str(value).lower()}\n" for key, value in settings)
    save(folders.prepared(folders.settings_file()), text.encode())
