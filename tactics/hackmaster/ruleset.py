"""Gathers HackMaster's rules, systems and displays into the `RuleSet` that the engine is handed."""

from collections.abc import Sequence

import esper

from tactics.engine.display import spells
from tactics.engine.magic import cast
from tactics.engine.magic.systems import EffectSystem, InterruptionSystem, SpellSystem
from tactics.engine.orders.combat import rout
from tactics.engine.ruleset import Display, FileRules, RuleSet
from tactics.engine.state import events as shared_events
from tactics.engine.state import sight as sight_events
from tactics.engine.state import spell_events
from tactics.engine.state.effects import Casting, Frightened
from tactics.engine.state.events import event_types
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.setup import GROUND_RULES, WALL_RULES, Recruit
from tactics.engine.state.world import World
from tactics.engine.systems.cramped import CrampedSpaceSystem
from tactics.engine.systems.ground import HazardSystem, SlamSystem
from tactics.engine.systems.knockback import KnockbackSystem
from tactics.engine.systems.movement import MovementSystem
from tactics.engine.systems.orders import OrderSystem
from tactics.engine.systems.outcome import OutcomeSystem
from tactics.engine.systems.press import PressSystem
from tactics.engine.systems.reach import ReachSystem
from tactics.engine.systems.sight import SightSystem
from tactics.engine.table.rulings import LateRulingSystem, RulingSystem
from tactics.grid.course import Takeoff
from tactics.hackmaster import events as own_events
from tactics.hackmaster.character import carry_over, equip
from tactics.hackmaster.character.entry import Character
from tactics.hackmaster.character.library import HackMasterLibrary
from tactics.hackmaster.combat import attack, count, defense, rolls
from tactics.hackmaster.combat.allowance import allowance
from tactics.hackmaster.combat.blow import Swing
from tactics.hackmaster.combat.defense import STANCES
from tactics.hackmaster.combat.ground import HackMasterGround
from tactics.hackmaster.components import Count, Routed, Surprised
from tactics.hackmaster.display import cards, log, menu, sheet_report
from tactics.hackmaster.display.lab import HackMasterLab
from tactics.hackmaster.hints import HINTS
from tactics.hackmaster.magic.rules import SPELL_RULES
from tactics.hackmaster.maneuvers import styles
from tactics.hackmaster.odds import later
from tactics.hackmaster.odds.luck import HackMasterLuck
from tactics.hackmaster.optional.criticals import CriticalSystem
from tactics.hackmaster.optional.fatigue import FatigueSystem
from tactics.hackmaster.optional.fumbles import FumbleSystem
from tactics.hackmaster.orders.actions import ACTIONS
from tactics.hackmaster.systems.blows import BlowSystem
from tactics.hackmaster.systems.expiry import ExpirySystem
from tactics.hackmaster.systems.knocked_down import KnockedDownSystem
from tactics.hackmaster.systems.morale import MoraleSystem
from tactics.hackmaster.systems.movement_penalties import MovementPenaltySystem
from tactics.hackmaster.systems.pain import PainSystem
from tactics.hackmaster.systems.parting_blows import PartingBlowSystem
from tactics.hackmaster.systems.recovery import RecoverySystem
from tactics.hackmaster.systems.wound_effects import WoundEffectSystem
from tactics.hackmaster.table import TABLE_RULES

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
    **GROUND_RULES,
    "fatigue": "off unless set: low defense rolls tire a man",
    "critical_tables": "off unless set: a critical hit's place and severity decide what it does",
    "fumble_tables": "off unless set: a fumble brings a mishap",
}


