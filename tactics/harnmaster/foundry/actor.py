"""An `hm3` character or creature as a fighter: his attributes, body, load and injuries."""

import math

from tactics.common.actors import ActorReader, Document, Imported, dig, namesake
from tactics.common.schema import Table
from tactics.harnmaster.character.body import body_plan
from tactics.harnmaster.character.library import HarnMasterLibrary
from tactics.harnmaster.character.paper import FEWEST_FEET_OF_MOVE, HEX_FT
from tactics.harnmaster.character.sheet import rounded
from tactics.harnmaster.foundry.armor import read_armor, read_hide
from tactics.harnmaster.foundry.skills import Skills
from tactics.harnmaster.foundry.weapons import Armory

_IN_A_FIGHT = {"str": "strength", "sta": "stamina", "dex": "dexterity", "agl": "agility", "wil": "will"}
_KEPT = {"eye": "eyesight", "hrg": "hearing", "sml": "smell", "voi": "voice", "int": "intelligence", "aur": "aura"}
_KEPT |= {"mor": "morality", "cml": "comeliness"}
_WORDS = {"sunsign": "sunsign", "species": "species", "sex": "gender", "occupation": "occupation"}
_LEVELS = ("M1", "S2", "S3", "G4", "G5")
_USUAL_SCORE = 10
_READ_TYPES = ("skill", "weapongear", "missilegear", "armorgear", "armorlocation", "injury", "trait")
_BAGGAGE_TYPES = ("miscgear", "containergear")


def _read(actor: Document) -> Imported:
    catalog, imported = HarnMasterLibrary({}).catalog, Imported({"name": actor.name})
    fighter, skills, is_beast = imported.fighter, Skills(actor, catalog), _is_beast(actor)
    fighter |= _attributes(actor, imported)
    if condition := skills.level("Condition"):
        fighter["endurance"] = max(1, rounded(condition / 5))
    if move := actor.number("move.base"):
        fighter["move"] = rounded(move * HEX_FT if move < FEWEST_FEET_OF_MOVE else move)
    if is_beast:
        fighter |= {"figure": "beast", "size": _size(actor)}
        imported.notes.append("its own hit locations are not carried over: it is struck as any four-legged beast is")
    gear = _carried_gear(actor)
    armory = Armory(imported, catalog, skills, is_beast=is_beast)
    armory.read(gear)
    counted_lb = armory.pounds + read_armor(imported, catalog, gear, is_beast=is_beast)
    read_hide(imported, actor)
    _weigh(imported, actor, gear, counted_lb)
    optional = {
        "skills": skills.table,
        "fatigue": actor.whole("fatigue"),
        "injuries": _injuries(actor, imported, "horse" if is_beast else "humanoid"),
        "equipment": [each.name for each in gear if each.type in _BAGGAGE_TYPES],
        "traits": [each.name for each in actor.items("trait")],
        **{key: actor.text(path) for key, path in _WORDS.items()},
    }
    fighter |= {key: value for key, value in optional.items() if value}
    imported.leave_other_items(actor, (*_READ_TYPES, *_BAGGAGE_TYPES))
    imported.left_out("the effects of", (each.name for each in actor.items() if each.active_effects()))
    imported.left_out("skills whose names are too like a combat skill's", skills.unplaced)
    imported.notes.append(
        "the file has no body weight, which decides amputation: 150 lb is taken unless `weight` is set"
    )
    return imported


def _attributes(actor: Document, imported: Imported) -> Table:
    scores = {key: actor.whole(f"abilities.{name}.base") for key, name in (_IN_A_FIGHT | _KEPT).items()}
    if missing := [key.upper() for key in _IN_A_FIGHT if scores[key] < 1]:
        imported.notes.append(f"the file has no {', '.join(missing)}, so {_USUAL_SCORE} is taken")
    return {key: score for key, score in scores.items() if score > 0}


def _is_beast(actor: Document) -> bool:
    """True for a creature with no arms among its hit locations; or, if it has no locations, with no made weapon."""
    if actor.type != "creature":
        return False
    if places := actor.items("armorlocation"):
        return not any(namesake(each.name, ("hand", "forearm", "arm")) for each in places)
    return not any(each.number("weight") for each in actor.items("weapongear"))


def _size(actor: Document) -> str:
    """A beast's size, from the squares that its token is wide."""
    squares = dig(actor.raw, "prototypeToken.width") or dig(actor.raw, "token.width")
    if not isinstance(squares, int | float):
        return "medium"
    return "small" if squares < 1 else "medium" if squares < 2 else "large" if squares < 3 else "huge"


def _carried_gear(actor: Document) -> list[Document]:
    """The gear that he has with him: not what is left behind, nor what is in a container that is."""
    gear = [each for each in actor.items() if each.type.endswith("gear")]
    behind = [each.raw.get("_id") for each in gear if not each.flag("isCarried", otherwise=True)]
    return [each for each in gear if each.flag("isCarried", otherwise=True) and each.text("container") not in behind]


def _weigh(imported: Imported, actor: Document, gear: list[Document], counted_lb: float) -> None:
    """Give him as `baggage` whatever he carries beyond `counted_lb`, the weight of his weapons and worn armor."""
    fighter = imported.fighter
    carried_lb = max(counted_lb, sum(each.number("weight") * each.number("quantity") for each in gear))
    if baggage := round(carried_lb - counted_lb, 1):
        fighter["baggage"] = baggage
    mean = rounded(sum(fighter.get(key, _USUAL_SCORE) for key in ("str", "sta", "wil")) / 3)
    burden = max(0, carried_lb - actor.number("loadRating")) / fighter.get("endurance", mean)
    if actor.number("loadRating"):
        fighter["encumbrance"] = rounded(burden)
    if rounded(burden) != math.floor(burden):
        imported.notes.append(
            f"encumbrance is {rounded(burden)}, rounded; Foundry rounds it down to {math.floor(burden)}"
        )


def _injuries(actor: Document, imported: Imported, body: str) -> list[Table]:
    """His injuries. Foundry has no field for the place, so it is looked for in the name."""
    places, trunk = body_plan(body).places, "thorax" if body == "humanoid" else "flank"
    injuries = []
    for item in actor.items("injury"):
        if (level := item.whole("injuryLevel")) < 1:
            continue
        place = namesake(item.name, places)
        if place is None:
            imported.notes.append(f"the injury {item.name!r} names no place, so it is put on the {trunk}")
        injury: Table = {"location": place or trunk, "level": _LEVELS[min(level, len(_LEVELS)) - 1]}
        if place and (side := namesake(item.name, ("left", "right"))):
            injury["side"] = side
        injuries.append(injury | ({"healing_rate": rate} if (rate := item.whole("healRate")) else {}))
    return injuries


READER = ActorReader("hm3", "abilities.strength", ("character", "creature"), _read)
