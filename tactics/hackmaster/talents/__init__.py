"""Talents: the table that defines one, and what the talents of one fighter come to. No rule names a talent."""
