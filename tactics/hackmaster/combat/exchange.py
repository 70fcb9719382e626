"""Resolves all the blows of one second. They land together, with the gear and states from before the first."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from tactics.dice import Sum
from tactics.engine import changes
from tactics.engine.spatial.queries import can_strike
from tactics.engine.spatial.space import gap_ft
from tactics.engine.spatial.what_if import WhatIf
from tactics.engine.state.components import Doing, Facing, Fleeing, Out, PressOffer, Shove, Stance
from tactics.engine.state.effects import Casting, SpellFatigued
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.geometry import toward
from tactics.hackmaster.character import ammunition, gear
from tactics.hackmaster.character.fighting_styles import Grip
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat import count, hits, wounds
from tactics.hackmaster.combat.attack import Verdict, judge
from tactics.hackmaster.combat.blow import Blow, Retreat, Style, Swing, Terms
from tactics.hackmaster.combat.defense import retreat_ft, retreats_open
from tactics.hackmaster.combat.rolls import D20P, roll
from tactics.hackmaster.combat.terms import burdens_after, terms_of
from tactics.hackmaster.components import (
    Aiming,
    Braced,
    Burdens,
    Charging,
    Count,
    Hands,
    Overextended,
    OwedAttacks,
    Parrying,
    PastAttackers,
    PastOpponents,
)
from tactics.hackmaster.events import Attacked
from tactics.hackmaster.maneuvers import styles, two_weapons
from tactics.hackmaster.talents import luck
from tactics.hackmaster.talents.combined import Talents
from tactics.hackmaster.talents.luck import Luck


class Exchange:
    def __init__(self, world: World) -> None:
        self.world = world
        self.afterwards: list[Callable[[], object]] = []
        self._retreats: dict[Fighter, Retreat] = {}
        self._struck: list[Fighter] = []
        self._cleavers: list[tuple[Fighter, Fighter]] = []
        """Each attacker who has a talent that cleaves and has landed a blow, with his target."""

    def commit(self, swings: Sequence[Swing]) -> None:
        """Give each attacker his style's penalties, which apply from this second, before any blow is rolled."""
        for swing in swings:
            attacker = swing.attacker
            swing.carried = attacker[Burdens].attack
            attacker.add(burdens_after(swing.style, attacker[Burdens], self.world.second))
            attacker.drop(PressOffer)
            for state in (Parrying, Aiming):
                if state in attacker:
                    self.world.leave(attacker, state)
            if swing.style.overextends:
                self.world.enter(attacker, Overextended())
            elif Overextended in attacker:
                self.world.leave(attacker, Overextended)

    def strike(self, swing: Swing) -> Verdict:
        world, attacker, target, style = self.world, swing.attacker, swing.target, swing.style
        if style.provokes and not swing.free and not gear.melee_weapon(attacker) and gear.melee_weapon(target):
            self.free_attack(target, attacker)
        terms = self._terms(swing)
        attack, defense = self._roll(swing, terms)
        if attacker.has(Luck) or target.has(Luck):
            attack, defense = luck.on_a_blow(world, attacker, target, attack, defense)
        profession = target[Sheet].profession
        verdict = judge(
            attack.total,
            attack.natural,
            defense.total,
            defense.natural,
            shield=terms.guard.shield is not None,
            near_perfect_from=profession.near_perfect_defense if profession else 19,
            critical_from=terms.critical_from,
        )
        wait = style.wait_on_hit if style.wait_on_hit and verdict.result == "hit" else terms.wait
        due = max(attacker[Count].due, world.second) if swing.free else world.second + wait
        self._report(swing, terms, attack, defense, verdict, due)
        self._note_defense(swing, terms.guard.retreat)
        earns = not swing.free and not style.missile
        maneuver = self._traded_maneuver(attacker, target) if earns and verdict.near_perfect else None
        if verdict.result != "miss":
            landed = verdict._replace(near_perfect=False) if maneuver else verdict
            style.lands(Blow(world, attacker, target, style, terms, landed, self.afterwards))
            if attacker.has(Talents) and attacker[Talents].cleaves and not style.missile:
                self._cleavers.append((attacker, target))
        if not swing.free:
            self._spend_attack(swing, due, verdict)
        if maneuver:
            self.strike(Swing(attacker, target, maneuver, free=True, carried=attacker[Burdens].style))
        if earns:
            self._answer_naturals(attacker, target, verdict)
        return verdict

    def free_attack(self, attacker: Fighter, target: Fighter) -> None:
        """Strike a free attack, which is lost if the attacker cannot act or reach his target."""
        if may_attack(attacker) and not target.has(Out) and can_strike(self.world, attacker, target):
            self.strike(Swing(attacker, target, styles.plain_style(attacker), free=True))

    def finish(self) -> None:
        """Once every blow has landed, put out the slain and apply the changes to gear and states."""
        self._put_out_the_slain()
        if self._cleavers:
            self._cleave()
        for change in self.afterwards:
            change()

    def _put_out_the_slain(self) -> None:
        for fighter in self._struck:
            wounds.put_out_if_slain(self.world, fighter)

    def _cleave(self) -> None:
        """Give one free attack, at the nearest other foe in reach, to each who has the talent and has felled a man."""
        world = self.world
        for attacker in dict.fromkeys(each for each, target in self._cleavers if target.has(Out)):
            reached = [foe for foe in world.enemies(attacker) if can_strike(world, attacker, foe)]
            if reached and may_attack(attacker) and (talent := attacker[Talents].cleaves):
                style = replace(styles.plain_style(attacker), manner=talent.name)
                self.strike(Swing(attacker, min(reached, key=partial(gap_ft, attacker)), style, free=True))
        self._put_out_the_slain()

    def _terms(self, swing: Swing) -> Terms:
        world, defender = self.world, swing.target
        stance, retreating = defender.get(Stance), self._retreats.get(defender)
        if stance is None or stance.name != "ask" or not (retreating or (ways := retreats_open(world, swing))):
            return terms_of(world, swing, retreating)
        prompt = f"{swing.attacker.name} strikes at {defender.name}. How does he defend?"
        chosen = retreating.name if retreating else world.ask(defender, "defense", ("stand", *ways), ways[0], prompt)
        with WhatIf(world) as what_if:
            what_if.add(defender, Stance(chosen))
            return terms_of(world, swing, retreating)

    def _roll(self, swing: Swing, terms: Terms) -> tuple[Sum, Sum]:
        guard = terms.guard
        self.world.striking = self.world.second, swing.attacker.name, swing.target.name
        attack = roll(self.world, swing.attacker, "attack", D20P, plus=terms.attack)
        if swing.style.missile and guard.shield:
            attack = attack.brought_to(min(attack.total, guard.shield.cover), "shield's cover")
        return attack, roll(self.world, swing.target, "defense", guard.die, plus=guard.modifiers)

    def _report(self, swing: Swing, terms: Terms, attack: Sum, defense: Sum, verdict: Verdict, due: int) -> None:
        world, attacker, style, weapon = self.world, swing.attacker, swing.style, terms.arm.weapon
        if style.missile:
            changes.face(world, attacker, toward(attacker.at, swing.target.at), attacker[Facing].foe)
            motion = "throw" if weapon.thrown else "shoot"
        else:
            motion = style.motion or ("thrust" if weapon.type == "piercing" else "swing")
        world.emit(
            Attacked(
                world.second,
                attacker.name,
                target=swing.target.name,
                style=style.name,
                attack=attack.total,
                defense=defense.total,
                result=verdict.result,
                next=due,
                weapon=weapon.name,
                motion=motion,
                attack_roll=attack,
                defense_roll=defense,
                manner=style.label,
                free=swing.free,
                naturals=verdict.naturals,
                off_hand=style.off_hand,
                by_table=verdict.critical and hits.uses_critical_table(world, style, terms),
            )
        )

    def _note_defense(self, swing: Swing, retreat: Retreat | None) -> None:
        world, attacker, target = self.world, swing.attacker, swing.target
        self._struck.append(target)
        count.startle(world, target, world.second + count.STARTLED_SECONDS)
        if swing.style.missile:
            return
        burdens = target[Burdens]
        burdens.next_defense, burdens.has_defended = {}, True
        attacker[PastOpponents].foes.add(target.entity)
        target[PastOpponents].foes.add(attacker.entity)
        if past := target.get(PastAttackers):
            past.foes.add(attacker.entity)
        if retreat and target not in self._retreats:
            self._retreats[target] = retreat
            changes.shove(target, Shove(toward(attacker.at, target.at), retreat_ft(target, retreat), retreat.name))
            target[Burdens].attack[retreat.label] = retreat.next_attack

    def _spend_attack(self, swing: Swing, due: int, verdict: Verdict) -> None:
        world, attacker, style = self.world, swing.attacker, swing.style
        if attacker.has(Grip) and attacker[Grip].style.two_counts:
            two_weapons.spend(world, swing, due)
        else:
            count.set_due(world, attacker, due, reloading=style.missile)
        for state in (Charging, Braced):
            if state in attacker:
                world.leave(attacker, state)
        weapon = style.arm(attacker).weapon
        is_gone = weapon.thrown and not ammunition.has_another(attacker, weapon)
        if style.missile and attacker.has(ammunition.Ammunition):
            self.afterwards.append(lambda: ammunition.spend(world, attacker, weapon))
        if is_gone:
            lands_at = swing.target.at
            self.afterwards.append(lambda: gear.drop_weapon(world, attacker, "thrown", lands_at))
        if attacker[Hands].routine:
            self.afterwards.append(lambda: gear.advance_routine(world, attacker))
        goes_on = style.wait_on_hit and verdict.result == "hit"
        if swing.ordered and not goes_on and (is_gone or not attacker[Doing].order.repeat):
            changes.finish(world, attacker)

    def _answer_naturals(self, attacker: Fighter, defender: Fighter, verdict: Verdict) -> None:
        if verdict.perfect_defense:
            self.free_attack(defender, attacker)
        if verdict.near_perfect_defense and self._within_a_blow(defender, attacker):
            if maneuver := self._traded_maneuver(defender, attacker):
                self.strike(Swing(defender, attacker, maneuver, free=True, carried=defender[Burdens].style))
            else:
                self.strike(Swing(defender, attacker, _counter_style(defender), free=True))
        if verdict.fumble:
            self._owe_free_attack(defender, attacker)
        if verdict.defense_fumble:
            self._owe_free_attack(attacker, defender)

    def _owe_free_attack(self, attacker: Fighter, target: Fighter) -> None:
        (attacker.get(OwedAttacks) or attacker.add(OwedAttacks([]))).blows.append((self.world.second + 1, target))

    def _within_a_blow(self, fighter: Fighter, foe: Fighter) -> bool:
        return may_attack(fighter) and (can_strike(self.world, fighter, foe) or can_strike(self.world, foe, fighter))

    def _traded_maneuver(self, fighter: Fighter, foe: Fighter) -> Style | None:
        """The unarmed maneuver that the fighter takes in place of a near-perfect roll's bonus, or None."""
        world = self.world
        legal = styles.free_maneuvers(world, fighter, foe)
        if not legal or not self._within_a_blow(fighter, foe):
            return None
        usual = fighter[Sheet].who.near_perfect
        prompt = f"A near-perfect roll. Does {fighter.name} trade its bonus for a free maneuver?"
        choice = world.ask(fighter, "near_perfect", ("no", *legal), usual if usual in legal else "no", prompt)
        return legal.get(choice)


def may_attack(fighter: Fighter) -> bool:
    return count.can_act(fighter) and not any(map(fighter.has, (Parrying, Fleeing, Casting, SpellFatigued)))


def _counter_style(defender: Fighter) -> Style:
    """The free blow that a near-perfect defense earns: a punch, an off-hand blow, or a thief's stab."""
    if two_weapons.counters_with_off_hand(defender):
        return styles.with_off_hand(styles.NORMAL)
    profession, weapon = defender[Sheet].profession, gear.melee_weapon(defender)
    if profession is None or profession.counterstab is None:
        return styles.PUNCH
    return styles.NORMAL if weapon and weapon.name == profession.counterstab else styles.STAB
