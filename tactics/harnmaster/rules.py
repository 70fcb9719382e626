"""HârnMaster, as the engine sees it."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import esper

from tactics.common.schema import Table
from tactics.engine import events as shared_events
from tactics.engine.events import event_types
from tactics.engine.fighter import Fighter
from tactics.engine.orders import Order
from tactics.engine.setup import WALL_RULES
from tactics.engine.supposing import Supposing
from tactics.engine.systems.cramped import CrampedSpaceSystem
from tactics.engine.systems.knockback import KnockbackSystem
from tactics.engine.systems.movement import MovementSystem
from tactics.engine.systems.orders import OrderSystem
from tactics.engine.systems.press import PressSystem
from tactics.engine.systems.reach import ReachSystem
from tactics.engine.systems.rulings import RulingSystem
from tactics.engine.world import World
from tactics.harnmaster import cards, carry_over, condition, gaits, joust, log, menu, morale, muster, pace, sheet_report
from tactics.harnmaster import events as own_events
from tactics.harnmaster.actions import ACTIONS
from tactics.harnmaster.character import Character
from tactics.harnmaster.components import Acting, Condition, Jouster, Mounted, Rank, Unaware
from tactics.harnmaster.defense import STANCES
from tactics.harnmaster.library import HarnMasterLibrary
from tactics.harnmaster.sheet import Sheet
from tactics.harnmaster.systems.attrition import AttritionSystem
from tactics.harnmaster.systems.blows import BlowSystem
from tactics.harnmaster.systems.casualties import CasualtySystem
from tactics.harnmaster.systems.falls import FallSystem, SlumpSystem
from tactics.harnmaster.systems.jousts import PassSystem
from tactics.harnmaster.systems.turns import TurnSystem
from tactics.harnmaster.systems.wall_slam import WallSlamSystem
from tactics.harnmaster.trial import HarnMasterTrials

SWITCHES = {
    **WALL_RULES,
    "weapon_damage": "a Block may break either weapon or shield",
    "bloodloss": "a grievous wound bleeds until it is bound",
    "morale": "a fighter whom an AI runs may turn cautious, desperate, berserk or broken",
}


class HarnMaster:
    name = "harnmaster"
    switches = SWITCHES
    settings: ClassVar[Mapping[str, str]] = {
        "weapon_wear": '"close": a save made by 0 or 1 costs 1 WQ; "always": any save does; "none" is the default'
    }
    skirmish_keys: ClassVar[Mapping[str, Table]] = {
        "scenario": {},
        "player": {},
        "hard": {"bonus": {"hard": {"attack": 10, "defense": 10}}},
    }
    stretch_ft = 20
    harm_unit = "injury levels"
    state_names: ClassVar[Mapping[str, str]] = {
        "surprised": "unaware",
        "shock": "in shock",
        "grabbed": "held",
        "grabbing": "holding",
    }
    tagged_states = ("prone", "surprised", "fleeing", "pinned", "grabbed", "broken", "berserk", "desperate", "cautious")
    actions = ACTIONS
    stances = STANCES
    rulable_states = carry_over.RULABLE
    events = event_types(shared_events, own_events)
    fighter_model = Character
    trials = HarnMasterTrials()
    library = staticmethod(HarnMasterLibrary)
    equip = staticmethod(muster.equip)
    can_act = staticmethod(condition.can_act)
    has_turn = staticmethod(condition.has_turn)
    compelled = staticmethod(morale.compelled)
    engaged_within_ft = staticmethod(pace.engaged_within_ft)
    allowance = staticmethod(pace.allowance)
    overrule = staticmethod(carry_over.overrule)
    veteran = staticmethod(carry_over.veteran)
    menu_place = staticmethod(menu.menu_place)
    order_help = staticmethod(menu.order_help)
    log_line = staticmethod(log.log_line)
    card = staticmethod(cards.card)
    harm_taken = staticmethod(cards.harm_taken)
    push_marks = staticmethod(cards.push_marks)
    slam_note = staticmethod(cards.slam_note)
    sheet_report = staticmethod(sheet_report.report)

    def systems(self) -> Sequence[esper.Processor]:
        reach, cramped = ReachSystem(), CrampedSpaceSystem()
        one_action = (
            SlumpSystem(),
            reach,  # somebody may have woken or died since the last
            cramped,
            OrderSystem(),
            MovementSystem(),
            PressSystem(),
            reach,
            cramped,
            BlowSystem(),
            KnockbackSystem(),
            WallSlamSystem(),
            FallSystem(),
            PassSystem(),
            reach,
            cramped,
        )
        return RulingSystem(), AttritionSystem(), TurnSystem(one_action), reach, cramped, CasualtySystem()

    def strikes_first(self, reach_ft: float, foe_reach_ft: float) -> bool:
        """Turns go by Initiative alone."""
        return False

    def hindrance(self, fighter: Fighter, order: Order) -> str | None:
        if not condition.can_act(fighter):
            return "he is unaware"
        if fighter.has(Jouster) and order.do not in joust.ORDERS:
            return "in a joust he can only charge, wait or yield"
        if order.gait and (why := gaits.refusal(fighter, order.gait)):
            return why
        if order.pace and fighter.has(Mounted):
            return "a rider has a `gait`, and no `pace`"
        acting = fighter.get(Acting)
        stepped = acting is not None and acting.stepped and order.do not in ("attack", "wait")
        return "he has stepped, and may now only attack" if stepped else None

    def best_stance(self, *, holding: bool) -> tuple[str, str]:
        return "ask", "he chooses each defense by its odds"

    def seconds_until_due(self, world: World, fighter: Fighter) -> int:
        return 0 if fighter.has(Acting) else fighter[Rank].due - world.second

    def health(self, fighter: Fighter) -> float:
        return condition.stamina_left(fighter[Condition].universal, fighter[Sheet].endurance)

    def suppose_ready(self, supposed: Supposing, fighter: Fighter) -> None:
        supposed.drop(fighter, Unaware)
