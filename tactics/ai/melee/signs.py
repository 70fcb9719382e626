"""The signs by which the tactician judges an option in a melee. `weights.py` says how much each counts."""

from collections import defaultdict
from functools import lru_cache

from tactics.ai.backs import STEP_FT
from tactics.ai.duelling.duel import A_JOG_FT
from tactics.ai.melee.options import Option
from tactics.ai.melee.scene import Approach, Scene, short_of_reach_ft, striking_ft
from tactics.ai.position.footwork import around
from tactics.ai.race import harm
from tactics.engine.spatial.queries import can_strike, target_of
from tactics.engine.spatial.routes import WithinReach, straight_route
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Reach
from tactics.engine.state.fighter import Fighter
from tactics.grid.geometry import Point, beyond_120_degrees, crosses_body, distance_ft, toward
from tactics.grid.push import trace_alone
from tactics.grid.terrain import Terrain

Signs = defaultdict[str, float]

_SOON_S, _USUAL_WAIT_S = 3, 9
_FRESH_START_S = 3
"""About what a man's wait is cut to when his target goes out."""
_CLOSE_BY_FT, _OUT_OF_DANGER_FT = 10, 18
HURT_BELOW = 0.7
"""With less health than this he likes to be far from his foes, and with more he likes to be near."""
_JOINS_IN = 0.6
"""The chance that a friend who is due, and has another target, turns to the same foe."""
_ENOUGH_TO_FELL = 1.4
"""The sum of harm from several blows that all but surely puts a man out."""


