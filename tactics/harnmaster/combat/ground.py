"""What the ground does under HârnMaster: the slam of a wall, catching oneself, a fall, and a hazard. All is ours."""

from tactics.dice import Sum
from tactics.engine import changes
from tactics.engine.state.components import HitWall, Out
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.engine.systems.ground import FEET_A_FALL_DIE, Catch, hazard_dice
from tactics.grid.cells import Kind
from tactics.harnmaster.character.body import STEED
from tactics.harnmaster.character.condition import dodging, is_out_for, put_out
from tactics.harnmaster.character.sheet import Sheet
from tactics.harnmaster.combat import injury
from tactics.harnmaster.combat.knockback import slam_bonus, slam_impact
from tactics.harnmaster.combat.rolls import EML_A_POINT, clamp_eml, d6s, roll_skill
from tactics.harnmaster.components import ROUND_S, Falling, Mounted
from tactics.harnmaster.events import Slammed

HAZARD_AIM, HAZARD_ASPECT = "low", "blunt"


class HarnMasterGround:
    hazard_every_s = ROUND_S

    def slam(self, world: World, victim: Fighter, hit: HitWall) -> None:
        bonus = slam_bonus(hit.force, victim[Sheet].who.strength, hit.feet)
        roll = d6s(world, victim, "slam", 1, bonus)
        dodge = roll_skill(world, victim, "agility", dodging(victim))
        roll = roll.brought_to(max(0, roll.total), "to reach 0")
        roll = roll.brought_to(slam_impact(roll.total, dodged=dodge.passed), "halved")
        roll = roll.brought_to(roll.total // 2, "halved, it gave way") if hit.gave_way else roll
        world.emit(
            Slammed(
                world.second,
                victim.name,
                sum(bonus.values()),
                dodge.eml,
                dodge.passed,
                roll.total,
                roll,
                dodge,
                into=hit.into,
            )
        )
        if roll.total:
            injury.land(world, victim, injury.Impact(hit.by, "slam", "mid", "blunt", roll))
        if hit.allows_press and not (victim.has(Out) or hit.by.has(Out) or hit.by is victim):
            changes.offer_press(world, hit.by, victim)

    def catch(self, world: World, fighter: Fighter, feet_left: int) -> Catch:
        test = roll_skill(world, fighter, "agility", {**dodging(fighter), "ft left": -EML_A_POINT * feet_left})
        return Catch(test.passed, (f"dodge {test}",))

    def can_be_bowled_over(self, fighter: Fighter) -> bool:
        """False for a rider, whose steed stands firm."""
        return not fighter.has(Mounted)

    def go_over(self, world: World, victim: Fighter, drop_ft: int) -> None:
        """Put him out, and deal the fall. It takes the place of a thrown rider's fall from the saddle."""
        victim.drop(Falling)
        if is_out_for(victim, "dead"):
            return
        put_out(world, victim, "fell")
        if dice := drop_ft // FEET_A_FALL_DIE:
            roll = d6s(world, victim, "fall", dice)
            injury.land(world, victim, injury.Impact(victim, "fall", "mid", "blunt", roll, armor_counts=False))

    def hurt_by_hazard(self, world: World, victim: Fighter, hazard: Kind) -> None:
        """Strike the victim low with the hazard's dice, or his steed if he is riding."""
        dice = hazard_dice(hazard)
        roll = Sum.of(world.dice.roll_all(dice.dice, victim.name, "hazard"), {hazard.name: dice.plus})
        roll, aim = roll.brought_to(max(0, roll.total), "to reach 0"), STEED if victim.has(Mounted) else HAZARD_AIM
        injury.land(world, victim, injury.Impact(victim, "hazard", aim, HAZARD_ASPECT, roll))


def chance_to_catch(dodge: int, feet_left: int) -> float:
    return clamp_eml(dodge - EML_A_POINT * feet_left) / 100
