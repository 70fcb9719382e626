"""The parts of a scenario file, each read and checked by itself."""
