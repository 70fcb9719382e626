"""The tactician's choice among his options in a melee."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tactics.ai.depth import Depth
from tactics.ai.melee.options import Option, going_for, options
from tactics.ai.melee.reasons import reason
from tactics.ai.melee.scene import Scene
from tactics.ai.melee.signs import HURT_BELOW, Reader, Signs
from tactics.ai.melee.weights import WEIGHTS
from tactics.ai.race import rounded
from tactics.engine.state.components import Doing
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order

_WAITING = Order(do="wait", repeat=True, why="he stands off until his blow is nearly due")


class Weighed(NamedTuple):
    option: Option
    signs: Signs
    score: float


def ranked_options(scene: Scene, depth: Depth) -> list[Weighed]:
    """The tactician's options in a melee, best first. If he is due, only those that strike now, and so perhaps none.

    A way round others is slow to find, so he looks for one only if it would make his best option.
    """
    reader, is_due = Reader(scene), not scene.wait_s[scene.fighter]

    def weighed(some: Iterable[Option]) -> list[Weighed]:
        read = ((each, reader.signs(each)) for each in some if each.kind == "strike" or not is_due)
        return [Weighed(option, signs, _score(signs)) for option, signs in read]

    found = weighed(options(scene, depth)) if scene.foes else []
    while found:
        found.sort(key=lambda each: -each.score)
        first = found[0].option
        if not (first.is_a_guess and first.foe):
            break
        found[:1] = weighed([going_for(scene, first.foe, looks_for_a_way=True)])
    return found


def _score(signs: Signs) -> float:
    return rounded(sum(WEIGHTS[name] * amount for name, amount in signs.items()))


def order_between_blows(ranked: Sequence[Weighed], health: float) -> Order:
    """The order for the first of the options of a man who is not yet due."""
    (option, signs, _), waiting = ranked[0], next(each for each in ranked if each.option.kind == "wait")
    if option.kind == "wait":
        return _WAITING
    foe = option.foe.name if option.foe else None
    why = reason(signs, waiting.signs, foe or "", is_hurt=health < HURT_BELOW)
    if option.kind == "step":
        return Order(do="move", to=option.at, why=why)
    return Order(do="attack", target=foe, repeat=True, why=why)


def is_standing_off(fighter: Fighter) -> bool:
    doing = fighter.get(Doing)
    return doing is not None and doing.order.do == _WAITING.do and doing.order.is_same_as(_WAITING)
