"""What the ground does under HackMaster: the slam of a wall, catching oneself, a fall, and a hazard."""

from tactics.dice.odds import chance_to_hold
from tactics.engine import changes
from tactics.engine.state.components import HitWall
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.engine.systems.ground import FEET_A_FALL_DIE, Catch, hazard_dice
from tactics.grid.cells import Kind
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat import damage as rule
from tactics.hackmaster.combat import wounds
from tactics.hackmaster.combat.armor import dr_parts
from tactics.hackmaster.combat.rolls import D4P, D6P, D20P, feat_of_agility, roll
from tactics.hackmaster.events import Contest, Slammed
from tactics.hackmaster.talents.last_stand import has_just_stood_fast


class HackMasterGround:
    hazard_every_s = 1

    def slam(self, world: World, victim: Fighter, hit: HitWall) -> None:
        if has_just_stood_fast(world, victim):
            return
        parts = rule.slam_bonus(hit.force, rule.KNOCKBACK_STEPS[victim[Sheet].knockback_size], hit.feet)
        bonus, against = sum(parts.values()), rule.slam_against(hit.force)
        damage = roll(world, victim, "slam", D4P, D4P, plus={"slam": rule.SLAM_DICE_PLUS, "bonus": bonus})
        feat = Contest(
            roll(world, victim, "agility", D20P, plus={"Feat of Agility": feat_of_agility(victim)}),
            roll(world, victim, "wall", D20P, plus={"half the force": against}),
        )
        damage = rule.final_sum(damage, "by his feat" if feat.holds else None)
        damage = rule.final_sum(damage, "it gave way") if hit.gave_way else damage
        world.emit(
            Slammed(
                world.second, victim.name, bonus, against, feat.holds, damage.total, parts, damage, feat, into=hit.into
            )
        )
        wounds.wound(world, victim, "slam", damage.total, source=hit.into)
        wounds.put_out_if_slain(world, victim)
        if hit.allows_press:
            changes.offer_press(world, hit.by, victim)

    def catch(self, world: World, fighter: Fighter, feet_left: int) -> Catch:
        feat = Contest(
            roll(world, fighter, "agility", D20P, plus={"Feat of Agility": feat_of_agility(fighter)}),
            roll(world, fighter, "wall", D20P, plus={"ft left": feet_left}),
        )
        return Catch(feat.holds, (f"agility {feat.roll}", f"against {feat.against}"))

    def can_be_bowled_over(self, fighter: Fighter) -> bool:
        return True

    def go_over(self, world: World, victim: Fighter, drop_ft: int) -> None:
        if dice := (D6P,) * (drop_ft // FEET_A_FALL_DIE):
            damage = roll(world, victim, "fall", *dice)
            wounds.wound(world, victim, "fall", damage.total, damage)
        changes.put_out(world, victim, "fell")

    def hurt_by_hazard(self, world: World, victim: Fighter, hazard: Kind) -> None:
        dice = hazard_dice(hazard)
        damage = rule.final_sum(roll(world, victim, "hazard", *dice.dice, plus={hazard.name: dice.plus}), None)
        wounds.wound(world, victim, "hazard", damage.total, damage, dr_parts(victim), source=hazard.name)
        wounds.put_out_if_slain(world, victim)


def chance_to_catch(agility: int, feet_left: int) -> float:
    return chance_to_hold(D20P, agility - feet_left)
