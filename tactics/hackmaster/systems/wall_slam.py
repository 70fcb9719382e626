"""A wall has stopped a knock-back."""

from tactics.engine import changes
from tactics.engine.components import HitWall
from tactics.engine.fighter import Fighter
from tactics.engine.systems.slam import SlamSystem
from tactics.engine.world import World
from tactics.hackmaster import damage as rule
from tactics.hackmaster import wounds
from tactics.hackmaster.events import Contest, Slammed
from tactics.hackmaster.rolls import D4P, D20P, feat_of_agility, roll
from tactics.hackmaster.sheet import Sheet


class WallSlamSystem(SlamSystem):
    def slam(self, world: World, victim: Fighter, hit: HitWall) -> None:
        parts = rule.slam_bonus(hit.force, rule.KNOCKBACK_STEPS[victim[Sheet].knockback_size], hit.feet)
        bonus, against = sum(parts.values()), rule.slam_against(hit.force)
        damage = roll(world, victim, "slam", D4P, D4P, plus={"slam": rule.SLAM_DICE_PLUS, "bonus": bonus})
        feat = Contest(
            roll(world, victim, "agility", D20P, plus={"Feat of Agility": feat_of_agility(victim)}),
            roll(world, victim, "wall", D20P, plus={"half the force": against}),
        )
        damage = rule.settle(damage, "by his feat" if feat.holds else None)
        world.emit(Slammed(world.second, victim.name, bonus, against, feat.holds, damage.total, parts, damage, feat))
        wounds.wound(world, victim, "slam", damage.total)
        wounds.succumb(world, victim)
        changes.offer_press(world, hit.by, victim)
