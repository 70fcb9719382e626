"""A fighter's numbers and their parts, laid out to be checked against his paper character sheet."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tactics.dice import Dice, Modifiers, written
from tactics.engine.display import spells
from tactics.engine.display.reports import SheetLine, SheetReport
from tactics.engine.magic.book import repertoire_of
from tactics.engine.state.spell import SAVES
from tactics.hackmaster.character import fighting_styles
from tactics.hackmaster.character.catalog import Shield
from tactics.hackmaster.character.fields import DAMAGE_TYPES
from tactics.hackmaster.character.fighting_styles import Grip, Holding
from tactics.hackmaster.character.load import limits_lb
from tactics.hackmaster.character.sheet import Arm, Sheet
from tactics.hackmaster.character.training import building_points
from tactics.hackmaster.combat.damage import KNOCKBACK_STEPS
from tactics.hackmaster.combat.defense import NO_SHIELD
from tactics.hackmaster.combat.rolls import D20P
from tactics.hackmaster.magic.rules import cost_of
from tactics.hackmaster.magic.saves import own_parts
from tactics.hackmaster.maneuvers.backstab import Backstabber, can_backstab_with, deeper
from tactics.hackmaster.optional.fatigue import factor_parts
from tactics.hackmaster.talents.wording import summary


def report(name: str, sheet: Sheet) -> SheetReport:
    who = sheet.who
    columns = _columns(sheet)
    sections = {"": _general(sheet)} | {heading: _column(sheet, each) for heading, each in columns.items()}
    arms = list(columns.values())
    further = {"talents": _talents(sheet), "spells and powers": _spells(sheet)}
    sections |= {heading: lines for heading, lines in further.items() if lines}
    figures = {
        "name": name,
        **_figures(sheet, arms[0]),
        "hp": sheet.hp,
        "wounds": who.wounds,
        "threshold": sheet.threshold,
        "bp": sum(building_points(sheet).values()),
        "dr": _dr(sheet, None),
        "dr_by_type": {each: _dr(sheet, each) for each in DAMAGE_TYPES},
        "saves": {save: "immune" if parts is None else sum(parts.values()) for save, parts in _saves(sheet).items()},
        "spell_points": sheet.spell_points(),
        "spells": [*who.spells, *who.powers],
        "talents": [{"name": talent.name, "weapon": weapon} for talent, weapon in sheet.talents.learned],
        "weapons": [_figures(sheet, arm) for arm in arms],
    }
    kind = who.template or (f"level {who.level} {who.race} {who.profession}" if who.profession else who.race)
    return SheetReport(f"{name}, {kind}", sections, figures)


class _Column(NamedTuple):
    """One weapon's numbers, as he uses it."""

    arm: Arm
    grip: Grip | None
    shield: Shield | None
    is_off_hand: bool = False


def _columns(sheet: Sheet) -> dict[str, _Column]:
    """A column for each of his weapons, from the one in hand, by its heading."""
    chosen, columns = fighting_styles.style_of(sheet), dict[str, _Column]()
    fists = sheet.arm(sheet.catalog.fists, 0, sheet.abilities)
    carried = [sheet.weapon_named[name] for name in (*sheet.who.routine, *sheet.who.carried)]
    off_column = None
    for weapon in (sheet.weapon, *(each for each in carried if each is not sheet.catalog.fists)):
        style = fighting_styles.in_use(chosen, Holding(weapon, sheet.offhand, sheet.shield, sheet.second_shield))
        used = weapon or sheet.catalog.fists
        arm = sheet.arm(
            used, sheet.starting_quality(used), sheet.abilities, fighting_styles.main_hand_parts(style, used)
        )
        off_arm = None
        if style and style.weapons == 2 and sheet.offhand:
            parts = fighting_styles.off_hand_parts(sheet, style, sheet.offhand)
            off_arm = sheet.arm(sheet.offhand, sheet.who.offhand_quality, sheet.abilities, parts)
            off_column = _Column(off_arm, None, None)
        grip = fighting_styles.grip_for(style, weapon, off_arm, fists) if style else None
        shield = sheet.shield if used.hands == 1 and (chosen is None or chosen.shields) else None
        columns.setdefault(f"with {used.name}", _Column(arm, grip, shield))
    if off_column:
        columns[f"with {off_column.arm.weapon.name} in the off hand"] = off_column._replace(is_off_hand=True)
    return columns


