"""HackMaster's own systems. `rules.py` lists them in the order of a second."""
