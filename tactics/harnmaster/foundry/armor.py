"""An `hm3` actor's worn armor, and a beast's hide."""

from tactics.common.actors import Document, Imported, as_name, namesake, spoken_order
from tactics.common.schema import Table
from tactics.harnmaster.character.body import body_plan
from tactics.harnmaster.character.catalog import MATERIALS, Armor, Catalog
from tactics.harnmaster.character.paper import MOST_ARMOR_QUALITY
from tactics.harnmaster.character.sheet import rounded

ASPECT_FIELDS = {"blunt": "blunt", "edge": "edged", "point": "piercing"}


def read_armor(imported: Imported, catalog: Catalog, gear: list[Document], *, is_beast: bool) -> float:
    """Dress the fighter in the armor that he has equipped, and return its weight in lb."""
    places, worn, pounds = body_plan("horse" if is_beast else "humanoid").places, [], 0.0
    for item in gear:
        if item.type != "armorgear" or not item.flag("isEquipped", otherwise=True):
            continue
        listed = item.get("locations")
        found = {name: namesake(name, places) for name in map(as_name, listed if isinstance(listed, list) else ())}
        imported.left_out(f"places that {item.name} covers", (name for name, place in found.items() if not place))
        covers = [place for place in places if place in found.values()]
        if not covers:
            imported.left_out("since it covers no place", [item.name])
            continue
        keys = {"name": spoken_order(item.name), "weight": item.number("weight"), "covers": covers, **_make(item)}
        like = catalog.armor.get(namesake(item.name, catalog.armor) or "")
        if like and set(like.covers) == set(covers):
            keys["covers"] = like.covers
        if name := imported.entry("armor", Armor, keys, like):
            # Ours: a protection that is not the material's already has the quality in it.
            quality = 0 if "protection" in keys else item.whole("armorQuality")
            quality = max(-MOST_ARMOR_QUALITY, min(MOST_ARMOR_QUALITY, quality))
            worn.append(f"{name} {quality:+}" if quality else name)
            pounds += item.number("weight")
    if worn:
        imported.fighter["armor"] = worn
    return pounds


def _make(item: Document) -> Table:
    """A piece's `material`, which is the nearest if its own is unknown, and its `protection` if that differs."""
    stops = {aspect: max(0, item.whole(f"protection.{field}")) for aspect, field in ASPECT_FIELDS.items()}

    def difference(material: str) -> int:
        return sum(abs(MATERIALS[material][aspect] - points) for aspect, points in stops.items())

    material = namesake(item.text("material"), MATERIALS) or min(MATERIALS, key=difference)
    return {"material": material} | ({"protection": stops} if difference(material) else {})


def read_hide(imported: Imported, actor: Document) -> None:
    """Give a creature the hide that its own locations have. A man's locations only repeat his armor."""
    places = [each for each in actor.items("armorlocation") if each.text("impactType") == "custom"]
    stops = [[max(0, each.whole(field)) for field in ASPECT_FIELDS.values()] for each in places]
    if not any(map(any, stops)):
        return
    weights = [max(0, each.number("probWeight.mid")) for each in places]
    weights = weights if any(weights) else [1] * len(places)
    imported.fighter["hide"] = {
        aspect: rounded(sum(weight * points for weight, points in zip(weights, column, strict=True)) / sum(weights))
        for aspect, column in zip(ASPECT_FIELDS, zip(*stops, strict=True), strict=True)
    }
    if any(each != stops[0] for each in stops):
        imported.notes.append("its hide differs from place to place; the mean, by how often each is struck, is taken")
