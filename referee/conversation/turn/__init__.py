"""A whole turn, move by move."""
