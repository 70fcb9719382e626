"""The rules that are off unless their switch is set: fatigue, and the critical and fumble tables."""
