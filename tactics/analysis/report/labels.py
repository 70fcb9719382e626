"""Plain words for the keys and values of `--vary`, for people who have never seen a scenario file."""

from tactics.common.names import fold
from tactics.files.scenario_parts.overrides import EVERYONE

_WORDS = {
    "at": "starting place",
    "hp": "hit points",
    "dr": "DR",
    "seconds": "time limit in seconds",
    "walls": "wall rules",
    "control": "played by",
    **{ability: ability.upper() for ability in ("str", "dex", "con", "int", "wis", "cha", "sta", "agl", "wil")},
}
_SWITCH = {"true": "on", "false": "off"}


def plain_label(values: dict[str, str]) -> str:
    """Such as "Red's weapon: halberd; wall rules off"."""
    return _capitalized("; ".join("".join(_subject_and_value(*each)) for each in values.items()))


def plain_change(key: str, before: str, after: dict[str, str]) -> str:
    """Such as "Red's weapon: halberd → mace (wall rules off)", where `after` has the values of every key."""
    old, (subject, new) = _subject_and_value(key, before)[1], _subject_and_value(key, after[key])
    held = "".join(f" ({''.join(_subject_and_value(*each))})" for each in after.items() if each[0] != key)
    return _capitalized(f"{subject}{old} \N{RIGHTWARDS ARROW} {new}{held}")


def _subject_and_value(key: str, value: str) -> tuple[str, str]:
    owner, _, last = (part.strip().strip("\"'") for part in key.rpartition("."))
    value = value[1:-1] if len(value) > 1 and value[0] == value[-1] in "\"'" else value
    words = _WORDS.get(last.lower(), last.replace("_", " "))
    who = "everyone" if owner == EVERYONE else owner
    if owner and fold(last) == "count":
        return "", f"no {who}" if value == "0" else f"{who} \N{MULTIPLICATION SIGN} {value}"
    if owner and fold(last) == "control":
        return f"{who} {words} ", f"{'a' if value in ('script', 'player') else 'the'} {value}"
    if owner and fold(owner) != fold("house_rules"):
        words = f"{who}'{'s' * (not who.endswith('s'))} {words}"
    return (f"{words} ", _SWITCH[value.lower()]) if value.lower() in _SWITCH else (f"{words}: ", value)


def _capitalized(words: str) -> str:
    return words[:1].upper() + words[1:]
