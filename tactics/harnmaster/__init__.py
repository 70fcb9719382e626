"""HârnMaster 3, on the same grid and count."""
