"""Recognizing a Foundry VTT actor, and having the rule set of its game system turn it into a party file's keys."""

from tactics import rulesets
from tactics.common.actors import Document, as_name, dig
from tactics.common.errors import InputError
from tactics.common.schema import Table

_EXPORT = "in Foundry's Actors tab, right-click the character, choose Export Data, and give that .json file"
_SYSTEM_IDS = ("_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system")


def is_actor_or_item(document: Table) -> bool:
    return "type" in document and isinstance(document.get("system", document.get("data")), dict)


def party_of(document: Table) -> tuple[Table, tuple[str, ...]]:
    """An actor as the keys of a party file, and notes on what was assumed or not carried over."""
    actor = Document(document)
    readers = rulesets.actor_readers()
    if "items" not in document and not any(actor.type in each.types for each in readers.values()):
        raise InputError(
            f"this is a Foundry VTT item ({actor.name}, of type {actor.type!r}), not a character; "
            f"give the item to an actor, and then {_EXPORT}"
        )
    if actor.type == "container":
        raise InputError(f"this is a Foundry VTT container ({actor.name}), which cannot fight; {_EXPORT}")
    system = next(filter(None, (as_name(dig(document, path)) for path in _SYSTEM_IDS)), "")
    for rules, reader in readers.items():
        if system == reader.system_id if system else actor.get(reader.telltale) is not None:
            if actor.type not in reader.types:
                raise InputError(
                    f"a Foundry VTT actor of type {actor.type!r} cannot fight; give a {' or '.join(reader.types)}"
                )
            imported = reader.read(actor)
            of_items = {each.name for each in actor.items()}  # the reader has counted or noted these
            imported.left_out("active effects", (name for name in actor.active_effects() if name not in of_items))
            scripted = (each.name for each in (actor, *actor.items()) if each.text("macros.command"))
            imported.left_out("the macros of", scripted)
            notes = tuple(f"fighter {actor.name!r}, from Foundry: {note}" for note in imported.notes)
            return {"rules": rules, "fighter": [imported.fighter], **imported.catalog}, notes
    which = f"the game system {system!r}" if system else "another game system"
    known = " and ".join(each.system_id for each in readers.values())
    raise InputError(f"this is a Foundry VTT actor of {which}; Tactics reads those of {known}")