def _defense_rolls(sheet: Sheet, column: _Column) -> list[SheetLine]:
    """What he rolls against a blow from the front, which with no shield is not just d20p and his defense."""
    grip, defense = column.grip, int(sum(_parts(sheet, column)["defense"].values()))
    die = (grip and grip.style.die) or D20P
    is_spared = column.shield or (grip and (grip.style.die or grip.is_always_ready))
    parts = {"no shield": 0 if is_spared else NO_SHIELD, "defense": defense}
    lines = [SheetLine("defense roll", str(Dice((die,), sum(parts.values()))), f"{die} {written(parts)}".strip())]
    if grip and grip.style.is_ready and not is_spared:
        lines.append(SheetLine("ready defense", str(Dice((die,), defense)), "against the first blow after each of his"))
    return lines


def _parts(sheet: Sheet, column: _Column) -> dict[str, Mapping[str, float]]:
    arm, grip, shield, _ = column
    defense = {**arm.defense, **(grip.defense if grip else {})}
    if grip and grip.style.shields == 2 and sheet.second_shield:
        defense["second shield"] = sheet.second_shield.defense
    if shield:
        defense |= {shield.item.name: shield.defense, "shield quality": sheet.who.shield_quality}
        defense |= {f"{name} (shield)": by for name, by in sheet.talents.parts("shield").items()}
    parts: dict[str, Mapping[str, float]] = {
        "attack": arm.attack,
        "defense": defense,
        "initiative": arm.initiative,
        "damage": arm.damage,
        "speed": arm.speed_parts,
        "reach": arm.reach_parts,
    }
    return {number: {name: value for name, value in each.items() if value} for number, each in parts.items()}


def _figures(sheet: Sheet, column: _Column) -> dict[str, object]:
    arm, parts = column.arm, _parts(sheet, column)
    totals = {number: sum(each.values()) for number, each in parts.items()}
    return {
        "weapon": arm.weapon.name,
        **totals,
        "damage_roll": arm.damage_text,
        "defense_roll": _defense_rolls(sheet, column)[0].value,
        "parts": parts,
    }


def _column(sheet: Sheet, column: _Column) -> list[SheetLine]:
    arm, lines = column.arm, []
    for number, parts in _parts(sheet, column).items():
        if column.is_off_hand and number in ("defense", "initiative"):
            continue
        total, shown = sum(parts.values()), written(parts)
        if number == "damage":
            lines.append(SheetLine(number, arm.damage_text, f"{arm.dice} {shown}".strip()))
        elif number == "reach" and arm.weapon.ranges:
            lines.append(SheetLine("ranges", "/".join(map(str, arm.weapon.ranges)), "ft at 0, -4, -6 and -8"))
        else:
            lines.append(
                SheetLine(number, {"speed": f"{total:g}", "reach": f"{total:g} ft"}.get(number, f"{total:+g}"), shown)
            )
        if number == "defense":
            lines += _defense_rolls(sheet, column)
    if arm.weapon.name in sheet.shots():
        lines.append(SheetLine("ammunition", str(sheet.shots()[arm.weapon.name])))
    if sheet.who.backstab and can_backstab_with(arm.weapon) and not column.is_off_hand:
        dice = deeper(arm.dice, Backstabber(sheet.who.level).extra_dice)
        roll = Dice(dice.dice, dice.plus + sum(arm.damage.values()))
        lines.append(SheetLine("backstab", str(roll), "each die penetrates on its top two faces"))
    if arm.weapon.on_hit:
        lines.append(
            SheetLine("on a wound", arm.weapon.on_hit, spells.summary(sheet.catalog.spells[arm.weapon.on_hit]))
        )
    return lines


def _dr(sheet: Sheet, damage_type: str | None) -> int:
    return max(0, sheet.own_dr(damage_type) + sum(sheet.further_dr.values()))


