"""How the tactician uses spells and powers. He knows none by name, and judges each by its forecast."""
