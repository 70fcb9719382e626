"""Reading an actor of Foundry VTT's `hackmaster5e` game system."""
