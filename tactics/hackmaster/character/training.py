"""Checks that a character sheet is legal, and adds up its cost in building points."""

from collections import Counter
from collections.abc import Collection, Iterator

from tactics.dice import Modifiers
from tactics.hackmaster.character import fighting_styles, stat_block
from tactics.hackmaster.character.catalog import PROFICIENCY_STEPS
from tactics.hackmaster.character.entry import Column
from tactics.hackmaster.character.sheet import Sheet, suits
from tactics.hackmaster.maneuvers.backstab import can_backstab_with

_MISSILE_AREAS = ("attack", "speed")
_NUMBERS_BY_KEY = {
    "armor": ("dr", "defense"),
    "str": ("damage", "feat_of_strength"),
    "dex": ("attack", "defense"),
    "con": ("hp", "trauma_save"),
    "int": ("attack",),
    "wis": ("defense",),
    "level": ("attack", "hp"),
}


def faults(sheet: Sheet) -> Iterator[str]:
    who = sheet.who
    yield from stat_block.faults(who, names_a_weapon=bool(who.weapon or who.routine))
    yield from _class_faults(sheet)
    yield from _talent_faults(sheet)
    yield from _style_faults(sheet)
    for name in [name for name in sheet.shots() if not sheet.weapon_named[name].ranges]:
        yield f"ammo: {name} is no missile weapon"
    for name, bonus in who.bonus.items():
        for number in [each for each in ("dr", "hp", "threshold") if bonus.weapon and getattr(bonus, each)]:
            yield f"bonus.{name}.{number}: it cannot be limited to one weapon; give it a bonus of its own"
    for name, specialization in who.specialization.items():
        steps: dict[str, int] = specialization.model_dump()
        if sheet.catalog.weapons[name].ranges:
            for area in [area for area in steps if area not in _MISSILE_AREAS]:
                if steps.pop(area):
                    yield f"specialization.{name}.{area}: a missile weapon has only attack and speed; take it out"
        ahead, behind = max(steps, key=steps.__getitem__), min(steps, key=steps.__getitem__)
        if steps[ahead] - steps[behind] > 1:
            yield (
                f"specialization.{name}: {ahead} is at {steps[ahead]} and {behind} at {steps[behind]}, but no area may "
                f"be more than one step ahead of another; raise every area to {steps[ahead] - 1} first"
            )
    if sheet.shield and sheet.weapon and sheet.weapon.hands == 2 and not fighting_styles.style_of(sheet):
        yield f'shield: a {sheet.weapon.name} takes both hands; write shield = "none" or give him a one-handed weapon'
    if who.routine and who.weapon and who.weapon not in who.routine:
        yield f"weapon: with a routine he uses only its weapons; add {who.weapon} to `routine`, or move it to `carried`"
    for name in who.routine:
        if sheet.catalog.weapons[name].ranges:
            yield f"routine: {name} is a missile weapon; a routine is a list of melee weapons"


def _class_faults(sheet: Sheet) -> Iterator[str]:
    who, profession = sheet.who, sheet.profession
    if profession is None:
        return
    in_columns = all(sheet.columns.get(each.name, Column()).attack is not None for each in sheet.weapons)
    has_attack = profession.attack or who.attack is not None or (sheet.weapons and in_columns)
    missing = ["`hp`"] * (who.hp is None and not profession.hit_die) + ["`attack`"] * (not has_attack)
    if missing:
        yield (
            f"class: Tactics has no table for the {profession.name}; copy his {' and '.join(missing)} from his sheet "
            "(and his `initiative` and `threshold`, if the class changes them), or write a [[class]] table"
        )


