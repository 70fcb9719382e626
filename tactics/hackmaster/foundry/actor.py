"""A `hackmaster5e` character or beast as a fighter."""

from tactics.common.actors import ActorReader, Document, Imported
from tactics.common.errors import InputError
from tactics.common.schema import Table
from tactics.dice import Dice
from tactics.engine.state.order import PACES
from tactics.engine.state.spell import SAVES
from tactics.hackmaster.character.library import HackMasterLibrary
from tactics.hackmaster.character.stat_block import NEVER
from tactics.hackmaster.foundry.character import check_threshold, read_character
from tactics.hackmaster.foundry.fields import modifiers_at, scale_at
from tactics.hackmaster.foundry.gear import read_armor, read_weapons
from tactics.hackmaster.foundry.training import add_bonus, read_spells, read_talents, read_training

_TENACITIES = ("fearless", "brave", "brave", "steady", "nervous", "cowardly")
_TENACITY_THAT_WE_LACK = 1
_READ_TYPES = ("weapon", "armor", "race", "cclass", "proficiency", "talent", "wound", "spell", "skill", "item")


def _read(actor: Document) -> Imported:
    catalog, imported = HackMasterLibrary({}).catalog, Imported({"name": actor.name})
    armor = read_armor(actor, imported, catalog)
    weapons = read_weapons(actor, imported, catalog)
    if actor.type == "beast":
        _read_beast(actor, imported, armor)
    else:
        read_character(actor, imported, catalog)
    read_training(actor, imported, weapons)
    read_talents(actor, imported, catalog)
    read_spells(actor, imported, catalog)
    if actor.type == "character":
        check_threshold(actor, imported)
    if skills := {each.name: each.whole("bonus.mastery.value") for each in actor.items("skill")}:
        imported.fighter["skills"] = skills
    if equipment := [each.name for each in actor.items("item")]:
        imported.fighter["equipment"] = equipment
    if wounds := [each.whole("hp") for each in actor.items("wound") if each.whole("hp") > 0]:
        imported.fighter["wounds"] = wounds
    imported.left_out("the effects of", (each.name for each in actor.items("weapon", "armor") if each.active_effects()))
    imported.leave_other_items(actor, _READ_TYPES)
    return imported


def _read_beast(actor: Document, imported: Imported, armor: Table) -> None:
    """Give a beast his finished numbers: those of the file, which are before gear, plus those of his `armor`."""
    fighter, own = imported.fighter, modifiers_at(actor, "bonus.misc")
    fighter["hp"] = actor.whole("hp.max") or _hit_dice(actor)
    for name in ("attack", "defense", "initiative", "damage", "dr"):
        fighter[name] = own.pop(name, 0) + armor.get(name, 0)
    add_bonus(fighter, "his own", own)
    fighter["trauma_save"] = NEVER if actor.given("bonus.misc.trauma") is None else actor.whole("bonus.misc.trauma")
    if saves := {
        key: actor.whole(f"bonus.misc.{key}") for key in SAVES if actor.given(f"bonus.misc.{key}") is not None
    }:
        fighter["saves"] = saves
    fighter["feat_of_strength"], fighter["feat_of_agility"] = (actor.whole(f"bonus.misc.{k}") for k in ("fos", "foa"))
    if scale := scale_at(actor, "scale"):
        fighter["size"] = scale.size
    paces = [actor.number(f"movespd.gnd.{pace}") for pace in PACES]
    if min(paces) >= 1 / 2 and paces == sorted(paces):
        fighter["movement"] = "/".join(f"{feet:g}" for feet in paces)
    elif walk := actor.number("movespd.gnd.walk"):
        fighter["walk"] = max(1, walk)
    if actor.given("bonus.misc._idx.tenacity") is not None:
        number = min(len(_TENACITIES) - 1, max(0, actor.whole("bonus.misc._idx.tenacity")))
        fighter["tenacity"] = _TENACITIES[number]
        if number == _TENACITY_THAT_WE_LACK:
            imported.notes.append("Tactics has no tenacity between fearless and brave, so brave is taken")


def _hit_dice(actor: Document) -> int | str:
    formula = actor.text("hp.formula")
    try:
        return int(formula) if formula.isdecimal() else str(Dice.parse(formula))
    except InputError:
        raise InputError(
            f"{actor.name} has no hit points, and their formula {formula!r} is not plain dice such as 23 + d8; "
            "in Foundry, fill in one or the other"
        ) from None


READER = ActorReader("hackmaster5e", "bonus", ("character", "beast"), _read)
