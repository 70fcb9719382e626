"""The two things that a `Fight` is handed: a rule set, and a controller for each fighter."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import esper

    from tactics.common.schema import Table, Vocabulary
    from tactics.engine.action import Action
    from tactics.engine.events import Event
    from tactics.engine.fighter import Fighter
    from tactics.engine.inputs import Question, Ruling
    from tactics.engine.lab.trial import Trials
    from tactics.engine.orders import Order
    from tactics.engine.reports import Card, Listing, LogLine, PushMark, SheetReport
    from tactics.engine.routes import Allowance, Heading
    from tactics.engine.setup import FighterEntry, Recruit
    from tactics.engine.supposing import Supposing
    from tactics.engine.view import FighterView
    from tactics.engine.world import World


class Library(Protocol):
    """A rule set's catalog, with one scenario's additions."""

    @property
    def templates(self) -> Mapping[str, Table]: ...

    def vocabulary(self) -> Vocabulary:
        """The names that a fighter's entry may use."""

    def recruit(self, entry: FighterEntry, own_keys: Collection[str]) -> Recruit:
        """`own_keys` are those that did not come from his template."""

    def resolved(self, entries: Sequence[FighterEntry]) -> Mapping[str, list[Table]]:
        """The catalog entries that these fighters use and the scenario's own, whole, as a scenario would write them."""

    def listings(self) -> Mapping[str, Listing]: ...


class RuleSet(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def switches(self) -> Mapping[str, str]:
        """Each house rule's name and what it does."""

    @property
    def settings(self) -> Mapping[str, str]:
        """The same for the house rules that take a word. Each is handed to every fighter as a key."""

    @property
    def skirmish_keys(self) -> Mapping[str, Table]:
        """What a quick skirmish lays over the keys of the `scenario`, of each `player`, and of each `hard` foe."""

    @property
    def stretch_ft(self) -> int:
        """How far an AI goes before it looks again for a shot."""

    @property
    def harm_unit(self) -> str:
        """What `harm_taken` counts."""

    @property
    def state_names(self) -> Mapping[str, str]:
        """What to call the states, and the reasons for being out, whose own names will not do."""

    @property
    def tagged_states(self) -> Sequence[str]:
        """Those that are shown beside a token's name. Only the first that he has is."""

    @property
    def actions(self) -> Mapping[str, Action]:
        """What each `do` means."""

    @property
    def stances(self) -> Sequence[str]:
        """The ways to defend: first the default, and then the one that usually serves best."""

    @property
    def rulable_states(self) -> Collection[str]: ...

    @property
    def events(self) -> Mapping[str, type[Event]]:
        """The class of each `type`, for reading a recording."""

    @property
    def fighter_model(self) -> type[FighterEntry]: ...

    @property
    def trials(self) -> Trials: ...

    def library(self, additions: Mapping[str, Sequence[Table]]) -> Library: ...

    def systems(self) -> Sequence[esper.Processor]:
        """One second, in order."""

    def equip(self, world: World, fighter: Fighter, recruit: Recruit) -> None:
        """Give him the rule set's components, `Reach` and `Armed` among them."""

    def can_act(self, fighter: Fighter) -> bool:
        """Whether he is in a state to."""

    def has_turn(self, fighter: Fighter) -> bool:
        """Whether this is a moment in which he decides and carries out his order. Until then it only stands."""

    def hindrance(self, fighter: Fighter, order: Order) -> str | None:
        """Why he is in no state to take this order, whatever it is aimed at."""

    def best_stance(self, *, holding: bool) -> tuple[str, str]:
        """How a clever fighter defends, and why. `holding` is for one who must keep his place."""

    def seconds_until_due(self, world: World, fighter: Fighter) -> int:
        """Below 0 once he has been ready for a while."""

    def health(self, fighter: Fighter) -> float:
        """From 1, unhurt, to 0."""

    def suppose_ready(self, supposed: Supposing, fighter: Fighter) -> None:
        """As if he were not surprised."""

    def compelled(self, world: World, fighter: Fighter) -> Order | None:
        """The order that the rules force on him, whoever controls him."""

    def engaged_within_ft(self, longer_reach_ft: float) -> float:
        """The largest gap at which two enemies are engaged."""

    def strikes_first(self, reach_ft: float, foe_reach_ft: float) -> bool:
        """Whether reach alone gives him the first blow."""

    def allowance(self, world: World, fighter: Fighter, heading: Heading) -> Allowance:
        """How far he may move this second."""

    def overrule(self, world: World, fighter: Fighter, ruling: Ruling) -> None:
        """Apply a game master's hit points and states."""

    def veteran(self, fighter: Fighter, table: Table) -> Table | None:
        """His keys for the next fight, if he has survived this one."""

    def menu_place(self, order: Order, *, legal: bool) -> tuple[str, str]:
        """The order bar's page for it, or "" for the first, and its label."""

    def order_help(self, order: Order) -> str:
        """What an order with no odds does, in a sentence."""

    def log_line(self, event: Event) -> LogLine | None: ...

    def card(self, fighter: FighterView) -> Card: ...

    def harm_taken(self, fighter: FighterView) -> Mapping[str, int]:
        """By cause: blow, shield, slam or bleeding."""

    def push_marks(self, target: FighterView) -> Sequence[PushMark]:
        """The least force for each distance that he can be thrown, up to three."""

    def slam_note(self, target: FighterView, force: int, feet: int) -> str:
        """What a wall would do to him after `feet` of such a push."""

    def sheet_report(self, name: str, recruit: Recruit) -> SheetReport: ...


class Controller(Protocol):
    """Decides for a fighter. It keeps no memory outside the world, and asking it changes nothing."""

    def orders(self, world: World, fighter: Fighter) -> Sequence[Order]:
        """Asked when he is free to act, when he is `Alerted`, and at `next_call`. With none, his order stands."""

    def next_call(self, fighter: Fighter) -> Sequence[int]:
        """Seconds at which it wants to be asked, though nothing has happened."""

    def answer(self, world: World, fighter: Fighter, question: Question) -> str:
        """One of the question's choices. A person's controller raises `Unanswered`."""
