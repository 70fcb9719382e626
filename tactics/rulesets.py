"""The rule sets by name. This is the only module that imports one, and it does so only when that one is asked for."""

from collections.abc import Callable

from tactics.common.actors import ActorReader
from tactics.common.names import match
from tactics.engine.display.form import CharacterForm
from tactics.engine.ruleset import RuleSet

DEFAULT = "hackmaster"


def _hackmaster() -> RuleSet:
    from tactics.hackmaster.ruleset import HACKMASTER

    return HACKMASTER


def _harnmaster() -> RuleSet:
    from tactics.harnmaster.ruleset import HARNMASTER

    return HARNMASTER


_RULE_SETS: dict[str, Callable[[], RuleSet]] = {"hackmaster": _hackmaster, "harnmaster": _harnmaster}


def rule_set(name: str = DEFAULT) -> RuleSet:
    return _RULE_SETS[match(name.replace("â", "a"), _RULE_SETS, "rule set")]()


def actor_readers() -> dict[str, ActorReader]:
    """Each rule set's reader of Foundry VTT actors, by the rule set's name. No fight needs them."""
    from tactics.hackmaster.foundry import actor as hackmaster
    from tactics.harnmaster.foundry import actor as harnmaster

    return {"hackmaster": hackmaster.READER, "harnmaster": harnmaster.READER}


def character_forms() -> dict[str, CharacterForm]:
    """Each rule set's character form, by the rule set's name."""
    from tactics.hackmaster.display.form import HackMasterForm
    from tactics.harnmaster.display.form import HarnMasterForm

    return {"hackmaster": HackMasterForm(), "harnmaster": HarnMasterForm()}
