"""A `hackmaster5e` character's abilities, race, class and hit points, of which the file holds only the parts."""

from tactics.common.actors import Document, Imported
from tactics.common.names import find
from tactics.hackmaster.character.abilities import TOP_CON, TOP_SCORE
from tactics.hackmaster.character.catalog import Catalog
from tactics.hackmaster.foundry.fields import modifiers_at, scale_at
from tactics.hackmaster.foundry.training import add_bonus

_TOP_SCORES = {"str": TOP_SCORE, "dex": TOP_SCORE, "con": TOP_CON, "int": TOP_SCORE, "wis": TOP_SCORE}
_WITH_FRACTIONS = ("str", "dex")
_CLASS_COLUMNS = {"atk": "attack", "def": "defense", "dmg": "damage", "spd": "speed", "init": "initiative"}
_HUMAN_WALK_FT, _TOP_LEVEL = 5, 20
_DISHONOR = {"attack": -1, "defense": -1, "damage": -1, "initiative": 1}


def read_character(actor: Document, imported: Imported, catalog: Catalog) -> None:
    fighter = imported.fighter
    race, profession = (next(iter(actor.items(kind)), None) for kind in ("race", "cclass"))
    imported.left_out("a second race or class", (each.name for k in ("race", "cclass") for each in actor.items(k)[1:]))
    _read_abilities(actor, race, imported)
    hp = fighter["con"] + actor.whole("bonus.misc.hp") + (_read_race(race, imported, catalog) if race else 0)
    if profession:
        hp += _read_class(profession, imported, catalog)
    imported.notes += [
        f"he has no {kind} in the file" for kind, has in (("race", race), ("class", profession)) if not has
    ]
    fighter["hp"] = max(1, hp)
    add_bonus(fighter, "his own", modifiers_at(actor, "bonus.misc"))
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
    """Give him the bundled race of that name, or human, and each number that differs. Returns its hit points."""
    fighter, like = imported.fighter, catalog.races[find(race.name, catalog.races) or "human"]
    hp, knockback, reach, move, token = (
        scale_at(race, f"scale.{key}") for key in ("hp", "kb", "reach", "move", "token")
    )
    fighter["race"] = like.name
    if not find(race.name, catalog.races):
        imported.notes.append(f"we have no race {race.name}, so he is listed as human, with its numbers")
    if token and token.size != like.size:
        fighter |= {"size": token.size, "knockback_size": like.knockback_size}
    if knockback and knockback.size != like.knockback_size:
        fighter["knockback_size"] = knockback.size
    walk_ft = round(_HUMAN_WALK_FT * (move.pace if move else race.number("bonus.move")), 2)
    if walk_ft not in (0, like.walk):
        fighter["walk"] = min(60, max(1, walk_ft))
    own = modifiers_at(race, "bonus") | ({"reach": reach.reach_ft} if reach else {})
    beyond = {"defense": own.get("defense", 0) - like.defense, "reach": own.get("reach", 0) - like.reach}
    add_bonus(fighter, race.name.lower(), own | beyond)
    return hp.hp if hp else race.whole("bonus.hp")


def _read_class(profession: Document, imported: Imported, catalog: Catalog) -> int:
    """Give him his level, and the numbers that the class's own table has for it. Returns the class's hit points."""
    fighter, like = imported.fighter, catalog.classes.get(find(profession.name, catalog.classes) or "")
    level = fighter["level"] = min(_TOP_LEVEL, max(1, profession.whole("level")))
    numbers = {
        name: profession.whole(f"ptable.{level}.{key}.value") * profession.flag(f"features.{key}")
        for key, name in _CLASS_COLUMNS.items()
    }
    if like:
        fighter["class"] = like.name
        for name in ("attack", "speed", "initiative"):
            numbers[name] -= getattr(like, name)[level - 1]
    add_bonus(fighter, f"{profession.name.lower()}'s table" if like else profession.name.lower(), numbers)
    rolls: list[int] = []
    for each in range(1, level + 1):
        roll, is_reroll = profession.whole(f"ptable.{each}.hp.value"), profession.flag(f"ptable.{each}.hp.reroll")
        if not roll:
            imported.notes.append(f"no hit points have been rolled for level {each}, so it gives none")
        rolls.append(max(roll, rolls.pop()) if is_reroll and rolls else roll)
    return sum(rolls) + profession.whole("hp")
