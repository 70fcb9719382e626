"""What each abbreviation in the cards, the log and the order bar means, shown as a tip when it is pointed at."""

import re
from collections.abc import Callable

import pygame

from tactics.dice import Die
from tactics.ui.kit import theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.text import Type

_WORDS = {
    "hp": "hit points. A fighter is out when he has none left.",
    "DR": "damage reduction, the points that armor or a shield takes off each blow.",
    "STR": "Strength.",
    "DEX": "Dexterity.",
    "CON": "Constitution.",
    "INT": "Intelligence.",
    "WIS": "Wisdom.",
    "CHA": "Charisma.",
    "AGL": "Agility.",
    "STA": "Stamina.",
    "WIL": "Will.",
    "END": "Endurance. A shock roll, a d6 for each point of UP, must not come to more than this.",
    "ML": "mastery level, a skill before any bonus or penalty.",
    "EML": "effective mastery level, the chance in 100 that a skill succeeds, with every bonus and penalty counted.",
    "WQ": "weapon quality. In a block, the weapon or shield breaks if 3d6 come to more than this.",
    "UP": "universal penalty: injury levels, fatigue and bloodloss. Each point adds a d6 to a shock roll.",
    "PP": "physical penalty: the universal penalty (UP) and the load that he carries. Each point costs 5 EML.",
    "CS": "critical success, a successful d100 that ends in 0 or 5.",
    "MS": "marginal success, a d100 no higher than the EML.",
    "MF": "marginal failure, a d100 higher than the EML.",
    "CF": "critical failure, a failed d100 that ends in 0 or 5.",
    "DTA": "the defender has a tactical advantage, and acts at once.",
    "AF": "the attacker must make a fumble roll, or drop his weapon.",
    "DF": "the defender must make a fumble roll, or drop his weapon.",
    "BF": "both fighters must make a fumble roll, or drop their weapons.",
    "AS": "the attacker must make a stumble roll, or fall.",
    "DS": "the defender must make a stumble roll, or fall.",
    "BS": "both fighters must make a stumble roll, or fall.",
}
_INJURIES = {"M": "a minor injury", "S": "a serious injury", "G": "a grievous injury", "K": "an injury that may kill"}
_STRIKERS = {"A": "the attacker strikes", "D": "the defender strikes", "B": "both strike", "M": "the missile strikes"}


def _dice(found: re.Match[str]) -> str:
    count, sides = int(found["count"] or 1), int(found["sides"])
    words = f"a die with {sides} sides" if count == 1 else f"{count} dice with {sides} sides each, added up"
    words += f", with {found['plus']} on the total." if found["plus"] else "."
    if found["penetrates"]:
        words += " The p is for penetrating: on its highest face a die is rolled again, and adds that roll less 1."
        further = Die(sides).further_sides
        words += f" A d{sides} goes on with a d{further}." * (further != sides)
    return words + " The faces rolled are in the brackets." * found.string.startswith("[", found.end())


_PATTERNS: dict[str, Callable[[re.Match[str]], str]] = {
    rf"\b({'|'.join(_WORDS)})\b": lambda found: _WORDS[found[0]],
    r"\b(?P<count>\d*)d(?P<sides>\d+)(?P<penetrates>p?)(?P<plus>[-+]\d+\b)?(?![^\W_])": _dice,
    r"\b([MSGK])([1-5])\b": lambda found: f"{_INJURIES[found[1]]}, which adds {found[2]} to the universal penalty.",
    r"\b([ADBM])\*(\d)\b": lambda found: f"{_STRIKERS[found[1]]}, with {found[2]}d6 of impact and the weapon's own.",
    r"\bspeed\s(\d+)\b": lambda found: f"{found[1]} seconds pass between one of his blows and the next.",
}


def terms_in(line: str) -> list[tuple[int, int, str]]:
    """Each abbreviation in a line of text: the index at which it starts, the one at which it ends, and its meaning."""
    return sorted(
        (found.start(), found.end(), f"{found[0]}: {meaning(found)}")
        for pattern, meaning in _PATTERNS.items()
        for found in re.finditer(pattern, line)
    )


def explain(brush: Brush, line: str, kind: Type, rect: pygame.Rect) -> None:
    """If the mouse is on a line of text drawn in `rect`, underline its abbreviations and explain the one pointed at."""
    if not rect.clip(brush.surface.get_clip()).collidepoint(brush.mouse):
        return
    for start, end, meaning in terms_in(line):
        left, right = (min(rect.left + kind.width(line[:index]), rect.right) for index in (start, end))
        is_pointed_at = left < right and left - brush.px(3) <= brush.mouse[0] <= right + brush.px(3)
        underline = left, rect.bottom - brush.px(1), right - left, max(1, brush.px(1))
        brush.surface.fill(theme.GOLD if is_pointed_at else theme.FAINT, underline)
        if is_pointed_at:
            brush.tip = meaning
