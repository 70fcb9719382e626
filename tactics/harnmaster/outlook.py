"""What an attack is likely to come to against one defense, for both men."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from tactics.engine.components import Prone
from tactics.engine.fighter import Fighter
from tactics.engine.systems.knockback import push_along
from tactics.engine.world import World
from tactics.grid.geometry import toward
from tactics.harnmaster import gear, mishaps, odds, terms
from tactics.harnmaster.components import Condition, Piece
from tactics.harnmaster.condition import dodging
from tactics.harnmaster.matrix import cell_chances
from tactics.harnmaster.sheet import Sheet
from tactics.harnmaster.skill import chance_to_pass, eml_of
from tactics.harnmaster.strike import FARTHEST_PUSH_FT
from tactics.harnmaster.terms import Guard, Swing

_A_BREAKAGE, _A_MISHAP = 0.1, 0.1
"""What an AI takes a broken weapon, and a drop or a fall, to cost a man, as shares of his strength."""

Dice = tuple[tuple[int, float], ...]


class Cells(NamedTuple):
    """The chances of a matrix's results, gathered by kind."""

    attacker_dice: Dice
    defender_dice: Dice
    attacker_rolls: float
    defender_rolls: float
    block: float
    advantage: float

    @property
    def hit(self) -> float:
        return sum(chance for _, chance in self.attacker_dice)

    @property
    def countered(self) -> float:
        return sum(chance for _, chance in self.defender_dice)


class Outlook(NamedTuple):
    cells: Cells
    toll: odds.Toll
    harm: float
    risk: float
    """With `harm`, an AI's measure of all that it costs the defender, and the attacker."""


class Weighing:
    """One swing, against any of its target's defenses."""

    def __init__(self, world: World, swing: Swing) -> None:
        self.world, self.swing = world, swing
        attacker, target = swing.attacker, swing.target
        self._victim, self._attacker = _victim(target), _victim(attacker)
        self._blow = _blow(swing, None if swing.missile else _wall_ft(world, attacker, target))
        self._free_blow = 0.0 if swing.missile else self._harm_of_a_free_blow()

    def against(self, guard: Guard) -> Outlook:
        swing, cells = self.swing, _cells_of(self.swing, guard)
        toll = odds.of_strikes(self._blow, self._victim, cells.attacker_dice)
        harm = toll.harm + cells.defender_rolls * _mishap(swing.target, guard, guard.piece)
        risk = cells.advantage * self._free_blow + cells.attacker_rolls * _mishap(swing.attacker, guard, swing.piece)
        if guard.counter:
            counter = _blow(guard.counter, _wall_ft(self.world, swing.target, swing.attacker))
            risk += odds.of_strikes(counter, self._attacker, cells.defender_dice).harm
        his, foes = swing.piece.quality, guard.piece.quality if guard.piece else None
        if his and foes and not swing.missile and self.world.switches["weapon_damage"]:
            his_holds, foes_holds = chance_to_pass(mishaps.DICE, his), chance_to_pass(mishaps.DICE, foes)
            his_first = mishaps.attackers_saves_first(his, foes)
            risk += cells.block * (1 - his_holds) * (1 if his_first else foes_holds) * _A_BREAKAGE
            harm += cells.block * (1 - foes_holds) * (his_holds if his_first else 1) * _A_BREAKAGE
        return Outlook(cells, toll, harm, risk)

    def _harm_of_a_free_blow(self) -> float:
        """What a tactical advantage is worth: a plain attack against a block."""
        attacker, target = self.swing.attacker, self.swing.target
        back = terms.melee_swing(target, attacker, gear.usual_piece(target), None, None)
        return odds.of_strikes(_blow(back, None), self._attacker, _cells_of(back, terms.block(back)).attacker_dice).harm


def _cells_of(swing: Swing, guard: Guard) -> Cells:
    return _cells(swing.kind, guard.name, eml_of(swing.eml), None if guard.eml is None else eml_of(guard.eml))


@lru_cache(maxsize=8192)
def _cells(kind: str, defense: str, attack_eml: int, defense_eml: int | None) -> Cells:
    chances = cell_chances(kind, defense, attack_eml, defense_eml)
    by_text = {cell.text: chance for cell, chance in chances.items()}
    attacker: dict[int, float] = defaultdict(float)
    defender: dict[int, float] = defaultdict(float)
    for cell, chance in chances.items():
        attacker[cell.attacker_dice] += chance
        defender[cell.defender_dice] += chance
    return Cells(
        tuple(sorted(each for each in attacker.items() if each[0])),
        tuple(sorted(each for each in defender.items() if each[0])),
        sum(chance for cell, chance in chances.items() if cell.attacker_rolls),
        sum(chance for cell, chance in chances.items() if cell.defender_rolls),
        by_text.get("Block", 0.0),
        by_text.get("DTA", 0.0),
    )


def _victim(fighter: Fighter) -> odds.Victim:
    sheet, universal, dodge = fighter[Sheet], fighter[Condition].universal, sum(dodging(fighter).values())
    return odds.Victim(sheet.harness, sheet.endurance, universal, sheet.amputation_limit, sheet.who.strength, dodge)


def _blow(swing: Swing, wall_ft: int | None) -> odds.Blow:
    return odds.Blow(swing.aim, swing.aspect, sum(swing.impact.values()), not swing.missile, wall_ft)


def _wall_ft(world: World, attacker: Fighter, target: Fighter) -> int | None:
    if not world.switches["wall_slam"]:
        return None
    push = push_along(world, target, toward(attacker.at, target.at), FARTHEST_PUSH_FT)
    return push.feet if push.stopped_by == "wall" else None


def _mishap(fighter: Fighter, guard: Guard, piece: Piece | None) -> float:
    """What the roll that this matrix may call for is likely to cost him: a stumble after a dodge, else a fumble."""
    if guard.name == "dodge":
        exposed, limit = not fighter.has(Prone), mishaps.stumble_limit(fighter)
    else:
        exposed, limit = gear.holds(fighter, piece), mishaps.fumble_limit(fighter)
    return exposed * (1 - chance_to_pass(mishaps.DICE, sum(limit.values()))) * _A_MISHAP
