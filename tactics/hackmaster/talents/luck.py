"""Luck points. How they are spent is ours: after a roll by or against him, each point moves its total by 1."""

from dataclasses import dataclass

from tactics.dice import Sum
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.combat.attack import judge
from tactics.hackmaster.events import LuckLeft

USUAL_MOST = 5
"""The most that an AI spends to undo a hit or a failed trauma check."""
ANSWERS = {"keep": "Keep luck", "spend": "Spend luck", "always": "Always, up to 5", "never": "Stop asking"}
_ASKED_UP_TO = {"undo the hit": 8, "hit": 2, "bear the pain": 20, "make the save": 8}
"""For each use, the highest cost at which a player is asked at all."""
_USUAL_USES = ("undo the hit", "bear the pain")


@dataclass(slots=True)
class Luck:
    left: int
    habit: str = ""
    """Either "always" or "never", once a player has said how to go on without being asked."""


def give(world: World, fighter: Fighter, points: int) -> None:
    fighter.add(Luck(points))
    world.emit(LuckLeft(world.second, fighter.name, points))


def usual_spending(fighter: Fighter) -> int:
    """The most that he is expected to spend on undoing one hit or one failed trauma check."""
    luck = fighter.get(Luck)
    return min(USUAL_MOST, luck.left) if luck and luck.habit != "never" else 0


def spends(world: World, fighter: Fighter, cost: int, purpose: str, news: str) -> bool:
    """Whether he pays `cost` points to turn a roll. He is asked only when that would change what comes of it."""
    luck = fighter.get(Luck)
    if luck is None or not 0 < cost <= min(luck.left, _ASKED_UP_TO[purpose]):
        return False
    is_usual = purpose in _USUAL_USES and cost <= usual_spending(fighter)
    pays = is_usual
    if not luck.habit:
        prompt = f"{news} Does {fighter.name} spend {cost} of his {luck.left} luck to {purpose}?"
        answer = world.ask(fighter, "luck", tuple(ANSWERS), "spend" if is_usual else "keep", prompt)
        luck.habit = answer if answer in ("always", "never") else ""
        pays = answer == "spend" or (answer == "always" and cost <= USUAL_MOST)
    if pays:
        luck.left -= cost
        world.emit(LuckLeft(world.second, fighter.name, luck.left, cost, purpose))
    return pays


def on_a_blow(world: World, attacker: Fighter, target: Fighter, attack: Sum, defense: Sum) -> tuple[Sum, Sum]:
    """The attack and defense rolls, once each man has spent any luck. Natural results stand."""

    def hits(lead: int) -> bool:
        return judge(lead, attack.natural, 0, defense.natural, shield=False).result == "hit"

    lead = attack.total - defense.total
    if not hits(lead) and hits(1) and spends(world, attacker, 1 - lead, "hit", f"{attacker.name} just misses."):
        attack, lead = attack.brought_to(defense.total + 1, "luck"), 1
    news = f"{attacker.name} hits by {lead}."
    if hits(lead) and not hits(0) and spends(world, target, lead, "undo the hit", news):
        defense = defense.brought_to(attack.total, "luck")
    return attack, defense
