"""The system that decides who strikes this second, and in what order the dice are rolled."""

import esper

from tactics.engine.orders.base import action_for, aimed_at
from tactics.engine.spatial.queries import can_strike, holder_of, is_busy
from tactics.engine.state.components import Doing
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.hackmaster.character.sheet import Sheet
from tactics.hackmaster.combat.attack import strikes_first
from tactics.hackmaster.combat.blow import Swing
from tactics.hackmaster.combat.count import can_act, is_due
from tactics.hackmaster.combat.exchange import Exchange, may_attack
from tactics.hackmaster.components import Aiming, Braced, Charging, OwedAttacks, PastOpponents, TwoCounts
from tactics.hackmaster.maneuvers import called_shot, charge, styles, two_weapons, unarmed
from tactics.hackmaster.orders.attacks import Offense


class BlowSystem(esper.Processor):
    def process(self, world: World) -> None:
        if world.having(Aiming):
            called_shot.drop_spoiled_aims(world)
        ready = [
            (fighter, doing.order)
            for fighter, doing in world.having(Doing)
            if is_due(world, fighter) and can_act(fighter) and not is_busy(world, fighter)
        ]
        braced = self._braced(world) if world.having(Charging) else []
        owed = self._owed(world) if world.having(OwedAttacks) else []
        if not (ready or braced or owed):
            return
        swings = [
            swing
            for fighter, order in ready
            if isinstance(action := action_for(world, order.do), Offense)
            and not (braced and any(fighter is each.attacker for each in braced))
            and (swing := action.swing(world, fighter, order))
        ]
        if len(swings) > 1:
            by_attacker = {swing.attacker: swing for swing in swings if not called_shot.must_aim_first(swing)}
            swings = [swing for swing in swings if not self._outreached(swing, by_attacker.get(swing.target))]
        for swing in [each for each in swings if each.style.aim and called_shot.must_aim_first(each)]:
            called_shot.take_aim(world, swing)
            swings.remove(swing)
        exchange = Exchange(world)
        exchange.commit(braced)
        for swing in braced:
            if exchange.strike(swing).result == "hit":
                charge.fall_short(world, swing.target, "he ran onto a set weapon")
                swings = [each for each in swings if each.attacker is not swing.target]
        exchange.commit(swings)
        for swing in swings:
            exchange.strike(swing)
        if world.having(TwoCounts):
            exchange.commit(swings := two_weapons.second_blows(world, swings))
            for swing in swings:
                exchange.strike(swing)
        for attacker, target in owed:
            exchange.free_attack(attacker, target)
        for fighter, order in ready:
            if order.do == "slip" and holder_of(fighter):
                exchange.afterwards.append(unarmed.try_to_slip(world, fighter))
        exchange.finish()

    def _outreached(self, swing: Swing, answer: Swing | None) -> bool:
        """Whether this swing waits a second: in the first exchange between two men, the longer reach strikes first."""
        mine, foe = swing.attacker, swing.target
        return (
            answer is not None
            and answer.target is mine
            and foe.entity not in mine[PastOpponents].foes
            and not (answer.style.missile or swing.style.missile)
            and self._is_longer(answer, swing)
        )

    def _is_longer(self, swing: Swing, other: Swing) -> bool:
        """Whether a swing has the longer reach. A tie that a talent has made goes to the longer weapon."""
        arm, others = (each.style.arm(each.attacker) for each in (swing, other))
        if arm.reach_ft == others.reach_ft and other.attacker[Sheet].talents.parts("reach", others.weapon.name):
            return strikes_first(arm.weapon.reach, others.weapon.reach)
        return strikes_first(arm.reach_ft, others.reach_ft)

    def _braced(self, world: World) -> list[Swing]:
        swings: dict[Fighter, Swing] = {}
        for charger, _ in world.having(Charging):
            foe = aimed_at(world, charger[Doing].order)
            if foe.has(Braced) and may_attack(foe) and not is_busy(world, foe) and can_strike(world, foe, charger):
                swings.setdefault(foe, Swing(foe, charger, styles.SET))
        return list(swings.values())

    def _owed(self, world: World) -> list[tuple[Fighter, Fighter]]:
        due = []
        for fighter, owed in world.having(OwedAttacks):
            due += [(fighter, target) for second, target in owed.blows if second == world.second]
            owed.blows = [each for each in owed.blows if each[0] > world.second]
            if not owed.blows:
                fighter.drop(OwedAttacks)
        return due
