"""When the count stops for a person: only when he has something to decide."""

from dataclasses import dataclass

from tactics.engine.display.menu import holds_missile_weapon
from tactics.engine.magic.areas import Aim, touched_by
from tactics.engine.magic.cast import cannot_cast, cast_action, out_of_range
from tactics.engine.orders import legality
from tactics.engine.orders.base import action_for
from tactics.engine.predict.blows import forecast, plain_blow
from tactics.engine.predict.intents import is_kept_off
from tactics.engine.spatial.queries import held_fast, holder_of, stride_in, target_of
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Alerted, Doing, Engaged, Out, PressOffer, Prone, Reach, Stride
from tactics.engine.state.effects import Casting, Repertoire, SpellFatigued
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Answered, Intended, Ordered
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.sight import Sighted, is_seen_by
from tactics.engine.state.world import World
from tactics.grid.geometry import distance_ft, squared_distance

ORDERS, CARRY_ON = "orders", "carry_on"
LEAD_S = 2
"""The count stops this long before his blow is due, so that a step first costs him no time."""
_WORTH_A_WARNING = 0.15
_ONE_SECONDS_JOG_FT = 10
_ONE_STEP_FT = 5
_A_RUN_FT = 20
_A_TURNS_RUN_FT = 100
_SOON_S = 9


@dataclass(frozen=True, slots=True)
class Stop:
    words: str
    """Why the player must decide, as words that follow his fighter's name."""
    foe: Fighter | None = None
    """The foe whom the words name."""
    is_routine: bool = False
    """True if he is stopped for no more than his next blow or turn."""


def reason_to_stop(world: World, fighter: Fighter) -> Stop | None:
    """Why the player must decide now, or None if the count can run on."""
    doing, alerted = fighter.get(Doing), fighter.get(Alerted)
    news = alerted.news if alerted else []
    if "press" in news and (offer := fighter.get(PressOffer)):
        return Stop(f"has slammed {offer.victim.name}, and may press", offer.victim)
    if fighter.has(Prone) and (doing is None or "prone" in news):
        return Stop("is down, and should stand")
    if (holder := holder_of(fighter)) and {"pinned", "grabbed"} & set(news):
        return Stop(f"is held by {holder.name}", holder)
    if "disarmed" in news:
        return Stop("has lost his weapon")
    if "hazard" in news and not (doing and doing.order.to):
        return Stop("is being hurt by the ground")
    if casting := fighter.get(Casting):
        return _while_casting(world, fighter, casting) or _spell_warning(world, fighter)
    if warning := _spell_warning(world, fighter):
        return warning
    if fighter.has(SpellFatigued):
        return _while_fatigued(world, fighter)
    if "sighted" in news and not fighter.has(Engaged) and (foe := _latest_sighted(world, fighter)):
        return Stop(f"catches sight of {foe.name}", foe)
    if doing and doing.order.do != "wait":
        return _while_busy(world, fighter, doing.order, news)
    if alerted and alerted.prompt:
        if holder:
            return Stop(f"is held by {holder.name}", holder)
        return None if doing and _is_a_safe_ward(world, fighter) else Stop(alerted.prompt, is_routine=True)
    if _fatigue_has_just_ended(world, fighter):
        return Stop("can cast again")
    return _while_waiting(world, fighter, news) if doing else _while_free(world, fighter)


def foes_in_sight(world: World, fighter: Fighter) -> list[Fighter]:
    """The enemies whom his side sees. No prompt or default target may give away another."""
    return [foe for foe in world.enemies(fighter) if is_seen_by(fighter.side, foe)]


def likely_target(world: World, fighter: Fighter) -> Fighter | None:
    """The foe whom he most likely means: one he can strike or shoot now, then his target, then the nearest."""
    engaged, target, shoots = fighter.get(Engaged), target_of(fighter), holds_missile_weapon(fighter)

    def rank(foe: Fighter) -> tuple[bool, bool, bool, float]:
        is_open = foe in engaged.in_reach if engaged else shoots and _can_shoot(world, fighter, foe)
        is_near = engaged is not None and foe in engaged.foes
        return not is_open, not is_near, foe is not target, squared_distance(foe.at, fighter.at)

    return min(foes_in_sight(world, fighter), key=rank, default=None)


