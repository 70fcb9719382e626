"""The strip under the lab's board: the force slider, and what that force does."""

from collections.abc import Sequence
from itertools import groupby

import pygame

from tactics.engine.predict.force_sums import Throw
from tactics.engine.spatial.space import gap_ft
from tactics.ui.board.marks.knockback import BREAKS, COLLISION, EDGE, HAZARD
from tactics.ui.kit import sketch, theme
from tactics.ui.kit.brush import Brush
from tactics.ui.kit.commands import Command, draw_buttons
from tactics.ui.lab.experiment import Experiment
from tactics.ui.panels.lesson import lessons

HEIGHT = 164


class ForceSlider:
    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.track = pygame.Rect(0, 0, 0, 0)
        self._throws: tuple[object, list[Throw]] = None, []

    @property
    def throws(self) -> list[Throw]:
        """The knock-back for each force on the slider. After a strike, the list from before the strike is kept."""
        experiment = self.experiment
        if self._throws[0] is not experiment.schedule and not experiment.has_struck:
            self._throws = experiment.schedule, experiment.throws()
        return self._throws[1]

    @property
    def throw(self) -> Throw | None:
        throws = self.throws
        return (
            throws[min(self.experiment.force, len(throws) - 1)] if throws and not self.experiment.has_struck else None
        )

    def is_under(self, pixel: tuple[int, int]) -> bool:
        return self.track.inflate(self.track.height * 3, self.track.height * 3).collidepoint(pixel)

    def slide(self, pixel: tuple[int, int]) -> None:
        self.experiment.set_force(
            round((pixel[0] - self.track.left) / self.track.width * self.experiment.demonstration.most_force)
        )

    def draw(self, brush: Brush, rect: pygame.Rect, buttons: Sequence[Command]) -> None:
        px, experiment = brush.px, self.experiment
        brush.panel(rect)
        left, name = rect.left + px(14), experiment.draft.scenario.rules.lab.force_name
        end = draw_buttons(brush, [buttons], rect.right - px(10), rect.top + px(6))
        gap = gap_ft(experiment.view.fighters[experiment.attacker], experiment.view.fighters[experiment.target])
        title = f"{experiment.attacker} strikes {experiment.target}"
        room = end - left - px(110)
        said = brush.text(
            title, brush.type_to_fit(title, room, 15, 12, "bold"), theme.TEXT, room, midleft=(left, rect.top + px(22))
        )
        brush.text(
            f"gap {gap} ft" if gap >= 0 else "tokens overlap",
            brush.type(12.5),
            theme.DIM,
            midleft=(said.right + px(10), said.centery + px(1)),
        )
        brush.text(
            f"{name.capitalize()} {experiment.force}",
            brush.type(14, "mono"),
            theme.GOLD,
            midleft=(left, rect.top + px(55)),
        )
        self.track = pygame.Rect(left + px(96), rect.top + px(51), rect.width - px(132), px(8))
        self._slider(brush)
        headline, sums = self._words(name)
        brush.text(
            headline,
            brush.type_to_fit(headline, rect.width - px(28), 14, 11, "bold"),
            theme.GOLD if sums else theme.DIM,
            rect.width - px(28),
            topleft=(left, rect.top + px(82)),
        )
        width = rect.width - px(28)
        first, second = sums[-6:][:3], sums[-6:][3:]
        longest = [max(map(len, column), default=0) for column in (first, second)]
        indent = width * (longest[0] + 3) // (sum(longest) + 3) if second else width
        for x, room, column in ((left, indent - px(10), first), (left + indent, width - indent, second)):
            for number, written in enumerate(column):
                at = x, rect.top + px(104 + 18 * number)
                brush.text(written, brush.type_to_fit(written, room, 12, 10, "mono"), theme.TEXT, room, topleft=at)

    def _slider(self, brush: Brush) -> None:
        """Draw the slider, with a color and a label for each range of forces that ends alike."""
        track, px, most, kind = self.track, brush.px, self.experiment.demonstration.most_force, brush.type(11)
        brush.panel(track, theme.BACKGROUND, 4)
        for (color, labels), same in groupby(enumerate(self.throws), lambda each: _stretch(each[1])):
            forces = [force for force, _ in same]
            start, end = (track.left + track.width * min(force, most) // most for force in (forces[0], forces[-1] + 1))
            stretch = pygame.Rect(start, track.top, max(end - start - px(2), px(6)), track.height)
            brush.panel(stretch, color, 4)
            wordings = [f"{forces[0]}: {label}" for label in labels] + [str(forces[0])] if labels else ["he stays put"]
            if words := next((each for each in wordings if kind.width(each) <= stretch.width), ""):
                brush.text(words, kind, theme.DIM, topleft=(start, track.bottom + px(5)))
        knob = track.left + track.width * min(self.experiment.force, most) / most, track.centery
        discs = [(theme.PANEL, sketch.oval((0, 0), 11)), (theme.WHITE, sketch.oval((0, 0), 8))]
        sketch.Sprite.of(discs, brush.scale).draw(brush.surface, knob)

    def _words(self, name: str) -> tuple[str, Sequence[str]]:
        experiment, throw = self.experiment, self.throw
        if (since := experiment.shows_result_from) is not None:
            if just_done := [each for each in lessons(experiment.schedule) if since < each.lands <= experiment.time]:
                return just_done[-1].headline, just_done[-1].sums
            if experiment.time < experiment.schedule.length:
                return "", ()
        if experiment.has_struck or (throw and not throw.full_feet):
            return f"{name.capitalize()} {experiment.force} is too little to move {experiment.target}", ()
        if throw is None:
            return f"{experiment.attacker} cannot strike {experiment.target} from here", ()
        words = (
            f"{name.capitalize()} {experiment.force} throws {experiment.target} {throw.full_feet} ft{_ending(throw)}"
        )
        return words, [f"{label:<7}{written}" for label, written in throw.sums]


def _stretch(throw: Throw) -> tuple[theme.Color, tuple[str, ...]]:
    """The color of the slider at this throw, and labels for it, longest first."""
    flight, feet = throw.flight, throw.flight.feet
    if flight.drop:
        return EDGE, (f"edge at {feet} ft", "edge")
    if throw.bowls:
        return COLLISION, (f"hits {throw.meets} at {feet} ft", f"hits {throw.meets}", "hits")
    if flight.hazard:
        return HAZARD, (f"{flight.hazard.name} at {feet} ft", flight.hazard.name)
    if throw.breaks:
        return BREAKS, (f"breaks {throw.breaks[-1]}, {feet} ft", f"breaks {throw.breaks[-1]}", "breaks")
    if flight.slams:
        what = throw.meets.removeprefix("the ")
        return theme.GOLD, (f"{what} at {feet} ft", what)
    return (theme.DIM, (f"{feet} ft",)) if feet else (theme.RAISED, ())


def _ending(throw: Throw) -> str:
    """The end of a sentence that has told how far he is thrown."""
    flight = throw.flight
    words = f", through {' and '.join(dict.fromkeys(throw.breaks))}" if throw.breaks else ""
    when = f"after {flight.feet} ft" if flight.feet else "at once"
    if flight.drop:
        words += f", and he is at the edge {when}"
    elif flight.stop:
        words += f", but {throw.meets} stops him {when}"
    return words + (f", {'on' if flight.stop else 'onto'} the {flight.hazard.name}" if flight.hazard else "")