def _dr_lines(sheet: Sheet) -> list[SheetLine]:
    source = sheet.armor.name.replace("none", "no armor") if sheet.who.dr is None else "given"
    types = {f"DR, {each}": each for each in DAMAGE_TYPES} if sheet.has_dr_by_type else {"damage reduction": None}
    return [
        SheetLine(label, str(_dr(sheet, each)), _explained({source: sheet.own_dr(each), **sheet.further_dr}))
        for label, each in types.items()
    ]


def _explained(parts: Modifiers) -> str:
    """Where a number comes from: its one source, or the sum of several."""
    return written(parts) if len(parts) > 1 else next(iter(parts))


def _saves(sheet: Sheet) -> dict[str, dict[str, int] | None]:
    return {save: own_parts(sheet, sheet.abilities, save) for save in SAVES}


def _when_they_apply(sheet: Sheet) -> Iterator[SheetLine]:
    who = sheet.who
    for save, parts in _saves(sheet).items():
        yield SheetLine(f"{save} save", "immune" if parts is None else f"{sum(parts.values()):+}", written(parts or {}))
    if (points := sheet.spell_points()) is not None:
        yield SheetLine("spell points", str(points), "given" if who.spell_points is not None else f"level {who.level}")
    if sheet.initiative_die != who.initiative_die:
        yield SheetLine("initiative die", f"d{sheet.initiative_die}", f"in place of d{who.initiative_die}")
    if style := fighting_styles.style_of(sheet):
        yield SheetLine("fighting style", "", style.label)
    if who.luck_points:
        yield SheetLine("luck points", str(who.luck_points))
    if who.notes:
        yield SheetLine("notes", "", who.notes)
    if not who.undead:
        parts = factor_parts(sheet, sheet.abilities, next(iter(_columns(sheet).values())).shield, sheet.hp)
        yield SheetLine("fatigue factor", f"{sum(parts.values()):+}", written(parts))
    if who.load:
        limits = "/".join(map(str, limits_lb(who.strength)))
        yield SheetLine("load", f"{who.load:g} lb", f"{sheet.load.name}; his limits are {limits} lb")


def _talents(sheet: Sheet) -> list[SheetLine]:
    return [SheetLine(talent.name, weapon or "", summary(talent)) for talent, weapon in sheet.talents.learned]


def _spells(sheet: Sheet) -> list[SheetLine]:
    who, catalog = sheet.who, sheet.catalog.spells
    lines = []
    for name, known in repertoire_of(who, catalog, sheet.spell_points(), cost_of).known.items():
        price = f"{known.uses} use{'s' * (known.uses != 1)}" if known.cost is None else f"{known.cost} points"
        lines.append(SheetLine(name, price, spells.summary(known.spell)))
    return lines + [SheetLine(name, "on him", spells.summary(catalog[name])) for name in who.effects]


def _general(sheet: Sheet) -> list[SheetLine]:
    who, abilities, points = sheet.who, sheet.abilities, building_points(sheet)

    def source(given: object, worked_out: str) -> str:
        return worked_out if given is None else "given"

    hurt = f", now {sheet.hp - sum(who.wounds)}" if who.wounds else ""
    return [
        SheetLine("hit points", f"{sheet.hp}{hurt}", _explained(sheet.hp_parts())),
        SheetLine(
            "Threshold of Pain",
            str(sheet.threshold),
            _explained(sheet.threshold_parts()),
        ),
        SheetLine("trauma save", "never checks", "undead" if who.undead else "given")
        if not sheet.feels_pain
        else SheetLine("trauma save", str(sheet.trauma_save(abilities)), source(who.trauma_save, "half of CON")),
        *_dr_lines(sheet),
        SheetLine(
            "Feat of Strength", f"{sheet.feat('feat_of_strength', abilities):+}", source(who.feat_of_strength, "STR")
        ),
        SheetLine(
            "Feat of Agility", f"{sheet.feat('feat_of_agility', abilities):+}", source(who.feat_of_agility, "DEX")
        ),
        SheetLine("knock-back step", str(KNOCKBACK_STEPS[sheet.knockback_size]), sheet.knockback_size),
        SheetLine("walk", f"{sheet.walk_ft:g} ft", source(who.walk or who.movement, sheet.race.name)),
        *_when_they_apply(sheet),
        SheetLine("building points", str(sum(points.values())), written(points)),
    ]
