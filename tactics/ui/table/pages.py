"""The pages of the game master's dialog. Each is one kind of ruling, with the rows in which he fills it in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, islice

from tactics.common.errors import InputError
from tactics.common.schema import Table
from tactics.engine.display.sides.news import named_briefly
from tactics.engine.display.spells import effects_on, summary
from tactics.engine.display.view import FighterView, View
from tactics.engine.state.inputs import INJURY_LEVELS, RULED_STATES
from tactics.engine.state.spell import Changes, Spell
from tactics.files.scenario import Scenario
from tactics.files.scenario_parts.roster import newcomer_table
from tactics.grid.geometry import Point
from tactics.ui.kit.dialog import Option, Row
from tactics.ui.kit.field import Field
from tactics.ui.table.choosing import paged, whole_number

_DIRECTIONS = {
    "North": (0, -1),
    "NE": (1, -1),
    "East": (1, 0),
    "SE": (1, 1),
    "South": (0, 1),
    "SW": (-1, 1),
    "West": (-1, 0),
    "NW": (-1, -1),
}
_FROM_A_POINT, _OWN_EFFECT = "Away from a point", "Your own"
_TEMPLATES_A_PAGE, _SPELLS_A_PAGE, _MOST_ADDED = 16, 14, 50


@dataclass(frozen=True, slots=True)
class Subject:
    """The fight as the rulings will find it."""

    scenario: Scenario
    view: View
    spells: Mapping[str, Spell]
    places: Mapping[str, Sequence[tuple[str, str | None]]]
    """Each fighter's places for an injury."""
    chosen: Callable[[], list[FighterView]]


class Page:
    title = ""
    is_on_fighters = True
    reaches_the_gone = False
    """Whether it is also for those who have left the map, by flight or over an edge."""
    action = "Apply"

    def __init__(self, subject: Subject) -> None:
        self.subject, self.words = subject, subject.scenario.rules.table.words
        self.field = Field(width=110)
        """The field that has the keyboard's focus when the page opens."""

    @property
    def asks_for_a_click(self) -> str:
        """What to click on the board before the ruling can be given, or "" if it needs no point."""
        return ""

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def keys_for(self, fighter: FighterView, at: Point) -> Table:
        """The keys of the ruling on one chosen fighter, or none if it would not change him."""
        raise NotImplementedError

    def rulings(self, at: Point) -> list[Table]:
        """The keys of each ruling, or raise InputError. `at` is the point that was clicked, if one was asked for."""
        if not (chosen := self.subject.chosen()):
            raise InputError("Choose at least one fighter.")
        reached = (each for each in chosen if each.is_on_the_map or self.reaches_the_gone)
        return [{"fighter": each.name, **keys} for each in reached if (keys := self.keys_for(each, at))]

    def _one_of(self, key: str, labels: Mapping[str, object]) -> list[Option]:
        """Buttons that each set the attribute `key` to a value."""
        now = getattr(self, key)
        return [Option(label, partial(setattr, self, key, value), value == now) for label, value in labels.items()]


class Damage(Page):
    title, checks = "Damage", True

    def rows(self) -> list[Row]:
        return [Row("Damage to each", self.field), self._checks_row(), Row(" ", self.words["damage"])]

    def keys_for(self, fighter: FighterView, at: Point) -> Table:
        return {"damage": whole_number(self.field, "the damage", 1, 1000), "checks": self.checks}

    def _checks_row(self) -> Row:
        return Row("Checks", self._one_of("checks", {f"With {self.words['checks']}": True, "Without": False}))


class Healing(Page):
    title = "Healing"

    def rows(self) -> list[Row]:
        return [Row("Points for each", self.field), Row(" ", self.words["healing"])]

    def keys_for(self, fighter: FighterView, at: Point) -> Table:
        return {"heal": whole_number(self.field, "the healing", 1, 1000)}


class Injury(Damage):
    title, level = "Injury", "S2"
    place: tuple[str, str | None] | None = None

    def rows(self) -> list[Row]:
        first = (self.subject.chosen() or list(self.subject.view.fighters.values()))[0]
        places = self.subject.places[first.name]
        labels = {" ".join(filter(None, (side, name))).capitalize(): (name, side) for name, side in places}
        return [
            Row("Place", self._one_of("place", labels)),
            Row("Injury", self._one_of("level", {level: level for level in INJURY_LEVELS})),
            self._checks_row(),
        ]

    def keys_for(self, fighter: FighterView, at: Point) -> Table:
        if self.place is None:
            raise InputError("Choose the place of the injury.")
        return {
            "injury": {"location": self.place[0], "side": self.place[1], "level": self.level},
            "checks": self.checks,
        }


