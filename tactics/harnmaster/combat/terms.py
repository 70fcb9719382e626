"""All that is known of an attack and its defense before any die is rolled. The fight and the odds both start here."""

from dataclasses import dataclass, replace

from tactics.dice import Modifiers
from tactics.engine.spatial.queries import penalty_of
from tactics.engine.spatial.space import gap_ft
from tactics.engine.state.components import Engaged, Grabbed, Prone
from tactics.engine.state.effects import from_effects
from tactics.engine.state.fighter import Fighter
from tactics.grid.geometry import distance_ft
from tactics.harnmaster.character import gear
from tactics.harnmaster.character.body import AIMS, ALL_AIMS, STEED, TENTACLE
from tactics.harnmaster.character.catalog import RANGE_BANDS, Missile
from tactics.harnmaster.character.condition import dodging, melee_penalties, physical, steed_penalty
from tactics.harnmaster.character.sheet import TRAMPLE, Sheet
from tactics.harnmaster.combat.rolls import EML_A_POINT, LEAST_EML, eml_of
from tactics.harnmaster.components import Berserk, Emboldened, Hands, Mounted, Piece, Steed
from tactics.harnmaster.maneuvers import beasts
from tactics.harnmaster.maneuvers.gaits import CHARGE_DICE

PRONE_FOE, EACH_EXTRA_FOE, BERSERK, EMBOLDENED, TRAMPLE_IN_A_CHARGE = 20, -10, 20, 10, 20
_LIMB_MOTIONS = {"tail": "lash", "wing": "buffet", "tentacle": "seize"}


@dataclass(frozen=True, slots=True)
class Swing:
    """An attack, a counterstrike or a shot."""

    attacker: Fighter
    target: Fighter
    piece: Piece
    aim: str
    aspect: str
    eml: Modifiers
    impact: Modifiers
    """The modifiers that are added to the impact dice."""
    missile: Missile | None = None
    gait: str | None = None
    """The gait of the mounted charge that the swing is part of, whichever of the two men is charging."""
    jolt: int | None = None
    """For a hit that always calls for a rider's unhorsing roll, the modifier to that roll. Otherwise None."""

    @property
    def charge_dice(self) -> int:
        return CHARGE_DICE[self.gait] if self.gait else 0

    @property
    def kind(self) -> str:
        return "missile" if self.missile else "melee"

    @property
    def motion(self) -> str:
        if self.missile:
            return "throw" if self.missile.is_thrown else "shoot"
        weapon = self.piece.weapon
        if weapon.limb:
            return _LIMB_MOTIONS[weapon.limb]
        if self.attacker.has(Mounted) and self.gait and self.target.has(Mounted) and not weapon.natural:
            return "couch"
        return "shove" if weapon.natural or weapon.is_shield else "thrust" if self.aspect == "point" else "swing"


@dataclass(frozen=True, slots=True)
class Guard:
    name: str
    """One of "block", "dodge", "counterstrike" and "ignore"."""
    eml: Modifiers | None = None
    piece: Piece | None = None
    counter: Swing | None = None


IGNORE = Guard("ignore")


def aims_at(attacker: Fighter, target: Fighter) -> list[str]:
    """The aims that differ against this target. A four-legged body has one table, whatever the aim."""
    aims = ["mid"] if target[Sheet].is_beast else list(AIMS)
    hold = attacker.get(Grabbed)
    aims += [STEED] * (target.has(Mounted) and not attacker.has(Mounted))
    return aims + [TENTACLE] * (hold is not None and hold.by is target)


def _aim(attacker: Fighter, target: Fighter, aim: str | None) -> str:
    """The aim asked for, or "mid" if it does not fit this foe, as a standing counterstrike's may not."""
    return aim if aim and (aim in AIMS or aim in aims_at(attacker, target)) else "mid"


def melee_swing(attacker: Fighter, target: Fighter, piece: Piece, aim: str | None, aspect: str | None) -> Swing:
    """The terms of a melee attack. An aspect that the weapon lacks is replaced by the weapon's best."""
    weapon, aim = piece.weapon, _aim(attacker, target, aim)
    aspect = aspect if aspect in weapon.aspects and aspect else weapon.aspects[0]
    impact = {aspect: weapon.impact[aspect]}
    if attacker.has(Steed) and piece is attacker[Steed].hooves:
        eml = attacker[Steed].sheet.skill_with(weapon) | {aim: ALL_AIMS[aim], **steed_penalty(attacker)}
    else:
        eml = attacker[Sheet].attack_with(weapon, shielded=gear.shield_of(attacker) is not None)
        eml |= {aim: ALL_AIMS[aim], **melee_penalties(attacker), "berserk": BERSERK * attacker.has(Berserk)}
        eml |= from_effects(attacker, "attack", EML_A_POINT)
        impact |= {"cramped": -penalty_of(attacker), **from_effects(attacker, "damage")}
    eml |= _situation_modifiers(attacker, target) | _commanded(attacker)
    return Swing(attacker, target, piece, aim, aspect, eml, impact, jolt=0 if weapon.limb else None)


