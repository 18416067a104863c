"""Play a whole turn, move by move."""
