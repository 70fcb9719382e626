"""The controller that casts for an AI's fighter when that is worth more than his weapon, and otherwise defers to it."""

from collections.abc import Iterator, Sequence

from tactics.ai.casting.aims import aims_for, suppose_they_go_on
from tactics.ai.casting.worth import worth_of
from tactics.ai.race import Choice, best
from tactics.engine.magic.areas import Aim
from tactics.engine.magic.cast import cannot_afford, cannot_cast, cast_action
from tactics.engine.magic.forecast import SpellForecast
from tactics.engine.orders import legality
from tactics.engine.orders.base import action_for
from tactics.engine.ruleset import Hints
from tactics.engine.spatial.queries import target_of
from tactics.engine.spatial.routes import WithinReach, is_open, route
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Doing, Engaged, Out, Prone
from tactics.engine.state.effects import Casting, Repertoire, SpellFatigued
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Question
from tactics.engine.state.order import Order, order_to, plain_attack
from tactics.engine.state.spell import Spell
from tactics.engine.state.world import Controller, World

_WORTH_CASTING = 0.06
"""The least share of a man's strength for which he spends a spell."""
_CLOSES_FT_A_SECOND = 10
_KEEPS_BACK_FT = 20
_STANDS_OFF_S = 30
"""For how long after the last blow or spell he still waits for a chance to cast, before he goes in with his weapon."""


class Caster:
    def __init__(self, fighter_ai: Controller, hints: Hints) -> None:
        self._ai, self._hints = fighter_ai, hints

    def orders(self, world: World, fighter: Fighter) -> Sequence[Order]:
        if not fighter.has(Repertoire) or not world.rules.can_act(fighter):
            return self._ai.orders(world, fighter)
        if casting := fighter.get(Casting):
            return self._aim_again(world, fighter, casting)
        if not fighter.has(Prone) and (choice := best(self._castings(world, fighter))) and choice.gain > 0:
            doing = fighter.get(Doing)
            return [] if doing and doing.order.is_same_as(choice.order) else [choice.explained()]
        if order := self._keep_back(world, fighter):
            return [order]
        return self._ai.orders(world, fighter)

    def next_call(self, fighter: Fighter) -> Sequence[int]:
        casting = fighter.get(Casting)
        return (casting.goes_off_at,) if casting else self._ai.next_call(fighter)

    def answer(self, world: World, fighter: Fighter, question: Question) -> str:
        return self._ai.answer(world, fighter, question)

    def _castings(self, world: World, fighter: Fighter) -> Iterator[Choice]:
        """The best aim of each spell that he can cast, with its worth over that of the blows that he gives up."""
        for known in fighter[Repertoire].known.values():
            if cannot_cast(fighter, known):
                continue
            seconds = cast_action(world).rules.casting_seconds(known.spell)
            if aimed := _best_aim(world, fighter, known.spell, seconds):
                walk_s = _seconds_to_touch(world, fighter, aimed.order)
                goes_off, risk = _danger(world, fighter, known.spell, seconds + walk_s)
                cost = _WORTH_CASTING + risk + _blows_given_up(world, fighter, seconds + walk_s)
                yield Choice(aimed.gain * goes_off - cost, aimed.order, aimed.why)

    def _aim_again(self, world: World, fighter: Fighter, casting: Casting) -> list[Order]:
        """As a spell that has a range is about to go off, he aims it afresh."""
        if world.second == casting.goes_off_at and isinstance(casting.spell.reach, int):
            aimed = _best_aim(world, fighter, casting.spell, 1)
            if aimed and not aimed.order.is_same_as(casting.order):
                return [aimed.explained()]
        return []

    def _keep_back(self, world: World, fighter: Fighter) -> Order | None:
        """While he has a spell for a foe at a distance and a friend to fight, he only comes within range."""
        known = [each.spell for each in fighter[Repertoire].known.values() if not cannot_afford(fighter, each)]
        range_ft = max((each.reach for each in known if each.is_hostile and isinstance(each.reach, int)), default=0)
        is_alone = world.crowd.sides[fighter.side] == 1 and not fighter.has(SpellFatigued)
        if range_ft < _KEEPS_BACK_FT or is_alone or fighter.has(Engaged) or fighter.has(Prone) or _is_a_lull(world):
            return None
        if world.terrain.hazard_under(fighter.at, fighter.body.body_ft) or not world.enemies(fighter):
            return None
        foe = min(world.enemies(fighter), key=lambda each: gap_ft(fighter, each))
        if world.terrain.clear(fighter.at, foe.at) and gap_ft(fighter, foe) <= range_ft / 2:
            return order_to("wait")
        stretch = (route(world, fighter, WithinReach(foe, 0)) or [])[: self._hints.stretch_ft]
        order = order_to("move", to=stretch[-1]) if stretch and is_open(world, fighter, stretch) else order_to("wait")
        return order_to("wait") if legality.refusal(world, fighter, order) else order