def latest_orders(world: World, fighter: Fighter) -> tuple[Ordered | None, Intended | None]:
    """The latest order given to the fighter, other than a stance, and what he was to do after it."""
    now, orders, intentions = (world.second, world.beat), [], {}
    for each in world.input_log.inputs:
        if isinstance(each, Ordered | Intended) and each.fighter == fighter.name and (each.second, each.beat) <= now:
            if isinstance(each, Intended):
                intentions[each.second, each.beat] = each
            elif not each.order.stance:
                orders.append(each)
    last = max(reversed(orders), key=lambda each: (each.second, each.beat), default=None)
    return last, intentions.get((last.second, last.beat)) if last else None


def _latest_sighted(world: World, fighter: Fighter) -> Fighter | None:
    """The foe who last came into his side's sight. Without fog, where one has left hiding, it is the likely target."""
    foes = {foe.name: foe for foe in foes_in_sight(world, fighter)}
    seen = (each.fighter for each in reversed(world.events) if isinstance(each, Sighted) and each.side == fighter.side)
    return next((foes[name] for name in seen if name in foes), None) or likely_target(world, fighter)


def _while_free(world: World, fighter: Fighter) -> Stop | None:
    """With no order, he is left alone only while he is in melee and his next blow is some way off."""
    last, _ = latest_orders(world, fighter)
    asked_to_stop = last is not None and last.order.do == "wait" and last.second == world.second - 1
    was_blocked = last is not None and last.order.to not in (None, fighter.at) and _was_moving(world, fighter, last)
    due_in_s = world.rules.seconds_until_due(world, fighter)
    if asked_to_stop or was_blocked or due_in_s <= LEAD_S or not fighter.has(Engaged):
        return _his_blow(world, fighter)
    return _warning(world, fighter)


def _was_moving(world: World, fighter: Fighter, given: Ordered) -> bool:
    stride = stride_in(fighter, world.second - 1)
    return given.second == world.second - 1 or (stride is not None and stride.cause == "move")


def _while_waiting(world: World, fighter: Fighter, news: list[str]) -> Stop | None:
    due_in_s, engaged = world.rules.seconds_until_due(world, fighter), fighter.get(Engaged)
    if warning := _warning(world, fighter):
        return warning
    if engaged and engaged.in_reach and "reach" in news and due_in_s <= LEAD_S:
        foe = likely_target(world, fighter)
        return Stop(f"has {foe.name} in reach", foe) if foe else None
    if due_in_s <= 0 and holds_missile_weapon(fighter) and (foe := _come_into_sight(world, fighter)):
        return Stop(f"can shoot {foe.name} now", foe)
    if due_in_s == LEAD_S and engaged:
        return _his_blow(world, fighter)
    takes_turns = world.rules.time_lost(world, fighter, 1) > 1
    if due_in_s == 0 and (engaged or takes_turns or holds_missile_weapon(fighter) or not _is_sought(world, fighter)):
        return _his_blow(world, fighter)
    return None


def _is_a_safe_ward(world: World, fighter: Fighter) -> bool:
    """Whether the goal is to protect him, and every foe in sight is far off or has no way to him."""
    goal = world.setup.goal
    if goal is None or goal.protect != fighter.name or goal.reach_exit:
        return False
    near = (foe for foe in foes_in_sight(world, fighter) if gap_ft(foe, fighter) <= _A_TURNS_RUN_FT)
    return all(is_kept_off(world, foe, fighter) for foe in near)


def _while_busy(world: World, fighter: Fighter, order: Order, news: list[str]) -> Stop | None:
    engaged = fighter.get(Engaged)
    if "reach" in news and engaged and engaged.in_reach and all(foe.name != order.target for foe in engaged.in_reach):
        ends_soon = order.to is not None and distance_ft(fighter.at, order.to) <= _ONE_STEP_FT
        if not ends_soon and not latest_orders(world, fighter)[1]:
            return Stop(f"has {engaged.in_reach[0].name} in reach", engaged.in_reach[0])
    bides_his_time = action_for(world, order.do).strikes and world.rules.seconds_until_due(world, fighter) > 0
    return _warning(world, fighter) if bides_his_time and not order.repeat else None