def _style_faults(sheet: Sheet) -> Iterator[str]:
    who, style, offhand = sheet.who, fighting_styles.style_of(sheet), sheet.offhand
    key = "fighting_style" if who.fighting_style else "offhand"
    if offhand and (offhand.hands == 2 or offhand.ranges or offhand.natural or offhand is sheet.catalog.fists):
        yield f"offhand: it must be a one-handed melee weapon, which {offhand.name} is not"
    elif style and who.routine:
        yield f"{key}: a creature with a `routine` has no fighting style; take one of them out"
    elif style and not style.weapons and sheet.weapon:
        yield f"fighting_style: {style.name} leaves no hand for his {sheet.weapon.name}; move it to `carried`"
    elif style:
        melee = [sheet.weapon_named[name] for name in who.carried] if not sheet.weapon or sheet.weapon.ranges else []
        lacking = [
            fighting_styles.lacks(style, fighting_styles.Holding(each, offhand, sheet.shield, sheet.second_shield))
            for each in (*melee, sheet.weapon)
        ]
        if all(lacking):
            yield f"{key}: the style {style.name} needs {lacking[0]}"


def _talent_faults(sheet: Sheet) -> Iterator[str]:
    learned = sheet.talents.learned
    for (name, weapon), times in Counter((each.talent.name, each.weapon) for each in learned).items():
        talent = sheet.catalog.talents[name]
        if weapon and not suits(talent, sheet.weapon_named[weapon]):
            yield f"talents: {name} is for a {talent.per_weapon} weapon, which {weapon} is not"
        if times > talent.times:
            most = "once" if talent.times == 1 else f"{talent.times} times"
            yield f"talents: {name} may be taken {most}{' for each weapon' * bool(weapon)}, and he has it {times} times"


def cautions(sheet: Sheet, own_keys: Collection[str]) -> Iterator[str]:
    """A warning for each key of his own that has no effect, or that may count twice."""
    who, profession = sheet.who, sheet.profession
    if profession and not profession.initiative and who.initiative is None:
        yield f"the {profession.name} has no table for initiative, so his class adds nothing; or set `initiative`"
    if who.ammo is not None and not sheet.shots():
        yield "`ammo` counts nothing, since he has no missile weapon; add one to `carried`"
    if who.backstab and not any(map(can_backstab_with, sheet.weapons)):
        yield "he has no dagger or knife to backstab with"
    if sheet.shield and who.offhand and not who.fighting_style:
        yield 'he fights with two weapons, so his shield does not count; or set fighting_style = "weapon_and_shield"'
    if sheet.second_shield and not fighting_styles.style_of(sheet):
        yield 'his second shield counts only with fighting_style = "two_shields"'
    if "weapon" in own_keys and who.weapon and who.damage_dice and "damage" not in own_keys:
        yield f"his {who.weapon} does the template's finished {who.damage_dice}; set `damage` itself"
    for number in ("hp", "threshold", "dr", "attack", "defense", "initiative", "damage") if who.talents else ():
        if number in own_keys and "talents" in own_keys and (adding := sheet.talents.parts(number)):
            yield f"talents add to a given `{number}`; if his already holds {' and '.join(adding)}, take that off it"
    for key, numbers in _NUMBERS_BY_KEY.items():
        masked = [number for number in numbers if getattr(who, number) is not None and number not in own_keys]
        if key in own_keys and masked:
            yield f"{key} does not change the template's finished {' and '.join(masked)}; set {masked[0]} itself"


def building_points(sheet: Sheet) -> Modifiers:
    profession = sheet.profession
    costs = {}
    for weapon in sheet.proficient:
        if not sheet.needs_no_proficiency(weapon):
            cost = PROFICIENCY_STEPS[weapon.skill]
            costs[f"{weapon.name} proficiency"] = (
                cost // 2 if profession and profession.half_price_proficiency else cost
            )
    for name, specialization in sheet.who.specialization.items():
        steps = sum(sum(range(top + 1)) for top in specialization.model_dump().values())
        costs[f"{name} specialization"] = steps * profession.specialization_bp if profession else 0
    for talent, _ in sheet.talents.learned:
        costs[talent.name] = costs.get(talent.name, 0) + talent.cost
    return costs
