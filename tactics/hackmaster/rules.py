"""HackMaster, as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import esper

from tactics.common.schema import Table
from tactics.engine import events as shared_events
from tactics.engine.combat import rout
from tactics.engine.events import event_types
from tactics.engine.fighter import Fighter
from tactics.engine.orders import Order
from tactics.engine.queries import target_of
from tactics.engine.reports import SheetReport
from tactics.engine.routes import Allowance, Heading
from tactics.engine.setup import WALL_RULES, Recruit
from tactics.engine.supposing import Supposing
from tactics.engine.systems.cramped import CrampedSpaceSystem
from tactics.engine.systems.knockback import KnockbackSystem
from tactics.engine.systems.movement import MovementSystem
from tactics.engine.systems.orders import OrderSystem
from tactics.engine.systems.outcome import OutcomeSystem
from tactics.engine.systems.press import PressSystem
from tactics.engine.systems.reach import ReachSystem
from tactics.engine.systems.rulings import RulingSystem
from tactics.engine.world import World
from tactics.hackmaster import attack, cards, carry_over, count, log, menu, muster, pace, sheet_report
from tactics.hackmaster import events as own_events
from tactics.hackmaster.actions import ACTIONS
from tactics.hackmaster.character import Character
from tactics.hackmaster.components import Braced, Charging, Count, Health, HeldAtBay, Routed, Surprised, Warding
from tactics.hackmaster.guard import STANCES
from tactics.hackmaster.library import HackMasterLibrary
from tactics.hackmaster.sheet import Sheet
from tactics.hackmaster.systems.blows import BlowSystem
from tactics.hackmaster.systems.felled import FelledSystem
from tactics.hackmaster.systems.footwork import FootworkSystem
from tactics.hackmaster.systems.lapses import LapseSystem
from tactics.hackmaster.systems.morale import MoraleSystem
from tactics.hackmaster.systems.pain import PainSystem
from tactics.hackmaster.systems.parting import PartingBlowSystem
from tactics.hackmaster.systems.recovery import RecoverySystem
from tactics.hackmaster.systems.wall_slam import WallSlamSystem
from tactics.hackmaster.systems.wound_effects import WoundEffectSystem
from tactics.hackmaster.trial import HackMasterTrials

SWITCHES = {
    **WALL_RULES,
    "margin_damage": "+1 damage for each full 5 by which an attack wins",
    "near_perfect_attack": "a natural 19 adds d4p in place of 1",
    "near_perfect_maneuver": "a near-perfect roll may be traded for an unarmed maneuver",
    "power_attack": "the power style",
    "strike_weapon": "the strike_weapon style",
    "shield_bash": "the bash style",
    "one_hand_unarmed": "an unarmed maneuver is weaker with something in hand",
    "wound_effects": "penetrating and near-perfect hits lower abilities",
    "called_shots": "the called style",
    "morale": "fighters with a tenacity may flee or surrender",
}


class HackMaster:
    name = "hackmaster"
    switches = SWITCHES
    settings: ClassVar[Mapping[str, str]] = {}
    skirmish_keys: ClassVar[Mapping[str, Table]] = {
        "scenario": {"initiative_die": 4},
        "player": {"tenacity": "none"},
        "hard": {"bonus": {"hard": {"attack": 2, "defense": 2}}},
    }
    stretch_ft = 7
    harm_unit = "damage"
    state_names: ClassVar[Mapping[str, str]] = {"pain": "down in pain", "set": "weapon set", "wounds": "out"}
    tagged_states = (
        *("pain", "prone", "surprised", "fleeing", "pinned"),
        *("grabbed", "held_at_bay", "charging", "set", "parrying"),
    )
    actions = ACTIONS
    stances = STANCES
    rulable_states = tuple(carry_over.RULABLE)
    events = event_types(shared_events, own_events)
    overrule = staticmethod(carry_over.overrule)
    veteran = staticmethod(carry_over.veteran)
    order_help = staticmethod(menu.order_help)
    menu_place = staticmethod(menu.menu_place)
    fighter_model = Character
    trials = HackMasterTrials()
    can_act = has_turn = staticmethod(count.can_act)
    strikes_first = staticmethod(attack.strikes_first)
    log_line = staticmethod(log.log_line)
    card = staticmethod(cards.card)
    harm_taken = staticmethod(cards.harm_taken)
    push_marks = staticmethod(cards.push_marks)
    slam_note = staticmethod(cards.slam_note)

    def systems(self) -> Sequence[esper.Processor]:
        reach, cramped = ReachSystem(), CrampedSpaceSystem()
        aftermath = (
            FelledSystem(),
            KnockbackSystem(),
            WallSlamSystem(),
            PainSystem(),
            WoundEffectSystem(),
            MoraleSystem(),
        )
        return (
            RulingSystem(),
            RecoverySystem(),
            OrderSystem(),
            PartingBlowSystem(aftermath),
            MovementSystem(),
            FootworkSystem(),
            PressSystem(),
            reach,
            cramped,
            BlowSystem(),
            *aftermath,
            reach,  # again, so that the second ends as the next one's orders will find it
            cramped,
            LapseSystem(),
            OutcomeSystem(),
        )

    def library(self, additions: Mapping[str, Sequence[Table]]) -> HackMasterLibrary:
        return HackMasterLibrary(additions)

    def equip(self, world: World, fighter: Fighter, recruit: Recruit) -> None:
        muster.equip(world, fighter, recruit.sheet)

    def sheet_report(self, name: str, recruit: Recruit) -> SheetReport:
        return sheet_report.report(name, recruit.sheet)

    def hindrance(self, fighter: Fighter, order: Order) -> str | None:
        return None if count.can_act(fighter) else "he cannot act now"

    def best_stance(self, *, holding: bool) -> tuple[str, str]:
        if holding:
            return "stand", "he will not be driven from the gap"
        return "give_ground", "giving ground is worth it while there is room"

    def engaged_within_ft(self, longer_reach_ft: float) -> float:
        return longer_reach_ft + 5

    def seconds_until_due(self, world: World, fighter: Fighter) -> int:
        return fighter[Count].shown - world.second

    def health(self, fighter: Fighter) -> float:
        return fighter[Health].hp / fighter[Sheet].hp

    def suppose_ready(self, supposed: Supposing, fighter: Fighter) -> None:
        supposed.drop(fighter, Surprised)

    def compelled(self, world: World, fighter: Fighter) -> Order | None:
        return rout(world, fighter) if fighter.has(Routed) else None

    def allowance(self, world: World, fighter: Fighter, heading: Heading) -> Allowance:
        chosen = pace.pace_for(world, fighter, heading)
        feet, rough_ft = pace.feet_a_second(fighter, chosen), pace.feet_a_second(fighter, pace.slowest(chosen, "jog"))
        return Allowance(chosen, feet, rough_ft, _warders(world, fighter))


def _warders(world: World, fighter: Fighter) -> tuple[Fighter, ...]:
    """Who holds him at bay; and, ours, who stands ready to, so that a jog cannot carry him past the point unopposed."""
    held, target = fighter.get(HeldAtBay), target_of(fighter)
    warders = [held.by] if held else []
    if target and fighter.has(Charging) and target.has(Braced):
        warders.append(target)
    warders += [foe for foe, ward in world.having(Warding) if ward.against is fighter and _is_ready(world, foe)]
    return tuple(warders)


def _is_ready(world: World, fighter: Fighter) -> bool:
    return count.is_due(world, fighter) and count.can_act(fighter)