class Reader:
    """Reads the signs of each option in one scene."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.fighter = scene, scene.fighter
        self._help: dict[Fighter, tuple[float, float]] = {}

    def signs(self, option: Option) -> Signs:
        scene, fighter, signs = self.scene, self.fighter, defaultdict[str, float](float)
        with WhatIf(scene.world) as what_if:
            what_if.place(fighter, option.at)
            approaches = {
                foe: scene.approach(foe, fighter) if scene.targets[foe] is fighter else approach
                for foe, approach in scene.approaches.items()
            }
            for foe, approach in approaches.items():
                what_if.place(foe, approach.at)
            for foe in scene.foes:
                if foe in approaches:
                    self._of_a_foes_blow(signs, option, foe, approaches[foe])
                self._of_a_foes_next_man(signs, foe, approaches.get(foe))
            self._of_the_place(signs)
            if option.kind == "strike" and option.foe:
                self._of_his_blow(signs, option.foe)
            else:
                self._of_his_next_blow(signs, option)
        signs["closes"], signs["steps"] = option.kind == "close", option.kind == "step"
        signs["same_foe"] = option.foe is target_of(fighter)
        signs["points_lost"] = option.points
        signs["run_to_strike"] = distance_ft(fighter.at, option.at) / A_JOG_FT if option.kind == "strike" else 0
        return signs

    def _of_a_foes_blow(self, signs: Signs, option: Option, foe: Fighter, approach: Approach) -> None:
        scene, fighter = self.scene, self.fighter
        target, wait_s = scene.targets[foe], scene.wait_s[foe]
        if target is not fighter:
            if wait_s <= _SOON_S:
                signs["friend_struck"] += harm(scene.blow(foe, target)) * scene.worth[target] * _nearness(wait_s)
            return
        from_behind = _is_behind(foe, fighter, option.foe)
        to_defense = int(option.points == 1)  # a withdrawal's two points are off his attack alone
        blow = scene.blow(foe, fighter, from_behind=from_behind, bonus=to_defense)
        loss = harm(blow) * scene.worth[fighter]
        if blow and not wait_s and approach.reaches:
            signs["struck_now"] += loss
            signs["slain_now"] += blow.chances["kill"]
        else:
            signs["struck_later"] += loss * _nearness(wait_s - 1)

    def _of_a_foes_next_man(self, signs: Signs, foe: Fighter, approach: Approach | None) -> None:
        """A foe keeps to a man whom he has in reach. Once that man is out of reach, he takes the nearest."""
        scene, fighter, target = self.scene, self.fighter, self.scene.targets.get(foe)
        if scene.wait_s[foe] > _USUAL_WAIT_S + _SOON_S:
            return
        distances = {each: distance_ft(each.at, foe.at) for each in (fighter, *scene.friends)}
        is_free = not (approach and approach.reaches)
        if target and not is_free and not scene.wait_s[foe]:
            distances[target] = distance_ft(target.at, foe.at) + STEP_FT
            is_free = distances[target] > striking_ft(foe, target)
        if is_free:
            nearest = min(distances, key=distances.__getitem__)
            signs["next_struck"] += scene.usual_loss(foe, nearest)
            signs["draws_a_foe"] += nearest is fighter
        elif target and target is not fighter and distances[fighter] <= _CLOSE_BY_FT:
            distances.pop(target, None)
            if distances[fighter] == min(distances.values()):
                spared = scene.usual_loss(foe, target) - scene.usual_loss(foe, fighter)
                signs["stands_in"] += spared * (1 + (scene.wait_s[foe] < _SOON_S))

    def _of_the_place(self, signs: Signs) -> None:
        scene, fighter = self.scene, self.fighter
        signs["room"] = _room_around(scene.world.terrain, fighter.at, fighter.body.body_ft)
        nearest_ft = min(_OUT_OF_DANGER_FT, *(distance_ft(fighter.at, foe.at) for foe in scene.foes))
        signs["hurt_and_far"] = nearest_ft / A_JOG_FT * (HURT_BELOW - scene.hints.health(fighter))
        for friend in scene.friends:
            signs["crowds_a_friend"] += max(0, STEP_FT + 1 - distance_ft(fighter.at, friend.at)) / STEP_FT
            if scene.wait_s[friend] <= 1 and (target := target_of(friend)):
                signs["in_a_friends_way"] += crosses_body(friend.at, target.at, fighter.at, fighter.body.body_ft)

    def _of_his_blow(self, signs: Signs, foe: Fighter) -> None:
        scene, fighter, target = self.scene, self.fighter, self.scene.targets.get(foe)
        dealt = signs["harm"] = harm(scene.blow(fighter, foe, from_behind=_is_behind(fighter, foe, target)))
        (now, soon), foes_wait_s = self._help_against(foe), scene.wait_s[foe]
        together = min(1, dealt + now)
        signs["harm_together"] = together * together
        signs["harm_soon"] = min(1, (dealt + now + soon) / _ENOUGH_TO_FELL)
        signs["forestalls"] = together * (0 < foes_wait_s <= _SOON_S + 1)
        signs["foes_wait"] = min(foes_wait_s, _USUAL_WAIT_S) / _USUAL_WAIT_S
        signs["foes_danger"] = scene.usual_loss(foe, target) if target else 0
        if not scene.world.rules.can_act(foe):
            signs["foe_is_down" if target_of(foe) else "foe_is_not_ready"] = 1

    def _of_his_next_blow(self, signs: Signs, option: Option) -> None:
        scene, fighter, foe = self.scene, self.fighter, option.foe
        world, wait_s = scene.world, scene.wait_s[fighter]
        if wait_s <= 1:
            signs["prey_at_hand"] = max(scene.usual_harm(fighter, each) * self._at_hand(each) for each in scene.foes)
        if foe is None:
            return
        falls = min(1, self._help_against(foe)[0] / _ENOUGH_TO_FELL)
        signs["fresh_start"] = falls * falls * max(0, wait_s - _FRESH_START_S) / (_USUAL_WAIT_S - _FRESH_START_S)
        usual = scene.usual_harm(fighter, foe)
        signs["next_harm"] = usual
        short_ft = short_of_reach_ft(fighter, foe)
        signs["too_far"] = max(0, short_ft + STEP_FT - A_JOG_FT * wait_s) / A_JOG_FT
        if wait_s <= 1 and not can_strike(world, fighter, foe):
            signs["way_is_barred"] = not straight_route(world, fighter, WithinReach(foe, fighter[Reach].reach_ft))
        if wait_s <= _SOON_S:
            blow = scene.blow(fighter, foe, from_behind=_is_behind(fighter, foe, scene.targets.get(foe)))
            signs["good_angle"] = (harm(blow) - usual) * scene.worth[foe]

    def _at_hand(self, foe: Fighter) -> float:
        """From 1 for a foe whom a step would bring in reach, down to 0 for one whom a second's jog would not."""
        short_ft = short_of_reach_ft(self.fighter, foe)
        return max(0, min(1, (A_JOG_FT + 2 - short_ft) / (A_JOG_FT - 2)))

    def _help_against(self, foe: Fighter) -> tuple[float, float]:
        """The harm that his friends are likely to do to this foe in this second, and in the next few."""
        if foe not in self._help:
            scene, now, soon = self.scene, 0.0, 0.0
            for friend in scene.friends:
                wait_s, short_ft = scene.wait_s[friend], short_of_reach_ft(friend, foe)
                if not wait_s and short_ft <= A_JOG_FT:
                    now += scene.usual_harm(friend, foe) * (1 if target_of(friend) is foe else _JOINS_IN)
                elif 0 < wait_s <= _SOON_S and short_ft <= 2 * A_JOG_FT:
                    soon += scene.usual_harm(friend, foe)
            self._help[foe] = now, soon
        return self._help[foe]


def _nearness(wait_s: int) -> float:
    """How much the places of now count toward a blow that is so many seconds off."""
    return 1 if wait_s <= 0 else 0.6 if wait_s == 1 else 0.4


def _is_behind(attacker: Fighter, target: Fighter, faced: Fighter | None) -> bool:
    if faced is None or faced is attacker or short_of_reach_ft(target, faced) > STEP_FT:
        return False
    return beyond_120_degrees(toward(target.at, faced.at), toward(target.at, attacker.at))


@lru_cache(maxsize=8192)
def _room_around(terrain: Terrain, at: Point, body_ft: int) -> float:
    """The share of eight directions in which a man could be pushed a step."""
    return sum(not trace_alone(terrain, at, body_ft, way, STEP_FT).stopped_by for way in around(STEP_FT, 8)) / 8
