"""A side's chance to win from a position, fitted to fights of one row of the league. It values the end of a rollout."""

import numpy as np

from tactics.ai.duelling.duel import Duel, worth_to_his_side
from tactics.engine.fight import Fight
from tactics.engine.state.world import World

LONGEST_WAIT_S = 30


def position(fight: Fight, side: str) -> list[float]:
    """1, and the side's lead in each of `measures`. In a duel also the log odds of its race, which knows of gear."""
    with fight.world() as world:
        foes = next(each for each in world.setup.sides if each != side)
        leads = np.subtract(measures(fight, world, side), measures(fight, world, foes))
        if len(world.fighters) > 2:
            return [1, *leads]
        own, foe = sorted(world.fighters.values(), key=lambda each: each.side != side)
        chance = min(0.99, max(0.01, Duel(world, own, foe, fight.rules.hints).race.chance()))
        return [1, *leads, np.log(chance / (1 - chance))]


def measures(fight: Fight, world: World, side: str) -> list[float]:
    """The logs of a side's strength and of its numbers; its share who can act; and its mean wait for a blow."""
    men = [each for each in world.crowd.standing if each.side == side]
    waits = [min(LONGEST_WAIT_S, max(0, world.rules.seconds_until_due(world, each))) for each in men]
    return [
        np.log(sum(worth_to_his_side(each, fight.rules.hints) for each in men)),
        np.log(len(men)),
        np.mean([world.rules.can_act(each) for each in men]),
        np.mean(waits) / LONGEST_WAIT_S,
    ]


def chances(positions: np.ndarray | list[float], weights: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.asarray(positions) @ weights))


def fitted_weights(positions: np.ndarray, won: np.ndarray) -> np.ndarray:
    """The weights of a logistic chance to win, by Newton's method with a slight pull toward 0."""
    weights = np.zeros(positions.shape[1])
    for _ in range(20):
        fitted = chances(positions, weights)
        curvature = positions.T * (fitted * (1 - fitted)) @ positions + np.eye(len(weights))
        weights += np.linalg.solve(curvature, positions.T @ (won - fitted) - weights)
    return weights
