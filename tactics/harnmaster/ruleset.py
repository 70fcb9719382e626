"""Gathers HârnMaster's rules, systems and displays into the `RuleSet` that the engine is handed."""

from collections.abc import Sequence

import esper

from tactics.engine.display import spells
from tactics.engine.magic import cast
from tactics.engine.magic.systems import EffectSystem, InterruptionSystem, SpellSystem
from tactics.engine.ruleset import Display, FileRules, RuleSet
from tactics.engine.state import events as shared_events
from tactics.engine.state import sight as sight_events
from tactics.engine.state import spell_events
from tactics.engine.state.effects import Casting, Helpless
from tactics.engine.state.events import event_types
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.setup import GROUND_RULES, WALL_RULES
from tactics.engine.state.world import World
from tactics.engine.systems.cramped import CrampedSpaceSystem
from tactics.engine.systems.ground import HazardSystem, SlamSystem
from tactics.engine.systems.knockback import KnockbackSystem
from tactics.engine.systems.movement import MovementSystem
from tactics.engine.systems.orders import OrderSystem
from tactics.engine.systems.press import PressSystem
from tactics.engine.systems.reach import ReachSystem
from tactics.engine.systems.sight import SightSystem
from tactics.engine.table.rulings import LateRulingSystem, RulingSystem
from tactics.grid.course import Takeoff
from tactics.harnmaster import events as own_events
from tactics.harnmaster.character import carry_over, condition, equip
from tactics.harnmaster.character.entry import Character
from tactics.harnmaster.character.library import HarnMasterLibrary
from tactics.harnmaster.combat import knockback, morale, pace
from tactics.harnmaster.combat.defense import STANCES
from tactics.harnmaster.combat.ground import HarnMasterGround
from tactics.harnmaster.components import ROUND_S, Acting, Jouster, Mounted, TurnOrder, Unaware
from tactics.harnmaster.display import cards, log, menu, sheet_report
from tactics.harnmaster.display.lab import HarnMasterLab
from tactics.harnmaster.hints import HINTS
from tactics.harnmaster.magic.rules import POWER_RULES
from tactics.harnmaster.maneuvers import gaits, joust
from tactics.harnmaster.odds import later
from tactics.harnmaster.odds.luck import HarnMasterLuck
from tactics.harnmaster.orders.actions import ACTIONS
from tactics.harnmaster.systems.attrition import AttritionSystem
from tactics.harnmaster.systems.blows import BlowSystem
from tactics.harnmaster.systems.casualties import CasualtySystem
from tactics.harnmaster.systems.falls import FallSystem, SlumpSystem
from tactics.harnmaster.systems.jousts import PassSystem
from tactics.harnmaster.systems.turns import TurnSystem
from tactics.harnmaster.table import TABLE_RULES

SWITCHES = {
    **WALL_RULES,
    "weapon_damage": "a Block may break either weapon or shield",
    "bloodloss": "a grievous wound bleeds until it is bound",
    "morale": "a fighter whom an AI runs may turn cautious, desperate, berserk or broken",
    **GROUND_RULES,
}


class HarnMasterRules:
    actions = ACTIONS
    stances = STANCES
    rulable_states = carry_over.RULABLE
    surprise = Unaware
    equip = staticmethod(equip.equip)
    can_act = staticmethod(condition.can_act)
    has_turn = staticmethod(condition.has_turn)
    compelled = staticmethod(morale.compelled)
    engaged_within_ft = staticmethod(pace.engaged_within_ft)
    roll_strength = staticmethod(condition.roll_strength)
    seconds_to_close = staticmethod(later.seconds_to_close)
    lapsed = staticmethod(later.lapsed)
    overrule = staticmethod(carry_over.overrule)

    def takeoff(self, world: World, attacker: Fighter, target: Fighter) -> Takeoff:
        return knockback.takeoff(target)

    def hindrance(self, fighter: Fighter, order: Order) -> str | None:
        if not condition.can_act(fighter):
            return "he is helpless" if fighter.has(Helpless) else "he is unaware"
        if fighter.has(Casting):
            return cast.hindrance(fighter, order)
        if fighter.has(Jouster) and order.do not in joust.ORDERS:
            return "in a joust he can only charge, wait or yield"
        if order.gait and (why := gaits.refusal(fighter, order.gait)):
            return why
        if order.pace and fighter.has(Mounted):
            return "a rider has a `gait`, and no `pace`"
        acting = fighter.get(Acting)
        stepped = acting is not None and acting.stepped and order.do not in ("attack", "wait")
        return "he has stepped, and may now only attack" if stepped else None

    def time_lost(self, world: World, fighter: Fighter, seconds: int) -> int:
        return ROUND_S

    def own_time(self, world: World, fighter: Fighter) -> int:
        return ROUND_S * fighter[TurnOrder].turns_begun

    def seconds_until_due(self, world: World, fighter: Fighter) -> int:
        return 0 if fighter.has(Acting) else fighter[TurnOrder].due - world.second


def _systems() -> Sequence[esper.Processor]:
    sight = SightSystem()
    reach, cramped, ground = ReachSystem(), CrampedSpaceSystem(), HarnMasterGround()
    one_action = (
        SlumpSystem(),
        sight,
        reach,  # somebody may have woken or died since the last
        cramped,
        OrderSystem(),
        MovementSystem(pace.allowance),
        PressSystem(),
        sight,
        reach,
        cramped,
        BlowSystem(),
        SpellSystem(POWER_RULES),
        KnockbackSystem(ground),
        SlamSystem(ground),
        FallSystem(),
        PassSystem(),
        HazardSystem(ground),
        InterruptionSystem(POWER_RULES),
        sight,
        reach,
        cramped,
    )
    return (
        RulingSystem(TABLE_RULES),
        AttritionSystem(),
        EffectSystem(POWER_RULES),
        TurnSystem(one_action),
        reach,
        cramped,
        LateRulingSystem(TABLE_RULES, sight, reach, cramped),
        CasualtySystem(),
    )


HARNMASTER = RuleSet(
    name="harnmaster",
    core=HarnMasterRules(),
    systems=_systems(),
    files=FileRules(
        switches=SWITCHES,
        settings={
            "weapon_wear": '"close": a save made by 0 or 1 costs 1 WQ; "always": any save does; "none" is the default'
        },
        skirmish_keys={"scenario": {}, "player": {}},
        fighter_model=Character,
        library=HarnMasterLibrary,
        veteran=carry_over.veteran,
        events=event_types(shared_events, spell_events, sight_events, own_events),
    ),
    display=Display(
        harm_unit="injury levels",
        state_names={"surprised": "unaware", "shock": "in shock", "grabbed": "held", "grabbing": "holding"},
        tagged_states=(
            *spells.TAGGED_STATES,
            *("hidden", "waiting"),
            *("prone", "surprised", "fleeing", "pinned", "grabbed", "reeling"),
            *("broken", "berserk", "desperate", "cautious"),
        ),
        strikes_first=lambda reach_ft, foe_reach_ft: False,  # turns go by Initiative alone
        menu=menu.MENU,
        order_help=menu.order_help,
        log_line=log.log_line,
        card=cards.card,
        harm_taken=cards.harm_taken,
        push_marks=cards.push_marks,
        slam_note=cards.slam_note,
        sheet_report=sheet_report.report,
    ),
    hints=HINTS,
    lab=HarnMasterLab(),
    table=TABLE_RULES,
    luck=HarnMasterLuck,
)
