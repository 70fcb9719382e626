"""The solo game, apart from its window: challenges, the gauntlet, and the progress that a player has made."""