def _while_casting(world: World, caster: Fighter, casting: Casting) -> Stop | None:
    """A stop in the second in which his spell goes off, if its aim has gone bad or fighters have moved near it."""
    spell = casting.spell
    if world.second != casting.goes_off_at or spell.reach == "self":
        return None
    aim = Aim.of(world, caster, spell, casting.order)
    if aim.target and aim.target.has(Out) and not spell.heal:
        return Stop(f"can aim {spell.name} again: {aim.target.name} is out")
    if spell.reach != "touch" and (why := out_of_range(world, aim)):
        return Stop(f"must aim {spell.name} again: {why}")
    if zone := aim.zone:
        near = (each for each in world.crowd.standing if distance_ft(each.at, zone.center) <= zone.feet + _A_RUN_FT)
        strides = filter(None, (each.get(Stride) for each in near))
        if any(stride.second >= world.second - spell.seconds for stride in strides):
            return Stop(f"can aim {spell.name} again before it goes off")
    return None


def _spell_warning(world: World, fighter: Fighter) -> Stop | None:
    """A stop for a harmful spell that has just been begun, if he stands in its area and is not on his way elsewhere."""
    doing, castings = fighter.get(Doing), world.having(Casting)
    for caster, casting in castings if not (doing and doing.order.to) and not held_fast(fighter) else ():
        spell, seconds = casting.spell, casting.goes_off_at - world.second
        if caster is not fighter and spell.area and spell.is_hostile and seconds == spell.seconds - 1:
            touched = touched_by(world, cast_action(world).rules, Aim.of(world, caster, spell, casting.order))
            if fighter in touched and spell.ground != "wall":
                return Stop(f"is in the way of {caster.name}'s {spell.name}, which goes off {_when(seconds)}")
    return None


def _while_fatigued(world: World, fighter: Fighter) -> Stop | None:
    """In spell fatigue he can only move, so he is stopped for nothing but a blow that is coming."""
    doing = fighter.get(Doing)
    return None if doing and doing.order.to else _warning(world, fighter)


def _fatigue_has_just_ended(world: World, fighter: Fighter) -> bool:
    """Whether a mage, whose count restarts when his spell fatigue ends, is due in this second and has a spell left."""
    repertoire = fighter.get(Repertoire)
    if repertoire is None or world.rules.seconds_until_due(world, fighter) != 0:
        return False
    paid_for = [each for each in repertoire.known.values() if each.cost is not None]
    return any(each.spent for each in paid_for) and any(not cannot_cast(fighter, each) for each in paid_for)


def _his_blow(world: World, fighter: Fighter) -> Stop:
    """A stop at which he chooses his blow. In melee its words say when the foe's comes."""
    due_in_s, foe = world.rules.seconds_until_due(world, fighter), likely_target(world, fighter)
    engaged = fighter.get(Engaged)
    if foe and holds_missile_weapon(fighter):
        if not _can_shoot(world, fighter, foe):
            return Stop(f"has no shot at {foe.name}", foe)
        return Stop(f"can shoot {foe.name} {_when(due_in_s)}", foe)
    if foe is None or engaged is None:
        return Stop("is ready" if due_in_s <= 0 else f"can strike again in {due_in_s} s", is_routine=True)
    words, foe_due_in_s = f"can strike {foe.name} {_when(due_in_s)}", world.rules.seconds_until_due(world, foe)
    if foe_due_in_s <= _SOON_S and world.rules.can_act(foe):
        words += f". {foe.name} is due {_when(foe_due_in_s)}"
    return Stop(words, foe, is_routine=True)


def _when(seconds: int) -> str:
    return "now" if seconds <= 0 else f"in {seconds} s"


def _can_shoot(world: World, fighter: Fighter, foe: Fighter) -> bool:
    return legality.refusal(world, fighter, order_to("shoot", target=foe.name)) is None


