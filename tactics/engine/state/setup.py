"""What a fight starts from, and the keys that a fighter has under every rule set."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from tactics.common.schema import IN_SECONDS, ONE_OR_MORE, Model, Name, Pair, Prose, Table, Whole, one_of
from tactics.dice import DiceRoller
from tactics.engine.state.fighter import Body
from tactics.engine.state.goal import Goal
from tactics.engine.state.order import MAX_SECONDS, ScriptedOrder
from tactics.grid.geometry import Point
from tactics.grid.terrain import Terrain

MAX_FIGHTERS = 1000
CONTROLS = ("player", "tactician", "master", "brawler", "script")
WALL_RULES = {
    "cramped_space": "a weapon longer than a man's fighting space hinders him",
    "wall_slam": "a wall that stops a knock-back does damage",
    "pressing": "after a slam, the attacker may halve his victim's space",
}
WALL_SWITCHES = tuple(WALL_RULES)
GROUND_RULES = {
    "breakage": "off unless set: doors and furniture break under blows and flying bodies",
    "collisions": "off unless set: a man who stops another's knock-back may be pushed on",
}
OFF_UNLESS_SET = (*GROUND_RULES, "fatigue", "critical_tables", "fumble_tables")
"""`Setup.switches` has these only when they are on."""
FIGURES = ("humanoid", "beast", "bear", "reptile", "spider")

Faces = Annotated[list[Annotated[Whole, Field(ge=1)]], ONE_OR_MORE]


class FighterEntry(Model):
    """A `[[fighter]]` table. A rule set's model adds his numbers and gear."""

    hints: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(
            ("title", "map", "seconds", "rules", "houserules", "include", "goal", "fog"),
            "move it above the first [[fighter]]",
        ),
        **dict.fromkeys(("position", "location", "x", "y"), "his point is given as in at = [20, 15]"),
        **dict.fromkeys(("team", "faction"), 'his side is given as in side = "party"'),
    }

    name: Name
    side: Name | None = None
    at: Pair | None = None
    control: Annotated[str, one_of("control", CONTROLS)] = "tactician"
    template: Name | None = None
    count: Annotated[Whole, Field(ge=0, le=MAX_FIGHTERS)] = 1
    figure: Annotated[str, one_of("figure", FIGURES)] = "humanoid"
    notes: Prose = ""
    """Free text, shown on his card."""
    arrives: Annotated[Whole, Field(ge=0, le=MAX_SECONDS), IN_SECONDS] = 0
    waits: bool = False
    hidden: bool = False
    orders: list[ScriptedOrder] = Field(default_factory=list)
    dice: dict[Annotated[str, one_of("roll")], Faces] = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Recruit:
    """What a rule set makes of a fighter's entry."""

    body: Body
    sheet: Any
    """The rule set's own numbers; nothing else looks inside."""
    hp: int | None = None
    full_hp: int | None = None
    cautions: tuple[str, ...] = ()
    out_by: str | None = None
    """The key of his entry that makes him start out of the fight, if one does."""
    roll: "Callable[[DiceRoller, str], Recruit] | None" = None
    """If some of his numbers are dice, rolls them for a fighter of this name. Until then they stand at their mean."""


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    side: str
    at: Point
    entry: FighterEntry
    recruit: Recruit


@dataclass(frozen=True, slots=True)
class Setup:
    title: str
    terrain: Terrain
    seconds: int
    switches: Mapping[str, bool]
    entrants: tuple[Entrant, ...]
    newcomer: Callable[[Table], Entrant]
    """Makes a fighter who joins later, from his keys."""
    goal: Goal | None = None

    def unrolled(self) -> "Setup":
        """This setup with every rolled number, such as a monster's hit points, fixed at its mean."""
        entrants = (replace(each, recruit=replace(each.recruit, roll=None)) for each in self.entrants)
        return replace(self, entrants=tuple(entrants))

    fog: bool = False

    @property
    def holds_surprises(self) -> bool:
        """Whether a side may fail to see its enemies: under fog, or since one hides, waits or arrives later."""
        return self.fog or any(each.entry.hidden or each.entry.waits or each.entry.arrives for each in self.entrants)

    @property
    def sides(self) -> dict[str, list[str]]:
        """The names on each side."""
        sides: dict[str, list[str]] = {}
        for each in self.entrants:
            sides.setdefault(each.side, []).append(each.name)
        return sides
