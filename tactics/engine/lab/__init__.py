"""What the lab and the danger overlay ask of a fight."""
