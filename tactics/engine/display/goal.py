"""A goal in words, and how it stands in a `View`."""

from tactics.engine.display.view import View
from tactics.engine.state.goal import FINISHES, Fate, Goal, Progress, is_on_exit, judge


def goal_words(goal: Goal) -> str:
    """The goal as an order to its side, such as "Hold out for 60 seconds, and keep Squire safe"."""
    tasks = ["beat every foe"] * goal.is_to_beat_everyone
    if goal.hold_until:
        tasks.append(f"hold out for {goal.hold_until} second{'s' * (goal.hold_until != 1)}")
    if goal.by:
        tasks.append(f"finish {goal.defeat or 'a foe'} by {FINISHES[goal.by]}")
    elif goal.defeat:
        tasks.append(f"beat {goal.defeat}")
    if goal.reach_exit:
        tasks.append("reach the exit" if goal.reach_exit is True else f"get {goal.reach_exit} to the exit")
    words = ", then ".join(tasks) if goal.reach_exit else " and ".join(tasks)
    words += f" within {goal.within} second{'s' * (goal.within != 1)}" if goal.within else ""
    words += f", and keep {goal.protect} safe" if goal.protect else ""
    return words[0].upper() + words[1:]


def goal_progress(view: View) -> Progress | None:
    """How the fight's goal stands in this view, part by part. None for a fight with no goal."""
    if view.goal is None:
        return None
    fates = [
        Fate(each.name, each.side, each.out, each.finished_by, is_on_exit(view.terrain, each.at, each.body.body_ft))
        for each in view.fighters.values()
    ]
    fates += [Fate(each.name, each.side, None, "", False) for each in view.awaited]
    if view.known_to is None:
        return judge(view.goal, view.second, fates)
    # A side cannot count its foes, nor tell that none is left, and knows only the clock of another side's goal.
    progress = judge(view.goal, view.second, [*fates, Fate("", "", None, "", False)])
    is_own = view.known_to == view.goal.side
    parts = (each for each in progress.parts if each.key in ("hold_until", "within") or (is_own and each.key != "foes"))
    return Progress(progress.result if is_own else "open", tuple(parts))
