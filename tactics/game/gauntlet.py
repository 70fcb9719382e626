"""A gauntlet under way: the fights so far, the party that they leave, the rewards and the score."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tactics import rulesets
from tactics.common.errors import InputError
from tactics.common.schema import Model, Table, Whole, merge
from tactics.engine.fight import Fight
from tactics.engine.state.events import Fall, Slam
from tactics.files.camps import with_camps
from tactics.files.scenario import Scenario, scenario_from
from tactics.files.sources import Source
from tactics.game.credit import fingerprint
from tactics.game.gauntlet_plan import Plan, Seed, Stage, content, plan_of

OWN_SIDE, FOES_SIDE = "you", "foes"
FIGHTS = 5
POINTS_A_ROUND, POINTS_A_THROW, MOST_THROWS = 100, 25, 4
_COMES_ROUND_WITH = 4
"""A hero who fell in a fight that his companions won goes on with one part in this many of his hit points."""

RewardKind = Literal["rest", "gear", "companion"]
Count = Annotated[Whole, Field(ge=0)]


class _Effect(Model):
    location: Literal["legs", "arms", "body", "head"]
    severity: Annotated[Whole, Field(ge=1, le=10_000)]


class Hurts(Model):
    """What a survivor carries into the next fight, under the keys of a `[[fighter]]`."""

    wounds: list[Annotated[Whole, Field(ge=1)]] = Field(default_factory=list)
    wound_effects: list[_Effect] = Field(default_factory=list)


class Result(Model):
    """How one fight of a gauntlet ended."""

    won: bool
    survivors: dict[str, Hurts]
    health: Count
    """The percentage that the hero kept of the hit points that he began the fight with."""
    throws: Count
    """How often a foe was slammed or went over an edge."""
    second_try: bool
    """True if the fight was rewound or begun again."""
    reward: RewardKind | None = None

    def parts(self, number: int) -> dict[str, int]:
        """The points of fight `number`, counted from 1, by what they were given for."""
        if not self.won:
            return {}
        parts = {
            "the win": POINTS_A_ROUND * number,
            "health kept": self.health,
            "slams and falls": POINTS_A_THROW * min(self.throws, MOST_THROWS),
        }
        return parts | ({"a second try": -(sum(parts.values()) // 2)} if self.second_try else {})

    def points(self, number: int) -> int:
        return sum(self.parts(number).values())


@dataclass(frozen=True, slots=True)
class Reward:
    kind: RewardKind
    name: str
    about: str


class Gauntlet(Model):
    """All that must be kept of a gauntlet. Its fights and its party follow from this."""

    seed: Seed
    results: Annotated[list[Result], Field(max_length=FIGHTS)] = Field(default_factory=list)
    starts: Count = 0
    """How often the present fight has been begun."""

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        for number, result in enumerate(self.results, start=1):
            goes_on = result.won and number < FIGHTS
            if (result.reward and not goes_on) or (not result.reward and number < len(self.results)):
                raise InputError(f"fight {number} does not lead on to what follows it")
        return self

    @property
    def plan(self) -> Plan:
        return plan_of(self.seed)

    @property
    def number(self) -> int:
        """The present fight's number, from 1. A fight stays the present one until its reward is taken."""
        return 1 + sum(each.reward is not None for each in self.results)

    @property
    def title(self) -> str:
        return f"Gauntlet {self.seed}, fight {self.number} of {FIGHTS}"

    @property
    def stage(self) -> Stage:
        return self.plan.stages[self.number - 1]

    @property
    def result(self) -> Result | None:
        """How the present fight ended, if it has."""
        return self.results[-1] if len(self.results) == self.number else None

    @property
    def is_over(self) -> bool:
        return self.result is not None and (not self.result.won or self.number == FIGHTS)

    @property
    def wins(self) -> int:
        return sum(each.won for each in self.results)

    @property
    def score(self) -> int:
        return sum(each.points(number) for number, each in enumerate(self.results, start=1))

    def rewards(self) -> list[Reward]:
        """The three rewards to choose from, or none if no choice is due."""
        if self.result is None or self.is_over:
            return []
        gear, companion = self.plan.gear[self.number - 1], self.plan.companions[self.number - 1]
        lost = sum(sum(each.wounds) for each in self.result.survivors.values())
        heals = f"Every wound heals, with its effects: {lost} hit point{'s' * (lost != 1)} in all."
        return [
            Reward("rest", "A night's rest", heals if lost else "Nobody is hurt, so a rest would heal nothing."),
            Reward("gear", gear.name, gear.about),
            Reward("companion", f"{companion.fighter['name']} joins you", companion.about),
        ]

    def fallen(self) -> list[str]:
        """The companions whom the present fight has cost."""
        survivors = self.result.survivors if self.result else None
        party = self.party(self.number - 1)
        return [each["name"] for each in party if survivors is not None and each["name"] not in survivors]

    def reward_taken(self, number: int) -> str:
        """A few words for the reward that was taken after this fight."""
        gear, companion = self.plan.gear[number - 1].name, self.plan.companions[number - 1].fighter["name"]
        words = {"rest": "a rest", "gear": gear[0].lower() + gear[1:], "companion": f"{companion} joined", None: ""}
        return words[self.results[number - 1].reward]

    def begun(self) -> Self:
        return self.model_copy(update={"starts": self.starts + 1})

    def rewarded(self, kind: RewardKind) -> Self:
        if not self.rewards():
            return self
        last = self.results[-1].model_copy(update={"reward": kind})
        return self.model_copy(update={"results": [*self.results[:-1], last], "starts": 0})

    def after(self, result: Result) -> Self:
        """The gauntlet once the present fight has ended. If it had ended before, the better ending stands."""
        if self.result and self.result.points(self.number) >= result.points(self.number):
            return self
        return self.model_copy(update={"results": [*self.results[: self.number - 1], result]})

    def party(self, fights: int) -> list[Table]:
        """The `[[fighter]]` tables of the hero and his companions after so many fights, with any rewards taken."""
        plan = self.plan
        party = [plan.hero.fighter]
        for result, gear, companion in zip(self.results[:fights], plan.gear, plan.companions, strict=False):
            hurts = {name: Hurts() if result.reward == "rest" else each for name, each in result.survivors.items()}
            hero, *others = party
            party = [merge(hero, gear.keys) if result.reward == "gear" else hero]
            party += [each for each in others if each["name"] in hurts]
            party = [each | hurts.get(each["name"], Hurts()).model_dump() for each in party]
            party += [companion.fighter] * (result.reward == "companion")
        return party

    def scenario(self, control: str = "player") -> Scenario:
        """The present fight. `control` says who runs the party."""
        return stage_scenario(
            self.title, self.stage, [each | {"control": control} for each in self.party(self.number - 1)]
        )

    def is_at(self, scenario: Scenario) -> bool:
        """Whether this scenario is the present fight, unchanged."""
        return scenario.setup.title == self.title and fingerprint(scenario) == fingerprint(self.scenario())

    def result_of(self, scenario: Scenario, fight: Fight, *, rewound: bool) -> Result:
        """The result of the present fight, which has been played to its end."""
        assert fight.end is not None
        party = [each for each in scenario.setup.entrants if each.side == OWN_SIDE]
        with fight.world() as world:
            tables = [scenario.rules.files.veteran(world.fighters[each.name], {}) for each in party]
        hurts = [Hurts.read({key: table[key] for key in Hurts.model_fields}) for table in tables]
        left = [max(0, (each.recruit.full_hp or 0) - sum(his.wounds)) for each, his in zip(party, hurts, strict=True)]
        survivors = {each.name: his for each, his, hp in zip(party, hurts, left, strict=True) if hp}
        hero, full_hp = party[0], party[0].recruit.full_hp or 0
        if not left[0]:
            survivors[hero.name] = hurts[0].model_copy(update={"wounds": [full_hp - full_hp // _COMES_ROUND_WITH]})
        foes = scenario.setup.sides[FOES_SIDE]
        thrown = (
            each for each in fight.events if isinstance(each, Slam) or (isinstance(each, Fall) and not each.caught)
        )
        return Result(
            won=fight.end.winner == OWN_SIDE,
            survivors=survivors,
            health=100 * left[0] // (hero.recruit.hp or 1),
            throws=sum(each.fighter in foes for each in thrown),
            second_try=rewound or self.starts > 1,
        )


def stage_scenario(title: str, stage: Stage, party: list[Table]) -> Scenario:
    """The fight of this party against the stage's band, on its ground."""
    player_keys = rulesets.rule_set().files.skirmish_keys["player"]
    own = [each | player_keys | {"side": OWN_SIDE} for each in party]
    foes = [each | {"side": FOES_SIDE, "control": stage.control} for each in stage.band.fighter]
    document = content().scenario | {"title": title, "map": stage.ground.map, "fighter": own + foes}
    scenario = scenario_from(Source(Path("gauntlet"), document, "toml"))
    return with_camps(scenario, {OWN_SIDE: stage.ground.own, FOES_SIDE: stage.ground.foes})
