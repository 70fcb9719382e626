"""Thin walls and doors, drawn onto the 1-ft grid."""

import math

from tactics.files.battle_map import check_size
from tactics.grid import cells
from tactics.grid.lines import Spot, cells_under, clip
from tactics.grid.terrain import Terrain


class Canvas:
    def __init__(self, width_ft: float, height_ft: float) -> None:
        check_size(width_ft, height_ft)
        self.width, self.height = math.ceil(round(width_ft, 6)), math.ceil(round(height_ft, 6))
        self._rows = [bytearray(cells.FLOOR * self.width, "ascii") for _ in range(self.height)]
        self.drawn = self.clipped = self.left_out = 0

    def segment(self, start: Spot, end: Spot, kind: str) -> bool:
        """Draw a wall or a door; a wall wins a cell that both cross. Returns whether any of it is on the map."""
        inside = clip(start, end, self.width, self.height)
        if inside is None:
            self.left_out += 1
            return False
        self.drawn += 1
        self.clipped += math.dist(start, inside[0]) + math.dist(end, inside[1]) > 1e-6
        for x, y in cells_under(*inside):
            if 0 <= x < self.width and 0 <= y < self.height and self._rows[y][x] != ord(cells.WALL):
                self._rows[y][x] = ord(kind)
        return True

    def terrain(self) -> Terrain:
        return Terrain.from_rows([row.decode("ascii") for row in self._rows])

    def notes(self) -> list[str]:
        notes = [] if self.drawn else ["The file gives no walls on this map, so it is all open floor."]
        if self.clipped or self.left_out:
            notes.append(
                f"Of {self.drawn + self.left_out} wall and door segments, {self.left_out} lie off the map and were "
                f"left out, and {self.clipped} were clipped at its edge."
            )
        return notes
