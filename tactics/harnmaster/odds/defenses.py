"""What an attack is likely to come to against one defense, for both men."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tactics.engine.spatial.pushes import course_after_blow, course_from
from tactics.engine.state.components import Prone
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.course import OPEN_FLOOR, Course
from tactics.harnmaster.character import gear
from tactics.harnmaster.character.body import STEED, TENTACLE
from tactics.harnmaster.character.condition import dodging, flesh_of, harness_of, riding
from tactics.harnmaster.combat import mishaps, terms
from tactics.harnmaster.combat.knockback import takeoff
from tactics.harnmaster.combat.matrix import cell_chances
from tactics.harnmaster.combat.rolls import chance_to_pass, eml_of
from tactics.harnmaster.combat.terms import Guard, Swing
from tactics.harnmaster.components import Advantage, Mounted, Piece
from tactics.harnmaster.maneuvers import beasts, unhorsing
from tactics.harnmaster.odds import kit, outcomes

_A_MISHAP = 0.04
"""What an AI takes a dropped weapon or a fall to cost a man, as a share of his health: about a turn's harm."""
_TRUST_IN_STRIKING_BACK = 0.55
"""What a defender's own blow counts for, beside harm that he is spared. In the league, a full count loses duels."""
_MOST_LEAD, _LEAST_HARM = 4, 0.01
"""The most times better placed that one man is taken to be than the other, and the least that a blow is taken to do."""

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
    """The odds of one attack against one defense."""

    cells: Cells
    outcome: outcomes.Outcome
    harm: float
    risk: float
    """An AI's estimate of what the exchange costs the attacker, as `harm` is of what it costs the defender."""
    breakage: float = 0
    """The part of `risk` that comes from the chance that the attacker's weapon breaks."""


class Weighing:
    """Works out the odds of one swing against any of its target's defenses."""

    def __init__(self, world: World, swing: Swing) -> None:
        self.world, self.swing = world, swing
        self._victim, self._attacker = victim_of(swing.target, swing.aim), victim_of(swing.attacker, "mid")
        may_throw = not swing.missile or swing.target.has(Mounted)
        self.course = course_after_blow(world, swing.attacker, swing.target) if may_throw else None
        self._blow = blow_of(swing, self.course)
        sides = world.crowd.sides
        self._stake = sides.get(swing.target.side, 1) / sides.get(swing.attacker.side, 1)
        """How much more the attacker's side feels a loss: a man who is outnumbered cannot afford an even trade."""
        self._free_blow = 0.0 if swing.missile else self._harm_of_a_free_blow()

    def against(self, guard: Guard) -> Outlook:
        swing, cells = self.swing, cells_of(self.swing, guard)
        if swing.target.has(Advantage):  # he has had this turn's
            cells = cells._replace(advantage=0)
        outcome = outcomes.of_strikes(self._blow, self._victim, cells.attacker_dice)
        if guard.name == "dodge" and swing.target.has(Mounted):
            outcome = outcomes.mixed(
                [(1, outcome), (cells.defender_rolls * _loses_seat(swing.target), self._of_a_stumble())]
            )
            harm = outcome.harm
        else:
            harm = outcome.harm + cells.defender_rolls * _mishap(swing.target, guard, guard.piece)
        risk = cells.advantage * self._free_blow + cells.attacker_rolls * _mishap(swing.attacker, guard, swing.piece)
        if guard.counter:
            struck = victim_of(swing.attacker, STEED) if guard.counter.aim == STEED else self._attacker
            risk += outcomes.of_strikes(
                blow_of(guard.counter, course_after_blow(self.world, guard.counter.attacker, guard.counter.target)),
                struck,
                cells.defender_dice,
            ).harm
        breakage = 0.0
        his, foes = swing.piece.quality, guard.piece.quality if guard.piece else None
        if his and foes and guard.piece and not swing.missile and self.world.switches["weapon_damage"]:
            his_holds, foes_holds = chance_to_pass(mishaps.DICE, his), chance_to_pass(mishaps.DICE, foes)
            his_first = mishaps.attackers_saves_first(his, foes)
            breaks = cells.block * (1 - his_holds) * (1 if his_first else foes_holds)
            breakage = breaks * kit.cost_of_breaking(swing.attacker, swing.piece)
            foes_breaks = cells.block * (1 - foes_holds) * (his_holds if his_first else 1)
            harm += foes_breaks * kit.cost_of_breaking(swing.target, guard.piece)
        return Outlook(cells, outcome, harm, (risk + breakage) * self._stake, breakage * self._stake)

    def worths_to_the_defender(self, outlooks: Sequence[Outlook]) -> list[float]:
        """An AI's estimate of what each defense gains the defender. The first outlook must be that of a block.

        A man who would win a long fight shuns an even trade of blows, and one who would lose it seeks one.
        """
        lead = math.sqrt((self._free_blow + _LEAST_HARM) / (outlooks[0].outcome.harm + _LEAST_HARM))
        lead *= kit.share_left(self.swing.target) / kit.share_left(self.swing.attacker)
        striking_back = _TRUST_IN_STRIKING_BACK / min(_MOST_LEAD, max(1 / _MOST_LEAD, lead))
        return [(seen.risk - seen.breakage) * striking_back + seen.breakage - seen.harm for seen in outlooks]

    def _harm_of_a_free_blow(self) -> float:
        """What a tactical advantage is worth: an attack with the best aspect, against a block."""
        attacker, target = self.swing.attacker, self.swing.target
        piece = gear.usual_piece(target)
        backs = [terms.melee_swing(target, attacker, piece, None, aspect) for aspect in piece.weapon.aspects]
        dice = cells_of(backs[0], terms.block(backs[0])).attacker_dice
        return max(outcomes.of_strikes(blow_of(back), self._attacker, dice).harm for back in backs)

    def _of_a_stumble(self) -> outcomes.Outcome:
        """The outcome for a rider whose dodge has unseated him."""
        rider = self.swing.target
        course = course_from(self.world, rider, unhorsing.to_his_right(rider), takeoff(rider))
        return outcomes.of_throw(victim_of(rider, "mid"), course.behind.dangers())


