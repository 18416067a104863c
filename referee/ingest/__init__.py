"""From a file to the passages of its rulebook. Heavy: never imported to answer."""
