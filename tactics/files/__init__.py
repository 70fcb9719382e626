"""Reading and writing scenarios and maps."""
