"""The 1-ft grid: cells, lines, pushes and paths. Nothing here knows of fighters or rules."""
