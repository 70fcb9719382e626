"""Refusing Foundry actors who cannot be in one scenario."""

from collections.abc import Sequence

from tactics import rulesets
from tactics.common.errors import InputError, located
from tactics.common.names import fold
from tactics.files.sources import Source


def check_actors(actors: Sequence[Source], rules: str) -> None:
    """Raise InputError for an actor of another rule set, or for two of one name, who would be laid over each other."""
    files: dict[str, str] = {}
    for actor in actors:
        own, name, file = actor.document["rules"], actor.document["fighter"][0]["name"], actor.path.name
        with located("rules"):
            running = rulesets.rule_set(rules).name
        if own != running:
            raise InputError(
                f"{file} is a Foundry actor for {own}, and this scenario's rules are {running}; "
                f'he can only be in a scenario with rules = "{own}"'
            )
        if fold(name) in files:
            raise InputError(
                f"the actors in {files[fold(name)]} and {file} are both named {name!r}; "
                "rename one in Foundry, or include one and give him `count = 2`"
            )
        files[fold(name)] = file
