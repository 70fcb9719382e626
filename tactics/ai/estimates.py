"""The odds by which the tactician judges a blow: the rule set's rough odds if it has any, and otherwise a preview."""

from typing import NamedTuple

from tactics.ai.backs import SEEN_BEHIND_FT, back_of
from tactics.engine.orders import legality
from tactics.engine.orders.base import action_for
from tactics.engine.orders.preview import Preview
from tactics.engine.orders.rough import Backdrop, Sketch
from tactics.engine.predict.blows import forecast, forecasts, plain_blow
from tactics.engine.spatial.cramping import cramping
from tactics.engine.spatial.queries import can_get_at, penalty_of, target_of
from tactics.engine.spatial.space import cramped_penalty, gap_ft
from tactics.engine.state.components import FULL_SPACE_FT, Doing, Engaged, Grabbed, Out, Pinned, Pressing, Reach
from tactics.engine.state.crowd import distance_between
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, plain_attack
from tactics.engine.state.world import World
from tactics.grid.geometry import beyond_120_degrees, toward


class Setting(NamedTuple):
    """What a sketch is told of where a blow is struck."""

    backdrop: Backdrop
    own_penalty: int
    foes_penalty: int


def expected_blow(world: World, attacker: Fighter, target: Fighter) -> Preview | None:
    """A normal blow, or the one that the attacker is making ready if that does more harm and he can keep it up."""
    plain, doing = normal_blow(world, attacker, target), attacker.get(Doing)
    if not (plain and doing and doing.order.target == target.name) or doing.order.style in (None, "normal", "charge"):
        return plain
    if legality.refusal(world, attacker, doing.order):
        return plain
    styled = blow_of(world, attacker, target, doing.order)
    return styled if styled and styled.harm > plain.harm else plain


def blow_he_would_choose(world: World, attacker: Fighter, target: Fighter) -> Preview | None:
    """The blow to expect of a tactician. If his weapon has several aspects, he uses the one that does most harm."""
    usual = expected_blow(world, attacker, target)
    if usual is None or sketch_of(world, attacker, target):
        return usual
    attacks = action_for(world, "attack").choices_against(world, attacker, "attack", target)
    by_aspect: dict[str | None, Order] = {}
    for order in attacks:
        if order.aspect and not order.weapon and not order.style:
            by_aspect.setdefault(order.aspect, order)
    others = forecasts(world, attacker, target, list(by_aspect.values())[1:])
    return max((usual, *(seen.blow for _, seen in others)), key=lambda blow: round(blow.harm, 6))


def normal_blow(world: World, attacker: Fighter, target: Fighter) -> Preview | None:
    """A normal attack, or None if he cannot get at the target."""
    if not can_get_at(world, attacker, target, attacker[Reach].reach_ft):
        return None
    if sketch := sketch_of(world, attacker, target):
        return sketch.odds(*setting_of(world, attacker, target))
    return plain_blow(world, attacker, target, quickly=True)


def blow_of(world: World, attacker: Fighter, target: Fighter, order: Order) -> Preview | None:
    """The blow that this order at the target ends in, if it ends in one."""
    if sketch := sketch_of(world, attacker, target, order):
        return sketch.odds(*setting_of(world, attacker, target))
    seen = forecast(world, attacker, order, quickly=True, answered=False)
    return seen.blow if seen else None


def sketch_of(world: World, attacker: Fighter, target: Fighter, order: Order | None = None) -> Sketch | None:
    """The rough odds of an order, by default a normal attack, from the side of the target that the attacker is on."""
    order = order or plain_attack(target.name)
    return action_for(world, order.do).sketch(world, attacker, order, from_behind=is_from_behind(attacker, target))


def setting_of(world: World, attacker: Fighter, target: Fighter) -> Setting:
    """The setting of a blow from where the attacker stands, or if he must close first, from the same direction."""
    near = world.crowd.others_within(target.at, SEEN_BEHIND_FT, attacker, target)
    back, (own, if_blocked) = back_of(world, target, attacker, near), penalties(world, attacker)
    if if_blocked != own and gap_ft(attacker, target) <= attacker[Reach].reach_ft:
        own = if_blocked if back_of(world, attacker, target, near).is_blocked else own
    foes = penalty_of(target) if _faces_another(target, attacker) else penalties(world, target)[back.is_blocked]
    return Setting(back.backdrop, own, foes)


def penalties(world: World, fighter: Fighter) -> tuple[int, int]:
    """His penalty for cramped space with room at his back, and with none."""
    if Pinned in fighter or Grabbed in fighter or Pressing in fighter or not world.switches["cramped_space"]:
        penalty = cramping(world, fighter).penalty
        return penalty, penalty
    weapon_ft = fighter[Reach].weapon_ft
    return 0, cramped_penalty(weapon_ft, FULL_SPACE_FT) if weapon_ft > FULL_SPACE_FT else 0


def is_from_behind(attacker: Fighter, target: Fighter) -> bool:
    if not _faces_another(target, attacker):
        return False
    return beyond_120_degrees(toward(target.at, target[Engaged].foe.at), toward(target.at, attacker.at))


def expected_target(world: World, foe: Fighter) -> Fighter | None:
    """The man whom a foe is expected to go for: a target in his reach or whom he is on his way to, or the nearest."""
    target, engaged = target_of(foe), foe.get(Engaged)
    if engaged and (at_hand := [each for each in engaged.in_reach or engaged.foes if not each.has(Out)]):
        is_kept = target in at_hand and engaged.in_reach
        return target if is_kept else min(at_hand, key=lambda each: distance_between(foe, each))
    return target if target and not target.has(Out) else next(world.crowd.enemies_by(foe, distance_between), None)


def _faces_another(fighter: Fighter, attacker: Fighter) -> bool:
    engaged = fighter.get(Engaged)
    return engaged is not None and engaged.foe is not attacker and target_of(fighter) is not attacker
