"""A fighter's character sheet: the numbers that follow from his keys and never change in a fight."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

from tactics.common.errors import InputError
from tactics.engine.state.fighter import BODIES
from tactics.harnmaster.character.body import ASPECTS, BodyPlan, Harness, Layer, body_plan, with_limbs
from tactics.harnmaster.character.catalog import Catalog, Weapon
from tactics.harnmaster.character.entry import BREEDS, Character, OldInjury
from tactics.harnmaster.character.paper import FEWEST_FEET_OF_MOVE, HEX_FT, piece_and_quality

UNLISTED_SKILL = 30
KICK = "foot/leg/knee"
BARE_LIMBS = ("hand/arm", KICK)
TRAMPLE = "trample"


class Sheet:
    def __init__(self, who: Character, catalog: Catalog) -> None:
        self.who, self.catalog = who, catalog
        self.weapon = catalog.weapons[who.weapon] if who.weapon else None
        self.shield = catalog.weapons[who.shield] if who.shield else None
        self.carried = [catalog.weapons[name] for name in who.carried]
        self.is_beast = who.figure != "humanoid"
        bare = () if self.is_beast else BARE_LIMBS
        self.natural = [catalog.weapons[name] for name in dict.fromkeys((*who.natural_weapons, *bare))]
        self.steed = steed_sheet(who.steed) if who.steed else None
        self.body = BODIES["large" if self.steed else who.size]
        worn = [piece_and_quality(name, catalog.armor) for name in who.armor]
        armor = self.armor = [catalog.armor[name] for name, _ in worn]
        plan = body_plan("horse" if self.is_beast else "humanoid")
        plan = with_limbs(plan, who.locations) if who.locations else plan
        hide = Layer("hide", {aspect: who.hide.get(aspect, 0) for aspect in ASPECTS}, list(plan.places))
        layers = [catalog.armor[name].layer(quality) for name, quality in worn]
        self.harness = Harness(plan, [hide] * bool(who.hide) + layers)
        self.endurance = who.endurance or rounded((who.strength + who.stamina + who.will) / 3)
        gear_lb = sum(each.weight for each in (self.weapon, self.shield, *self.carried, *armor) if each)
        self.load_lb = round(gear_lb + who.baggage, 1)
        self.encumbrance = rounded(self.load_lb / self.endurance) if who.encumbrance is None else who.encumbrance
        self.dodge = who.skills.get("dodge", 5 * who.agility)
        self.initiative = who.skills.get("initiative", UNLISTED_SKILL)
        self.amputation_limit = math.floor(who.weight / 10)
        self.attack_bonuses = {name: bonus.attack for name, bonus in who.bonus.items()}
        self.defense_bonuses = {name: bonus.defense for name, bonus in who.bonus.items()}

    def check(self) -> None:
        """Refuse keys that do not go together."""
        who = self.who
        if self.is_beast and (who.weapon or who.shield or who.carried or who.steed):
            raise InputError('a beast holds no weapon or shield and rides no steed; or give figure = "humanoid"')
        if all(weapon.limb for weapon in self.natural):
            raise InputError('natural_weapons: a beast needs one that cannot be cut off, such as "bite"')
        if limb := next((each.limb for each in self.natural if each.limb and each.limb not in who.locations), None):
            raise InputError(f"it strikes with a {limb}, so it needs one to be struck: locations = {{ {limb} = 10 }}")
        if self.steed and (who.prone or BODIES[who.size] != BODIES["medium"]):
            raise InputError("a rider cannot start prone, nor be larger than medium")
        if who.joust and not (self.steed and self.shield and self.weapon and self.weapon.impact):
            raise InputError('a jouster needs a `steed`, a `shield` and a `weapon` such as "jousting pole"')
        _check_places("injuries", who.injuries, self.harness.plan)
        _check_places("steed_injuries", who.steed_injuries, body_plan("horse"))

    def cautions(self) -> Iterator[str]:
        """A warning for each key that is valid, but may not mean what was intended."""
        who, pieces = self.who, [piece.name for piece in self.armor]
        if who.dead:
            yield "he is dead, so he starts out of the fight"
        if who.move and who.move < FEWEST_FEET_OF_MOVE and who.move % HEX_FT:
            yield f'his move is taken as {who.move} ft; if the sheet counts hexes, write move = "{who.move} hexes"'
        for name in dict.fromkeys(name for name in pieces if pieces.count(name) > 1):
            yield f"he wears {pieces.count(name)} layers of {name}, and each one counts; list it once if he has one"

    @property
    def riding(self) -> int:
        """His Riding with this steed, before any penalty: the mean of his skill and its Initiative."""
        assert self.steed is not None
        return rounded((self.who.skills.get("riding", UNLISTED_SKILL) + self.steed.initiative) / 2)

    def move_ft(self, physical_penalty: int) -> int:
        """His Move in feet under this physical penalty. Ours: never less than 5."""
        return max(HEX_FT, (self.who.move or HEX_FT * self.who.agility) - HEX_FT * physical_penalty)

    def skill_with(self, weapon: Weapon) -> dict[str, int]:
        """His mastery level with a weapon. One listed for that very weapon comes before the one for its kind."""
        skills = self.who.skills
        return {f"{weapon.skill} skill": skills.get(weapon.name, skills.get(weapon.skill, UNLISTED_SKILL))}

    def attack_with(self, weapon: Weapon, *, shielded: bool) -> dict[str, int]:
        return self._handling(weapon, weapon.attack, shielded) | self.attack_bonuses

    def block_with(self, weapon: Weapon, *, shielded: bool) -> dict[str, int]:
        return self._handling(weapon, weapon.defense, shielded) | self.defense_bonuses

    def _handling(self, weapon: Weapon, bonus: int, shielded: bool) -> dict[str, int]:
        return {**self.skill_with(weapon), weapon.name: bonus, "one hand": weapon.one_hand_penalty * shielded}


@cache
def steed_sheet(name: str) -> Sheet:
    """The sheet of a breed of steed, which is a beast whose one weapon is its hooves."""
    breed = BREEDS[name]
    hooves = Weapon(name=TRAMPLE, skill=TRAMPLE, natural=True, impact={"blunt": breed["trample_blunt"]})
    keys = {key: breed[key] for key in ("name", "str", "sta", "agl", "wil", "weight", "skills")}
    keys |= {"figure": "beast", "natural_weapons": TRAMPLE, "move": HEX_FT * breed["move"]}
    keys["hide"] = {aspect: breed["hide"][aspect] for aspect in ASPECTS}
    return Sheet(Character.read(keys), Catalog({TRAMPLE: hooves}, {}, {}))


def _check_places(key: str, injuries: Sequence[OldInjury], plan: BodyPlan) -> None:
    for old in injuries:
        if old.location not in plan.places:
            raise InputError(f"{key}: this body has no {old.location}; choose from {', '.join(plan.places)}")


def rounded(number: float) -> int:
    """The nearest whole number, with a half going up."""
    return math.floor(number + 0.5)
