"""The character form: entering a party's sheets in the window."""
