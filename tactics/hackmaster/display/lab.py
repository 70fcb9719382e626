"""What the lab needs from HackMaster: a fighter's knobs, the force slider and its sums."""

from tactics.common.schema import Table
from tactics.dice import written
from tactics.dice.odds import chance_to_hold
from tactics.engine.display.lab import Knob, Setting
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.setup import Recruit
from tactics.engine.state.world import World
from tactics.engine.systems.ground import FEET_A_FALL_DIE
from tactics.grid.cells import Kind
from tactics.hackmaster.character.abilities import TOP_SCORE, Score
from tactics.hackmaster.character.catalog import Weapon
from tactics.hackmaster.character.fields import SIZES
from tactics.hackmaster.character.fighting_styles import Holding, lacks, style_of
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat import damage as rule
from tactics.hackmaster.combat import hits
from tactics.hackmaster.combat.armor import dr_parts
from tactics.hackmaster.combat.ground import HackMasterGround, chance_to_catch
from tactics.hackmaster.combat.rolls import D20P, feat_of_agility

_STEPS_ON_THE_SLIDER = 4
_NO_STYLE: Table = {"fighting_style": "none", "offhand": "none", "second_shield": "none"}


class HackMasterLab:
    ground = HackMasterGround()
    force_name = "force"

    @property
    def ready_keys(self) -> Table:
        return {"start": 1}

    def knobs(self, recruit: Recruit) -> list[Knob]:
        sheet: Sheet = recruit.sheet
        who, catalog = sheet.who, sheet.catalog
        both_hands = {"weapon": "none"} if sheet.weapon and sheet.weapon.hands == 2 else {}
        no_style = _NO_STYLE if style_of(sheet) else {}
        shields = [
            Setting(each.name, {"shield": each.name, **both_hands, **no_style}, f"{each.defense:+} defense")
            for each in catalog.shields.values()
        ]
        armor = [Setting(each.name, {"armor": each.name}, f"DR {each.dr}") for each in catalog.armor.values()]
        races = [Setting(each.name, {"race": each.name}, each.knockback_size) for each in catalog.races.values()]
        sizes = [Setting(size, {"size": size}, f"step {rule.KNOCKBACK_STEPS[size]}") for size in SIZES]
        scores = [_score(Score(whole, part)) for whole in range(3, TOP_SCORE + 1) for part in (1, 51)]
        return [
            Knob(
                "Weapon",
                (sheet.weapon or catalog.fists).name,
                [_weapon_setting(sheet, w) for w in catalog.weapons.values()],
            ),
            Knob("Shield", who.shield or "none", [Setting("none", {"shield": "none", **no_style}), *shields]),
            _number_knob("DR", None if who.dr is None else sheet.dr, range(16)) or Knob("Armor", who.armor, armor),
            _number_knob("Attack", who.attack, range(-5, 21)) or Knob("Race", who.race, races),
            Knob("Size", sheet.size, sizes),
            _number_knob("Damage", who.damage if isinstance(who.damage, int) else None, range(-5, 21))
            or Knob("STR", _score(who.strength), [Setting(score, {"str": score}) for score in scores]),
        ]

    def most_force(self, target: Fighter) -> int:
        return _STEPS_ON_THE_SLIDER * _step(target)

    def thrown_ft(self, target: Fighter, force: int) -> int:
        return rule.knockback_ft(force, _step(target))

    def slam_sums(self, target: Fighter, force: int, feet: int) -> dict[str, str]:
        parts, agility, against = (
            rule.slam_bonus(force, _step(target), feet),
            feat_of_agility(target),
            rule.slam_against(force),
        )
        bonus = sum(parts.values())
        return {
            "bonus": f"{written(parts).lstrip('+')} = {bonus}",
            "slam": f"2d4p {rule.SLAM_DICE_PLUS:+} {bonus:+} bonus = 2d4p{rule.SLAM_DICE_PLUS + bonus:+}",
            "halved": f"if d20p{agility:+} reaches d20p{against:+}: {chance_to_hold(D20P, agility - against):.0%}",
        }

    def catch_sum(self, fighter: Fighter, feet_left: int) -> str:
        agility = feat_of_agility(fighter)
        return f"if d20p{agility:+} reaches d20p{feet_left:+} ft left: {chance_to_catch(agility, feet_left):.0%}"

    def fall_sum(self, drop_ft: int) -> str:
        dice = drop_ft // FEET_A_FALL_DIE
        return f"{drop_ft} ft: {f'{dice}d6p with no DR' if dice else 'no damage'}, and he is out"

    def hazard_sum(self, target: Fighter, hazard: Kind) -> str:
        return f"{hazard.damage} less DR {sum(dr_parts(target).values())}, each second"

    def land(self, world: World, attacker: Fighter, target: Fighter, force: int) -> None:
        hits.knock_back(attacker, target, force)


def _number_knob(label: str, value: int | None, numbers: range) -> Knob | None:
    """A knob for a monster's finished number, shown in place of the armor, race or score that it overrides."""
    written_as = "+" if numbers.start < 0 else ""
    settings = [Setting(format(number, written_as), {label.lower(): number}) for number in numbers]
    return None if value is None else Knob(label, format(value, written_as), settings)


def _step(target: Fighter) -> int:
    return rule.KNOCKBACK_STEPS[target[Sheet].knockback_size]


def _score(score: Score) -> str:
    return f"{score.whole}/{score.fraction % 100:02}"


def _weapon_setting(sheet: Sheet, weapon: Weapon) -> Setting:
    """The setting that hands him this weapon, and takes away any shield, style or routine that it cannot go with."""
    keys: Table = {"weapon": weapon.name}
    style = style_of(sheet)
    if sheet.shield and weapon.hands == 2:
        keys["shield"] = "none"
    if sheet.who.damage_dice:
        keys |= {"damage": sheet.who.damage_dice.plus, "speed": "none", "reach": "none", "damage_type": "none"}
    if (style and lacks(style, Holding(weapon, sheet.offhand, sheet.shield, sheet.second_shield))) or (
        style and not style.weapons
    ):
        keys |= _NO_STYLE
    if sheet.who.routine:
        keys["routine"] = []
    return Setting(weapon.name, keys, "missile" if weapon.ranges else f"{weapon.reach:g} ft")
