"""A `hackmaster5e` character's abilities, race, class and hit points, of which the file holds only the parts."""

from tactics.common.actors import Document, Imported
from tactics.common.names import find
from tactics.common.schema import Table
from tactics.engine.state.spell import SAVES
from tactics.hackmaster.character.abilities import TOP_CON, TOP_SCORE
from tactics.hackmaster.character.catalog import Catalog
from tactics.hackmaster.character.entry import Character
from tactics.hackmaster.character.library import HackMasterLibrary
from tactics.hackmaster.character.origins import TOP_LEVEL, CharacterClass, Race
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.foundry.fields import CARRIED, EQUIPPED, modifiers_at, nonzero, scale_at
from tactics.hackmaster.foundry.gear import is_worn, state_of
from tactics.hackmaster.foundry.training import add_bonus

_TOP_SCORES = {"str": TOP_SCORE, "dex": TOP_SCORE, "con": TOP_CON, "int": TOP_SCORE, "wis": TOP_SCORE}
_TOP_SCORES |= {"cha": 25}
_WITH_FRACTIONS = ("str", "dex")
_CLASS_COLUMNS = {"atk": "attack", "def": "defense", "dmg": "damage", "spd": "speed", "init": "initiative"}
_IN_OUR_TABLES = ("attack", "speed", "initiative")
_LEVELS = range(1, TOP_LEVEL + 1)
_HUMAN_WALK_FT = 5
_DISHONOR = {"attack": -1, "defense": -1, "damage": -1, "initiative": 1}


def read_character(actor: Document, imported: Imported, catalog: Catalog) -> None:
    fighter = imported.fighter
    race, profession = (next(iter(actor.items(kind)), None) for kind in ("race", "cclass"))
    imported.left_out("a second race or class", (each.name for k in ("race", "cclass") for each in actor.items(k)[1:]))
    _read_abilities(actor, race, imported)
    hp = fighter["con"] + (_read_race(race, imported, catalog) if race else 0)
    if profession:
        hp += _read_class(profession, imported, catalog)
    imported.notes += [
        f"he has no {kind} in the file" for kind, has in (("race", race), ("class", profession)) if not has
    ]
    fighter["hp"] = max(1, hp)
    add_bonus(fighter, "his own", modifiers_at(actor, "bonus.misc"))
    imported.left_out("his own modifiers to saves", (key for key in SAVES if actor.whole(f"bonus.misc.{key}")))
    fighter |= nonzero(
        {"load": _load(actor), "luck_points": actor.whole("luck.value"), "honor": actor.whole("honor.value")}
    )
    honor, level = actor.given("honor.value"), fighter.get("level", 1)
    if profession and honor is not None and honor <= 3 + 2 * level:
        add_bonus(fighter, "dishonor", _DISHONOR)
        imported.notes.append(f"his honor of {honor:g} is dishonorable at level {level}, so his rolls are 1 worse")


def _read_abilities(actor: Document, race: Document | None, imported: Imported) -> None:
    """Add up each final score in hundredths. A base fraction of 0 is 100, and fractions carry."""
    for key, top in _TOP_SCORES.items():
        base = actor.given(f"abilities.base.{key}.value")
        total = 100 * (10 if base is None else int(base)) + (actor.whole(f"abilities.base.{key}.fvalue") - 1) % 100
        for source, path in ((actor, f"abilities.misc.{key}"), (race, f"abilities.{key}")):
            total += 100 * source.whole(f"{path}.value") + source.whole(f"{path}.fvalue") if source else 0
        whole, hundredths = divmod(min(100 * top + 99, max(100, total)), 100)
        if whole != total // 100:
            imported.notes.append(f"{key.upper()} {total // 100} is off our tables, so {whole} is taken")
        imported.fighter[key] = f"{whole}/{(hundredths + 1) % 100:02}" if key in _WITH_FRACTIONS else whole


