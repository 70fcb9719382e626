"""What a cell can be, by its map character."""

FLOOR = "."
OPEN_DOOR = "/"
EXIT = ">"
RUBBLE = "~"
OBSTACLE = "o"
WALL = "#"
CLOSED_DOOR = "+"

NAMES = {
    FLOOR: "floor",
    WALL: "wall",
    OBSTACLE: "low obstacle",
    RUBBLE: "rubble",
    CLOSED_DOOR: "closed door",
    OPEN_DOOR: "open door",
    EXIT: "exit",
}
STOPS_SIGHT = WALL + CLOSED_DOOR
STOPS_BODIES = STOPS_SIGHT + OBSTACLE

MAX_SIDE_FT = 2000
