"""What an AI is told of HackMaster that it cannot learn from previews."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from tactics.engine.orders import legality
from tactics.engine.ruleset import Hints
from tactics.engine.spatial.queries import held_fast, stride_in, target_of
from tactics.engine.spatial.routes import open_steps
from tactics.engine.spatial.space import gap_ft
from tactics.engine.state.components import Armed, Doing, Reach
from tactics.engine.state.events import StateChanged
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.world import World
from tactics.grid.cells import FLOOR
from tactics.grid.geometry import Point, distance_ft, step_ft, toward, within_45_degrees
from tactics.hackmaster.character.catalog import SHORTEST_WAIT
from tactics.hackmaster.character.sheet import Arm, Sheet
from tactics.hackmaster.combat import pace
from tactics.hackmaster.combat.count import can_act
from tactics.hackmaster.components import Braced, Charging, Count, Health
from tactics.hackmaster.maneuvers.styles import STYLES
from tactics.hackmaster.orders.attacks import is_setting
from tactics.hackmaster.systems.expiry import BREATHER_GAP_FT

_FOE = (0, 0)
_RUN_UP_FT = STYLES["charge", None, None, False].run_up_ft
_LONGEST_DASH_S = 8


class _Strides(NamedTuple):
    """An engaged man closes at a jog for nothing, and goes any other way at a walk, with a penalty."""

    walk_ft: float
    jog_ft: float

    def __call__(self, start: Point, end: Point, feet: float) -> tuple[str | None, int] | None:
        if pace.closes_on(_FOE, start, end):
            return ("jog", 0) if feet <= self.jog_ft else None
        withdraws = within_45_degrees(toward(end, start), toward(start, _FOE))
        return (None, -pace.WITHDRAWAL if withdraws else 1) if feet <= self.walk_ft else None


def _strides(fighter: Fighter) -> _Strides:
    top = pace.top_pace(fighter)
    return _Strides(*(pace.feet_a_second(fighter, pace.slowest(each, top)) for each in ("walk", "jog")))


def _run_up(world: World, fighter: Fighter, foe: Fighter) -> tuple[Order, Order] | None:
    """The charge itself if the foe is too far off to spoil it by coming on, and until then a second's dash away."""
    charge, doing = order_to("attack", target=foe.name, style="charge"), fighter.get(Doing)
    if fighter.has(Charging) and doing and doing.order.is_same_as(charge):
        return charge, charge
    held, top = foe[Armed].in_hand, pace.top_pace(fighter)
    follows = target_of(foe) is fighter and can_act(foe) and not held_fast(foe) and not (held and held.range_ft)
    if not follows or held_fast(fighter) or pace.slowest(top, "run") != "run" or _sets_his_weapon(world, foe):
        return None
    wait_s, gap = world.rules.seconds_until_due(world, fighter), float(gap_ft(fighter, foe))
    is_moving, foes_ft = stride_in(fighter, world.second - 1) is not None, _pace_of_pursuit(world, foe, fighter)
    if wait_s <= 1 and gap >= _gap_for_a_charge(fighter, foe, foes_ft, is_moving=is_moving):
        return None if legality.refusal(world, fighter, charge) else (charge, charge)
    needed, dashes = _gap_for_a_charge(fighter, foe, foes_ft, is_moving=True), list[tuple[str, float]]()
    while not dashes or gap < needed or wait_s > 1:
        if len(dashes) == _LONGEST_DASH_S:
            return None
        gait = top if gap < needed and (dashes or is_moving) else "jog"
        dashes.append((gait, pace.feet_a_second(fighter, gait)))
        gap += dashes[-1][1] - foes_ft
        wait_s = min(wait_s - 1, SHORTEST_WAIT[fighter[Arm].weapon.size]) if gap > BREATHER_GAP_FT else wait_s - 1
    gait, feet = dashes[0]
    lane = _lane_away(world, fighter, foe, sum(each for _, each in dashes))
    lengths = accumulate(step_ft(*step) for step in pairwise([fighter.at, *lane]))
    steps = sum(length <= feet for length in lengths)
    return (order_to("move", to=lane[steps - 1], pace=gait), charge) if steps else None


def _sets_his_weapon(world: World, foe: Fighter) -> bool:
    """Whether the foe is setting his weapon against a charge, or has done so in this fight and could again."""
    if not foe[Arm].weapon.set_for_charge:
        return False
    states = (each for each in world.events if isinstance(each, StateChanged))
    return is_setting(foe) or any(each.state == Braced.name and each.fighter == foe.name for each in states)


def _pace_of_pursuit(world: World, foe: Fighter, fighter: Fighter) -> float:
    """The feet a second at which the foe comes on: at a jog, unless he has just come faster."""
    stride = stride_in(foe, world.second - 1)
    comes = stride is not None and pace.closes_on(fighter.at, stride.start, foe.at)
    last = stride.pace if stride and comes and stride.pace in ("run", "sprint") else "jog"
    return pace.feet_a_second(foe, pace.slowest(last, pace.top_pace(foe)))


def _gap_for_a_charge(fighter: Fighter, foe: Fighter, foes_ft: float, *, is_moving: bool) -> float:
    """The least gap from which he gets his whole run-up, and is not struck on the way, though the foe comes on."""
    first_ft, reach_ft = pace.feet_a_second(fighter, "run" if is_moving else "jog"), foe[Reach].reach_ft
    foe_comes_ft = min(first_ft, foes_ft) + min(foes_ft, max(0, _RUN_UP_FT - reach_ft - first_ft))
    return max(_RUN_UP_FT + foe_comes_ft, first_ft + foes_ft + reach_ft) + 1


def _lane_away(world: World, fighter: Fighter, foe: Fighter, feet: float) -> list[Point]:
    """The steps of a straight run of this length over bare floor, away from the foe or a little aside. [] if none."""
    (x, y), (dx, dy), terrain = fighter.at, toward(foe.at, fighter.at), world.terrain
    for way in ((dx, dy), (2 * dx - dy, dx + 2 * dy), (2 * dx + dy, 2 * dy - dx)):
        times = feet / distance_ft((0, 0), way)
        end = x + round(way[0] * times), y + round(way[1] * times)
        lane = list(open_steps(world, fighter, end)) if terrain.fits(end, fighter.body.body_ft) else []
        if lane and lane[-1] == end and all(terrain.cell(*step) == FLOOR for step in lane):
            return lane
    return []


HINTS = Hints(
    stretch_ft=7,
    best_stance=("give_ground", "giving ground is worth it while there is room"),
    holding_stance=("stand", "he will not be driven from the gap"),
    health=lambda fighter: fighter[Health].hp / fighter[Sheet].hp,
    strides=_strides,
    due_at=lambda fighter: fighter[Count].shown,
    withdrawals=lambda world, fighter, foe: [],
    run_up=_run_up,
)
