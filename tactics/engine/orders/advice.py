"""What an order tells an AI about itself, so that the AI can weigh it without knowing what it is."""

import math
from typing import ClassVar

from tactics.engine.orders.rough import Sketch
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.engine.state.world import World


class Advice:
    """The part of an `Action` that only an AI asks for. With `preview` and `suppose` it is all that an AI is told."""

    guards: ClassVar[bool] = False
    """True for an order that readies him for a blow that is about to fall on him."""
    changes_footing: ClassVar[bool] = False
    """True for an order that is no blow, but changes his gear, his wounds or a hold for some time to come."""
    drops_weapon: ClassVar[bool] = False
    """True for an order that leaves the weapon that he held on the floor."""
    is_free_step: ClassVar[bool] = False
    """True for an order that moves him to its `to` and still lets him strike at once."""

    def is_worth_weighing(self, world: World, fighter: Fighter, order: Order) -> bool:
        """False for a legal order that this fighter would not think of, or whose preview would mislead him."""
        return True

    def sketch(self, world: World, fighter: Fighter, order: Order, *, from_behind: bool) -> Sketch | None:
        """For a blow, its rough odds in any place. With None, an AI asks for a preview in each."""
        return None

    def chance(self, world: World, fighter: Fighter, order: Order) -> float:
        """For an order that is no blow, about how likely it is to do what `suppose` says."""
        return 1

    def lasts_s(self, fighter: Fighter, order: Order) -> float:
        """About how long the order's effect lasts against a foe who makes no change of footing to end it."""
        return math.inf

    def stops_loss(self, world: World, fighter: Fighter, order: Order) -> float:
        """The share of a man's strength that is being lost each second, and that the order would save."""
        return 0

    def hastens_friends_s(self, world: World, fighter: Fighter) -> int:
        """The seconds, added up over the fighter's friends, by which an order of this kind lets them act sooner."""
        return 0

    def keeps_off(self, fighter: Fighter, order: Order) -> bool:
        """Whether a hit keeps the foe out of reach."""
        return False

    def defense_change(self, fighter: Fighter, order: Order) -> int:
        """The most points that a blow adds to the fighter's own defense, or if below 0, takes from it."""
        return 0

    def is_timely(self, world: World, fighter: Fighter, foe: Fighter, *, strikes_now: bool) -> bool:
        """For a guard, whether this is the second to take it. `strikes_now` says that the foe's blow falls in it."""
        return strikes_now

    def must_stand_still(self, fighter: Fighter, foe: Fighter) -> bool:
        """For a guard, whether he has taken it against this foe, and would spoil it by moving."""
        return False

    def is_seen_through(self, fighter: Fighter, order: Order) -> bool:
        """Whether the time that he has spent on the order would be lost if he changed his mind."""
        return self.changes_footing

    def foiled_by(self, world: World, fighter: Fighter, order: Order) -> str | None:
        """What the foe has done, if anything, that makes it foolish to go on with an order that is under way."""
        return None

    def reason(self, order: Order, foe: Fighter) -> str:
        """What an AI says when it picks an order that is no blow."""
        return f"it leaves him the better placed against {foe.name}"