def _read_race(race: Document, imported: Imported, catalog: Catalog) -> int:
    """Give him his race, with its own numbers. Returns the race's hit points."""
    like = catalog.races[find(race.name, catalog.races) or "human"]
    hp, knockback, reach, move, token = (
        scale_at(race, f"scale.{key}") for key in ("hp", "kb", "reach", "move", "token")
    )
    own, pace = modifiers_at(race, "bonus"), move.pace if move else race.number("bonus.move")
    points, reach_ft, defense = (own.pop(number, 0) for number in ("hp", "reach", "defense"))
    keys: Table = {
        "name": race.name.lower(),
        "hp": hp.hp if hp else points,
        "size": token.size if token else like.size,
        "knockback_size": knockback.size if knockback else like.knockback_size,
        "reach": reach.reach_ft if reach else round(reach_ft),
        "walk": round(_HUMAN_WALK_FT * pace, 2) or like.walk,
        "defense": defense,
    }
    if name := imported.entry("race", Race, keys, like):
        imported.fighter["race"] = name
    add_bonus(imported.fighter, race.name.lower(), own)
    return int(keys["hp"])


def _read_class(profession: Document, imported: Imported, catalog: Catalog) -> int:
    """Give him his level and class, with the numbers of the class's own table. Returns the class's hit points."""
    fighter, like = imported.fighter, catalog.classes.get(find(profession.name, catalog.classes) or "")
    level = fighter["level"] = min(TOP_LEVEL, max(1, profession.whole("level")))
    table = {
        name: [profession.whole(f"ptable.{each}.{key}.value") * profession.flag(f"features.{key}") for each in _LEVELS]
        for key, name in _CLASS_COLUMNS.items()
    }
    beyond = {name: column[level - 1] for name, column in table.items()}
    if not (like and like.attack):
        keys: Table = {"name": profession.name.lower(), "threshold_percent_a_level": _percent_a_level(profession)}
        keys |= {name: table[name] for name in _IN_OUR_TABLES}
        name = imported.entry("class", CharacterClass, keys)
        like = CharacterClass.read(keys | {"name": name}) if name else None
    if like:
        fighter["class"] = like.name
        beyond |= {name: beyond[name] - getattr(like, name)[level - 1] for name in _IN_OUR_TABLES}
    fighter |= {"backstab": True} if profession.flag("features.back") else {}
    add_bonus(fighter, "Foundry's class table", beyond)
    rolls: list[int] = []
    for each in range(1, level + 1):
        roll, is_reroll = profession.whole(f"ptable.{each}.hp.value"), profession.flag(f"ptable.{each}.hp.reroll")
        if not roll:
            imported.notes.append(f"no hit points have been rolled for level {each}, so it gives none")
        rolls.append(max(roll, rolls.pop()) if is_reroll and rolls else roll)
    return sum(rolls) + profession.whole("hp")


def _percent_a_level(profession: Document) -> int:
    return round(100 * profession.number("top_cf")) or 1


def _load(actor: Document) -> float:
    """The pounds that he carries, leaving out the armor that he wears."""
    gear = (each for each in actor.items() if state_of(each) in (CARRIED, EQUIPPED) and not is_worn(each))
    counts = ((each, each.given("qty")) for each in gear)
    return round(sum(each.number("weight") * (1 if many is None else many) for each, many in counts), 1)


def check_threshold(actor: Document, imported: Imported) -> None:
    """Make his Threshold of Pain the share that his class item gives, and note how Foundry rounds it."""
    for profession in actor.items("cclass")[:1]:
        library = HackMasterLibrary(imported.catalog)
        sheet = Sheet(Character.read(imported.fighter, library.vocabulary()), library.catalog)
        percent = 30 + _percent_a_level(profession) * sheet.who.level
        threshold, rest = divmod(sheet.hp * percent, 100)
        if percent != sheet.threshold_percent():
            imported.fighter["threshold"] = threshold
        if rest:
            imported.notes.append(
                f"{percent}% of his hit points is {threshold}; Foundry rounds it up to {threshold + 1}"
            )
