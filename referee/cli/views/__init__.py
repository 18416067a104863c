"""How answers and reports look at a terminal."""