class Fatigue(Page):
    title = "Fatigue"

    def rows(self) -> list[Row]:
        return [Row("Levels for each", self.field), Row(" ", "A number below 0, such as -1, takes fatigue away.")]

    def keys_for(self, fighter: FighterView, at: Point) -> Table:
        levels = whole_number(self.field, "the fatigue", -100, 100)
        return {"fatigue": levels} if levels else {}


class Push(Page):
    title, way = "Push", _FROM_A_POINT

    @property
    def asks_for_a_click(self) -> str:
        return "Click the point that the push comes from." * (self.way == _FROM_A_POINT)

    def rows(self) -> list[Row]:
        marks = self.subject.scenario.rules.display.push_marks
        alike: dict[str, list[str]] = {}
        for each in self.subject.chosen():
            throws = ", ".join(f"{mark.feet} ft at force {mark.force}" for mark in marks(each))
            alike.setdefault(throws, []).append(each.name)
        return [
            Row("Force", self.field),
            Row("Direction", self._one_of("way", {way: way for way in (_FROM_A_POINT, *_DIRECTIONS)})),
            *(Row(" ", f"{named_briefly(names)}: {throws}.") for throws, names in list(alike.items())[:3] if throws),
            Row(" ", "Walls, drops and hazards do all that they would after a blow."),
        ]

    def keys_for(self, fighter: FighterView, at: Point) -> Table:
        way = {"away_from": at} if self.way == _FROM_A_POINT else {"toward": _DIRECTIONS[self.way]}
        push = {"force": whole_number(self.field, "the force", 1, 1000), **way}
        return {} if fighter.out else {"push": push}


class Effect(Page):
    title, spell = "Effect", _OWN_EFFECT
    number: str | None = "attack"
    state: str | None = None

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.amount, self.name = Field("+1", 110), Field()

    def rows(self) -> list[Row]:
        spells = [_OWN_EFFECT, *(name for name, spell in self.subject.spells.items() if spell.lingers)]
        rows = [Row("Effect", paged(self, "spell", spells, _SPELLS_A_PAGE)), Row("Seconds", self.field)]
        if self.spell != _OWN_EFFECT:
            does = summary(self.subject.spells[self.spell])
            return [
                *rows,
                Row(" ", f"{does}. Only its timed effect is put on, with no save. Seconds may be left empty."),
            ]
        numbers = {"DR" if each == "dr" else each.capitalize(): each for each in Changes.model_fields}
        return [
            *rows,
            Row("Amount", self.amount),
            Row("Added to", self._one_of("number", {**numbers, "Nothing": None})),
            Row("State", self._one_of("state", {"None": None, **{each.capitalize(): each for each in RULED_STATES}})),
            Row("Name, if any", self.name),
            Row(" ", "With no seconds, it lasts for the rest of the fight."),
        ]

    def keys_for(self, fighter: FighterView, at: Point) -> Table:
        lasts = whole_number(self.field, "the seconds", 1, 86_400) if self.field.text.strip() else None
        if self.spell != _OWN_EFFECT:
            return {} if fighter.out else {"spell": self.spell, "lasts": lasts}
        modifiers = {self.number: whole_number(self.amount, "the amount", -100, 100)} if self.number else {}
        name = self.name.text.strip() or " ".join(filter(None, ("ruled", self.state or self.number)))
        return (
            {}
            if fighter.out
            else {"effect": {"name": name, "modifiers": modifiers, "state": self.state}, "lasts": lasts}
        )


class Lift(Page):
    title, effect = "End effect", ""

    def rows(self) -> list[Row]:
        names = self._names()
        self.effect = self.effect if self.effect in names else next(iter(names), "")
        buttons = self._one_of("effect", {name[0].upper() + name[1:]: name for name in names})
        return [Row("Effect to end", buttons or "None of the chosen fighters is under a timed effect.")]

    def keys_for(self, fighter: FighterView, at: Point) -> Table:
        return {"lift": self.effect} if any(each.name == self.effect for each in effects_on(fighter)) else {}

    def _names(self) -> list[str]:
        return list(dict.fromkeys(effect.name for each in self.subject.chosen() for effect in effects_on(each)))


