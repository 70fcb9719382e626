"""Small Foundry actors of our own."""

import json


def item(kind, name, **system):
    return {"name": name, "type": kind, "system": system}


def actor(system_id, kind, name, *items, **system):
    return {"name": name, "type": kind, "system": system, "items": list(items), "_stats": {"systemId": system_id}}


def written(path, document):
    path.write_text(json.dumps(document), encoding="utf-8")
    return path


def _bands(*numbers):
    return dict(zip(("short", "medium", "long", "extreme"), numbers, strict=True))


def archer(*more):
    """An `hm3` character with END 70 / 5, and 30 lb to carry."""
    scores = {"strength": 12, "stamina": "11", "dexterity": 14, "agility": 13, "will": 10, "aura": 8}
    coat = {"blunt": 5, "edged": 3, "piercing": 2}
    return actor(
        "hm3",
        "character",
        "Ysolde",
        item("skill", "Condition", masteryLevel=70, type="Physical"),
        item("skill", "Initiative", masteryLevel="60", type="Combat"),
        item("skill", "Battleaxe (Axe)", masteryLevel=80, type="Combat"),
        item("skill", "Axe", masteryLevel=55, type="Combat"),
        item("skill", "Round (Shield)", masteryLevel=62, type="Combat"),
        item("skill", "Bow", masteryLevel=90, type="Combat"),
        item("skill", "Herblore", masteryLevel=33, type="Craft"),
        item("weapongear", "Axe, Battle", assocSkill="Battleaxe (Axe)", attack=20, defense=10, attackModifier=-15,
             blunt=6, edged=9, piercing=-1, weight=6, quantity=0, weaponQuality=12, attackMasteryLevel=0),
        item("weapongear", "Oaken Round", assocSkill="Round (Shield)", attack=5, defense=20, blunt=2, edged=0,
             piercing=0, weight=6, quantity=1),
        item("weapongear", "Longbow", assocSkill="Bow", blunt=1, weight=4, quantity=1),
        item("missilegear", "Arrows", assocSkill=None, weaponAspect="Piercing", range=_bands(25, 50, 100, 200),
             impact=_bands(9, 7, 6, 5), weight=0.1, quantity=20),
        item("armorgear", "Quilt Jack", material="Quilt", armorQuality=1, locations=["Thorax", "Upper Arm"],
             protection=coat, weight=8, quantity=1),
        item("armorgear", "Spare Cap", material="Quilt", locations=["Skull"], protection=coat, weight=1, quantity=1,
             isEquipped=False),
        item("armorlocation", "Thorax", impactType="thorax", blunt=5, edged=3, piercing=2),
        item("miscgear", "Rope", weight=3, quantity=1),
        item("containergear", "Chest", weight=20, quantity=1, isCarried=False) | {"_id": "chest"},
        item("miscgear", "Anvil", weight=90, quantity=1, container="chest"),
        item("injury", "Cut, left thigh", injuryLevel=2, healRate=4),
        item("spell", "Balm of Gresan", macros={"command": "fetch('x')"}),
        *more,
        abilities={name: {"base": score} for name, score in scores.items()},
        move={"base": 13},
        fatigue=None,
    )  # fmt: skip


def boar():
    def place(name, share, edged):
        return item("armorlocation", name, impactType="custom", probWeight={"mid": share}, blunt=4, edged=edged)

    tusk = item("weapongear", "Tusk", assocSkill="Gore", blunt=0, edged=0, piercing=7, weight=0)
    scores = {name: {"base": 0 if name == "dexterity" else 15} for name in ("strength", "stamina", "dexterity")}
    parts = place("Head", 1, 8), place("Flank", 3, 4), tusk, item("skill", "Gore", masteryLevel=66, type="Combat")
    return actor("hm3", "creature", "Boar", *parts, abilities=scores, move={"base": 90})


def weapon(name, dice, speed, **system):
    usual = {"state": 2, "scale": "3", "skill": "medium", "reach": 3, "dmg": {"normal": dice, "type": "puncturing"}}
    return item("weapon", name, **usual | {"bonus": {"base": {"spd": speed}}} | system)


def ranger(*more, **system):
    """A `hackmaster5e` dwarf of level 3, in a class for which we have no table."""
    scores = {"str": (15, 73), "dex": (12, 0), "con": (10, 50), "int": (10, 1), "wis": (10, 1)}
    rolls = {1: (4, False), 2: (7, True), 3: (5, False)}
    table = {str(level): {"hp": {"value": roll, "reroll": again}} for level, (roll, again) in rolls.items()}
    table["3"] |= {"atk": {"value": 2}, "spd": {"value": -1}, "init": {"value": -3}}
    hide = [{"key": "system.bonus.talent.dr", "value": "1", "mode": 2}]
    return actor(
        "hackmaster5e",
        "character",
        "Borin",
        item("race", "Dwarf", scale={"hp": 3, "kb": 4, "reach": 2, "move": 2, "token": 0}, bonus={"hp": 99},
             abilities={"con": {"value": 4, "fvalue": 0}}),
        item("cclass", "Warden", level=3, top_cf="0.02", hp=1, ptable=table,
             features={"atk": True, "spd": True, "init": False}),
        weapon("Pick, Miner's", "2d6p", 10, proficiency="Picks", weight=5),
        weapon("Cudgel", "{d6p, d6p}kl", 9, proficiency="Clubs", state=1, skill="low", weight=3),
        weapon("Heirloom", "d4p", 5, state=0, weight=50),
        item("proficiency", "Picks", bonus={"atk": 2, "def": 0, "dmg": 1, "spd": -1}),
        item("talent", "Picks", type=0, bonus={"atk": 1, "reach": 1}),
        item("talent", "Thick Skin", type=1, changes=hide) | {"effects": [{"name": "Thick Skin", "changes": hide}]},
        item("armor", "Coat, Scaled", state=2, armortype=3, damage=25, weight=30,
             bonus={"base": {"dr": 6, "def": -5, "init": 2, "spd": 1}, "mod": {"def": 1}}),
        item("armor", "Shield, Small", state=2, armortype=1, weight=3, bonus={"base": {"dr": 4, "def": 4}}),
        item("wound", "Wound", hp=6),
        *more,
        **{
            "abilities": {
                "base": {key: {"value": value, "fvalue": part} for key, (value, part) in scores.items()},
                "misc": {"str": {"value": 0, "fvalue": 40}},
            },
            "bonus": {"misc": {"def": 1}, "total": {"atk": 50}},
            "hp": {"max": 999},
            "honor": {"value": 20},
        } | system,
    )  # fmt: skip


def brute(*items, **misc):
    own = {"atk": 4, "def": -1, "init": 3, "dmg": "2", "spd": -1, "trauma": None, "_idx": {"tenacity": 2}} | misc
    return actor("hackmaster5e", "beast", "Brute", *items, bonus={"misc": own}, scale=4, hp={"max": 40})
