"""A fighter's numbers and their parts, laid out to be checked against his paper character sheet."""

from tactics.dice import Modifiers, written
from tactics.engine.display.reports import SheetLine, SheetReport
from tactics.engine.state.setup import Recruit
from tactics.harnmaster.character.body import ASPECTS, level_of_injury
from tactics.harnmaster.character.catalog import Weapon
from tactics.harnmaster.character.entry import GAITS
from tactics.harnmaster.character.library import slashed
from tactics.harnmaster.character.paper import Background
from tactics.harnmaster.character.sheet import TRAMPLE, Sheet
from tactics.harnmaster.combat.rolls import EML_A_POINT, eml_of


def report(name: str, recruit: Recruit) -> SheetReport:
    sheet: Sheet = recruit.sheet
    who = sheet.who
    injuries = sum(level_of_injury(old.level) for old in who.injuries)
    penalty = {
        "injuries": injuries,
        "fatigue": who.fatigue,
        "bloodloss": who.bloodloss,
        "encumbrance": sheet.encumbrance,
    }
    physical = sum(penalty.values())
    less = {"PP": -EML_A_POINT * physical}
    initiative, dodge = {"skill": sheet.initiative, **less}, {"skill": sheet.dodge, **sheet.defense_bonuses, **less}
    move = sheet.move_ft(physical)
    pace = f"{who.move / 5:g}" if who.move else f"{who.agility} AGL"
    load = "given" if who.encumbrance is not None else f"{sheet.load_lb:g} lb / {sheet.endurance} Endurance"
    mean = f"mean of {who.strength} STR, {who.stamina} STA, {who.will} WIL"
    general = [
        SheetLine("Endurance", str(sheet.endurance), "given" if who.endurance else mean),
        SheetLine("encumbrance", str(sheet.encumbrance), load),
        SheetLine("physical penalty", str(physical), written(penalty)),
        _eml_line("Initiative", initiative),
        _eml_line("Dodge", dodge),
        SheetLine(
            "Move",
            f"{move} ft",
            f"5 ft x ({pace} - {physical} PP)",
        ),
    ]
    own = [weapon for weapon in sheet.natural if weapon.name in who.natural_weapons]
    first = [sheet.weapon, *own] if sheet.weapon else own or sheet.natural[:1]
    weapons = [first[0], *filter(None, [sheet.shield]), *first[1:], *sheet.carried]
    emls = [_emls(sheet, weapon, less) for weapon in weapons]
    armor = {
        place: {aspect: sum(sheet.harness.stops(place, aspect).values()) for aspect in ASPECTS}
        for place in sheet.harness.plan.places
    }
    sections = {"": general}
    sections |= {f"with {w.name}": _column(sheet, w, each) for w, each in zip(weapons, emls, strict=True)}
    steed_lines, steed_figures = _steed(sheet, sheet.steed, less) if sheet.steed else ([], None)
    sections |= {f"on a {who.steed}": steed_lines} if steed_lines else {}
    if who.locations:
        sections["extra locations"] = [SheetLine(limb, f"{share}%") for limb, share in who.locations.items()]
    sections[f"armor, against {'/'.join(ASPECTS)}"] = [
        SheetLine(place, slashed(list(stops.values())), ", ".join(sheet.harness.stops(place, "edge")))
        for place, stops in armor.items()
    ]
    if kept := _kept(sheet):
        sections["kept, and used in no fight"] = kept
    columns = [_figures(weapon, each) for weapon, each in zip(weapons, emls, strict=True)]
    shielded = sheet.shield is not None and weapons[0].item.hands == 1
    figures = {
        "name": name,
        **columns[0],
        "defense": max((eml_of(each["block"]) for each in emls[: 1 + shielded] if "block" in each), default=None),
        "initiative": eml_of(initiative),
        "dodge": eml_of(dodge),
        "endurance": sheet.endurance,
        "encumbrance": sheet.encumbrance,
        "penalty": physical,
        "move": move,
        **dict.fromkeys(("speed", "hp", "threshold", "bp")),  # programs find the same keys under any rules
        "weapons": columns,
        "armor": armor,
        "steed": steed_figures,
    }
    return SheetReport(", ".join(filter(None, (name, who.template))), sections, figures)


