"""Tactics: a battle simulator in which reach and walls matter.

The commands, the files and the names in `__all__` are kept compatible. Every module is internal.
"""

__version__ = "0.1.0"
__all__ = ["__version__"]
