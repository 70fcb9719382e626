"""The rule sets by name. This is the only module that imports one, and it does so only when that one is asked for."""

from collections.abc import Callable
from functools import cache

from tactics.common.names import match
from tactics.engine.seams import RuleSet

DEFAULT = "hackmaster"


@cache
def _hackmaster() -> RuleSet:
    from tactics.hackmaster.rules import HackMaster

    return HackMaster()


@cache
def _harnmaster() -> RuleSet:
    from tactics.harnmaster.rules import HarnMaster

    return HarnMaster()


_RULE_SETS: dict[str, Callable[[], RuleSet]] = {"hackmaster": _hackmaster, "harnmaster": _harnmaster}


def rule_set(name: str = DEFAULT) -> RuleSet:
    return _RULE_SETS[match(name.replace("â", "a"), _RULE_SETS, "rule set")]()
