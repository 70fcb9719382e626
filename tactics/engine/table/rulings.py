"""What is done at the table and not in the fight: arrivals, new dice, real dice, and the game master's changes."""

from collections.abc import Sequence
from dataclasses import replace

import esper

from tactics.common.errors import InputError
from tactics.common.names import match
from tactics.dice import Sum
from tactics.engine import changes, spawn
from tactics.engine.magic import timed
from tactics.engine.state.components import KnockedBack, Out
from tactics.engine.state.events import NewDice, Noted, Overruled
from tactics.engine.state.fighter import Body, Fighter
from tactics.engine.state.inputs import HELD, Push, Question, Reseeded, Ruled, Ruling, TableDice, Unanswered
from tactics.engine.state.setup import MAX_FIGHTERS
from tactics.engine.state.sight import Hidden, Waiting
from tactics.engine.state.spell import Spell
from tactics.engine.state.world import World
from tactics.engine.table.rules import TableRules
from tactics.grid.geometry import Point, bodies_overlap, distance_ft, toward


class RulingSystem(esper.Processor):
    def __init__(self, rules: TableRules) -> None:
        self._rules = rules

    def process(self, world: World) -> None:
        if world.awaited:
            spawn.bring_in_arrivals(world)
        if inputs := world.input_log.given(world.second):
            rulings: list[Ruling] = []
            for given in inputs:
                if isinstance(given, Ruled) and not given.ruling.afterwards:
                    rulings.append(given.ruling)
                elif isinstance(given, Reseeded | TableDice):
                    apply_rulings(world, self._rules, rulings)
                    rulings = []
                    _change_dice(world, given)
            apply_rulings(world, self._rules, rulings)
        if world.input_log.holds_at == world.second:
            raise Unanswered(Question("", HELD, (), "", "The count is held"))


class LateRulingSystem(esper.Processor):
    """Applies the rulings marked `afterwards`, just before the end of the fight is judged, and then runs `refresh`."""

    def __init__(self, rules: TableRules, *refresh: esper.Processor) -> None:
        self._rules, self._refresh = rules, refresh

    def process(self, world: World) -> None:
        if inputs := world.input_log.given(world.second):
            late = [each.ruling for each in inputs if isinstance(each, Ruled) and each.ruling.afterwards]
            for together in _batches(late):
                world.emit_held_events()
                apply_rulings(world, self._rules, together)
                for system in self._refresh:
                    system.process(world)


def apply_rulings(world: World, rules: TableRules, rulings: Sequence[Ruling]) -> None:
    """Carry out these rulings, and all that follows from those marked `at_once`. Raises InputError if one cannot be."""
    for together in _batches(rulings):
        for ruling in together:
            _apply(world, rules, ruling)
        if together[0].at_once:
            for system in rules.consequences(moved=any(each.push or each.at for each in together)):
                system.process(world)
            world.emit_held_events()


def heal_by(world: World, rules: TableRules, patient: Fighter, points: int) -> None:
    """Heal as a cure of so many points would."""
    cure = Spell.read({"name": "the game master", "heal": points})
    rules.magic.heal(world, patient, cure, Sum.of((), {"ruled": points}))


def _change_dice(world: World, given: Reseeded | TableDice) -> None:
    if isinstance(given, TableDice):
        world.roll_at_the_table(given.fighters)
    else:
        world.dice.reseed(given.seed)
        world.emit(NewDice(world.second, given.seed))


def _batches(rulings: Sequence[Ruling]) -> list[list[Ruling]]:
    """The rulings, in the groups that were given together."""
    batches: list[list[Ruling]] = []
    for ruling in rulings:
        if ruling.with_last and batches:
            batches[-1].append(ruling)
        else:
            batches.append([ruling])
    return batches


def _apply(world: World, rules: TableRules, ruling: Ruling) -> None:
    if ruling.note:
        world.emit(Noted(world.second, ruling.note))
    if ruling.entry is not None:
        _add_fighter(world, ruling)
    elif ruling.fighter:
        _rule_on(world, rules, _checked(world, ruling), ruling)


def _add_fighter(world: World, ruling: Ruling) -> None:
    entrant = world.setup.newcomer(ruling.entry or {})
    names = [*world.fighters, *(each.name for each in world.awaited)]
    if entrant.name in names or len(names) >= MAX_FIGHTERS:
        raise InputError(f"{entrant.name} cannot join: his name is taken, or the fight is full")
    if ruling.at_once and (free := changes.nearest_free_point(world, entrant.at, entrant.recruit.body.body_ft)):
        entrant = replace(entrant, at=free)
    _check_room(world, entrant.recruit.body, entrant.at, None)
    spawn.join(world, entrant)


