"""Putting a party's fighters into the lab, from the character form or from a file that is dropped on it."""

from tactics import rulesets
from tactics.common.names import find
from tactics.files.characters.joining import joined, new_lab
from tactics.files.editing.draft_files import Home
from tactics.files.scenario_parts.scenario_file import read_scenario_file
from tactics.files.sources import Source
from tactics.ui.host import Host
from tactics.ui.kit.dialog import Dialog, Option, Row
from tactics.ui.lab.experiment import Experiment


def is_party(source: Source) -> bool:
    """True for a file of fighters with no map: a party file, or a Foundry actor."""
    return source.kind in ("toml", "actor") and not source.is_map and not find("map", source.document)


def put_in_the_lab(
    host: Host, lab: Experiment | None, source: Source, *, from_the_form: bool = False, replacing: bool = False
) -> None:
    """Add a party to `lab`, or open a new lab for it. From the form, or if `replacing`, namesakes give way."""
    party, lab_rules = read_scenario_file(source), lab.draft.scenario.rules.name if lab else None
    rules = rulesets.rule_set(party.keys.rules).name if find("rules", source.document) or not lab_rules else lab_rules

    def show_notes() -> None:
        if notes := [note for actor in party.actors for note in actor.notes]:
            host.tell("Notes on the import", "\n".join(note[0].upper() + note[1:] for note in notes))

    def open_another() -> None:
        host.open_lab(Experiment(new_lab(party, rules), Home(), unsaved=True))
        show_notes()

    if lab is None or lab_rules is None:
        open_another()
    elif rules != lab_rules and lab.draft.entrants:
        forms, who = rulesets.character_forms(), "This party" if from_the_form else source.path.name
        words = f"{who} is for {forms[rules].title}, and the lab's fighters are for {forms[lab_rules].title}."
        kept = "Unsaved work in the present lab is kept, and the start screen offers it again."
        actions = [Option(f"Open a {forms[rules].title} lab", open_another), Option("Cancel", host.close_dialog)]
        dialog = Dialog("They cannot fight each other", [Row("", words), Row("", kept)], actions)
        host.show_dialog(lambda: dialog)
    else:
        before, draft = (
            lab.draft.entrants,
            joined(lab.draft.with_rules(rules), party, replacing=replacing or from_the_form),
        )
        if from_the_form:
            host.open_lab()
        lab.edit(draft)
        newcomers = [name for name in draft.entrants if name not in before]
        for name in (newcomers or [name for name in party.fighters if name in draft.entrants])[:1]:
            lab.choose(name)
        lab.newcomers = newcomers
        host.close_dialog()
        show_notes()
