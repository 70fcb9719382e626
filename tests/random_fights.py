"""Seeded random maps, fighters and orders."""

from functools import cache
from random import Random

from tactics import rulesets
from tactics.engine.fight import Fight
from tactics.engine.orders import legality
from tactics.engine.state.components import Doing
from tactics.engine.state.order import PACES, Order
from tactics.files.maps.legend import read_legend
from tactics.grid.geometry import bodies_overlap
from tactics.grid.terrain import Terrain
from tactics.hackmaster.character.fighting_styles import FIGHTING_STYLES
from tactics.harnmaster.character.entry import BREEDS, GAITS
from tests.arena import scenario

LIBRARY = rulesets.rule_set().files.library({})
WEAPONS = LIBRARY.catalog.weapons


LEGEND = {
    "=": {"like": "door", "barred": "south", "hp": 6},
    "x": {"like": "obstacle", "hp": 0},
    "*": {"like": "hazard", "name": "coals", "damage": "2d4p"},
}


def random_rows(dice, ground=False):
    """With `ground` there are also drops, hazards and the kinds in `LEGEND`."""
    width, height = dice.randint(12, 44), dice.randint(8, 26)
    cells = [["."] * width for _ in range(height)]
    for _ in range(dice.randint(0, 9) + 5 * ground):
        kind, x, y = (
            dice.choice("#ooo++/vvvv^*=x" if ground else "####oo~+/>"),
            dice.randrange(width),
            dice.randrange(height),
        )
        dx, dy = dice.choice(((1, 0), (0, 1), (1, 1), (1, -1)))
        thickness = dice.choice((1, 2, 3) if kind == "v" else (1, 1, 2))
        for step in range(dice.randint(1, 14)):
            for across in range(thickness):
                if 0 <= y + dy * step < height and x + dx * step + across < width:
                    cells[y + dy * step][x + dx * step + across] = kind
    return ["".join(row) for row in cells]


def random_fighter(dice, *, melee_only):
    if dice.random() < 0.35:
        return {
            "template": dice.choice(
                [name for name in LIBRARY.templates if not melee_only or name not in ("archer", "thief")]
            )
        }
    names = [name for name, weapon in WEAPONS.items() if not (melee_only and weapon.ranges)]
    weapon = dice.choice(names)
    routine = dice.choice(([], [], [], [], [], ["claw", "claw", "bite"]))
    return {
        "class": dice.choice(("fighter", "thief")),
        "level": dice.randint(1, 8),
        "race": dice.choice(("human", "human", "dwarf", "elf", "halfling")),
        "str": f"{dice.randint(12, 19)}/{dice.randint(1, 99)}",
        "weapon": "none" if routine else weapon,
        "weapon_quality": dice.choice((0, 0, -4, 2)),
        "carried": dice.sample(names, dice.randint(0, 2)),
        "routine": routine,
        "shield": dice.choice(("none", "buckler", "medium", "large")) if WEAPONS[weapon].hands == 1 else "none",
        "armor": dice.choice(("none", "leather", "studded leather")),
        "near_perfect": dice.choice(("none", "bull_rush", "grab", "takedown", "disarm")),
        "tenacity": dice.choice(("none", "none", "none", "cowardly")),
        "prone": dice.random() < 0.05,
    }


OWN_TALENTS = [{"name": "cleave", "cleaves": True}, {"name": "keen", "critical_from": 16}]
_GENERAL_TALENTS = [name for name, talent in LIBRARY.catalog.talents.items() if not talent.per_weapon]