def _kept(sheet: Sheet) -> list[SheetLine]:
    """A line for each skill and key of the sheet that no fight uses."""
    who, combat = sheet.who, sheet.catalog.combat_skills
    keys = who.model_dump(by_alias=True, include={*Background.model_fields, "notes"}, exclude_defaults=True)
    scores = {key: value for key, value in keys.items() if isinstance(value, int)}
    skills = {name: level for name, level in who.skills.items() if name not in combat}
    numbers = {"scores": scores, "skills": skills}
    words = {label: [f"{name} {level}" for name, level in each.items()] for label, each in numbers.items() if each}
    words |= {key: value if isinstance(value, list) else [value] for key, value in keys.items() if key not in scores}
    return [SheetLine(label.replace("_", " "), "", ", ".join(each)) for label, each in words.items()]


def _steed(rider: Sheet, steed: Sheet, less: dict[str, int]) -> tuple[list[SheetLine], dict[str, object]]:
    penalty = sum(level_of_injury(old.level) for old in rider.who.steed_injuries)
    lamed, hooves, move = {"steed's UP": -EML_A_POINT * penalty}, steed.natural[0], steed.move_ft(penalty)
    emls = {
        "Riding": {f"mean of Riding and its Initiative {steed.initiative}": rider.riding, **less, **lamed},
        "Dodge": {"its skill": steed.dodge, **lamed},
        TRAMPLE: {**steed.skill_with(hooves), **lamed},
    }
    gaits = {gait: share * move for gait, share in GAITS.items()}
    lines = [
        *(_eml_line(label, parts) for label, parts in emls.items()),
        SheetLine("impact", str(hooves.impact["blunt"]), "blunt"),
        SheetLine("Endurance", str(steed.endurance)),
        *(SheetLine(gait, f"{feet:g} ft", f"{GAITS[gait]:g} x {move} ft Move") for gait, feet in gaits.items()),
        SheetLine("hide", slashed([steed.who.hide[aspect] for aspect in ASPECTS]), "/".join(ASPECTS)),
    ]
    figures = {"breed": steed.who.name, **{label.lower(): eml_of(parts) for label, parts in emls.items()}}
    return lines, figures | {"endurance": steed.endurance, "gaits": gaits}


def _emls(sheet: Sheet, weapon: Weapon, less: dict[str, int]) -> dict[str, Modifiers]:
    emls: dict[str, Modifiers] = {}
    if weapon.impact:
        emls["attack"] = sheet.attack_with(weapon, shielded=sheet.shield is not None) | less
    if weapon.impact and not sheet.is_beast:
        emls["block"] = sheet.block_with(weapon, shielded=sheet.shield is not None) | less
    if weapon.missile:
        emls["shoot"] = sheet.skill_with(weapon) | sheet.attack_bonuses | less
    return emls


def _eml_line(label: str, parts: Modifiers) -> SheetLine:
    return SheetLine(label, str(eml_of(parts)), written(parts))


def _column(sheet: Sheet, weapon: Weapon, emls: dict[str, Modifiers]) -> list[SheetLine]:
    lines = [_eml_line(label, parts) for label, parts in emls.items()]
    if weapon.impact:
        lines.append(
            SheetLine("impact", slashed([weapon.impact[each] for each in weapon.aspects]), "/".join(weapon.aspects))
        )
        lines.append(SheetLine("reach", f"{weapon.reach:g} ft"))
    if missile := weapon.missile:
        lines.append(
            SheetLine("ranges", slashed(missile.ranges), f"ft, for {slashed(missile.impacts)} {missile.aspect}")
        )
    if weapon.quality:
        own = (
            sheet.who.weapon_quality if weapon is sheet.weapon else sheet.who.shield_quality * (weapon is sheet.shield)
        )
        lines.append(SheetLine("quality", str(max(1, weapon.quality + own))))
    return lines


def _figures(weapon: Weapon, emls: dict[str, Modifiers]) -> dict[str, object]:
    totals = {label: eml_of(parts) for label, parts in emls.items()}
    impact = weapon.impact or ({weapon.missile.aspect: weapon.missile.impacts[0]} if weapon.missile else {})
    figures = {"weapon": weapon.name, "attack": totals.get("shoot"), **totals, "damage": max(impact.values())}
    return figures | {"impact": impact, "reach": weapon.reach, "parts": emls}
