"""The review of a finished fight, in the window."""