class HackMasterRules:
    actions = ACTIONS
    stances = STANCES
    rulable_states = tuple(carry_over.RULABLE)
    surprise = Surprised
    roll_strength = staticmethod(rolls.roll_strength)
    seconds_to_close = staticmethod(later.seconds_to_close)
    lapsed = staticmethod(later.lapsed)
    overrule = staticmethod(carry_over.overrule)
    can_act = has_turn = staticmethod(count.can_act)

    def equip(self, world: World, fighter: Fighter, recruit: Recruit) -> None:
        equip.equip(world, fighter, recruit.sheet)

    def hindrance(self, fighter: Fighter, order: Order) -> str | None:
        if not count.can_act(fighter):
            return "he cannot act now"
        return cast.hindrance(fighter, order) if fighter.has(Casting) else None

    def engaged_within_ft(self, longer_reach_ft: float) -> float:
        return longer_reach_ft + 5

    def seconds_until_due(self, world: World, fighter: Fighter) -> int:
        return fighter[Count].shown - world.second

    def takeoff(self, world: World, attacker: Fighter, target: Fighter) -> Takeoff:
        swing = Swing(attacker, target, styles.plain_style(attacker))
        return defense.takeoff(swing, defense.guard_against(world, swing))

    def time_lost(self, world: World, fighter: Fighter, seconds: int) -> int:
        return max(0, seconds - max(0, self.seconds_until_due(world, fighter)))

    def own_time(self, world: World, fighter: Fighter) -> int:
        return world.second

    def compelled(self, world: World, fighter: Fighter) -> Order | None:
        if fighter.has(Routed):
            return rout(world, fighter)
        return rout(world, fighter, cornered="wait") if fighter.has(Frightened) else None


def _systems() -> Sequence[esper.Processor]:
    sight = SightSystem()
    reach, cramped = ReachSystem(), CrampedSpaceSystem()
    ground = HackMasterGround()
    pushes = KnockedDownSystem(), KnockbackSystem(ground), SlamSystem(ground)
    suffering = CriticalSystem(), PainSystem(), WoundEffectSystem(), MoraleSystem()
    return (
        RulingSystem(TABLE_RULES),
        RecoverySystem(),
        EffectSystem(SPELL_RULES),
        sight,
        OrderSystem(),
        PartingBlowSystem((*pushes, *suffering)),
        MovementSystem(allowance),
        MovementPenaltySystem(),
        PressSystem(),
        sight,
        reach,
        cramped,
        BlowSystem(),
        FatigueSystem(),
        FumbleSystem(),
        SpellSystem(SPELL_RULES),
        *pushes,
        HazardSystem(ground),
        *suffering,
        InterruptionSystem(SPELL_RULES),
        sight,
        reach,  # again, so that the second ends as the next one's orders will find it
        cramped,
        ExpirySystem(),
        LateRulingSystem(TABLE_RULES, sight, reach, cramped),
        OutcomeSystem(),
    )


HACKMASTER = RuleSet(
    name="hackmaster",
    core=HackMasterRules(),
    systems=_systems(),
    files=FileRules(
        switches=SWITCHES,
        settings={},
        skirmish_keys={
            "scenario": {"initiative_die": 4},
            "player": {"tenacity": "none"},
        },
        fighter_model=Character,
        library=HackMasterLibrary,
        veteran=carry_over.veteran,
        events=event_types(shared_events, spell_events, sight_events, own_events),
    ),
    display=Display(
        harm_unit="damage",
        state_names={"pain": "down in pain", "set": "weapon set", "wounds": "out", **spells.STATE_NAMES},
        tagged_states=(
            *spells.TAGGED_STATES,
            *("hidden", "waiting"),
            *("pain", "prone", "surprised", "fleeing", "pinned", "reeling"),
            *("grabbed", "held_at_bay", "charging", "set", "aiming", "parrying"),
        ),
        strikes_first=attack.strikes_first,
        menu=menu.MENU,
        order_help=menu.order_help,
        log_line=log.log_line,
        card=cards.card,
        harm_taken=cards.harm_taken,
        push_marks=cards.push_marks,
        slam_note=cards.slam_note,
        sheet_report=lambda name, recruit: sheet_report.report(name, recruit.sheet),
    ),
    hints=HINTS,
    lab=HackMasterLab(),
    table=TABLE_RULES,
    luck=HackMasterLuck,
)