class States(Page):
    title, reaches_the_gone = "States", True

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.states: dict[str, bool] = {}

    def rows(self) -> list[Row]:
        chosen, names = self.subject.chosen(), self.subject.scenario.rules.core.rulable_states
        had = {name: bool(chosen) and all(name in each.states for each in chosen) for name in names}
        buttons = [
            Option(name.capitalize(), partial(self._flip, name, not on), self.states.get(name, on))
            for name, on in had.items()
        ]
        hp = [Row("Set hit points to", self.field)] if any(each.hp is not None for each in chosen) else []
        changed = ", ".join(f"{'' if on else 'not '}{name}" for name, on in self.states.items())
        return [*hp, Row("States", buttons), Row("Changes", changed or "None yet.")]

    def keys_for(self, fighter: FighterView, at: Point) -> Table:
        keys: Table = {"states": self.states} if self.states else {}
        if self.field.text.strip():
            keys["hp"] = whole_number(self.field, f"the hit points of {fighter.name}", -1000, fighter.full_hp or 0)
        return keys

    def _flip(self, state: str, to: bool) -> None:
        if self.states.pop(state, None) is None:
            self.states[state] = to


class Move(Page):
    title = "Move"
    asks_for_a_click = "Click where he is to stand."

    def rows(self) -> list[Row]:
        return [Row(" ", "Puts one fighter anywhere on the map, with no free attack and no loss of time.")]

    def keys_for(self, fighter: FighterView, at: Point) -> Table:
        if len(self.subject.chosen()) > 1:
            raise InputError("Choose just one fighter to move.")
        return {"at": at}


class Reveal(Page):
    title, deed = "Reveal", "both"

    def rows(self) -> list[Row]:
        everyone = self.subject.view.standing
        lists = {state: [each.name for each in everyone if state in each.states] for state in ("hidden", "waiting")}
        return [
            Row(
                "Do", self._one_of("deed", {"Reveal and rouse": "both", "Only reveal": "reveal", "Only rouse": "rouse"})
            ),
            *(Row(state.capitalize(), ", ".join(names[:20]) or "Nobody.") for state, names in lists.items()),
        ]

    def keys_for(self, fighter: FighterView, at: Point) -> Table:
        deeds = {"reveal": "hidden", "rouse": "waiting"}.items()
        return {deed: True for deed, state in deeds if state in fighter.states and self.deed in (deed, "both")}


class Add(Page):
    title, is_on_fighters = "Add", False
    asks_for_a_click = "Click where they are to stand."

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.field.set("1")
        self.templates = list(subject.scenario.roster.library.templates)
        self.sides = list(dict.fromkeys(each.side for each in subject.view.fighters.values()))
        self.template = self.templates[0]
        self.side = next((each.side for each in subject.chosen()), self.sides[-1])

    def rows(self) -> list[Row]:
        return [
            Row("How many", self.field),
            Row("New fighter", paged(self, "template", self.templates, _TEMPLATES_A_PAGE)),
            Row("Side", self._one_of("side", {f"With {side}": side for side in self.sides[:12]})),
        ]

    def rulings(self, at: Point) -> list[Table]:
        scenario, view = self.subject.scenario, self.subject.view
        taken = {*view.fighters, *(each.name for each in view.expected)}
        names = (name for number in count(1) if (name := f"{self.template.capitalize()} {number}") not in taken)
        keys = {"template": self.template, "side": self.side, "at": list(at), **scenario.rules.lab.ready_keys}
        return [
            {"fighter": name, "entry": newcomer_table(scenario.roster, {"name": name, **keys})}
            for name in islice(names, whole_number(self.field, "how many", 1, _MOST_ADDED))
        ]


class Note(Page):
    title, is_on_fighters, action = "Note", False, "Add to the log"

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.field.width = 700

    def rows(self) -> list[Row]:
        return [Row("Note", self.field), Row(" ", "It goes into the log and the recording. The players see it too.")]

    def rulings(self, at: Point) -> list[Table]:
        if not self.field.text.strip():
            raise InputError("Type the note first.")
        return [{"note": self.field.text}]


def pages_for(subject: Subject) -> list[Page]:
    """The pages that suit this fight."""
    has_injuries = any(subject.places.values())
    has_lurkers = any({"hidden", "waiting"} & set(each.states) for each in subject.view.standing)
    kinds: list[type[Page]] = [Damage, Healing, *[Injury, Fatigue] * has_injuries, Push, Effect, Lift, States, Move]
    return [kind(subject) for kind in (*kinds, *[Reveal] * has_lurkers, Add, Note)]