def random_party_member(dice):
    """A fighter with a style, talents, luck and a load, or a monster typed as a stat block."""
    keys = {"talents": dice.sample([*_GENERAL_TALENTS, "cleave", "keen"], dice.randint(0, 8))}
    if dice.random() < 0.25:
        block = {"hp": "20+3d8", "damage": "2d6p+2", "speed": 7, "reach": 2, "dr": {"piercing": 5, "other": 1}}
        return keys | dice.choice((block, block | {"weapon": "club", "on_hit": "venom"}, {"template": "ghoul"}))
    style = dice.choice((*FIGHTING_STYLES, "two_weapons", "two_weapons"))
    weapon = dice.choice(("dagger", "longsword", "short spear", "mace", "sling", "javelin"))
    return keys | {
        "class": dice.choice(("fighter", "thief")),
        "race": dice.choice(list(LIBRARY.catalog.races)),
        "fighting_style": style,
        "weapon": weapon if FIGHTING_STYLES[style].weapons else "none",
        "carried": ["hand axe", "shortbow"],
        "offhand": dice.choice(("dagger", "scimitar")),
        "shield": "small",
        "second_shield": "buckler",
        "backstab": dice.random() < 0.5,
        "luck_points": dice.choice((0, 3, 20)),
        "load": dice.choice((0, 0, 40, 60, 90)),
        "ammo": {"sling": dice.randint(0, 2), "javelin": dice.randint(0, 2), "shortbow": dice.randint(0, 2)},
    }


def random_harnic_fighter(dice):
    library = _harnic_library()
    if dice.random() < 0.3:
        return {"template": dice.choice([name for name, keys in library.templates.items() if not _is_large(keys)])}
    catalog = library.catalog
    weapons = list(catalog.wielded)
    return {
        **{attribute: dice.randint(7, 18) for attribute in ("str", "sta", "dex", "agl", "wil")},
        "skills": {
            skill: dice.randint(40, 100) for skill in ("initiative", *(w.skill for w in catalog.weapons.values()))
        },
        "weapon": dice.choice((*weapons, "none", "crossbow", "javelin")),
        "carried": dice.sample(weapons, dice.randint(0, 2)),
        "shield": dice.choice(("none", *catalog.shields)),
        "armor": dice.sample(list(catalog.armor), dice.randint(0, 5)),
        "encumbrance": dice.randint(0, 2),
        "weapon_wear": dice.choice(("none", "close", "always")),
        "start": dice.choice((1, 1, 1, 1, 12)),
        "prone": dice.random() < 0.05,
    }


def random_rider_or_beast(dice):
    """Or a man for them to fight."""
    kind = dice.choice(("rider", "rider", "drake", "lurker", "bear", "man"))
    if kind not in ("rider", "man"):
        return {"template": kind}
    keys = random_harnic_fighter(dice)
    if kind == "man" or "template" in keys:
        return keys
    saddled = {"steed": dice.choice(list(BREEDS)), "gait": dice.choice(list(GAITS)), "prone": False}
    return keys | saddled | {"skills": {**keys["skills"], "riding": dice.randint(60, 130)}}


def _is_large(keys):
    return keys.get("size") == "large" or "steed" in keys


@cache
def _harnic_library():
    return rulesets.rule_set("harnmaster").files.library({})


