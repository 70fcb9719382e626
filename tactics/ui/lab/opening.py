"""Makes the experiment that the lab opens with: the bundled default, or one second of a fight."""

from contextlib import suppress
from dataclasses import replace

from tactics.common.errors import InputError
from tactics.common.resources import bundled
from tactics.common.schema import Table
from tactics.engine.fight import Fight
from tactics.engine.magic.timed import effects_on
from tactics.engine.spatial.space import pressed_space_ft
from tactics.engine.state.components import FULL_SPACE_FT, Pinned, Prone
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.inputs import Ruled
from tactics.engine.state.sight import Hidden, Waiting
from tactics.files.editing.draft import Draft
from tactics.files.editing.draft_files import Home, open_draft
from tactics.files.editing.goals import left_after, without_goal
from tactics.files.scenario import Scenario
from tactics.files.scenario_parts.goal_table import goal_table
from tactics.files.sources import Source, read_source
from tactics.ui.lab.experiment import Experiment, Press

_SCRIPT_KEYS = ("orders", "dice", "control")
_STATES = {"prone": Prone, "hidden": Hidden, "waits": Waiting}


def default_source() -> Source:
    return read_source(bundled("maps") / "lab" / "opening.toml")


def default_experiment() -> Experiment:
    return Experiment(*open_draft(default_source()))


def experiment_at(scenario: Scenario, fight: Fight) -> Experiment:
    """An experiment with the standing fighters, their wounds, gear and effects, the map as it is, and any press."""
    document, rules = scenario.document, scenario.rules
    joined = [each.ruling.entry for each in fight.inputs if isinstance(each, Ruled) and each.ruling.entry]
    with fight.world() as world:
        tables, awaited = [], {each.name: each.entry.arrives for each in world.awaited}
        for table in (*document["fighter"], *joined):
            fighter = world.fighters.get(table["name"])
            keys = {
                key: value for key, value in table.items() if key not in _SCRIPT_KEYS or value in ("brawler", "player")
            }
            if fighter is None:
                tables.append(keys | {"arrives": max(1, awaited[table["name"]] - fight.second)})
            elif fighter in world.crowd.standing and (now := rules.files.veteran(fighter, keys)):
                states = {key: True for key, state in _STATES.items() if fighter.has(state)}
                now = {key: value for key, value in now.items() if key not in ("arrives", "hidden", "waits")}
                tables.append(_with_effects(now, fighter) | rules.lab.ready_keys | states | {"at": list(fighter.at)})
        battle_map = replace(scenario.map, terrain=world.terrain.settled())
        presses = [(pinned.by.name, victim.name, pinned.space_ft) for victim, pinned in world.having(Pinned)]
    title = f"{scenario.setup.title[:64]}, second {fight.second}"
    draft = Draft.of(without_goal(document) | {"title": title, "fighter": tables}, battle_map, scenario.path)
    if scenario.setup.goal and not fight.end:
        with suppress(InputError):  # the goal may name somebody who has left the fight
            draft = draft.with_goal(goal_table(left_after(scenario.setup.goal, fight.second)))
    experiment = Experiment(draft, Home())
    for presser, victim, space_ft in presses[:1]:
        experiment.attacker, experiment.target, left_ft = presser, victim, FULL_SPACE_FT
        while left_ft > space_ft:
            experiment.steps.append(Press())
            left_ft = pressed_space_ft(left_ft)
    return experiment


def _with_effects(table: Table, fighter: Fighter) -> Table:
    """The fighter's table with the spells that he is under now. Each begins afresh, and so lasts its whole time."""
    effects = [each.name for each in effects_on(fighter) if each.spell]
    others = {key: value for key, value in table.items() if key != "effects"}
    return others | {"effects": effects} if effects else others