def charging(swing: Swing, gait: str) -> Swing:
    bonus = {"charge": TRAMPLE_IN_A_CHARGE * (swing.piece.weapon.name == TRAMPLE)}
    return replace(swing, gait=gait, eml={**swing.eml, **bonus})


def shot(attacker: Fighter, target: Fighter, aim: str | None) -> Swing:
    piece, sheet, aim = attacker[Hands].held, attacker[Sheet], _aim(attacker, target, aim)
    assert piece is not None and piece.weapon.missile is not None
    missile = piece.weapon.missile
    band, impact = missile.band(distance_ft(attacker.at, target.at))
    eml = {**sheet.skill_with(piece.weapon), **sheet.attack_bonuses, f"{band} range": RANGE_BANDS[band]}
    eml |= {aim: ALL_AIMS[aim], **physical(attacker), "emboldened": EMBOLDENED * attacker.has(Emboldened)}
    eml |= _commanded(attacker) | from_effects(attacker, "attack", EML_A_POINT)
    plus = {missile.aspect: impact, **from_effects(attacker, "damage")}
    return Swing(attacker, target, piece, aim, missile.aspect, eml, plus, missile)


def block(swing: Swing) -> Guard:
    """A block with whatever gives the best EML; of equals, the shield.

    Ours: a man blocks with an arm only when he has nothing else, and a beast dodges instead.
    """
    defender = swing.target
    if defender[Sheet].is_beast:
        return dodge(swing)
    shield = gear.shield_of(defender)
    pieces = list(filter(None, (shield, gear.melee_piece(defender)))) or [gear.usual_piece(defender)]
    guards = []
    for piece in pieces:
        eml = defender[Sheet].block_with(piece.weapon, shielded=shield is not None)
        eml |= from_effects(defender, "defense", EML_A_POINT)
        if not swing.missile:
            eml |= melee_penalties(defender) | _defender_modifiers(swing)
        elif piece is shield:
            eml |= physical(defender)
        elif swing.missile.is_thrown:
            eml = _halved(eml | physical(defender))
        else:
            eml = {"weapon against a shot": LEAST_EML}
        guards.append(Guard("block", eml, piece))
    return max(guards, key=lambda guard: eml_of(guard.eml or {}))


def dodge(swing: Swing) -> Guard:
    """A dodge. Ours: a rider dodges with his steed's Dodge, less the steed's own penalty."""
    defender = swing.target
    mounted = defender.has(Mounted)
    eml = {"steed's Dodge": defender[Steed].sheet.dodge, **steed_penalty(defender)} if mounted else dodging(defender)
    eml |= from_effects(defender, "defense", EML_A_POINT)
    if not swing.missile:
        return Guard("dodge", eml | ({} if mounted else melee_penalties(defender)) | _defender_modifiers(swing))
    return Guard("dodge", eml if swing.missile.is_thrown else _halved(eml))


def countering_piece(swing: Swing) -> Piece | None:
    """The weapon with which the target would counterstrike, or None.

    Ours: a beast answers a foe behind it only with a tail, and anyone else with its first weapon that reaches.
    """
    defender, attacker = swing.target, swing.attacker
    if not defender[Sheet].is_beast:
        return gear.usual_piece(defender)
    behind, gap = beasts.has_behind(defender, attacker), gap_ft(defender, attacker)
    pieces = (each for each in beasts.natural_pieces(defender) if each.weapon.limb == "tail" or not behind)
    return next((each for each in pieces if each.weapon.reach >= gap), None)


def counterstrike(swing: Swing, aim: str | None, aspect: str | None) -> Guard:
    piece = countering_piece(swing)
    assert piece is not None
    counter = melee_swing(swing.target, swing.attacker, piece, aim, aspect)
    counter = replace(counter, gait=swing.gait) if swing.gait else counter
    return Guard("counterstrike", {**counter.eml, **_defender_modifiers(swing)}, piece, counter)


def _situation_modifiers(fighter: Fighter, foe: Fighter) -> dict[str, int]:
    return {"foe prone": PRONE_FOE * foe.has(Prone), "emboldened": EMBOLDENED * fighter.has(Emboldened)}


def _commanded(fighter: Fighter) -> dict[str, int]:
    mounted = fighter.get(Mounted)
    return {"command": mounted.command} if mounted and mounted.command else {}


def _defender_modifiers(swing: Swing) -> dict[str, int]:
    """The modifiers to any defense in melee from the defender's situation, such as being outnumbered."""
    engaged = swing.target.get(Engaged)
    others = sum(foe is not swing.attacker for foe in engaged.foes) if engaged else 0
    return {**_situation_modifiers(swing.target, swing.attacker), "outnumbered": EACH_EXTRA_FOE * others}


def _halved(eml: dict[str, int]) -> dict[str, int]:
    whole = sum(eml.values())
    return eml | {"halved": whole // 2 - whole}
