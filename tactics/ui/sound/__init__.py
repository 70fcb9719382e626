"""The sounds of a fight, which are made by code and played in time with the animation."""
