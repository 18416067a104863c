"""The checkers, by what their cards do to a player."""
