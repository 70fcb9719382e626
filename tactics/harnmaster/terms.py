"""All that is known of an attack and its defense before any die is rolled. The fight and the odds both start here."""

from dataclasses import dataclass

from tactics.dice import Modifiers
from tactics.engine.components import Engaged, Prone
from tactics.engine.fighter import Fighter
from tactics.engine.queries import penalty_of
from tactics.grid.geometry import distance_ft
from tactics.harnmaster import gear
from tactics.harnmaster.body import AIMS
from tactics.harnmaster.catalog import RANGE_BANDS, Missile
from tactics.harnmaster.components import Berserk, Emboldened, Hands, Piece
from tactics.harnmaster.condition import dodging, hampered, physical
from tactics.harnmaster.sheet import Sheet
from tactics.harnmaster.skill import LEAST_EML, eml_of

PRONE_FOE, EACH_EXTRA_FOE, BERSERK, EMBOLDENED = 20, -10, 20, 10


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
    """What is added to the dice."""
    missile: Missile | None = None

    @property
    def kind(self) -> str:
        return "missile" if self.missile else "melee"

    @property
    def motion(self) -> str:
        if self.missile:
            return "throw" if self.missile.is_thrown else "shoot"
        weapon = self.piece.weapon
        return "shove" if weapon.natural or weapon.is_shield else "thrust" if self.aspect == "point" else "swing"


@dataclass(frozen=True, slots=True)
class Guard:
    name: str
    """block, dodge, counterstrike or ignore"""
    eml: Modifiers | None = None
    piece: Piece | None = None
    counter: Swing | None = None


IGNORE = Guard("ignore")


def melee_swing(attacker: Fighter, target: Fighter, piece: Piece, aim: str | None, aspect: str | None) -> Swing:
    """An aspect that the weapon lacks gives way to its best."""
    weapon, aim = piece.weapon, aim or "mid"
    aspect = aspect if aspect in weapon.aspects and aspect else weapon.aspects[0]
    eml = attacker[Sheet].attack_with(weapon, shielded=gear.shield_of(attacker) is not None)
    eml |= {aim: AIMS[aim], **hampered(attacker), **_upper_hand(attacker, target)}
    eml["berserk"] = BERSERK * attacker.has(Berserk)
    impact = {aspect: weapon.impact[aspect], "cramped": -penalty_of(attacker)}
    return Swing(attacker, target, piece, aim, aspect, eml, impact)


def shot(attacker: Fighter, target: Fighter, aim: str | None) -> Swing:
    piece, sheet, aim = attacker[Hands].held, attacker[Sheet], aim or "mid"
    assert piece is not None and piece.weapon.missile is not None
    missile = piece.weapon.missile
    band, impact = missile.band(distance_ft(attacker.at, target.at))
    eml = {**sheet.skill_with(piece.weapon), **sheet.attack_bonuses, f"{band} range": RANGE_BANDS[band], aim: AIMS[aim]}
    eml |= {**physical(attacker), "emboldened": EMBOLDENED * attacker.has(Emboldened)}
    return Swing(attacker, target, piece, aim, missile.aspect, eml, {missile.aspect: impact}, missile)


def block(swing: Swing) -> Guard:
    """With whatever gives the best EML; of equals, the shield. Ours: with an arm only when he has nothing else."""
    defender = swing.target
    shield = gear.shield_of(defender)
    pieces = list(filter(None, (shield, gear.melee_piece(defender)))) or [gear.usual_piece(defender)]
    guards = []
    for piece in pieces:
        eml = defender[Sheet].block_with(piece.weapon, shielded=shield is not None)
        if not swing.missile:
            eml |= hampered(defender) | _beset(swing)
        elif piece is shield:
            eml |= physical(defender)
        elif swing.missile.is_thrown:
            eml = _halved(eml | physical(defender))
        else:
            eml = {"weapon against a shot": LEAST_EML}
        guards.append(Guard("block", eml, piece))
    return max(guards, key=lambda guard: eml_of(guard.eml or {}))


def dodge(swing: Swing) -> Guard:
    eml = dodging(swing.target)
    if not swing.missile:
        return Guard("dodge", eml | hampered(swing.target) | _beset(swing))
    return Guard("dodge", eml if swing.missile.is_thrown else _halved(eml))


def counterstrike(swing: Swing, aim: str | None, aspect: str | None) -> Guard:
    piece = gear.usual_piece(swing.target)
    counter = melee_swing(swing.target, swing.attacker, piece, aim, aspect)
    return Guard("counterstrike", {**counter.eml, **_beset(swing)}, piece, counter)


def _upper_hand(fighter: Fighter, foe: Fighter) -> dict[str, int]:
    return {"foe prone": PRONE_FOE * foe.has(Prone), "emboldened": EMBOLDENED * fighter.has(Emboldened)}


def _beset(swing: Swing) -> dict[str, int]:
    """What the defender's position does to any defense in melee."""
    engaged = swing.target.get(Engaged)
    others = sum(foe is not swing.attacker for foe in engaged.foes) if engaged else 0
    return {**_upper_hand(swing.target, swing.attacker), "outnumbered": EACH_EXTRA_FOE * others}


def _halved(eml: dict[str, int]) -> dict[str, int]:
    whole = sum(eml.values())
    return eml | {"halved": whole // 2 - whole}
