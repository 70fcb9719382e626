"""The dice that HackMaster rolls, a helper that rolls them with modifiers, and a fighter's feat modifiers."""

from tactics.dice import Die, Modifiers, Sum
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.character.abilities import Abilities
from tactics.hackmaster.character.sheet import Sheet

D4P, D6P, D8P, D10P, D12P, D20P = (Die(sides, penetrates=True) for sides in (4, 6, 8, 10, 12, 20))
D20 = Die(20)


def roll(world: World, roller: Fighter, purpose: str, *dice: Die, plus: Modifiers | None = None) -> Sum:
    if len(dice) == 1:  # nearly every roll, so it is worth a shorter way
        return Sum.of((world.dice.roll(dice[0], roller.name, purpose),), plus)
    return Sum.of(world.dice.roll_all(dice, roller.name, purpose), plus)


def feat_of_strength(fighter: Fighter) -> int:
    return fighter[Sheet].feat("feat_of_strength", fighter[Abilities])


def feat_of_agility(fighter: Fighter) -> int:
    return fighter[Sheet].feat("feat_of_agility", fighter[Abilities])


def roll_strength(world: World, fighter: Fighter) -> Sum:
    """One side of an opposed Feat of Strength."""
    return roll(world, fighter, "feat", D20P, plus={"Feat of Strength": feat_of_strength(fighter)})
