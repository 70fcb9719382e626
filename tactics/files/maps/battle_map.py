"""`BattleMap` and its background `Picture`: what a map file of any format is read into."""

import base64
import io
import warnings
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from tactics.common.errors import InputError
from tactics.common.resources import within_limit
from tactics.grid.cells import MAX_SIDE_FT
from tactics.grid.terrain import Terrain

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_PICTURE_PIXELS = 170_000_000
_BACKDROP_COLOR = (58, 58, 62)
PICTURE_PIXELS = 4096
"""A picture is shrunk to at most this many pixels a side."""
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
FLOORS = ("flagstones", "cobbles", "planks", "earth", "grass")


Area = tuple[float, float, float, float]
"""Left, top, width and height."""
WHOLE: Area = (0, 0, 1, 1)


@dataclass(frozen=True, slots=True)
class Picture:
    """A map's background image. It is decoded only when it is drawn."""

    source: Path | str
    """An image file, or the image itself as base64 text."""
    covers: Area = WHOLE
    """Where the image lies on the map, in fractions of the map's width and height."""

    def data(self) -> bytes:
        try:
            if isinstance(self.source, Path):
                return within_limit(self.source).read_bytes()
            return base64.b64decode(self.source)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot read the map's picture: {error}") from None

    def size(self) -> tuple[int, int]:
        """The image's width and height in pixels, once it is upright. Raises InputError if it cannot be decoded."""
        return _thumbnail(self.source, PICTURE_PIXELS)[1]

    def decoded(self, most_pixels: int) -> "Image":
        """The image cropped or padded with dark gray to the map's rectangle, at most `most_pixels` on each side."""
        return _fitted(self, most_pixels)


@lru_cache(maxsize=2)
def _fitted(picture: Picture, most_pixels: int) -> "Image":
    from PIL import Image

    image, _ = _thumbnail(picture.source, most_pixels)
    if picture.covers == WHOLE:
        return image
    left, top, width, height = picture.covers
    across, down = image.width / width, image.height / height
    shrink = min(1, most_pixels / max(across, down))
    size = max(1, round(across * shrink)), max(1, round(down * shrink))
    box = -left * across, -top * down, (1 - left) * across, (1 - top) * down
    return image.transform(size, Image.Transform.EXTENT, box, fillcolor=_BACKDROP_COLOR)


@lru_cache(maxsize=2)
def _thumbnail(source: Path | str, most_pixels: int) -> tuple["Image", tuple[int, int]]:
    """The image in RGB, shrunk to fit `most_pixels`; and its full size. Both are upright, as its EXIF tag says."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    too_large = InputError(f"the map's picture has more than the limit of {_MOST_PICTURE_PIXELS:,} pixels")
    if not (data := Picture(source).data()):
        raise InputError("the map's picture is an empty file")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image: Image.Image = Image.open(io.BytesIO(data))
        if image.width * image.height > _MOST_PICTURE_PIXELS:
            raise too_large
        width, height = image.size
        if image.mode == "I;16":  # a scan in 16-bit gray, which would otherwise come out white
            image = image.point(lambda level: level / 257).convert("L")
        image.thumbnail((most_pixels, most_pixels), reducing_gap=1)
        upright = ImageOps.exif_transpose(image)
        size = (width, height) if upright.size == image.size else (height, width)
        backdrop = Image.new("RGBA", upright.size, _BACKDROP_COLOR)
        return Image.alpha_composite(backdrop, upright.convert("RGBA")).convert("RGB"), size
    except Image.DecompressionBombError:
        raise too_large from None
    except MemoryError:
        raise InputError("there is too little memory for the map's picture; save it smaller") from None
    except UnidentifiedImageError:
        raise InputError("the map's picture is damaged, or is not a PNG, JPEG or WebP") from None
    except (OSError, SyntaxError):
        raise InputError("the map's picture is damaged or cut off; copy or download it again") from None


@dataclass(frozen=True, slots=True)
class BattleMap:
    title: str
    terrain: Terrain
    picture: Picture | None = None
    floor: str = FLOORS[0]
    notes: tuple[str, ...] = ()
    """Sentences for the user on what was assumed or left out when the file was read."""
    path: Path | None = field(default=None, compare=False)

    @property
    def files(self) -> set[Path]:
        """The files that the map and its picture were read from."""
        return {each for each in (self.path, self.picture and self.picture.source) if isinstance(each, Path)}

    @property
    def picture_area_ft(self) -> Area:
        left, top, width, height = self.picture.covers if self.picture else WHOLE
        across, down = self.terrain.plan.width, self.terrain.plan.height
        return round(left * across, 2), round(top * down, 2), round(width * across, 2), round(height * down, 2)

    def with_picture(self, source: Path | str, area_ft: Area) -> "BattleMap":
        left, top, width, height = area_ft
        if not (min(width, height) >= 1 and max(map(abs, area_ft)) <= 10 * MAX_SIDE_FT):
            raise InputError(f"a picture must be 1 to {10 * MAX_SIDE_FT:,} ft each way, and no farther off than that")
        across, down = self.terrain.plan.width, self.terrain.plan.height
        return replace(self, picture=Picture(source, (left / across, top / down, width / across, height / down)))


def check_size(width_ft: float, height_ft: float) -> None:
    if not (1 <= width_ft <= MAX_SIDE_FT and 1 <= height_ft <= MAX_SIDE_FT):
        raise InputError(f"the map is {width_ft:,g} x {height_ft:,g} ft; each side must be 1 to {MAX_SIDE_FT:,} ft")
