"""A map, however it was read."""

import base64
import io
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tactics.common.errors import InputError
from tactics.grid.cells import MAX_SIDE_FT
from tactics.grid.terrain import Terrain

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_PICTURE_PIXELS = 170_000_000
FLOORS = ("flagstones", "cobbles", "planks", "earth", "grass")


@dataclass(frozen=True, slots=True)
class Picture:
    """A file, or base64 text. Only what draws it ever decodes it."""

    source: Path | str

    def data(self) -> bytes:
        try:
            return self.source.read_bytes() if isinstance(self.source, Path) else base64.b64decode(self.source)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot read the map's picture: {error}") from None

    def decoded(self, most_pixels: int) -> "Image":
        """Shrunk to at most that many pixels across."""
        from PIL import Image

        too_large = InputError(f"the map's picture has more than the limit of {_MOST_PICTURE_PIXELS:,} pixels")
        try:
            with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
                image = Image.open(io.BytesIO(self.data()))
            if image.width * image.height > _MOST_PICTURE_PIXELS:
                raise too_large
            image.thumbnail((most_pixels, most_pixels))
            return image.convert("RGB")
        except Image.DecompressionBombError:
            raise too_large from None
        except (OSError, SyntaxError):
            raise InputError("the map's picture is damaged, or is not a PNG, JPEG or WebP") from None


@dataclass(frozen=True, slots=True)
class BattleMap:
    title: str
    terrain: Terrain
    picture: Picture | None = None
    floor: str = FLOORS[0]
    notes: tuple[str, ...] = ()
    """What an import assumed or left out."""


def check_size(width_ft: float, height_ft: float) -> None:
    if not (1 <= width_ft <= MAX_SIDE_FT and 1 <= height_ft <= MAX_SIDE_FT):
        raise InputError(f"the map is {width_ft:,g} x {height_ft:,g} ft; each side must be 1 to {MAX_SIDE_FT:,} ft")
