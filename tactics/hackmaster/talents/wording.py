"""What a talent does, in words, for the sheet and the list of talents."""

from tactics.hackmaster.talents.talent import PENALTIES, Talent

_NUMBERS = {
    "dr": "DR",
    "hp": "hit points",
    "reach": "ft of reach",
    "threshold_percent": "percent of hit points to his threshold",
    "saves": "to saves",
    "shield": "defense with a shield",
    "first_defense": "defense against each foe's first attack",
    "called_defense": "defense against called shots",
    "spell_fatigue": "s of spell fatigue",
    "knockback_size": "knock-back size",
    "initiative_die": "step to a better initiative die",
}


def summary(talent: Talent) -> str:
    stand = talent.last_stand
    parts = [
        *(f"{amount:+g} {_NUMBERS.get(number, number)}" for number, amount in talent.modifiers if amount),
        *(f"cancels {PENALTIES[each]}" for each in talent.cancels),
        *(f"halves {PENALTIES[each]}" for each in talent.halves),
        *(f"{amount:+} to saves against {word}" for word, amount in talent.saves_against.items()),
        talent.trauma_die and f"trauma checks on a d{talent.trauma_die}",
        talent.critical_from and f"a winning natural {talent.critical_from} or more is critical",
        talent.range_counts and f"range counts as {talent.range_counts:.0%}",
        talent.aiming and f"aims in {talent.aiming} s",
        talent.foes_aiming and f"foes aim at him for {talent.foes_aiming} s",
        talent.dodges_missiles and "DEX against missiles in place of a shield",
        talent.defends_while_casting and "full defense while casting",
        talent.cleaves and "a free attack on felling a foe",
        stand and f"at 0 hit points, a CON check gives him {stand.hp} for {stand.lasts} s",
    ]
    return "; ".join(each for each in parts if isinstance(each, str))
