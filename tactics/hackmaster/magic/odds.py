"""The exact odds of a spell's damage and force on one man, from the tables that serve a blow's odds."""

from functools import lru_cache

import numpy as np

from tactics.dice.odds import amount_chances
from tactics.engine.magic.release import force_of
from tactics.engine.magic.rules import Blast, BlastOdds
from tactics.hackmaster.combat.blow import AS_ITS_DAMAGE, Force
from tactics.hackmaster.odds.chances import outcomes_of
from tactics.hackmaster.odds.outcomes import DamageRules, Victim

_NAMES = ("knockback", "slam", "hazard", "fall", "pain", "kill")
_WHATEVER_THE_DAMAGE = Force(times=0, feats=True)


@lru_cache(maxsize=4096)
def blast_odds(blast: Blast, victim: Victim, step: int) -> BlastOdds:
    chances = amount_chances(blast.damage) if blast.damage else np.ones(1)
    if blast.halved:
        chances = np.bincount(np.arange(len(chances)) // 2, chances).astype(np.float64)
    if isinstance(blast.force, int):
        damage_rules = DamageRules(0, _WHATEVER_THE_DAMAGE, force_of(blast.force, 0, halved=blast.halved), step)
    else:
        damage_rules = DamageRules(0, AS_ITS_DAMAGE if blast.force else None, 0, step)
    *found, mean_wound, _, harm = outcomes_of(chances, damage_rules, victim)
    return BlastOdds(dict(zip(_NAMES, found, strict=True)), mean_wound, harm)