def blended(outlooks: Sequence[tuple[float, Outlook]]) -> Outlook:
    """The mean of several outlooks, each weighted by its chance."""

    def mean(figures: Iterable[float]) -> float:
        return sum(chance * figure for (chance, _), figure in zip(outlooks, figures, strict=True))

    def merged(spreads: Sequence[Dice]) -> Dice:
        counts = sorted({count for dice in spreads for count, _ in dice})
        return tuple((count, mean(dict(dice).get(count, 0) for dice in spreads)) for count in counts)

    cells, _, *costs = zip(*(seen for _, seen in outlooks), strict=True)
    his, foes, *others = zip(*cells, strict=True)
    outcome = outcomes.mixed((chance, seen.outcome) for chance, seen in outlooks)
    return Outlook(Cells(merged(his), merged(foes), *map(mean, others)), outcome, *map(mean, costs))


def cells_of(swing: Swing, guard: Guard) -> Cells:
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


def victim_of(fighter: Fighter, aim: str) -> outcomes.Victim:
    steed = aim == STEED
    sheet, condition = flesh_of(fighter, steed=steed)
    return outcomes.Victim(
        harness_of(fighter, steed=steed),
        sheet.endurance,
        condition.universal,
        sheet.amputation_limit,
        sheet.who.strength,
        dodge=sum(dodging(fighter).values()),
        footing=None if fighter.has(Prone) else sheet.who.agility - condition.physical,
        riding=sum(riding(fighter).values()) if fighter.has(Mounted) else None,
        rider=victim_of(fighter, "mid") if steed else None,
    )


def blow_of(swing: Swing, course: Course | None = None) -> outcomes.Blow:
    """The swing as its odds need it. With no `course`, the target has open floor behind him."""
    behind = course.behind.dangers() if course else OPEN_FLOOR
    plus, limb = sum(swing.impact.values()), swing.piece.weapon.limb
    holds = limb == TENTACLE and beasts.is_free_to_seize(swing.attacker, swing.target)
    return outcomes.Blow(
        swing.aim, swing.aspect, plus, not swing.missile, behind, swing.charge_dice, limb, swing.jolt, holds
    )


def _loses_seat(rider: Fighter) -> float:
    return 1 - eml_of(riding(rider)) / 100


def _mishap(fighter: Fighter, guard: Guard, piece: Piece | None) -> float:
    """The likely cost to a fighter of the roll that a matrix may call for: a stumble after a dodge, else a fumble."""
    if guard.name == "dodge" and fighter.has(Mounted):
        return _loses_seat(fighter) * outcomes.A_THROW
    if guard.name == "dodge":
        exposed, limit = not fighter.has(Prone), mishaps.stumble_limit(fighter)
    else:
        exposed, limit = gear.holds(fighter, piece), mishaps.fumble_limit(fighter)
    return exposed * (1 - chance_to_pass(mishaps.DICE, sum(limit.values()))) * _A_MISHAP
