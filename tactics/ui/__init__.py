"""The window, and pictures and clips of it. Only this package imports pygame."""
