"""Which defense a fighter makes."""

from tactics.engine.spatial.queries import can_strike
from tactics.engine.state.components import Fleeing, Stance
from tactics.engine.state.inputs import Prospect
from tactics.engine.state.world import World
from tactics.harnmaster.character.body import STEED
from tactics.harnmaster.character.condition import can_act
from tactics.harnmaster.combat import terms
from tactics.harnmaster.combat.morale import is_frenzied
from tactics.harnmaster.combat.rolls import eml_of
from tactics.harnmaster.combat.terms import Guard, Swing
from tactics.harnmaster.components import Cautious, Mounted
from tactics.harnmaster.odds.defenses import Weighing

STANCES = ("block", "ask", "dodge", "counterstrike", "ignore")


def chosen_guard(world: World, swing: Swing) -> Guard:
    """The defense that the target makes, asking him if need be.

    One who has taken no stance is asked too, so that a clever fighter chooses even before his first turn.
    """
    stance = swing.target.get(Stance)
    if guard := _fixed_guard(world, swing, stance):
        return guard
    guards = _guards_open(world, swing, every_counter=True)
    verb = "shoots at" if swing.missile else "strikes at"
    prompt = f"{swing.attacker.name} {verb} {swing.target.name}: {swing.aspect}, {swing.aim}, EML {eml_of(swing.eml)}."
    choice = world.ask(
        swing.target,
        "defense",
        list(guards),
        next(iter(guards)),
        f"{prompt} His defense?",
        lambda: _prospects(world, swing, guards),
    )
    return guards[choice]


def likely_guard(weighing: Weighing) -> Guard:
    """The defense that a preview assumes: the best for one who chooses each time, a block for one with no stance."""
    world, swing = weighing.world, weighing.swing
    if guard := _fixed_guard(world, swing, swing.target.get(Stance) or Stance("block")):
        return guard
    guards = list(_guards_open(world, swing, every_counter=False).values())
    worths = [round(each, 6) for each in weighing.worths_to_the_defender([weighing.against(each) for each in guards])]
    return guards[worths.index(max(worths))]


def _fixed_guard(world: World, swing: Swing, stance: Stance | None) -> Guard | None:
    """The defense that his state or stance fixes, or None if he chooses. Ours: if he cannot counter, he blocks."""
    if not can_act(swing.target):
        return terms.IGNORE
    if is_frenzied(swing.target) and not swing.missile and not (stance and stance.name == "counterstrike"):
        stance = Stance("counterstrike")
    match stance:
        case None | Stance(name="ask"):
            return None
        case Stance(name="counterstrike") if _may_counter(world, swing):
            return terms.counterstrike(swing, stance.aim, stance.aspect)
        case Stance(name="dodge"):
            return terms.dodge(swing)
        case Stance(name="ignore"):
            return terms.IGNORE
    return terms.block(swing)


def _may_counter(world: World, swing: Swing) -> bool:
    defender = swing.target
    unwilling = defender.has(Cautious) or defender.has(Fleeing)
    piece = None if swing.missile or unwilling else terms.countering_piece(swing)
    return piece is not None and can_strike(world, defender, swing.attacker, piece.weapon.reach)


def _guards_open(world: World, swing: Swing, *, every_counter: bool) -> dict[str, Guard]:
    """The defenses that the target may choose, by name. The first is his block, or the dodge that takes its place."""
    guards = {guard.name: guard for guard in (terms.block(swing), terms.dodge(swing))}
    if _may_counter(world, swing) and (piece := terms.countering_piece(swing)):
        ways = [(aim, aspect) for aspect in piece.weapon.aspects for aim in terms.aims_at(swing.target, swing.attacker)]
        for aim, aspect in ways if every_counter else ways[:1]:
            guards[f"counter_{aspect}_{aim}"] = terms.counterstrike(swing, aim, aspect)
    return guards | {"ignore": terms.IGNORE}


def _prospects(world: World, swing: Swing, guards: dict[str, Guard]) -> dict[str, Prospect]:
    weighing, prospects = Weighing(world, swing), {}
    outlooks = [weighing.against(guard) for guard in guards.values()]
    worths = weighing.worths_to_the_defender(outlooks)
    for (choice, guard), seen, worth in zip(guards.items(), outlooks, worths, strict=True):
        cells, outcome = seen.cells, seen.outcome
        struck = "his steed is struck" if swing.aim == STEED else "he is struck"
        chances = {struck: cells.hit, "injured": outcome.injury, "down or dead": outcome.collapse + outcome.kill}
        chances |= {"unhorsed": outcome.upset} if swing.target.has(Mounted) else {}
        chances |= {"he strikes": cells.countered} if guard.counter else {"tactical advantage": cells.advantage}
        eml = [] if guard.eml is None else [f"EML {eml_of(guard.eml)}"]
        note = " · ".join([*eml, *(f"{name} {chance:.0%}" for name, chance in chances.items())])
        prospects[choice] = Prospect(worth, note)
    return prospects
