"""A swing's odds, as the window, `tactics preview` and the tactician take them."""

from collections import defaultdict
from functools import partial

from tactics.engine.reports import Preview
from tactics.engine.world import World
from tactics.harnmaster.components import ROUND_S
from tactics.harnmaster.defense import likely_guard
from tactics.harnmaster.odds import impact_chances
from tactics.harnmaster.outlook import Dice, Weighing
from tactics.harnmaster.sheet import Sheet
from tactics.harnmaster.strike import pushed_ft
from tactics.harnmaster.terms import Swing

_LABELS = {
    "hit": "Hit",
    "injury": "Injury",
    "collapse": "Collapse",
    "kill": "Kill",
    "knockback": "Knock-back",
    "slam": "Wall slam",
}


def preview(world: World, swing: Swing) -> Preview:
    weighing = Weighing(world, swing)
    guard = likely_guard(weighing)
    seen = weighing.against(guard)
    cells, toll, weapon = seen.cells, seen.toll, swing.piece.weapon
    chances = {
        "hit": cells.hit,
        "shield": cells.block,
        "knockback": toll.knockback,
        "slam": toll.slam,
        "injury": toll.injury,
        "collapse": toll.collapse,
        "kill": toll.kill,
        "counterstrike": cells.countered,
        "advantage": cells.advantage,
    }
    what = "shot" if swing.missile else weapon.name if weapon.natural or weapon.is_shield else swing.aspect
    return Preview(
        title=f"{what} {swing.aim}",
        chances=chances,
        labels=_LABELS,
        works=None,
        mean_wound=toll.levels,
        mean_slam=toll.slam_impact,
        harm=seen.harm,
        wait=ROUND_S * (2 if swing.missile and swing.missile.loads else 1),
        spread=partial(_spread, cells.attacker_dice, swing, swing.target[Sheet].who.strength),
        risk=seen.risk,
        damage_name="impact",
        defense=guard.name,
    )


def _spread(dice: Dice, swing: Swing, strength: int) -> dict[int, tuple[float, float]]:
    whole: dict[int, float] = defaultdict(float)
    for count, chance in dice:
        for impact, share in impact_chances(count, sum(swing.impact.values())).items():
            whole[impact] += chance * share
    return {
        impact: (chance, chance if pushed_ft(impact, strength) and not swing.missile else 0.0)
        for impact, chance in sorted(whole.items())
    }
