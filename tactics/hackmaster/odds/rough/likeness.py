"""What of two fighters a sketch depends on. Pairs that are alike in all of it share one, from fight to fight."""

from collections.abc import Hashable

from tactics.engine.spatial.routes import Heading
from tactics.engine.state import components as shared
from tactics.engine.state.fighter import Body, Fighter, Position
from tactics.engine.state.world import World
from tactics.hackmaster import components as own
from tactics.hackmaster.character.abilities import Abilities
from tactics.hackmaster.character.sheet import Arm, Sheet
from tactics.hackmaster.maneuvers.backstab import Backstabber
from tactics.hackmaster.talents.combined import Talents
from tactics.hackmaster.talents.last_stand import MayStandFast
from tactics.hackmaster.talents.luck import Luck, usual_spending

_READ_BELOW = {Sheet, Abilities, Arm, Luck, own.Hands, own.Burdens, shared.Stance}
_NO_MATTER = frozenset(
    (
        *_READ_BELOW,
        *(Body, Position, Heading, Talents, Backstabber, MayStandFast),
        *(shared.Reach, shared.Armed, shared.Facing, shared.Target, shared.Engaged, shared.Cramped, shared.Given),
        *(shared.Doing, shared.Alerted, shared.Stride, shared.Busy, shared.PressOffer, shared.Pressing),
        *(shared.DoorHistory, shared.OnHazard, shared.Reeling, shared.Script),
        *(own.Health, own.LastingEffects, own.Count, own.PastOpponents, own.OwedAttacks, own.Routed, own.Bleeding),
        *(own.Sprinted, own.RaisedAlarm, own.SawHalfFall, own.Charging, own.Braced, own.Warding, own.HeldAtBay),
    )
)
"""Components that are read below, or come with the sheet, or that a sketch does not depend on."""
_MARKS = frozenset(
    (
        *(shared.Prone, shared.Fleeing, shared.Pinned, shared.Grabbed, shared.Grabbing, shared.PressComing),
        *(own.Surprised, own.InPain, own.Parrying, own.Overextended, own.Aiming, own.OneArmed),
    )
)
"""Components that matter only by being there."""
_KNOWN = _NO_MATTER | _MARKS


def likeness(world: World, attacker: Fighter, target: Fighter) -> Hashable | None:
    """None if either has a component that is not named here, such as a spell's effect. Nothing is then shared.

    The modifiers of their `Burdens` are left out, since a sketch is shifted by those.
    """
    if not (_KNOWN.issuperset(attacker) and _KNOWN.issuperset(target)):
        return None
    burdens, stance = target[own.Burdens], target.get(shared.Stance)
    return (
        tuple(world.switches.values()),
        _gear(attacker),
        shared.Prone in attacker,
        _gear(target),
        _MARKS.intersection(target),
        world.second < burdens.no_dex_until,
        stance and stance.name,
        Luck in target and usual_spending(target),
    )


def _gear(fighter: Fighter) -> Hashable:
    """An `Arm` belongs to one sheet, and to one weapon of one quality."""
    hands = fighter[own.Hands]
    shield, style = hands.shield and hands.shield.name, hands.style and hands.style.name
    return fighter[Arm], fighter[Abilities], hands.held is None, shield, style, own.OneArmed in fighter
