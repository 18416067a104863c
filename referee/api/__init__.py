"""The Python API: `Referee`, which the commands call, and the upkeep of the library."""
