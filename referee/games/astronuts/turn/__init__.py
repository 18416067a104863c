"""The checker for a whole turn, which replays it move by move."""
