"""The blow on which a finished fight turned, and the sentences that tell it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tactics.engine.display.view import FighterView, View
from tactics.engine.state import events as ev
from tactics.game.story import Setback, Story, is_impact

_CLEAR_LEAD = 0.25
"""Ours: a fight is still open while the winner's strength exceeds his foes' by less than this."""
_OUTS = {
    "wounds": "was cut down",
    "dead": "was killed",
    "shock": "went into shock",
    "unconscious": "was knocked senseless",
    "fell": "went over the edge",
    "fled": "fled",
    "surrendered": "surrendered",
}
_NEW_STATES = {
    "pain": "went down",
    "routed": "turned to flee",
    "broken": "turned to flee",
    "prone": "was knocked down",
}
_HANDICAPS = {
    "surprised": "taken by surprise",
    "pain": "already down in pain",
    "prone": "lying on the ground",
    "fleeing": "running away",
    "pinned": "pinned to the wall",
    "grabbed": "held fast",
    "aiming": "busy aiming",
    "overextended": "overextended",
}


@dataclass(frozen=True, slots=True)
class TurningBlow:
    second: int
    title: str
    """The blow's heading, which calls it the heaviest if no blow decided the fight."""
    words: str
    fighters: tuple[str, ...]
    """The victim, and then those who struck him."""


def turning_blow(story: Story) -> TurningBlow | None:
    """The blow that did most to decide the fight, or None if nobody was hurt.

    Ours: that is the heaviest blow on the losers, among those that fell after they last led and before the winner was
    clearly ahead. Where a goal was decided by one fighter's going out, it is the heaviest blow on him.
    """
    end, blows = story.end, [each for each in story.setbacks if each.strikers or each.harm.get("hazard")]
    if end.reason == "score":
        return _best_pass(story)
    on_losers = [each for each in blows if each.side != end.winner]
    if deciding := _on_the_goals_man(story, blows) or _while_open(story, on_losers):
        title = "The turning blow"
    else:
        title, deciding = "The heaviest blow", on_losers or blows
    if not deciding:
        return None
    blow = max(deciding, key=lambda each: each.loss + sum(routed.loss for routed in _routed_by(story, each)))
    title = title if blow.strikers else title.replace("blow", "wound")
    return TurningBlow(blow.second, title, " ".join(_sentences(story, blow)), (blow.victim, *blow.strikers))


def went_out(reason: str) -> str:
    """The words that follow the name of a fighter who went out for this reason."""
    return _OUTS.get(reason, f"was out ({reason.replace('_', ' ')})")


def amount(harm: int, unit: str) -> str:
    """Harm with its rule set's unit, such as "12 damage" or "1 injury level"."""
    return f"{harm} {unit.removesuffix('s') if harm == 1 else unit}"


def listed(phrases: Sequence[str]) -> str:
    """Phrases joined as "a, b and c"."""
    return " and ".join(filter(None, (", ".join(phrases[:-1]), phrases[-1])))


def _on_the_goals_man(story: Story, blows: Sequence[Setback]) -> list[Setback]:
    """The blows on the fighter whom the goal names, if his going out ended the fight."""
    goal = story.view.goal
    if goal is None or story.end.reason != "goal":
        return []
    last = [each for each in blows if each.is_out and each.second == story.end.second]
    if goal.by and (
        finishing := [each for each in last if each.side != goal.side and goal.defeat in (None, each.victim)]
    ):
        return finishing
    gone = {each.victim for each in story.setbacks if each.is_out and each.second == story.end.second}
    named = gone & {goal.protect, goal.defeat, goal.reach_exit}
    return [each for each in blows if each.victim in named]


