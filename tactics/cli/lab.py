"""`tactics lab`: open the scenario and map editor."""

from typing import TYPE_CHECKING, Annotated

import typer

from tactics.cli.options import Seed, Sets
from tactics.cli.play import need_display
from tactics.cli.run import recording_from

if TYPE_CHECKING:
    from tactics.ui.window import Window


def lab(
    scenario: Annotated[
        str | None,
        typer.Argument(metavar="[SCENARIO]", help="A bundled name, a scenario, a map, a picture or a recording."),
    ] = None,
    seed: Seed = None,
    sets: Sets = None,
) -> None:
    """Drag fighters about to see what reach and walls do, and edit scenarios and maps."""
    from tactics.files.editing.draft_files import open_draft
    from tactics.files.scenario import find_source
    from tactics.ui.lab.experiment import Experiment
    from tactics.ui.lab.opening import default_source, experiment_at
    from tactics.ui.window import open_window

    source = find_source(scenario) if scenario else default_source()
    if source.kind == "recording":
        saved = recording_from(source, seed, sets)
        with saved.scenario().fight(saved.seed) as fight:
            experiment = experiment_at(saved.scenario(), fight)
    elif not sets and source.layers_to_choose():
        need_display()
        open_window(lambda window: window.import_map(source))
        return
    else:
        experiment = Experiment(*open_draft(source, sets or ()))
    experiment.seed = seed
    need_display()

    def first(window: "Window") -> None:
        window.open_lab(experiment)
        if (notes := experiment.draft.map.notes) and source.kind != "picture":  # the lab's own advice covers a picture
            window.tell(experiment.draft.map.title, "\n".join(notes))

    open_window(first)
