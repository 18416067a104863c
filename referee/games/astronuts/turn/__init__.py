"""A whole turn, replayed move by move."""
