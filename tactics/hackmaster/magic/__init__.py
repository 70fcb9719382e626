"""Spells and powers under HackMaster: saves, damage, cures, spell points and spell fatigue."""
