"""A body's places, the armor over each, and the injury that an impact makes there. Nothing here rolls a die."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from tactics.common.catalog import bundled_table

ASPECTS = ("edge", "point", "blunt")
AIMS = {"mid": 0, "high": -10, "low": -10}
STEED, TENTACLE = "steed", "tentacle"
ALL_AIMS = {**AIMS, STEED: 0, TENTACLE: -10}
"""Every aim's modifier. `STEED` aims at a rider's steed, and `TENTACLE` at the tentacle that holds the striker."""
LIMBS: dict[str, tuple[str | None, ...]] = {"wing": ("right", "left"), TENTACLE: ("right", "left"), "tail": (None,)}
"""The extra hit locations that a beast may have, each with the sides of the body on which it has one."""
SEVERS_FROM = 17
SEVERED = "G5"
_IMPACT_A_COLUMN = 4


@dataclass(frozen=True, slots=True)
class Place:
    """One hit location, with its row of the injury table."""

    name: str
    injuries: tuple[str, ...]
    roll: str | None
    """The fumble or stumble roll that an injury here calls for."""
    severs: bool

    def injury(self, effective: int) -> str | None:
        """The injury that the table lists for this effective impact, such as "S2". None if the impact is 0 or less."""
        return (
            self.injuries[min((effective - 1) // _IMPACT_A_COLUMN, len(self.injuries) - 1)] if effective > 0 else None
        )

    def may_be_severed(self, aspect: str, effective: int) -> bool:
        return self.severs and aspect == "edge" and effective >= SEVERS_FROM

    @property
    def is_vital(self) -> bool:
        """Whether severing this place kills."""
        return self.name == "neck"


def level_of_injury(injury: str) -> int:
    return int(injury[1])


@dataclass(frozen=True, slots=True, eq=False)
class BodyPlan:
    places: Mapping[str, Place]
    aims: Mapping[str, Sequence[tuple[str, bool]]]
    """For each aim, or for `any`: the place that each face of the d100 gives, and whether the body has two of it."""

    def faces(self, aim: str) -> Sequence[tuple[str, bool]]:
        return self.aims.get(aim) or self.aims["any"]

    def locate(self, aim: str, roll: int) -> tuple[str, str | None]:
        """The name of the place that this d100 roll strikes, and its side if it has one."""
        name, sided = self.faces(aim)[roll - 1]
        return name, ("left" if roll % 2 else "right") if sided else None


@cache
def body_plan(name: str) -> BodyPlan:
    table = bundled_table("harnmaster", "bodies")[name]
    places = {
        each["name"]: Place(each["name"], tuple(each["injuries"]), each.get("roll"), each.get("severs", False))
        for each in table.get("places", ())
    }
    aims: dict[str, list[tuple[str, bool]]] = {}
    for aim, rows in table.get("aims", {}).items():
        faces = aims[aim] = []
        for row in rows:
            faces += [(row["place"], row.get("sided", False))] * (row["to"] - len(faces))
    return BodyPlan(places, aims)


def with_limbs(plan: BodyPlan, shares: Mapping[str, int]) -> BodyPlan:
    """The body plan with a beast's extra limbs added.

    Ours: each limb takes its share from the top of the d100, and the body's own table is squeezed into the rest.
    """
    top = [(limb, len(LIMBS[limb]) > 1) for limb, share in shares.items() for _ in range(share)]
    rest = 100 - len(top)
    aims = {
        aim: [faces[(2 * face + 1) * 50 // rest] for face in range(rest)] + top for aim, faces in plan.aims.items()
    } | ({TENTACLE: [(TENTACLE, True)] * 100} if TENTACLE in shares else {})
    return BodyPlan({**plan.places, **{limb: body_plan("beast").places[limb] for limb in shares}}, aims)


@dataclass(frozen=True, slots=True)
class Layer:
    material: str
    stops: Mapping[str, int]
    """The impact that the layer stops, by aspect."""
    covers: Sequence[str]
    quality: int = 0
    """Ours: added to what the layer stops of every aspect, which never goes below 0."""


class Harness:
    """A body in its armor. It never changes, so the odds of striking it are cached by its identity."""

    def __init__(self, plan: BodyPlan, layers: Iterable[Layer], wards: tuple[tuple[str, int], ...] = ()) -> None:
        """`wards` are the timed effects that add to the armor of every place, each with its name."""
        self.plan, self._worn, self._wards = plan, tuple(layers), wards
        self._layers: dict[str, list[Layer]] = {name: [] for name in plan.places}
        for layer in self._worn:
            for place in self._layers.keys() & layer.covers:
                self._layers[place].append(layer)

    def stops(self, place: str, aspect: str) -> dict[str, int]:
        """The impact of this aspect that the armor over this place stops, by material, and for its quality."""
        stopped = Counter[str]()
        for layer in self._layers[place]:
            stopped[layer.material] += layer.stops[aspect]
            if layer.quality:
                stopped["quality"] += max(layer.quality, -layer.stops[aspect])
        for name, by in self._wards:
            stopped[name] += max(by, -stopped.total())
        return dict(stopped)

    @lru_cache(maxsize=256)  # noqa: B019 (a harness lasts as long as its sheet)
    def warded(self, wards: tuple[tuple[str, int], ...]) -> "Harness":
        return Harness(self.plan, self._worn, wards)

    @cached_property
    def bare(self) -> "Harness":
        return Harness(self.plan, ())

    def best_materials(self) -> dict[str, str]:
        """For each place that is covered, the material of the layer that best stops an edge."""
        covered = ((place, layers) for place, layers in self._layers.items() if layers)
        return {place: max(layers, key=lambda layer: layer.stops["edge"]).material for place, layers in covered}
