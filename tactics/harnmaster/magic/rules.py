"""HârnMaster's answers to the engine's questions about a power. A point of any modifier is 5 of EML."""

from tactics.dice import Sum
from tactics.dice.odds import amount_chances
from tactics.engine import changes
from tactics.engine.magic import timed
from tactics.engine.magic.release import force_of
from tactics.engine.magic.rules import Blast, BlastOdds, Save, Throw
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Fleeing
from tactics.engine.state.effects import Effect, Known, from_effects
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.spell import Spell
from tactics.engine.state.world import World
from tactics.grid.course import OPEN_FLOOR, Course
from tactics.harnmaster.character.condition import can_act, dodging, physical
from tactics.harnmaster.character.sheet import Sheet
from tactics.harnmaster.combat import injury, mishaps
from tactics.harnmaster.combat.knockback import pushed_ft
from tactics.harnmaster.combat.rolls import EML_A_POINT, eml_of, roll_skill
from tactics.harnmaster.components import ROUND_S, Broken, Condition, Mounted
from tactics.harnmaster.magic import healing
from tactics.harnmaster.odds import outcomes
from tactics.harnmaster.odds.defenses import victim_of


def save_parts(target: Fighter, save: str | None, against: int) -> dict[str, int]:
    """The EML of a save: five times Endurance or Will, less UP; or his Dodge."""
    sheet, universal = target[Sheet], {"UP": -EML_A_POINT * target[Condition].universal}
    own = {
        "physical": {"5 x END": 5 * sheet.endurance, **universal},
        "mental": {"5 x WIL": 5 * sheet.who.will, **universal},
        "dodge": dodging(target),
    }[str(save)]
    return {**own, **from_effects(target, "saves", EML_A_POINT), "against": -EML_A_POINT * against}


class HarnMasterPowers:
    can_be_healed = staticmethod(healing.can_be_healed)
    heal = staticmethod(healing.heal)
    healing_odds = staticmethod(healing.healing_odds)

    def casting_seconds(self, spell: Spell) -> int:
        """A casting of up to a round goes off in his turn. Each further round, or part of one, puts it off a round."""
        return max(0, spell.seconds - 1) // ROUND_S * ROUND_S

    def begin_casting(self, world: World, caster: Fighter) -> None:
        """Nothing ends: he keeps his way of defending."""

    def finish_casting(self, world: World, caster: Fighter, known: Known) -> None:
        """Nothing follows: the casting has taken his turn."""

    def tags(self, fighter: Fighter) -> list[str]:
        return fighter[Sheet].who.tags

    def touches(self, world: World, caster: Fighter, foe: Fighter) -> bool:
        """A touch lands unless the foe makes a Dodge test."""
        return not (can_act(foe) and roll_skill(world, foe, "defense", dodging(foe)).passed)

    def chance_to_touch(self, world: World, caster: Fighter, foe: Fighter) -> float:
        return 1 - can_act(foe) * eml_of(dodging(foe)) / 100

    def roll_potency(self, world: World, caster: Fighter, spell: Spell) -> Sum:
        """The caster rolls nothing: a save is made at 5 less for each point of the power's `against`."""
        return Sum.of((), {spell.name: spell.against or 0})

    def is_immune(self, target: Fighter, spell: Spell) -> bool:
        return False

    def roll_save(self, world: World, target: Fighter, spell: Spell, potency: Sum) -> Save:
        test = roll_skill(world, target, "resist", save_parts(target, spell.save, potency.total))
        return Save(test.passed, test.roll, test.eml, (f"{spell.save} {test}",))

    def chance_to_save(self, caster: Fighter, target: Fighter, spell: Spell) -> float:
        return eml_of(save_parts(target, spell.save, spell.against or 0)) / 100

    def roll_slip(self, world: World, held: Fighter, potency: int) -> Save:
        parts = {"5 x STR": 5 * held[Sheet].who.strength, **physical(held), "against": -EML_A_POINT * potency}
        test = roll_skill(world, held, "feat", parts)
        return Save(test.passed, test.roll, test.eml, (f"feat {test}",))

    def hurt(self, world: World, caster: Fighter, victim: Fighter, spell: Spell, damage: Sum, force: int) -> bool:
        impact = injury.Impact(caster, "spell", outcomes.BLAST_AIM, outcomes.BLAST_ASPECT, damage, armor_counts=False)
        return injury.land(world, victim, impact) is not None

    def thrown_ft(self, victim: Fighter, force: int) -> int:
        """A rider's steed stands firm."""
        return 0 if victim.has(Mounted) else pushed_ft(force, victim[Sheet].who.strength)

    def throw(self, world: World, victim: Fighter, force: int) -> Throw:
        feet = self.thrown_ft(victim, force)
        return Throw(feet, feet > 0 and mishaps.stumbles(world, victim))

    def blast_odds(self, world: World, victim: Fighter, blast: Blast, course: Course | None) -> BlastOdds:
        man, behind = victim_of(victim, outcomes.BLAST_AIM), course.behind.dangers() if course else OPEN_FLOOR
        weighted = []
        for rolled, chance in enumerate(amount_chances(blast.damage).tolist() if blast.damage else [1.0]):
            impact = rolled // 2 if blast.halved else rolled
            force = 0 if victim.has(Mounted) else force_of(blast.force, impact, halved=blast.halved)
            weighted.append((chance, outcomes.of_blast(man, impact, force, behind)))
        found = outcomes.mixed(weighted)
        names = ("knockback", "slam", "hazard", "fall", "injury", "collapse", "kill")
        return BlastOdds({name: getattr(found, name) for name in names}, found.levels, found.harm)

    def put_in_pain(self, world: World, victim: Fighter, until: int) -> None:
        """HârnMaster has no pain of its own, so he lies helpless."""
        timed.put_on(world, self, victim, Effect("pain", victim, {}, "paralyzed", until))
        self.fell(world, victim)

    def fell(self, world: World, victim: Fighter) -> None:
        """A rider stays in the saddle."""
        if not victim.has(Mounted):
            changes.fall(world, victim)

    def lift(self, world: World, fighter: Fighter, state: str) -> None:
        for effect in timed.effects_on(fighter):
            if effect.name == state == "pain":
                timed.take_off(world, self, fighter, effect)
        if state == "fleeing" and world.leave(fighter, Broken) and fighter.has(Fleeing):
            changes.finish(world, fighter)

    def refit(self, world: World, fighter: Fighter) -> None:
        """No number is kept, since each EML is worked out when it is needed."""
        world.revision += 1

    def suppose_refitted(self, what_if: WhatIf, fighter: Fighter) -> None:
        """No number is kept."""


POWER_RULES = HarnMasterPowers()
