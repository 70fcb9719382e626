"""HârnMaster's own systems. `rules.py` lists them, with the shared ones, in order."""
