"""The user's settings, kept between runs."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import platformdirs
from pydantic import Field

from tactics.common.errors import InputError
from tactics.common.resources import parse_toml, read_text
from tactics.common.schema import Model, Number
from tactics.files.saving import save

SMALLEST, LARGEST = 0.8, 2.0


class Settings(Model):
    ui_scale: Annotated[Number, Field(ge=SMALLEST, le=LARGEST)] = 1.0
    shake_and_flash: bool = True


def _path() -> Path:
    return platformdirs.user_config_path("tactics", appauthor=False) / "settings.toml"


def load_settings() -> Settings:
    """A file that is missing or spoiled is no reason to keep the window shut."""
    try:
        return Settings.read(parse_toml(read_text(_path())))
    except InputError:
        return Settings()


def save_settings(settings: Settings) -> None:
    with suppress(InputError, OSError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        save(_path(), "".join(f"{key} = {str(value).lower()}\n" for key, value in settings).encode())
