"""What a game master does: rulings during a fight, and healing and rest after it."""
