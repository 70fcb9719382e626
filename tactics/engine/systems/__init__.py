"""The systems that every rule set shares. Each rule set lists them, with its own, in the order of a second."""
