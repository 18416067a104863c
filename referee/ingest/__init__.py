"""Turn a file into the passages of its rulebook. It is slow to import, so answers never do."""
