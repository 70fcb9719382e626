"""Reading the bundled tables."""

from functools import cache

from tactics.common.resources import bundled, parse_toml, read_text
from tactics.common.schema import Table


@cache
def table(name: str) -> Table:
    return parse_toml(read_text(bundled("assets") / "hackmaster" / f"{name}.toml"))
