"""HackMaster's answers to the engine's questions about a spell."""

from tactics.dice import Sum
from tactics.dice.odds import chance_to_hold
from tactics.engine import changes
from tactics.engine.magic import timed
from tactics.engine.magic.rules import Blast, BlastOdds, Save, Throw
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Engaged, Fleeing
from tactics.engine.state.effects import Effect, Known
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.spell import Spell
from tactics.engine.state.world import World
from tactics.grid.course import Course
from tactics.hackmaster.character import gear
from tactics.hackmaster.character.sheet import Arm, Sheet
from tactics.hackmaster.combat import count, wounds
from tactics.hackmaster.combat import damage as rule
from tactics.hackmaster.combat.blow import Style, Swing
from tactics.hackmaster.combat.exchange import Exchange
from tactics.hackmaster.combat.rolls import D20P, roll
from tactics.hackmaster.components import Braced, Count, Hands, InPain, Parrying, Routed
from tactics.hackmaster.magic import healing, odds, saves
from tactics.hackmaster.maneuvers import unarmed
from tactics.hackmaster.odds.inputs import victim_of
from tactics.hackmaster.odds.preview import preview
from tactics.hackmaster.talents import luck

FATIGUE_SECONDS, FATIGUE_DEFENSE = 5, -6
TOUCH = Style("touch", lambda blow: None, arm=gear.fist_arm, motion="shove", wounds=lambda arm: False)


def cost_of(spell: Spell) -> int:
    """The spell points that a mage pays."""
    return 40 + 10 * spell.level if spell.cost is None else spell.cost


class HackMasterSpells:
    can_be_healed = staticmethod(healing.can_be_healed)
    fell = staticmethod(changes.fall)
    heal = staticmethod(healing.heal)
    healing_odds = staticmethod(healing.healing_odds)

    def casting_seconds(self, spell: Spell) -> int:
        return spell.seconds

    def begin_casting(self, world: World, caster: Fighter) -> None:
        world.leave(caster, Parrying)
        world.leave(caster, Braced)

    def finish_casting(self, world: World, caster: Fighter, known: Known) -> None:
        """One who paid points has spell fatigue. Ours: even for a ruined spell; and an engaged man's count restarts."""
        due = world.second + caster[Arm].speed if caster.has(Engaged) else 0
        if known.cost is not None:
            shorter = sum(caster[Sheet].talents.parts("spell_fatigue").values())
            until = world.second + max(1, FATIGUE_SECONDS + known.spell.seconds + shorter)
            fatigue = Effect("spell fatigue", caster, {"defense": FATIGUE_DEFENSE}, "spell_fatigue", until)
            timed.put_on(world, self, caster, fatigue)
            due = max(due, until)
        if due > caster[Count].due:
            count.set_due(world, caster, due, reloading=known.cost is not None)

    def tags(self, fighter: Fighter) -> list[str]:
        who = fighter[Sheet].who
        return [*who.tags, "undead" if who.undead else "living"]

    def touches(self, world: World, caster: Fighter, foe: Fighter) -> bool:
        return Exchange(world).strike(Swing(caster, foe, TOUCH, free=True)).result != "miss"

    def chance_to_touch(self, world: World, caster: Fighter, foe: Fighter) -> float:
        chances = preview(world, Swing(caster, foe, TOUCH)).chances
        return chances["hit"] + chances["shield"]

    def roll_potency(self, world: World, caster: Fighter, spell: Spell) -> Sum:
        return roll(world, caster, "spell", D20P, plus=saves.potency_parts(caster, spell))

    def is_immune(self, target: Fighter, spell: Spell) -> bool:
        return spell.save is not None and saves.save_parts(target, spell) is None

    def roll_save(self, world: World, target: Fighter, spell: Spell, potency: Sum) -> Save:
        his = roll(world, target, "resist", D20P, plus=saves.save_parts(target, spell))
        short = potency.total - his.total
        if luck.spends(world, target, short, "make the save", f"He fails to resist {spell.name} by {short}."):
            his = his.brought_to(potency.total, "luck")
        return Save(his.total >= potency.total, his.total, potency.total, (f"{spell.save} {his}", f"against {potency}"))

    def chance_to_save(self, caster: Fighter, target: Fighter, spell: Spell) -> float:
        his, casters = saves.save_parts(target, spell) or {}, saves.potency_parts(caster, spell)
        return chance_to_hold(D20P, sum(his.values()) - sum(casters.values()))

    def roll_slip(self, world: World, held: Fighter, potency: int) -> Save:
        his = unarmed.roll_slip(world, held)
        unarmed.spend_slip(world, held)
        return Save(his.total >= potency, his.total, potency, (f"feat {his}", f"against {potency}"))

    def hurt(self, world: World, caster: Fighter, victim: Fighter, spell: Spell, damage: Sum, force: int) -> bool:
        force_parts = {"force": force} if force else None
        taken = wounds.wound(world, victim, "spell", damage.total, damage, None, force_parts, spell.name)
        count.startle(world, victim, world.second + count.STARTLED_SECONDS)
        wounds.put_out_if_slain(world, victim)
        return taken > 0

    def thrown_ft(self, victim: Fighter, force: int) -> int:
        return rule.knockback_ft(force, rule.KNOCKBACK_STEPS[victim[Sheet].knockback_size])

    def throw(self, world: World, victim: Fighter, force: int) -> Throw:
        feet = self.thrown_ft(victim, force)
        return Throw(feet, feet >= rule.STEPS_THAT_FELL * rule.FEET_A_STEP)

    def blast_odds(self, world: World, victim: Fighter, blast: Blast, course: Course | None) -> BlastOdds:
        return odds.blast_odds(blast, victim_of(victim, course), rule.KNOCKBACK_STEPS[victim[Sheet].knockback_size])

    def put_in_pain(self, world: World, victim: Fighter, until: int) -> None:
        if victim[Sheet].feels_pain:
            count.put_in_pain(world, victim, until)

    def lift(self, world: World, fighter: Fighter, state: str) -> None:
        if state == "pain" and world.leave(fighter, InPain):
            changes.fall(world, fighter)
            count.announce(world, fighter)
        elif state == "fleeing" and world.leave(fighter, Routed) and fighter.has(Fleeing):
            changes.finish(world, fighter)

    def refit(self, world: World, fighter: Fighter) -> None:
        gear.refit(world, fighter)
        count.announce(world, fighter)

    def suppose_refitted(self, what_if: WhatIf, fighter: Fighter) -> None:
        gear.suppose_holding(what_if, fighter, fighter[Hands].held)


SPELL_RULES = HackMasterSpells()
