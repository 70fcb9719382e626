"""Reads the luck of a fight's attacks, damage, slams, checks and initiative from its events. See `engine/luck.py`.

It reads only raw faces, and modifiers that were settled before the roll. A halving, a cap or a thief's luck was not.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from tactics.dice import Dice, Die, Sum
from tactics.dice.odds import chance_to_hold, mean_of
from tactics.engine.luck import Floats, Ledger, Luck, Standing
from tactics.engine.state import events as shared
from tactics.engine.state.setup import Setup
from tactics.engine.state.spell_events import Healed
from tactics.grid.geometry import toward
from tactics.grid.push import trace_alone
from tactics.hackmaster import events as own
from tactics.hackmaster.combat import damage as rule
from tactics.hackmaster.combat import hits
from tactics.hackmaster.combat.attack import judge
from tactics.hackmaster.combat.blow import Style
from tactics.hackmaster.combat.rolls import D4P, D20P
from tactics.hackmaster.maneuvers.styles import NORMAL, PUNCH, STYLES
from tactics.hackmaster.odds import luck_measures as rough
from tactics.hackmaster.odds.luck_measures import Measure, RoughBlow

_AFTER_THE_ROLL = ("luck", "shield's cover")
_STYLES = {style.label: style for style in STYLES.values()}
_FIST = Dice((D4P, D4P), -2)
_ROUTED = 0.15
"""The share of his strength that a man has while he runs."""
_A_FREE_ATTACK, _A_COUNTER, _A_LATE_SECOND, _A_MANEUVER = 0.45, 0.1, 0.2, 0.3
"""What each is taken to cost, in blows."""
_WORST_ARMED = 0.6
"""The least share of his usual power that a man is taken to have, since he will soon take up a weapon again."""


class HackMasterLuck:
    steepness = 1.4

    def __init__(self, setup: Setup) -> None:
        self._setup, self._measures = setup, rough.measures_of(setup)
        self.profiles = {name: each.profile for name, each in self._measures.items()}

    def read(self, events: Iterable[shared.Event], ledger: Ledger) -> None:
        men = {name: _Man(each, ledger.standings[name]) for name, each in self._measures.items()}
        reading = _Reading(self._setup, ledger, men)
        for event in events:
            if (take := _TAKES.get(type(event))) and (man := men.get(event.fighter)):  # type: ignore[attr-defined]
                take(reading, man, event)


class _Man:
    def __init__(self, measure: Measure, standing: Standing) -> None:
        self.measure, self.standing, self.name = measure, standing, measure.entrant.name
        self.at, self.hp = measure.entrant.at, measure.entrant.recruit.hp or 0
        self.damage, self.speed = measure.damage, round(measure.profile.wait_s)
        self.states: set[str] = set()
        self.in_pain_until = 0
        self.share = 1.0
        """How much of the strength of his hit points he has, given his states."""


class _Landed(NamedTuple):
    """A blow whose damage is about to be rolled."""

    attacker: _Man
    target: _Man
    blow: RoughBlow
    margin: int
    rungs: Floats


class _Reading:
    def __init__(self, setup: Setup, ledger: Ledger, men: dict[str, _Man]) -> None:
        self.terrain, self.ledger, self.men = setup.terrain, ledger, men
        self.walls_slam = setup.switches["wall_slam"]
        self.landed: _Landed | None = None

    def weigh(self, man: _Man, second: int) -> None:
        states = man.states
        if states:
            share = rough.PRONE if "prone" in states or "pain" in states else 1.0
            share *= rough.after_pain(max(0, man.in_pain_until - second)) if "pain" in states else 1
            man.share = 0.0 if "out" in states else round(share * (_ROUTED if "routed" in states else 1), 2)
        else:
            man.share = 1.0
        self.ledger.update(man.standing, man.measure.toughness.strength(man.hp) * man.share, man.standing.due)

    def cost(self, luck: Luck, second: int, man: _Man, blows: float, surprise: float) -> None:
        self.ledger.enter_setback(luck, second, man.standing, max(0.0, man.standing.strength - blows), surprise)

    def is_random(self, man: _Man, purpose: str, rolled: Sum) -> bool:
        return self.ledger.is_random(man.name, purpose, len(rolled.rolls[0].faces))

    def attack(self, man: _Man, event: own.Attacked) -> None:
        ledger, target, self.landed = self.ledger, self.men.get(event.target), None
        if not event.free:
            ledger.update(man.standing, man.standing.strength, event.second + man.speed)
        if target:
            if "pain" in target.states:
                self.weigh(target, event.second)
            self._judge(man, target, event)
        if event.next != man.standing.due:
            ledger.update(man.standing, man.standing.strength, event.next)

    def _judge(self, man: _Man, target: _Man, event: own.Attacked) -> None:
        (attack,), (defense,), second = event.attack_roll.rolls, event.defense_roll.rolls, event.second
        lead = _known_before(event.attack_roll) - _known_before(event.defense_roll)
        it, gave_ground = target.measure.toughness, "gave ground" in event.defense_roll.modifiers
        shield, die = it.shield_dr is not None, _die(defense.die)
        verdict = judge(lead + attack.value, attack.natural, defense.value, defense.natural, shield=shield)
        cramped = event.attack_roll.modifiers.get("cramped", 0)
        blow = _rough_blow(man.damage, cramped, event.manner, gave_ground, it.dr, it.shield_dr or 0)
        rungs = rough.rungs_by_wound(target.measure, target.hp, target.share, self._room(man, target, gave_ground))
        margin = rough.whole_steps(verdict)
        if not event.by_table:  # there, the first dice decide how many more are rolled
            self.landed = _Landed(man, target, blow, margin, rungs)
        if not self.is_random(man, "attack", event.attack_roll) & self.is_random(target, "defense", event.defense_roll):
            return
        after = rough.wounds_from_verdict(blow, verdict.result, margin, verdict.critical, verdict.near_perfect)
        shift = (after - rough.wounds_from_attack(blow, lead, die, shield)) @ rungs
        self.ledger.enter(Luck.ATTACK, second, target.standing, shift, _worth(event.manner))
        if event.is_melee and not event.free:
            self.cost(Luck.TIMING, second, target, _A_FREE_ATTACK, (defense.natural == 1) - 1 / die.sides)
            earned = (attack.natural == 1) - 1 / D20P.sides
            if die.sides == D20P.sides:
                earned += (defense.natural == 20) - 1 / die.sides
                earned += ((defense.natural == 19) - 1 / die.sides) * _A_COUNTER / _A_FREE_ATTACK
            self.cost(Luck.TIMING, second, man, _A_FREE_ATTACK, earned)

    def _room(self, man: _Man, target: _Man, gave_ground: bool) -> int:
        """The feet that he can be thrown before he meets a wall, to within a few."""
        if not self.walls_slam:
            return rough.OPEN_FLOOR_FT
        body_ft, farthest = target.measure.entrant.recruit.body.body_ft, rough.OPEN_FLOOR_FT + rule.FEET_A_STEP
        feet = trace_alone(self.terrain, target.at, body_ft, toward(man.at, target.at), farthest).feet
        feet -= rule.FEET_A_STEP * gave_ground
        return 0 if feet < 3 else 4 if feet < 7 else rough.OPEN_FLOOR_FT

    def wounded(self, man: _Man, event: own.Wounded) -> None:
        landed, rolled, self.landed = self.landed, event.roll, None
        if landed and landed.target is man and event.cause in ("blow", "shield") and rolled and rolled.rolls:
            attacker, _, blow, margin, rungs = landed
            extras_are_random = all(self.ledger.is_random(attacker.name, each, 0) for each in ("power", "near_perfect"))
            if self.is_random(attacker, "damage", rolled) and extras_are_random:
                dice, on_shield = tuple([_die(each.die) for each in rolled.rolls]), event.cause == "shield"
                wound = blow.wound(sum([each.value for each in rolled.rolls]), margin, on_shield=on_shield)
                shift = rungs[wound] - rough.wounds_from_dice(blow, dice, margin, on_shield) @ rungs
                self.ledger.enter(Luck.DAMAGE, event.second, man.standing, shift)
        man.hp = event.hp
        self.weigh(man, event.second)

    def slammed(self, man: _Man, event: own.Slammed) -> None:
        feat, rolled = event.feat, event.roll
        rolls = ("slam", rolled), ("agility", feat.roll), ("wall", feat.against)
        if all([self.is_random(man, *each) for each in rolls]):  # noqa: C419 (each must be asked)
            holds = chance_to_hold(D20P, _known_before(feat.roll) - _known_before(feat.against))
            whole, half = (RoughBlow((), (), event.bonus + rule.SLAM_DICE_PLUS, each, 0, 0) for each in (False, True))
            chances = [rough.wounds_from_dice(each, (D4P, D4P), 0, False) for each in (whole, half)]
            wound = (half if feat.holds else whole).wound(sum(each.value for each in rolled.rolls), 0, on_shield=False)
            rungs = rough.rungs_by_wound(man.measure, man.hp, man.share, rough.OPEN_FLOOR_FT)
            shift = rungs[wound] - ((1 - holds) * chances[0] + holds * chances[1]) @ rungs
            self.ledger.enter(Luck.WALL, event.second, man.standing, shift)

    def trauma(self, man: _Man, event: own.Trauma) -> None:
        standing = man.standing
        if self.ledger.is_random(man.name, "trauma", 1):
            shifts = rough.shifts_by_trauma_face(standing.profile, standing.strength, event.needed, event.die or 20)
            self.ledger.enter(Luck.ENDURANCE, event.second, standing, shifts[event.roll - 1])
        if event.seconds:
            self.put_down(man, event)

    def put_down(self, man: _Man, event: own.Trauma | own.PutDown) -> None:
        man.in_pain_until = max(man.in_pain_until, event.second + event.seconds)
        man.states.add("pain")
        self.weigh(man, event.second)

    def morale(self, man: _Man, event: own.Morale) -> None:
        check = event.check
        if self.ledger.is_random(man.name, "morale", len(check.roll.rolls[0].faces + check.against.rolls[0].faces)):
            surprise = chance_to_hold(D20P, _known_before(check.roll)) - check.holds
            self.ledger.enter_setback(
                Luck.MORALE, event.second, man.standing, man.standing.strength * _ROUTED, surprise
            )

    def wound_effect(self, man: _Man, event: own.WoundEffect) -> None:
        if (check := event.check) and self.ledger.is_random(man.name, "check", 1):
            surprise = min(max(0, check.needed), 20) / 20 - (check.roll <= check.needed)
            self.cost(Luck.FOOTING, event.second, man, _A_MANEUVER, surprise)

    def initiative(self, man: _Man, event: own.Initiative) -> None:
        if self.is_random(man, "initiative", event.roll):
            self.cost(Luck.TIMING, event.second, man, _A_LATE_SECOND, _over_the_mean(event.roll))

    def hit_points(self, man: _Man, event: own.HitPointsRolled) -> None:
        if self.is_random(man, "hp", event.roll):
            a_hit_point = 1 / man.measure.toughness.mean_wound
            self.cost(Luck.ENDURANCE, event.second, man, a_hit_point, -_over_the_mean(event.roll))
        man.hp += event.full_hp - man.measure.entrant.recruit.sheet.hp
        self.weigh(man, event.second)

    def kit(self, man: _Man, event: own.Kit) -> None:
        man.damage, man.speed = _dice(event.damage), event.speed
        power = rough.power_of(man.damage, event.speed, man.measure.foes)
        man.standing.power = max(power, _WORST_ARMED * man.measure.profile.power)
        self.weigh(man, event.second)

    def due(self, man: _Man, event: shared.Due) -> None:
        self.ledger.update(man.standing, man.standing.strength, event.next)

    def moved(self, man: _Man, event: shared.Moved | shared.Knockback) -> None:
        man.at = event.to

    def joined(self, man: _Man, event: shared.Joined) -> None:
        man.at = event.who.at

    def healed(self, man: _Man, event: Healed | shared.Overruled) -> None:
        man.hp = man.hp if event.hp is None else event.hp
        self.weigh(man, event.second)

    def state(self, man: _Man, event: shared.StateChanged) -> None:
        if event.state in ("prone", "pain", "routed"):
            (man.states.add if event.on else man.states.discard)(event.state)
            self.weigh(man, event.second)

    def out(self, man: _Man, event: shared.WentOut | shared.Woke) -> None:
        man.states = {"out"} if isinstance(event, shared.WentOut) else set()
        self.weigh(man, event.second)


_TAKES: dict[type[shared.Event], Callable[[_Reading, _Man, Any], None]] = {
    own.Attacked: _Reading.attack,
    own.Wounded: _Reading.wounded,
    own.Slammed: _Reading.slammed,
    own.Trauma: _Reading.trauma,
    own.PutDown: _Reading.put_down,
    own.Morale: _Reading.morale,
    own.WoundEffect: _Reading.wound_effect,
    own.Initiative: _Reading.initiative,
    own.HitPointsRolled: _Reading.hit_points,
    own.Kit: _Reading.kit,
    shared.Due: _Reading.due,
    shared.Moved: _Reading.moved,
    shared.Knockback: _Reading.moved,
    shared.Joined: _Reading.joined,
    shared.Overruled: _Reading.healed,
    Healed: _Reading.healed,
    shared.StateChanged: _Reading.state,
    shared.WentOut: _Reading.out,
    shared.Woke: _Reading.out,
}


def _known_before(rolled: Sum) -> int:
    modifiers = rolled.modifiers
    return sum(modifiers.values()) - modifiers.get(_AFTER_THE_ROLL[0], 0) - modifiers.get(_AFTER_THE_ROLL[1], 0)


def _over_the_mean(rolled: Sum) -> float:
    return sum(each.value - _mean(each.die) for each in rolled.rolls)


@lru_cache(maxsize=64)
def _mean(die: str) -> float:
    return mean_of(Dice((_die(die),)))


@lru_cache(maxsize=64)
def _die(written: str) -> Die:
    return Die(int(written.strip("dp")), "p" in written, max(1, written.count("p")))


@lru_cache(maxsize=256)
def _dice(written: str) -> Dice:
    """Dice as a `Kit` event writes them."""
    dice = [_die(die) for count, die in re.findall(r"(\d*)(d\d+p*)", written) for _ in range(int(count or 1))]
    plus = re.search(r"(?:^|\+|(?=-))(-?\d+)$", written)
    return Dice(tuple(dice), int(plus[1]) if plus else 0)


@lru_cache(maxsize=1024)
def _rough_blow(damage: Dice, cramped: int, manner: str, gave_ground: bool, dr: int, shield_dr: int) -> RoughBlow:
    style = _style(manner)
    damage = _FIST if style.arm is PUNCH.arm else damage
    dice = damage.dice if style.penetrates else damage.without_penetration().dice
    power_dice = (Die(max(each.sides for each in dice)),) if style.power_die and dice else ()
    halved = style.halved_by_retreat and gave_ground
    return RoughBlow(dice, power_dice, damage.plus + cramped, halved, dr, shield_dr)


@lru_cache(maxsize=64)
def _worth(manner: str) -> float:
    """How much of a blow's worth a hit in this style has."""
    return 1.0 if _style(manner).lands is hits.hurt else _A_MANEUVER


def _style(manner: str) -> Style:
    return _STYLES.get(manner.removesuffix(", off hand"), NORMAL)