def _while_open(story: Story, on_losers: Sequence[Setback]) -> list[Setback]:
    """The blows that built the winner's lead. There are none if he won without one, as by holding out."""
    winner = story.end.winner
    if winner is None:
        return []

    def lead(second: int) -> float:
        strengths = story.strengths_before(second)
        return strengths[winner] - max((each for side, each in strengths.items() if side != winner), default=0)

    foes_are_left = any(each.side != winner for each in story.view.standing)
    if foes_are_left and lead(story.end.second + 1) < _CLEAR_LEAD:
        return []
    last_behind = max((second for second in story.strengths if lead(second) < 0), default=0)
    while_open = [each for each in on_losers if lead(each.second) < _CLEAR_LEAD]
    return [each for each in while_open if each.second >= last_behind] or while_open[-1:]


def _routed_by(story: Story, blow: Setback) -> list[Setback]:
    """The setbacks of those of the victim's side who lost their nerve as he went out."""
    if not blow.is_out:
        return []
    mates = (each for each in story.setbacks if each.second == blow.second and each.side == blow.side)
    return [each for each in mates if not each.strikers and not each.harm and not each.is_out]


def _best_pass(story: Story) -> TurningBlow | None:
    """A joust's last unhorsing, or else the winner's best strike."""
    events = [each for each in story.events if isinstance(each, ev.FighterEvent)]
    won = [each for each in events if story.end.winner in (None, story.view.fighters[each.fighter].side)]
    thrown = [each for each in events if each.type == "thrown" and each not in won]
    best = max((each for each in won if each.type == "score"), key=lambda e: getattr(e, "points", 0), default=None)
    event = thrown[-1] if thrown else best
    line = story.rules.display.log_line(event) if event else None
    if event is None or line is None:
        return None
    title = "The turning blow" if story.end.winner else "The best strike"
    words = f"{event.fighter} was thrown from the saddle." if thrown else f"{line.headline}."
    return TurningBlow(event.second, title, words, (event.fighter,))


def _sentences(story: Story, blow: Setback) -> Iterator[str]:
    start, name = story.events[0], blow.victim
    assert isinstance(start, ev.Start)
    earlier = [each for each in story.events if each.second < blow.second]
    happened = [each for each in story.events if each.second == blow.second]
    attacks = [each for each in happened if isinstance(each, ev.Attack) and _reaches(each, blow)]
    before = View.at_start(start).after([*earlier, *happened[: happened.index(attacks[0]) if attacks else 0]], 0)
    own = [each for each in happened if isinstance(each, ev.FighterEvent) and each.fighter == name]
    unit, dealt = story.rules.display.harm_unit, sum(blow.harm.get(cause, 0) for cause in ("blow", "shield", "spell"))
    spells = dict.fromkeys(getattr(each, "source", "") or "a spell" for each in own if each.wound_cause == "spell")
    manner = f" with {listed(list(spells))}" if spells and not attacks else _manner(attacks, name)
    if blow.strikers:
        harm = f" for {amount(dealt, unit)}{_places(own)}" if dealt else ""
        yield f"{listed(blow.strikers)} hit {name}{manner}{harm}."
    if results := list(_results(blow, own, unit, is_first=not dealt)):
        yield f"{name} {listed(results)}."
    pushed = {each.fighter for each in happened if isinstance(each, ev.Collision) and each.by == name}
    for fall in (each for each in happened if isinstance(each, ev.Fall) and each.fighter in pushed and not each.caught):
        yield f"{name} crashed into {fall.fighter}, who went over the edge."
    if routed := _routed_by(story, blow):
        yield f"{routed[0].victim if len(routed) == 1 else f'{len(routed)} others'} then turned to flee."
    if blow.strikers and name in before.fighters and (handicaps := _handicaps(before.fighters[name], before)):
        yield f"When the blow fell, {name} was {listed(handicaps[:2])}."


def _reaches(attack: ev.Attack, blow: Setback) -> bool:
    """Whether an exchange is one in which the victim was struck, as its target or by a counterstrike."""
    if attack.target == blow.victim:
        return attack.fighter in blow.strikers and attack.outcome != "miss"
    return attack.fighter == blow.victim and attack.target in blow.strikers and attack.riposte is not None


