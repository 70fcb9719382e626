"""Changes to a fighter that several rules make, such as falling or going out, with their events and side effects."""

from tactics.engine.spatial.queries import target_of
from tactics.engine.spatial.routes import Heading
from tactics.engine.state.components import (
    Cramped,
    Doing,
    Engaged,
    Facing,
    GoneOver,
    Grabbed,
    Grabbing,
    KnockedBack,
    Out,
    Pinned,
    PressComing,
    Pressing,
    PressOffer,
    Prone,
    Reeling,
    Shove,
    Shoved,
    Target,
)
from tactics.engine.state.events import Caption, DoorMoved, Faced, FighterEvent, OrderRefused, WentOut, Woke
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.goal import FinishedBy
from tactics.engine.state.order import Order
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, bodies_overlap, squared_distance


def take_target(world: World, fighter: Fighter, foe: Fighter) -> None:
    if target_of(fighter) is not foe:
        fighter.add(Target(foe, world.targets_taken))
        world.targets_taken += 1
        world.revision += 1


def face(world: World, fighter: Fighter, toward: Point, foe: Fighter | None) -> None:
    facing = fighter[Facing]
    if toward != facing.toward or foe is not facing.foe:
        facing.toward, facing.foe = toward, foe
        world.emit(Faced(world.second, fighter.name, toward, foe.name if foe else None))


def finish(world: World, fighter: Fighter, refusal: str | None = None) -> None:
    """End the fighter's order. With a `refusal` it is reported as given up, for that reason."""
    fighter.drop(Heading)
    if doing := fighter.drop(Doing):
        world.rules.actions[doing.order.do].end(world, fighter)
        conclude(world, fighter, doing.order, refusal)


def conclude(world: World, fighter: Fighter, order: Order, refusal: str | None = None) -> None:
    world.wake_at(world.second + 1)
    if refusal:
        world.emit(OrderRefused(world.second, fighter.name, order.do, refusal))
    elif order.say_after:
        world.held_events.append(Caption(world.second, fighter.name, order.say_after, after=True))


def move_door(world: World, fighter: Fighter, door: int, *, closed: bool) -> None:
    world.terrain = world.terrain.with_door(door, closed=closed)
    world.revision += 1
    world.emit(DoorMoved(world.second, fighter.name, world.terrain.plan.doors[door][0], not closed))


def stop_pressing(world: World, presser: Fighter) -> None:
    if pressing := world.leave(presser, Pressing):
        world.leave(pressing.victim, Pinned)


def let_go(world: World, holder: Fighter) -> None:
    """End any press or grab that this fighter has on another."""
    stop_pressing(world, holder)
    if grabbing := world.leave(holder, Grabbing):
        world.leave(grabbing.victim, Grabbed)


def set_free(world: World, victim: Fighter) -> None:
    """End the press and the grab that hold him."""
    if pinned := world.leave(victim, Pinned):
        world.leave(pinned.by, Pressing)
    if grabbed := world.leave(victim, Grabbed):
        world.leave(grabbed.by, Grabbing)


def fall(world: World, fighter: Fighter) -> None:
    if not fighter.has(Out):
        world.enter(fighter, Prone())
        let_go(world, fighter)


def shove(fighter: Fighter, push: Shove) -> None:
    (fighter.get(Shoved) or fighter.add(Shoved([]))).shoves.append(push)


def knock_back(fighter: Fighter, blow: KnockedBack) -> None:
    """Mark a fighter to be knocked back. Of several blows in one second, the greatest force applies."""
    earlier = fighter.get(KnockedBack)
    if earlier is None or blow.force > earlier.force:
        fighter.add(blow)


def offer_press(world: World, attacker: Fighter, victim: Fighter) -> None:
    if world.switches["pressing"]:
        attacker.add(PressOffer(victim, victim.position.moves, world.rules.own_time(world, attacker)))
        world.alert(attacker, "press")


def stop_reeling(world: World, victim: Fighter) -> None:
    """Let a man move again who was held for a coming press."""
    victim.drop(PressComing)
    world.leave(victim, Reeling)


def put_out(world: World, fighter: Fighter, reason: str) -> None:
    if fighter.has(Out):
        return
    let_go(world, fighter)
    set_free(world, fighter)
    finish(world, fighter)
    fighter.drop(Engaged)
    fighter.drop(Cramped)
    fighter.add(Out(reason))
    world.crowd.remove(fighter)
    world.revision += 1
    cause = fighter.add(FinishedBy(_finishing_cause(world, fighter, reason))).cause if world.setup.goal else ""
    world.held_events.append(WentOut(world.second, fighter.name, reason, cause))
    for other in world.crowd.standing:
        if target_of(other) is fighter:
            world.alert(other)


def _finishing_cause(world: World, fighter: Fighter, reason: str) -> str:
    """What is putting the fighter out: a fall, or the last wound that he took in this second. Otherwise empty."""
    if fighter.has(GoneOver):
        return "fall"
    for event in reversed(world.events) if reason not in ("fled", "surrendered") else ():
        if event.second < world.second:
            break
        if isinstance(event, FighterEvent) and event.fighter == fighter.name and event.wound_cause:
            return event.wound_cause
    return ""


def start_out(world: World, fighter: Fighter, reason: str) -> None:
    """Put out a fighter who enters the fight already fallen."""
    put_out(world, fighter, reason)
    fighter.add(Out(reason, from_the_start=True))
    world.emit_held_events()


def go_over(fighter: Fighter) -> None:
    fighter.add(GoneOver())
    fighter.drop(KnockedBack)


def wake(world: World, fighter: Fighter) -> None:
    """Bring him back into the fight, prone, at the nearest point that is free."""
    for held in [each for each in world.held_events if isinstance(each, WentOut) and each.fighter == fighter.name]:
        world.held_events.remove(held)  # he fell in this very second, and that must be told before he comes to
        world.emit(held)
    fighter.drop(Out)
    fighter.drop(GoneOver)
    world.emit(Woke(world.second, fighter.name))
    free = nearest_free_point(world, fighter.at, fighter.body.body_ft)
    world.move(fighter, (fighter.at, free or fighter.at), "wake")
    world.crowd.add(fighter)
    world.enter(fighter, Prone())


def nearest_free_point(world: World, start: Point, body_ft: int) -> Point | None:
    """The nearest point with room for such a body, if any. The same side of the walls comes first, unless packed."""
    (x, y), plan = start, world.terrain.plan

    def is_free(at: Point) -> bool:
        near = world.crowd.near(at, world.crowd.contact_ft + body_ft)
        is_taken = any(bodies_overlap(at, body_ft, each.at, each.body.body_ft) for each in near)
        return world.terrain.fits(at, body_ft) and not is_taken

    footing = plan.footing(body_ft)
    for span in (8, 32, max(plan.width, plan.height)):
        around = ((i, j) for j in range(y - span, y + span + 1) for i in range(x - span, x + span + 1))
        free = [at for at in around if is_free(at)]
        if free:
            home = footing.region((x, y))
            return min(free, key=lambda at: (footing.region(at) != home, squared_distance(at, (x, y))))
    return None
