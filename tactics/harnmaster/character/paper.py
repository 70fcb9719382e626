"""What a paper character sheet has beside its combat numbers, and the forms in which it writes armor and Move."""

import re
from collections.abc import Collection, Iterable
from typing import Annotated, Any

from pydantic import Field, ValidationInfo

from tactics.common.errors import InputError
from tactics.common.names import did_you_mean, find, fold, match
from tactics.common.schema import ONE_OR_MORE, Model, Name, Whole, printable
from tactics.common.typed import typed_number, with_plain_minus

HEX_FT = 5
FEWEST_FEET_OF_MOVE = 25
"""A smaller Move with no unit was probably counted in hexes."""
MOST_ARMOR_QUALITY = 5
PEACEFUL_SKILLS = (
    *("acrobatics", "acting", "agriculture", "alchemy", "animalcraft", "astrology", "awareness", "brewing"),
    *("ceramics", "climbing", "condition", "cookery", "dancing", "drawing", "embalming", "engineering", "fishing"),
    *("fletching", "folklore", "foraging", "glasswork", "heraldry", "herblore", "hidework", "hiding", "hunting"),
    *("intrigue", "jewelcraft", "jumping", "law", "legerdemain", "lockcraft", "lovecraft", "masonry", "mathematics"),
    *("mental conflict", "metalcraft", "milling", "mining", "musician", "oratory", "perfumery", "physician"),
    *("piloting", "rhetoric", "ritual", "runecraft", "seamanship", "shipwright", "singing", "skiing", "stealth"),
    *("survival", "swimming", "tailoring", "tarotry", "textilecraft", "throwing", "timbercraft", "tracking"),
    *("weaponcraft", "weatherlore", "woodcraft", "reading", "writing", "sailing", "trading"),
)
"""Common skills that no fight uses. None is taken for a slip, however like a combat skill it is spelled."""
_CLOTH = re.compile(r"^\s*(linen|buckram|serge|russet|worsted|wool|silk)\b", re.IGNORECASE)
_WITH_QUALITY = re.compile(r"(?P<piece>.*?\S)\s*\(?(?P<quality>[+-] ?\d{1,4})\)?\s*")
_IN_HEXES = re.compile(r"(.*?)\s*hex(es)?\s*", re.IGNORECASE)

_Score = Annotated[Whole, Field(ge=0, le=100)] | None


class Background(Model):
    """The keys of a sheet that no fight uses. They are checked and kept."""

    eye: _Score = None
    hrg: _Score = None
    sml: _Score = None
    voi: _Score = None
    intelligence: _Score = Field(None, alias="int")
    aur: _Score = None
    mor: _Score = None
    cml: _Score = None
    sunsign: Name | None = None
    species: Name | None = None
    sex: Name | None = None
    age: Name | None = None
    birthdate: Name | None = None
    birthplace: Name | None = None
    height: Name | None = None
    frame: Name | None = None
    culture: Name | None = None
    social_class: Name | None = None
    occupation: Name | None = None
    clan: Name | None = None
    deity: Name | None = None
    piety: Whole | None = None
    money: Name | None = None
    player: Name | None = None
    equipment: Annotated[list[Name], ONE_OR_MORE] = Field(default_factory=list)
    traits: Annotated[list[Name], ONE_OR_MORE] = Field(default_factory=list)


def skill_name(name: str, info: ValidationInfo) -> str:
    """A combat skill in its known spelling, or any other skill as typed."""
    combat = list(info.context.get("skill", ())) if info.context else []
    if looks_like_a_slip(name, combat) or find(fold(name).removesuffix("skill"), combat):
        return match(name, combat, "skill")
    return printable(name)


def looks_like_a_slip(name: str, combat_skills: Collection[str]) -> bool:
    """True for a skill that is not a combat skill but is so near one that it was probably meant for it."""
    is_known = find(name, (*combat_skills, *PEACEFUL_SKILLS))
    return not is_known and did_you_mean(name, combat_skills) is not None


def split_quality(text: str) -> tuple[str, int]:
    """The name and the number in "mail hauberk +1". The number is 0 if the text ends in none."""
    found = _WITH_QUALITY.fullmatch(with_plain_minus(text[:200]))
    return (found["piece"], int(found["quality"].replace(" ", ""))) if found else (text, 0)


def piece_and_quality(text: str, known: Iterable[str]) -> tuple[str, int]:
    """The catalog's name and the quality of a piece of armor such as "mail hauberk +1" or "linen shirt"."""
    names = list(known)
    if exact := find(text, names):
        return exact, 0
    piece, quality = split_quality(text)
    if abs(quality) > MOST_ARMOR_QUALITY:
        raise InputError(f"armor quality runs from -{MOST_ARMOR_QUALITY} to +{MOST_ARMOR_QUALITY}, not {quality:+}")
    return find(piece, names) or find(_CLOTH.sub("cloth", piece), names) or match(piece, names, "armor"), quality


def armor_name(text: str, info: ValidationInfo) -> str:
    """A piece of armor in the catalog's spelling, followed by any quality."""
    if not info.context:
        return text
    piece, quality = piece_and_quality(text, info.context.get("armor", ()))
    return f"{piece} {quality:+}" if quality else piece


def hexes_as_feet(value: Any) -> Any:
    """The feet in a Move such as "11 hexes". Any other value is returned as it is."""
    found = _IN_HEXES.fullmatch(value[:40]) if isinstance(value, str) else None
    hexes = typed_number(found[1]) if found else None
    return value if hexes is None else HEX_FT * hexes
