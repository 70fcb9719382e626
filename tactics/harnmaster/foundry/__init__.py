"""Reading an actor of Foundry VTT's `hm3` game system."""
