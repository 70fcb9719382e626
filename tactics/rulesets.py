"""The rule sets by name. This is the only module that imports one."""

from tactics.common.names import match
from tactics.engine.seams import RuleSet
from tactics.hackmaster.rules import HackMaster

DEFAULT = "hackmaster"
_RULE_SETS: dict[str, RuleSet] = {"hackmaster": HackMaster()}


def rule_set(name: str = DEFAULT) -> RuleSet:
    return _RULE_SETS[match(name, _RULE_SETS, "rule set")]
