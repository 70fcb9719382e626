"""Where a spell is aimed, and who and what lies in its area. The fight, the odds and the window all ask here."""

from typing import NamedTuple

from tactics.common.names import find
from tactics.engine.magic.rules import SpellRules
from tactics.engine.state.components import Facing, Out
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.spell import Spell
from tactics.engine.state.world import World
from tactics.grid.areas import Zone
from tactics.grid.geometry import Point, squared_distance, toward


class Aim(NamedTuple):
    """One casting of a spell: who casts it, and at whom or where."""

    caster: Fighter
    spell: Spell
    target: Fighter | None
    at: Point

    @classmethod
    def of(cls, world: World, caster: Fighter, spell: Spell, order: Order) -> "Aim":
        """A spell that is aimed at a fighter follows him until it goes off."""
        target = caster if spell.reach == "self" else world.fighters[order.target] if order.target else None
        return cls(caster, spell, target, target.at if target else order.at or caster.at)

    @property
    def zone(self) -> Zone | None:
        area = self.spell.area
        if area is None:
            return None
        direction = toward(self.caster.at, self.at) if self.at != self.caster.at else self.caster[Facing].toward
        return Zone(area.shape, area.feet, self.caster.at if area.starts_at_caster else self.at, direction)

    @property
    def source(self) -> Point:
        """The point that the spell throws men away from."""
        return self.at if self.spell.area and self.spell.area.burst else self.caster.at

    def push_on(self, victim: Fighter) -> Point | None:
        """The direction in which a victim is thrown. Ours: from a burst's very center, away from the caster."""
        start = self.source if victim.at != self.source else self.caster.at
        return toward(start, victim.at) if victim.at != start else None


def touched_by(world: World, rules: SpellRules, aim: Aim) -> list[Fighter]:
    """Everyone whom the spell can affect, the farthest from its source first."""
    if zone := aim.zone:
        inside = [each for each in world.fighters.values() if zone.holds(world.terrain, each.at)]
        inside.sort(key=lambda each: -squared_distance(each.at, aim.source))
    else:
        inside = [aim.target] if aim.target else []
    return [each for each in inside if why_unaffected(rules, aim.caster, aim.spell, each) is None]


def why_unaffected(rules: SpellRules, caster: Fighter, spell: Spell, fighter: Fighter) -> str | None:
    if fighter.has(Out) and not (spell.heal and rules.can_be_healed(fighter)):
        return f"{fighter.name} is {'past healing' if spell.heal else 'out'}"
    tags = [*rules.tags(fighter), "friends" if fighter.side == caster.side else "foes"]
    if spell.only and not find(spell.only, tags):
        return f"{spell.name} affects only {spell.only}"
    return f"{spell.name} spares {spell.spares}" if spell.spares and find(spell.spares, tags) else None
