"""Taking a saved party on to its next encounter, in the lab."""

from pathlib import Path

from tactics.common.errors import InputError
from tactics.files.editing.draft import Draft
from tactics.files.editing.draft_files import open_draft
from tactics.files.sources import read_source
from tactics.ui.character.to_the_lab import is_party, put_in_the_lab
from tactics.ui.host import Host
from tactics.ui.lab.experiment import Experiment


def lab_for_next_encounter(path: Path, *, fog: bool) -> Experiment:
    """A scenario as it is, or a map or a picture with nobody on it and this `fog`. Or raise InputError."""
    source = read_source(path)
    if source.kind == "recording" or is_party(source):
        what = "a saved fight" if source.kind == "recording" else "a party"
        raise InputError(f"{path.name} is {what}. Choose a scenario, a map or a picture.")
    draft, home = open_draft(source)
    if source.is_map:
        draft = Draft.empty(draft.map).with_setting({"fog": True}) if fog else Draft.empty(draft.map)
    return Experiment(draft, home)


def bring_party(host: Host, lab: Experiment, party: Path) -> None:
    """Open the lab with the party in it. Whoever is there already keeps his place, and takes his wounds."""
    host.open_lab(lab)
    put_in_the_lab(host, lab, read_source(party), replacing=True)
