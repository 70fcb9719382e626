"""Playing a recorded fight on from any of its moments, in workers, and the estimates that come of it."""
