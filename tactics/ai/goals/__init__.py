"""How the tactician plays for a side's goal, and against it."""
