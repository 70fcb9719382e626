"""HackMaster: the count, with the house rules each behind its switch."""