def _manner(attacks: Sequence[ev.Attack], victim: str) -> str:
    if len(attacks) != 1:
        return ""
    attack = attacks[0]
    if attack.fighter == victim:
        return " with a counterstrike"
    if attack.outcome == "shield":
        return " through the shield"
    if "critical" in getattr(attack, "naturals", ()):
        return " with a critical hit"
    if getattr(attack, "free", False):
        return " with a free attack"
    if not attack.is_melee:
        return " from afar"
    return {"charge": " in a charge", "bull_rush": " with a bull rush", "power": " with a power attack"}.get(
        attack.style, ""
    )


def _places(own: Sequence[ev.FighterEvent]) -> str:
    """Where the blows landed, under rules that say so."""
    wounds = (each for each in own if is_impact(each) and each.wound_cause)
    places = dict.fromkeys(filter(None, (getattr(each, "location", "") for each in wounds)))
    return f", in the {listed(list(places))}" if places else ""


def _results(blow: Setback, own: Sequence[ev.FighterEvent], unit: str, *, is_first: bool) -> Iterator[str]:
    """What became of the victim, as phrases that follow his name. `is_first` is True if no harm has been told yet."""

    def costing(cause: str) -> str:
        harm = blow.harm.get(cause, 0)
        return "" if not harm else f" for {amount(harm, unit)}" if is_first else f" for {harm} more"

    slams = [each for each in own if isinstance(each, ev.Slam)]
    fall = next((each for each in own if isinstance(each, ev.Fall)), None)
    broken = [each.name for each in own if isinstance(each, ev.ThingStruck) and each.broken and each.cause == "body"]
    stopped_by = slams[-1].into or "wall" if len(slams) > len(broken) else ""
    if broken:
        yield f"crashed through the {listed(list(dict.fromkeys(broken)))}{'' if stopped_by else costing('slam')}"
    if stopped_by:
        yield f"was slammed into the {stopped_by}{costing('slam')}"
    outs = [each.reason for each in own if isinstance(each, ev.WentOut)]
    if fall and not fall.rolls and outs:  # the blow had put him out before he reached the edge
        yield went_out(outs[-1])
    if fall:
        edge = "the edge" if fall.name == "drop" else f"the edge of the {fall.name}"
        yield f"was driven to {edge}" if fall.caught else f"went over {edge}"
    if blow.harm.get("hazard"):
        source = next(filter(None, (getattr(each, "source", "") for each in own if each.hazard_damage)), "ground")
        thrown = any(isinstance(each, ev.Knockback) for each in own)
        yield f"was {'thrown onto' if thrown and source != 'ground' else 'hurt by'} the {source}{costing('hazard')}"
    if not fall or fall.caught:
        yield from list(filter(None, map(_failed_roll, own)))[:1]
    states = {each.state for each in own if isinstance(each, ev.StateChanged) and each.on}
    if outs:
        yield from [] if fall and not fall.caught else [went_out(outs[-1])]
        return
    yield from [f"dropped the {each.item.name}" for each in own if isinstance(each, ev.Dropped)][:1]
    yield from [words for state, words in _NEW_STATES.items() if state in states][:1]


def _failed_roll(event: ev.Event) -> str:
    """The words for a failed roll by which a wound fells a fighter who has strength left. Empty for another event."""
    if event.type == "trauma" and any(getattr(event, key) for key in ("seconds", "unconscious")):
        return "failed the roll to bear the pain"
    return "failed the shock roll" if event.type == "shock" and not getattr(event, "passed", True) else ""


def _handicaps(victim: FighterView, view: View) -> list[str]:
    """What was against the victim as the blow fell, the worst first."""
    found = [words for state, words in _HANDICAPS.items() if state in victim.states][:1]
    if victim.penalty:
        found.append(f"cramped in {victim.space_ft} ft of space")
    near = sum(
        each.foe == victim.name and each.side != victim.side and each.name in victim.traded for each in view.standing
    )
    return found + [f"facing {near} foes"] * (near > 1)