def random_scenario(
    seed, *, seconds, melee_only=False, one_region=False, rules="hackmaster", riders=False, ground=False, party=False
):
    """Two to six fighters on two or three sides. With `one_region`, all are man-sized and can walk to each other.
    With `riders` there are beasts too, and the map is long enough for a charge."""
    dice = Random(seed)
    rows = [row + "." * 60 * riders for row in random_rows(dice, ground)]
    templates = (LIBRARY if rules == "hackmaster" else _harnic_library()).templates
    harnic = random_rider_or_beast if riders else random_harnic_fighter
    terrain = Terrain.from_rows(rows, read_legend(LEGEND))
    fighters, bodies = [], []
    sides = dice.choice(("ab", "ab", "abc"))
    wanted = dice.randint(2, 6)
    while len(fighters) < wanted:
        keys = random_fighter(dice, melee_only=melee_only) if rules == "hackmaster" else harnic(dice)
        keys = random_party_member(dice) if party else keys
        body_ft = 4 if _is_large(templates.get(keys.get("template"), keys)) else 2
        at = dice.randint(1, len(rows[0])), dice.randint(1, len(rows))
        region = terrain.plan.footing(2).region
        if one_region and (body_ft > 2 or (bodies and region(at) != region(bodies[0][0]))):
            if dice.random() < 0.02:
                fighters, bodies = [], []
            continue
        if terrain.fits(at, body_ft) and not any(bodies_overlap(at, body_ft, *other) for other in bodies):
            bodies.append((at, body_ft))
            side = sides[len(fighters) % len(sides)]
            fighters.append({"name": f"F{len(fighters)}", "side": side, "at": list(at), "control": "brawler", **keys})
    off = [name for name in rulesets.rule_set(rules).files.switches if dice.random() < 0.08]
    if party:
        switches = ("fatigue", "critical_tables", "fumble_tables", *("breakage", "collisions") * ground)
        keys = {"map": {"rows": rows, "legend": LEGEND}, "house_rules": dict.fromkeys(switches, True)}
        return scenario(*fighters, seconds=seconds, initiative_die=4, talent=OWN_TALENTS, **keys)
    if ground and rules == "hackmaster":  # so that they throw each other about for a while
        fighters = [each | {"hp": 150, "threshold": 150, "bonus": {"rage": {"damage": 12}}} for each in fighters]
    if ground:
        keys = {"map": {"rows": rows, "legend": LEGEND}, "house_rules": {"breakage": True, "collisions": True}}
        return scenario(*fighters, seconds=seconds, initiative_die=4, rules=rules, **keys)
    return scenario(*fighters, rows="\n".join(rows), seconds=seconds, off=off, initiative_die=4, rules=rules)


class Whim:
    """Gives any legal order. The same fighter at the same second always has the same whim."""

    _WEIGHTS = {"attack": 14, "press": 30, "shoot": 8, "slip": 4, "stand": 5, "move": 3, "flee": 0.1, "surrender": 0.02}  # noqa: RUF012

    def __init__(self, seed):
        self.seed = seed

    def orders(self, world, fighter):
        dice = Random(f"{self.seed} {world.second} {fighter.name}")
        if fighter.has(Doing) and dice.random() < 0.7:
            return []
        actions = {
            do: each for do, each in world.rules.actions.items() if do != "break" or "breakage" in world.switches
        }
        while True:
            [do] = dice.choices(list(actions), [self._WEIGHTS.get(each, 1) for each in actions])
            choices = list(actions[do].choices(world, fighter, do))
            if do == "attack" and "set" in actions:
                style = dice.choice(sorted({each.style for each in choices}) + ["charge", "hold_at_bay"] * 2)
                charges = [each for each in choices if each.style == "charge"]  # seldom legal, so taken when it is
                charges = [each for each in charges if legality.refusal(world, fighter, each) is None]
                choices = charges or [each for each in choices if each.style == style]
            if do == "move":
                to = dice.randint(0, world.terrain.plan.width), dice.randint(0, world.terrain.plan.height)
                choices += [Order(do=do, to=to, pace=pace) for pace in PACES]
            dice.shuffle(choices)
            choices.sort(key=lambda each: each.gait is None or each.do != "attack")  # a charge is seldom legal
            for order in choices:
                assert legality.fault(actions[do], order) is None
                if legality.refusal(world, fighter, order) is None:
                    return [order] if not actions[do].is_stance else [order, Order(do="wait")]

    def next_call(self, fighter):
        return ()

    def answer(self, world, fighter, question):
        return Random(f"{self.seed} {world.second} {question}").choice(question.choices)


def whimsical(seed, *replay, rules="hackmaster", **keys):
    """A random fight in which everyone gives random legal orders."""
    loaded = random_scenario(seed, seconds=45 if rules == "hackmaster" else 100, rules=rules, **keys)
    return Fight(loaded.setup, loaded.rules, {each.name: Whim(seed) for each in loaded.setup.entrants}, seed, *replay)
