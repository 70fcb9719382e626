"""A blow as plain numbers, which can be shifted."""

from operator import add
from typing import NamedTuple

from tactics.dice import Dice
from tactics.engine.state.world import World
from tactics.grid.course import OPEN_FLOOR, Behind
from tactics.hackmaster.combat.blow import Swing, Terms
from tactics.hackmaster.odds import inputs
from tactics.hackmaster.odds.called_shots import effect_harm
from tactics.hackmaster.odds.chances import DamageInputs, HitInputs, chances_to_land, consequences
from tactics.hackmaster.odds.ground import PushedMan
from tactics.hackmaster.odds.outcomes import DamageRules, Victim


class Numbers(NamedTuple):
    """All that decides a blow's harm, but for the victim's hit points and what is behind him."""

    hit: HitInputs
    damage: DamageInputs
    rules: tuple[tuple[str, DamageRules], ...]
    man: PushedMan
    aim: tuple[str, int] | None
    """For a called shot, its aim and the DR of any armor there."""

    @classmethod
    def of(cls, world: World, swing: Swing, terms: Terms) -> "Numbers":
        rules, man = tuple(inputs.damage_rules(swing, terms).items()), inputs.victim_of(swing.target, None).man
        aim = (swing.style.aim, inputs.dr_at(swing.target, swing.style.aim, terms)) if swing.style.aim else None
        return cls(inputs.hit_inputs(swing, terms), inputs.damage_inputs(world, swing, terms), rules, man, aim)

    @property
    def dice(self) -> Dice:
        return self.damage.dice

    def shifted(self, attack: int, damage: int = 0, *, halved: bool = False) -> "Numbers":
        """These numbers with so much added to the attack and to the damage, which may also be halved."""
        damages = self.damage
        if damage or halved:
            damages = damages._replace(plus=damages.plus + damage, halved=halved or damages.halved)
        return Numbers(HitInputs(self.hit.attack + attack, *self.hit[1:]), damages, self.rules, self.man, self.aim)

    def chance_to_hit(self) -> float:
        return chances_to_land(self.hit)[0]

    def figures(self, hp: int, behind: Behind = OPEN_FLOOR) -> list[float]:
        """The figures of `consequences`, of which the last is the harm."""
        victim = Victim(hp, self.man if behind == OPEN_FLOOR else self.man._replace(behind=behind))
        found = list(consequences(self.hit, self.damage, *self.rules[0], victim))
        if self.aim:
            found[-1] += (self.chance_to_hit() - found[-1]) * effect_harm(self.hit, self.dice, *self.aim)
        for on_the_shield in self.rules[1:]:
            found = list(map(add, found, consequences(self.hit, self.damage, *on_the_shield, victim)))
        return found