def _checked(world: World, ruling: Ruling) -> Fighter:
    fighter = world.fighters.get(ruling.fighter or "")
    if fighter is None:
        raise InputError(f"there is no fighter named {ruling.fighter!r}")
    if strays := [state for state in ruling.states if state not in world.rules.rulable_states]:
        raise InputError(f"{strays[0]!r} cannot be ruled; choose from {', '.join(world.rules.rulable_states)}")
    if fighter.has(Out) and (ruling.push or ruling.effect or ruling.spell):
        raise InputError(f"{fighter.name} is out of the fight, so he cannot be pushed or put under an effect")
    if ruling.at:
        _check_room(world, fighter.body, ruling.at, fighter)
    return fighter


def _rule_on(world: World, rules: TableRules, fighter: Fighter, ruling: Ruling) -> None:
    world.emit(Overruled(world.second, fighter.name, ruling.hp, ruling.states, ruling.at, ", ".join(ruling.deeds)))
    if ruling.at:
        changes.let_go(world, fighter)
        changes.set_free(world, fighter)
        world.move(fighter, (fighter.at, ruling.at), "ruling")
        world.revision += 1  # not as a mere move, since he may have been lifted over a wall
    world.rules.overrule(world, fighter, ruling)
    if ruling.heal:
        if not rules.magic.can_be_healed(fighter):
            raise InputError(f"{fighter.name} is dead or gone, and no cure reaches him; bring him back under States")
        heal_by(world, rules, fighter, ruling.heal)
    if ruling.push:
        _push(world, rules, fighter, ruling.push)
    rules.harm(world, fighter, ruling)
    _change_effects(world, rules, fighter, ruling)
    if ruling.reveal:
        world.leave(fighter, Hidden)
        for foe in world.enemies(fighter) if not world.setup.fog else ():
            world.alert(foe, "sighted")
    if ruling.rouse:
        world.leave(fighter, Waiting)
    world.alert(fighter)


def _push(world: World, rules: TableRules, fighter: Fighter, push: Push) -> None:
    """Throw him as a spell of that force would. Whoever is farthest along the way flies first."""
    if push.away_from:
        direction, along_ft = toward(push.away_from, fighter.at), distance_ft(push.away_from, fighter.at)
    else:
        direction = push.toward or (0, 0)
        along_ft = direction[0] * fighter.at[0] + direction[1] * fighter.at[1]
    if direction == (0, 0):
        raise InputError(f"{fighter.name} stands on the very point, so the push has no direction")
    feet, prone = rules.magic.throw(world, fighter, push.force)
    if feet:
        changes.knock_back(fighter, KnockedBack(fighter, direction, push.force, feet, prone, along_ft))
    else:
        world.emit(Overruled(world.second, fighter.name, None, {}, None, "the push is too weak to move him"))


def _change_effects(world: World, rules: TableRules, fighter: Fighter, ruling: Ruling) -> None:
    magic, until = rules.magic, world.second + ruling.lasts if ruling.lasts else None
    for effect in timed.effects_on(fighter):
        if effect.name == ruling.lift:
            timed.take_off(world, magic, fighter, effect)
    if ruling.effect:
        spell = Spell.read(ruling.effect.model_dump())
    elif ruling.spell:
        spell = rules.spells(fighter)[match(ruling.spell, rules.spells(fighter), "spell")]
        if not spell.lingers:
            raise InputError(f"{spell.name} leaves no timed effect")
    else:
        return
    potency = magic.roll_potency(world, fighter, spell).total if spell.state == "held" else 0
    until = until or timed.roll_until(world, fighter, spell)
    ruled = timed.effect_of(spell, fighter, world.second, until, potency)
    timed.put_on(world, magic, fighter, ruled)


def _check_room(world: World, body: Body, at: Point, himself: Fighter | None) -> None:
    others = (each for each in world.crowd.standing if each is not himself)
    if not world.terrain.fits(at, body.body_ft) or any(
        bodies_overlap(at, body.body_ft, each.at, each.body.body_ft) for each in others
    ):
        raise InputError(f"there is no room for him at {list(at)}")
