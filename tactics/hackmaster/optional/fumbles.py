"""The fumble table: what else befalls a man whose natural 1 loses. Its bands have a source; the effects are ours."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

import esper

from tactics.dice import Die, Sum
from tactics.engine.spatial.queries import can_strike
from tactics.engine.spatial.space import gap_ft
from tactics.engine.state.components import Out
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.world import World
from tactics.grid.push import trace_alone
from tactics.hackmaster.character import gear
from tactics.hackmaster.character.sheet import Arm, Sheet
from tactics.hackmaster.combat import count, wounds
from tactics.hackmaster.combat.armor import dr_parts
from tactics.hackmaster.combat.damage import SHATTERS_BELOW, final_sum
from tactics.hackmaster.combat.rolls import D4P, D20P, feat_of_agility, roll
from tactics.hackmaster.components import Burdens, Count, Hands, Piece
from tactics.hackmaster.events import Attacked, Contest, Mishap
from tactics.hackmaster.optional.penalties import add_penalty, attacks_this_second, set_penalty

_D1000 = Die(1000)
_TWICE_ABOVE, _THRICE_ABOVE = 1100, 1200
_HINDERED_S, _FARTHEST_FT = 10, 15
_DIRECTIONS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


@dataclass(frozen=True, slots=True)
class _Fumble:
    """One roll on the table, with a method for each of its results."""

    world: World
    fighter: Fighter
    attack: Attacked
    rolled: Sum

    def nothing(self) -> None:
        self._tell("none", "comes to no harm")

    def hindered(self) -> None:
        self._tell("hindered", "is hindered")
        set_penalty(self.world, self.fighter, "hindered", {"attack": -2}, self.world.second + _HINDERED_S)

    def loose_gear(self) -> None:
        self._tell("loose_gear", "works his gear loose")
        add_penalty(self.world, self.fighter, "loose gear", {"attack": -1, "defense": -1})

    def damaged_weapon(self) -> None:
        world, fighter, piece = self.world, self.fighter, self._piece()
        if piece is None:
            damage = roll(world, fighter, "fumble", D4P)
            self._tell("damaged_weapon", "hurts what he struck with")
            wounds.wound(world, fighter, "fumble", damage.total, damage, source="fumble")
            wounds.put_out_if_slain(world, fighter)
            return
        ruin, hands = self._roll(4), fighter[Hands]
        piece.quality -= 1
        is_ruined = ruin.total == 1 or piece.quality < SHATTERS_BELOW
        what = f"ruins his {piece.weapon.name}" if is_ruined else f"damages his {piece.weapon.name}: -1 quality"
        self._tell("damaged_weapon", what, f"{ruin}, ruined on a 1")
        hands.off = None if is_ruined and piece is hands.off else hands.off
        (gear.lose_weapon if is_ruined and piece is hands.held else gear.refit)(world, fighter)

    def off_balance(self) -> None:
        fighter, seconds = self.fighter, self._roll(4)
        self._tell(
            "off_balance",
            f"is off balance: attacks {seconds.total} s later, and -2 on his next defense",
            f"seconds {seconds}",
        )
        fighter[Burdens].next_defense["off balance"] = -2
        due = max(count.main_due(fighter), self.world.second) + seconds.total
        count.set_due(self.world, fighter, due, reloading=fighter[Count].reloading)

    def strain(self) -> None:
        self._tell("strain", "strains himself")
        add_penalty(self.world, self.fighter, "strain", {"attack": -1})

    def hits_an_ally(self) -> None:
        world, fighter = self.world, self.fighter
        allies = (each for each in world.crowd.standing if each.side == fighter.side and each is not fighter)
        if near := [each for each in allies if can_strike(world, fighter, each)]:
            ally = min(near, key=lambda each: gap_ft(fighter, each))
            self._hit(ally, "hits_an_ally", f"hits {ally.name}")
        else:
            self._tell("hits_an_ally", "swings wide, but no friend is in reach")

    def loses_weapon(self) -> None:
        world, fighter, piece = self.world, self.fighter, self._piece()
        if piece is None:
            self._tell("loses_weapon", "has no weapon to lose")
            return
        direction, feet = self._roll(len(_DIRECTIONS)), self._roll(_FARTHEST_FT)
        self._tell("loses_weapon", f"sends his {piece.weapon.name} flying", f"direction {direction}", f"feet {feet}")
        flight = trace_alone(
            world.terrain, fighter.at, fighter.body.body_ft, _DIRECTIONS[direction.total - 1], feet.total
        )
        drop = gear.drop_weapon if piece is fighter[Hands].held else gear.drop_off_hand_weapon
        drop(world, fighter, "fumble", flight.path[-1])

    def hits_himself(self) -> None:
        self._hit(self.fighter, "hits_himself", "hits himself")

    def _hit(self, victim: Fighter, mishap: str, words: str) -> None:
        world, fighter, arm = self.world, self.fighter, self._arm()
        damage = roll(world, fighter, "damage", *arm.dice.dice, plus={arm.weapon.name: arm.dice.plus, **arm.damage})
        feat = Contest(
            roll(world, victim, "agility", D20P, plus={"Feat of Agility": feat_of_agility(victim)}),
            roll(world, fighter, "fumble", D20P),
        )
        self._tell(mishap, words, f"agility {feat.roll}", f"against {feat.against}")
        damage = final_sum(damage, "by his feat" if feat.holds else None)
        dr = dr_parts(victim, arm.weapon.dr_ignored, arm.weapon.type)
        wounds.wound(world, victim, "fumble", damage.total, damage, dr, source="fumble")
        wounds.put_out_if_slain(world, victim)

    def _piece(self) -> Piece | None:
        """The weapon that he struck with, unless it is a natural one or has left his hand."""
        hands = self.fighter[Hands]
        piece = hands.off if self.attack.off_hand else hands.held
        return piece if piece and piece.weapon.name == self.attack.weapon and not piece.weapon.natural else None

    def _arm(self) -> Arm:
        sheet, piece = self.fighter[Sheet], self._piece()
        weapon = piece.weapon if piece else sheet.weapon_named.get(self.attack.weapon, sheet.catalog.fists)
        return gear.arm_with(self.fighter, weapon, piece.quality if piece else 0)

    def _roll(self, sides: int) -> Sum:
        return roll(self.world, self.fighter, "fumble", Die(sides))

    def _tell(self, mishap: str, words: str, *rolls: str) -> None:
        self.world.emit(Mishap(self.world.second, self.fighter.name, mishap, self.rolled, words, rolls))


_TABLE: dict[int, Callable[[_Fumble], None]] = {
    200: _Fumble.nothing,
    263: _Fumble.hindered,
    436: _Fumble.loose_gear,
    616: _Fumble.damaged_weapon,
    688: _Fumble.off_balance,
    774: _Fumble.strain,
    864: _Fumble.hits_an_ally,
    1044: _Fumble.loses_weapon,
    _TWICE_ABOVE: _Fumble.hits_himself,
}
"""Each result, by the highest roll that gives it."""


class FumbleSystem(esper.Processor):
    switch = "fumble_tables"

    def process(self, world: World) -> None:
        for attack in attacks_this_second(world):
            fighter = world.fighters[attack.fighter]
            if "fumble" in attack.naturals and not fighter.has(Out):
                self._fumble(world, fighter, attack)

    def _fumble(self, world: World, fighter: Fighter, attack: Attacked) -> None:
        """Ours: the further rolls of a very bad fumble are plain, with nothing added for the margin."""
        first = roll(world, fighter, "fumble", _D1000, plus={"10 x the margin": 10 * (attack.defense - attack.attack)})
        rolls = [first]
        if first.total > _TWICE_ABOVE:
            times = 3 if first.total > _THRICE_ABOVE else 2
            world.emit(Mishap(world.second, fighter.name, "several", first, f"has {times} mishaps at once", ()))
            rolls = [roll(world, fighter, "fumble", _D1000) for _ in range(times)]
        for rolled in rolls:
            if not fighter.has(Out):
                top = list(_TABLE)[bisect_left(list(_TABLE), rolled.total)]
                _TABLE[top](_Fumble(world, fighter, attack, rolled))
