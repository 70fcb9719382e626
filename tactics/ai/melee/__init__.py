"""The tactician with several on each side: whom he goes for, and where he spends each second."""
