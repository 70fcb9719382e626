"""The screen after a fight: who won, what decided it, and what comes next."""