def _come_into_sight(world: World, archer: Fighter) -> Fighter | None:
    """A foe whose last second of movement has given the archer a shot at him."""
    for foe in foes_in_sight(world, archer):
        if (stride := stride_in(foe, world.second - 1)) and _can_shoot(world, archer, foe):
            with WhatIf(world) as what_if:
                what_if.place(foe, stride.start)
                if not _can_shoot(world, archer, foe):
                    return foe
    return None


def _is_sought(world: World, fighter: Fighter) -> bool:
    """Whether a foe is on his way to the fighter, whose arrival will stop the count."""
    return any(target_of(foe) is fighter and stride_in(foe, world.second - 1) for foe in foes_in_sight(world, fighter))


def _warning(world: World, fighter: Fighter) -> Stop | None:
    """A stop for a blow that is coming, if he could do something about it and has not just been asked."""
    strikers = [foe for foe in foes_in_sight(world, fighter) if _is_about_to_strike(world, foe, fighter)]
    if not strikers:
        return None
    doing = fighter.get(Doing)
    is_waiting = doing is not None and doing.order.do == "wait"
    if _was_just_asked(world, fighter):
        awaited = likely_target(world, fighter) if is_waiting else None
        strikers = [foe for foe in strikers if foe is awaited and world.rules.seconds_until_due(world, foe) == 0]
    holds_a_blow = is_waiting and world.rules.seconds_until_due(world, fighter) <= 0
    dangers = {foe: _danger(world, foe, fighter) for foe in strikers}
    if not dangers or not (holds_a_blow or sum(dangers.values()) >= _WORTH_A_WARNING):
        return None
    foe = max(dangers, key=dangers.__getitem__)
    others = [each.name for each in dangers if each is not foe]
    who = (
        f"{foe.name} and {others[0] if len(others) == 1 else f'{len(others)} more'} are" if others else f"{foe.name} is"
    )
    return Stop(f"sees that {who} about to strike", foe)


def _was_just_asked(world: World, fighter: Fighter) -> bool:
    """Whether the player has just made a choice that the coming blow was part of. A blow of his own ends that."""
    last, _ = latest_orders(world, fighter)
    if last and action_for(world, last.order.do).strikes and not fighter.has(Doing):
        return False
    return any(
        (isinstance(each, Ordered) or (isinstance(each, Answered) and each.about == ORDERS))
        and each.fighter == fighter.name
        and world.second - LEAD_S <= each.second < world.second
        for each in world.input_log.inputs
    )


def _danger(world: World, foe: Fighter, fighter: Fighter) -> float:
    """The chance that the foe's blow fells the fighter, or if it is greater, throws him at what a step would avoid."""
    doing = foe.get(Doing)
    is_aimed = doing and doing.order.target == fighter.name and not legality.refusal(world, foe, doing.order)
    seen = forecast(world, foe, doing.order, quickly=True, answered=False) if doing and is_aimed else None
    blow = seen.blow if seen else plain_blow(world, foe, fighter, quickly=True)
    if blow is None:
        return 0
    thrown = 0 if held_fast(fighter) else sum(blow.chances[name] for name in ("slam", "fall", "hazard"))
    return max(thrown, blow.chances["kill"] + blow.chances.get("pain", 0))


def _is_about_to_strike(world: World, foe: Fighter, fighter: Fighter) -> bool:
    """True if a foe who means this fighter is near and has just become due, or is ready and closing in.

    The orders that the foe gives in this second are not looked at, so he may yet do something else.
    """
    due_in_s, engaged = world.rules.seconds_until_due(world, foe), foe.get(Engaged)
    if due_in_s > 0 or not world.rules.can_act(foe):
        return False
    doing = foe.get(Doing)
    meant = doing.order.target if doing and doing.order.target else engaged.foe.name if engaged else fighter.name
    if meant != fighter.name:
        return False
    stride, short_ft = stride_in(foe, world.second - 1), gap_ft(foe, fighter) - foe[Reach].reach_ft
    is_closing = stride is not None and short_ft <= distance_ft(stride.start, foe.at)
    is_near = due_in_s == 0 and short_ft <= _ONE_SECONDS_JOG_FT and world.terrain.clear(foe.at, fighter.at)
    return (is_closing or is_near) and not is_kept_off(world, foe, fighter)