def _best_aim(world: World, fighter: Fighter, spell: Spell, seconds: int) -> Choice | None:
    """The legal aim of this spell that is worth most, once everyone has gone on as he is for so many seconds."""
    with WhatIf(world) as what_if:
        if spell.area:
            suppose_they_go_on(what_if, fighter, seconds)
        orders = [each for each in aims_for(world, fighter, spell) if not legality.refusal(world, fighter, each)]
        weighed = ((order, *worth_of(world, Aim.of(world, fighter, spell, order))) for order in orders)
        return best(Choice(worth, order, _reason(seen)) for order, worth, seen in weighed)


def _reason(seen: SpellForecast) -> str:
    spell, touched = seen.spell, [each for each in seen.prospects if not each.is_immune]
    if spell.area is None and touched:
        [one] = touched
        if spell.heal:
            return f"{spell.name} heals {one.fighter} of about {one.mean_healed:.0f}"
        return f"{spell.name} is best spent on {one.fighter}: {one.takes_hold:.0%} to take hold"
    if not touched:
        return f"{spell.name} is best placed there"
    friends = sum(each.is_friend for each in touched)
    return f"{spell.name} takes in {_counted(len(touched) - friends, 'foe')} and {_counted(friends, 'friend')}"


def _counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number > 1)}"


def _seconds_to_touch(world: World, fighter: Fighter, order: Order) -> int:
    goal = cast_action(world).approach(world, fighter, order)
    return max(0, gap_ft(fighter, goal.foe)) // _CLOSES_FT_A_SECOND if isinstance(goal, WithinReach) else 0


def _danger(world: World, fighter: Fighter, spell: Spell, seconds: int) -> tuple[float, float]:
    """The chance that no blow ruins a casting of this length, and the further harm that casting lays him open to."""
    attack, at_him, goes_off, risk = action_for(world, "attack"), plain_attack(fighter.name), 1.0, 0.0
    for foe in world.enemies(fighter):
        if target_of(foe) is not fighter or not world.rules.can_act(foe):
            continue
        strikes_in = max(world.rules.seconds_until_due(world, foe), gap_ft(foe, fighter) // _CLOSES_FT_A_SECOND)
        if strikes_in < seconds:
            usual = attack.preview(world, foe, at_him)
            with WhatIf(world) as what_if:
                what_if.add(fighter, Casting(spell, order_to("cast", spell=spell.name), world.second + seconds))
                open_to = attack.preview(world, foe, at_him)
            goes_off, risk = goes_off * (1 - open_to.chances["hit"]), risk + open_to.harm - usual.harm
    return goes_off, risk


def _blows_given_up(world: World, fighter: Fighter, seconds: int) -> float:
    """The harm that his weapon would have done in the time that a casting costs an engaged man."""
    engaged = fighter.get(Engaged)
    if engaged is None or engaged.foe.has(Out):
        return 0.0
    blow = action_for(world, "attack").preview(world, fighter, plain_attack(engaged.foe.name))
    waited_s = max(0, blow.wait - max(0, world.rules.seconds_until_due(world, fighter)))
    return blow.harm * (seconds + waited_s) / blow.wait


def _is_a_lull(world: World) -> bool:
    """Whether nobody has struck or cast for so long that waiting for a better moment could stall the fight."""
    for event in reversed(world.events):
        if world.second - event.second > _STANDS_OFF_S:
            return True
        if event.type in ("attack", "cast"):
            return False
    return False
